"""A blastdeck bot. It breaks walls and keeps out of blasts; make choose_move smarter.

Each turn it reads the state up to END, and prints one move. Anything else that it prints is its log.
A line of the log that starts with @mark, @path, @heat or @plot is drawn on the dashboard.
"""
import os
import sys

NAME = os.environ.get("BLASTDECK_NAME", "MyBot")
# It avoids a bomb once its count is this low. Try: blastdeck tune MyBot.py --param CAUTION=8:1..8
CAUTION = int(os.environ.get("CAUTION", 8))
STEPS = {"MOVE LEFT": (-1, 0), "MOVE RIGHT": (1, 0), "MOVE UP": (0, -1), "MOVE DOWN": (0, 1)}


class Player:
    """From a line such as "P0 alfa Bomb:1/1 Range:1 Alive 0"."""

    def __init__(self, line):
        _, self.name, bombs, reach, self.status, score = line.split()
        self.bombs_in_hand, self.max_bombs = map(int, bombs[len("Bomb:"):].split("/"))
        self.range = int(reach[len("Range:"):])
        self.score = int(score)


class Cell:
    """From what stands between [ and ], such as "XBX" or "0;1;B28"."""

    def __init__(self, text, x, y):
        self.x, self.y = x, y
        self.solid = self.breakable = False
        self.power_up = ""
        self.flare = self.bomb_range = self.bomb_count = 0
        self.players = []
        for thing in text.strip().split(";"):
            if thing == "###":
                self.solid = True
            elif thing.startswith("X"):
                self.breakable, self.power_up = True, thing.strip("X")
            elif thing.startswith("+"):
                self.power_up = thing[1]
            elif thing.startswith("F"):
                self.flare = int(thing[1])
            elif thing.startswith("B"):
                # The count is the last digit; the range before it can have two.
                self.bomb_range, self.bomb_count = int(thing[1:-1]), int(thing[-1])
            elif thing:
                self.players.append(int(thing))


class State:
    def __init__(self, lines):
        self.turn = int(lines[0].split()[1])
        count = int(lines[1].split()[1])
        self.players = [Player(line) for line in lines[2:2 + count]]
        self.board = {
            (x, y): Cell(text, x, y)
            for y, row in enumerate(lines[3 + count:])
            for x, text in enumerate(row[1:-1].split("]["))
        }


def blast(board, origin, reach):
    """The cells that a bomb on origin would cover."""
    covered = [origin]
    for dx, dy in STEPS.values():
        for distance in range(1, reach + 1):
            cell = board.get((origin.x + dx * distance, origin.y + dy * distance))
            if cell is None or cell.solid:
                break
            covered.append(cell)
            if cell.breakable:
                break
    return covered


def draw_danger(board, danger):
    """Shades each cell that a bomb will cover (the sooner, the brighter), and charts how many it avoids."""
    counts = {}
    for cell in board.values():
        for hit in blast(board, cell, cell.bomb_range) if cell.bomb_count else ():
            counts[hit] = min(cell.bomb_count, counts.get(hit, 8))
    width = max(x for x, _ in board) + 1
    for y in sorted({cell.y for cell in counts}):
        print("@heat", y, *(9 - counts[board[x, y]] if board[x, y] in counts else "-" for x in range(width)))
    print("@plot danger", len(danger))


def draw_walk(goal, came_from, color):
    walk = [goal]
    while walk[0] in came_from:
        walk.insert(0, came_from[walk[0]])
    print("@path", *(f"{cell.x},{cell.y}" for cell in walk), color)
    print(f"@mark {goal.x},{goal.y} {color} goal")


def walk_to(board, start, is_goal, avoid=(), color=None):
    """The first move of a shortest walk to a cell that is_goal accepts, or None. With a color, it draws the walk."""
    first_moves = {start: "STAY"}
    came_from = {}
    queue = [start]
    for cell in queue:
        if is_goal(cell):
            if color:
                draw_walk(cell, came_from, color)
            return first_moves[cell]
        for move, (dx, dy) in STEPS.items():
            step = board.get((cell.x + dx, cell.y + dy))
            if step is None or step.solid or step.breakable or step.bomb_count or step.flare == 2:
                continue
            if step not in first_moves and step not in avoid:
                first_moves[step] = move if cell is start else first_moves[cell]
                came_from[step] = cell
                queue.append(step)
    return None


def choose_move(state, seat):
    me, board = state.players[seat], state.board
    here = next(cell for cell in board.values() if seat in cell.players)
    bombs = [cell for cell in board.values() if 0 < cell.bomb_count <= CAUTION]
    danger = {hit for cell in bombs for hit in blast(board, cell, cell.bomb_range)}
    draw_danger(board, danger)
    if here in danger:
        print(f"fleeing from ({here.x},{here.y})")
        return walk_to(board, here, lambda cell: cell not in danger, color="red") or "STAY"

    def is_worth_bombing(cell):
        covered = blast(board, cell, me.range)
        breaks_a_wall = any(hit.breakable and hit not in danger for hit in covered)
        return breaks_a_wall and walk_to(board, cell, lambda shelter: shelter not in covered, danger)

    if me.bombs_in_hand > 0 and is_worth_bombing(here):
        return "DROP BOMB"
    return walk_to(board, here, lambda cell: cell.power_up or is_worth_bombing(cell), danger, "green") or "STAY"


def main():
    lines = []
    for line in sys.stdin:
        if line.strip() != "END":
            lines.append(line.strip())
            continue
        state = State(lines)
        names = [player.name for player in state.players]
        if NAME not in names:
            sys.exit("no player has my name; set BLASTDECK_NAME")
        print(">> " + choose_move(state, names.index(NAME)), flush=True)
        lines = []


if __name__ == "__main__":
    main()
