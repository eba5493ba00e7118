"""The blastdeck kit for Python: the rules of the game, and the loop that talks to the referee.

Hand this file in with your bot. It needs only Python 3.8 or later.

    run_bot(choose_move)              calls choose_move(state, seat) each turn, and plays the Move that it returns
    state.copy(), state.step(moves)   try a turn
    Forecast(state)                   where the bombs will burn, and where you can survive
    draw_mark, draw_path, draw_heat, draw_plot   draw on the dashboard
"""
import math
import os
import sys
from collections import namedtuple
from enum import IntEnum


class Move(IntEnum):
    STAY = 0
    LEFT = 1
    RIGHT = 2
    UP = 3
    DOWN = 4
    BOMB = 5
    NONE = 6  # no answer: in step, it takes the player offline


WALKS = (Move.STAY, Move.LEFT, Move.RIGHT, Move.UP, Move.DOWN)
MOVE_WORDS = ("STAY", "MOVE LEFT", "MOVE RIGHT", "MOVE UP", "MOVE DOWN", "DROP BOMB")

# The flags of a cell. A power-up flag beside BREAKABLE is what the wall hides.
BOMB_UP, POWER_UP, BREAKABLE, SOLID, BOMB = 1, 2, 4, 8, 16
POWER_UPS = BOMB_UP | POWER_UP
BLOCKING = BREAKABLE | SOLID | BOMB

ALIVE, OFFLINE, DEAD = "Alive", "Offline", "Dead"
WALL_POINTS, POWER_UP_POINTS, KILL_POINTS = 10, 50, 500
FUSE_TURNS = 8

# Its count is due - state.turn. owners has a bit for each owning seat, and is 0 when they are not known.
Bomb = namedtuple("Bomb", "cell due range owners")


class Player:
    __slots__ = ("name", "cell", "status", "score", "bombs_in_hand", "max_bombs", "range")

    def __init__(self, name, cell, status, score, bombs_in_hand, max_bombs, reach):
        self.name = name
        self.cell = cell  # means nothing once the player is dead
        self.status = status
        self.score = score
        self.bombs_in_hand = bombs_in_hand
        self.max_bombs = max_bombs
        self.range = reach

    def copy(self):
        return Player(self.name, self.cell, self.status, self.score, self.bombs_in_hand, self.max_bombs, self.range)


class State:
    """A position. A cell is a number: an index into cells. The board has a solid border, so you need no bounds check."""

    def __init__(self, width, height):
        self.turn = 0  # the turn about to be played
        self.width, self.height = width, height
        self.cells = bytearray([SOLID]) * ((width + 1) * (height + 2))
        self.offsets = (0, -1, 1, -width - 1, width + 1, 0, 0)  # by Move: what it adds to a cell
        self.players = []  # by seat
        self.bombs = []
        self.flares = {}  # by cell: 2 or 1

    def copy(self):
        other = State.__new__(State)
        other.turn, other.width, other.height, other.offsets = self.turn, self.width, self.height, self.offsets
        other.cells, other.bombs, other.flares = self.cells.copy(), self.bombs.copy(), self.flares.copy()
        other.players = [player.copy() for player in self.players]
        return other

    def cell_at(self, x, y):
        return (y + 1) * (self.width + 1) + x

    def x_of(self, cell):
        return cell % (self.width + 1)

    def y_of(self, cell):
        return cell // (self.width + 1) - 1

    def destination(self, cell, move):
        """Where a move ends: the same cell when it is blocked."""
        target = cell + self.offsets[move]
        return cell if self.cells[target] & BLOCKING else target

    def flare_at(self, cell):
        """2, 1, or 0 for none."""
        return self.flares.get(cell, 0)

    def bomb_at(self, cell):
        return next((bomb for bomb in self.bombs if bomb.cell == cell), None)

    def is_alive(self, seat):
        return self.players[seat].status == ALIVE

    def is_over(self):
        """Whether at most one player is alive. The turn limit is not part of a state."""
        return sum(player.status == ALIVE for player in self.players) <= 1

    def step(self, moves):
        """Plays one turn in place. moves has a Move for every seat; those of players who are out are ignored."""
        if len(moves) != len(self.players):
            raise ValueError(f"step needs a Move for each of {len(self.players)} seats, not {len(moves)}")
        self.turn += 1
        if self.flares:
            self.flares = {cell: 1 for cell, flare in self.flares.items() if flare == 2}
        self._move_players(moves)
        covered = self._explode_bombs()
        for seat, player in enumerate(self.players):
            if player.status != DEAD and player.cell in self.flares:
                player.status = DEAD
                self._pay(covered.get(player.cell, 0) & ~(1 << seat), KILL_POINTS)
            elif player.status == ALIVE and moves[seat]:
                if moves[seat] == Move.BOMB:
                    self._drop_bomb(seat)
                elif moves[seat] == Move.NONE:
                    player.status = OFFLINE

    def _move_players(self, moves):
        taken = []
        for player, move in zip(self.players, moves):
            if player.status != ALIVE:
                continue
            player.cell = self.destination(player.cell, move)
            found = self.cells[player.cell] & POWER_UPS
            if not found:
                continue
            if found == BOMB_UP:
                player.bombs_in_hand += 1
                player.max_bombs += 1
            else:
                player.range += 1
            player.score += POWER_UP_POINTS
            taken.append(player.cell)
        # Only now, because everyone on the cell gets it.
        for cell in taken:
            self.cells[cell] &= ~POWER_UPS

    def _explode_bombs(self):
        """Gives the cells that this turn's blasts cover, each with the owners of those blasts."""
        covered = {}
        for bomb in self.bombs:
            if bomb.due != self.turn:
                continue
            self.cells[bomb.cell] &= ~BOMB
            for seat, player in enumerate(self.players):
                player.bombs_in_hand += bomb.owners >> seat & 1
            for cell in self.blast(bomb.cell, bomb.range):
                covered[cell] = covered.get(cell, 0) | bomb.owners
        if not covered:
            return covered
        # A chain advances one bomb a turn.
        waiting = [bomb for bomb in self.bombs if bomb.due != self.turn]
        self.bombs = [bomb._replace(due=self.turn + 1) if bomb.cell in covered else bomb for bomb in waiting]
        # Walls fall last, because a wall stops every blast of its turn.
        for cell, owners in covered.items():
            self.flares[cell] = 2
            if self.cells[cell] & BREAKABLE:
                self.cells[cell] &= ~BREAKABLE
                self._pay(owners, WALL_POINTS)
        return covered

    def blast(self, origin, reach):
        """The cells that a bomb on origin would cover, as the board stands."""
        covered = [origin]
        for offset in self.offsets[1:5]:
            for cell in range(origin + offset, origin + offset * (reach + 1), offset):
                if self.cells[cell] & SOLID:
                    break
                covered.append(cell)
                if self.cells[cell] & BREAKABLE:
                    break
        return covered

    def _pay(self, seats, points):
        for seat, player in enumerate(self.players):
            if seats >> seat & 1:
                player.score += points

    def _drop_bomb(self, seat):
        player = self.players[seat]
        if player.bombs_in_hand == 0:
            return
        bomb = Bomb(player.cell, self.turn + FUSE_TURNS, player.range, 1 << seat)
        other = self.bomb_at(player.cell)
        if other:
            if other.due != bomb.due:
                return
            # Players who drop on one cell in one turn share the bomb.
            self.bombs.remove(other)
            bomb = bomb._replace(range=max(bomb.range, other.range), owners=bomb.owners | other.owners)
        self.bombs.append(bomb)
        self.cells[player.cell] |= BOMB
        player.bombs_in_hand -= 1


class Forecast:
    """What the bombs on the board will do if nobody drops another, with chains and broken walls."""

    def __init__(self, state):
        # By cell: a bit for each turn at whose end a player there dies. 1 << 1 is the turn about to be played.
        self.burning = [0] * len(state.cells)
        fires = set()
        closed = {}  # for a wall or a bomb that will go: a bit for each turn on which it is still in the way
        future = state.copy()
        future.players = []
        turns = 0
        while future.bombs or future.flares:
            turns += 1
            future.step(())
            for cell in future.flares:
                self.burning[cell] |= 1 << turns
                fires.add(cell)
                if cell not in closed and state.cells[cell] & BLOCKING and not future.cells[cell] & BLOCKING:
                    closed[cell] = (2 << turns) - 1

        # A place is doomed on a turn if it burns then, or if every move leads to a place that is doomed on the next.
        doomed = self._doomed = {cell: self.burning[cell] for cell in fires}
        changed = True
        while changed:
            changed = False
            for cell, before in doomed.items():
                trapped = before
                for offset in state.offsets[1:5]:
                    beside = cell + offset
                    if not future.cells[beside] & BLOCKING:
                        trapped &= doomed.get(beside, 0) | closed.get(beside, 0)
                if trapped >> 1 & ~before:
                    doomed[cell] |= trapped >> 1
                    changed = True

    def turns_until_fire(self, cell):
        """In how many turns the cell first burns: 1 is the turn about to be played, and 0 is never."""
        turns = self.burning[cell]
        return (turns & -turns).bit_length() - 1 if turns else 0

    def is_survivable(self, cell):
        """Whether a player who ends the coming turn on the cell has a way to outlive every blast."""
        return not self._doomed.get(cell, 0) & 1 << 1


_TERRAIN = {"": 0, "###": SOLID, "XXX": BREAKABLE, "XBX": BREAKABLE | BOMB_UP, "XPX": BREAKABLE | POWER_UP,
            "+B": BOMB_UP, "+P": POWER_UP}


def parse_state(text):
    """Reads one turn's input. The text does not tell who owns a bomb, so none has an owner: see infer_owners."""
    lines = text.strip().splitlines()
    count = int(lines[1].split()[1])
    _, height, width = lines[2 + count].split()
    state = State(int(width), int(height))
    state.turn = int(lines[0].split()[1])
    for line in lines[2:2 + count]:  # P0 alfa Bomb:1/1 Range:1 Alive 0
        _, name, bombs, reach, status, score = line.split()
        in_hand, most = map(int, bombs[len("Bomb:"):].split("/"))
        status = status if status in (OFFLINE, DEAD) else ALIVE
        state.players.append(Player(name, state.cell_at(0, 0), status, int(score), in_hand, most, int(reach[len("Range:"):])))
    for y in range(state.height):
        for cell, things in enumerate(lines[3 + count + y].replace(" ", "")[1:-1].split("]["), state.cell_at(0, y)):
            state.cells[cell] = _TERRAIN.get(things, 0)
            for thing in () if things in _TERRAIN else things.split(";"):
                if thing in _TERRAIN:
                    state.cells[cell] |= _TERRAIN[thing]
                elif thing[0] == "F":
                    state.flares[cell] = int(thing[1])
                elif thing[0] == "B":  # the last digit is the count, and the rest is the range
                    state.cells[cell] |= BOMB
                    state.bombs.append(Bomb(cell, state.turn + int(thing[-1]), int(thing[1:-1]), 0))
                else:
                    state.players[int(thing)].cell = cell
    return state


def infer_owners(state, previous):
    """Fills in who owns each bomb, from the state of the turn before. previous may be None."""
    if previous and (previous.turn != state.turn - 1 or len(previous.cells) != len(state.cells)):
        previous = None

    def has_dropped(seat, player):
        """Whether the player has more bombs out than their older ones explain."""
        older = 0
        if previous:
            returned = sum(bomb.owners >> seat & 1 for bomb in previous.bombs if bomb.due == state.turn)
            older = previous.players[seat].max_bombs - previous.players[seat].bombs_in_hand - returned
        return player.status == ALIVE and player.max_bombs - player.bombs_in_hand > older

    for index, bomb in enumerate(state.bombs):
        if bomb.due == state.turn + FUSE_TURNS:
            seats = (seat for seat, player in enumerate(state.players) if player.cell == bomb.cell and has_dropped(seat, player))
            state.bombs[index] = bomb._replace(owners=sum(1 << seat for seat in seats))
        elif previous and previous.bomb_at(bomb.cell):
            state.bombs[index] = bomb._replace(owners=previous.bomb_at(bomb.cell).owners)


def run_bot(choose_move, name=None):
    """Plays until the input ends. name finds the seat when no referee has set BLASTDECK_SEAT."""
    previous, lines = None, []
    for line in sys.stdin.buffer:
        if line.strip() != b"END":
            lines.append(line)
            continue
        state = parse_state(b"".join(lines).decode("utf-8-sig", "replace"))
        infer_owners(state, previous)
        previous, lines = state.copy(), []
        print(">>", MOVE_WORDS[choose_move(state, _find_seat(state, name))], flush=True)


def _find_seat(state, name):
    if "BLASTDECK_SEAT" in os.environ:
        return int(os.environ["BLASTDECK_SEAT"])
    for seat, player in enumerate(state.players):
        if player.name == os.environ.get("BLASTDECK_NAME", name):
            return seat
    sys.exit("cannot tell which player this bot is: set BLASTDECK_SEAT")


# A colour is red, orange, yellow, green, cyan, blue, purple, pink or grey. A drawing lasts for one turn.


def draw_mark(state, cell, colour="cyan", text=""):
    print(f"@mark {state.x_of(cell)},{state.y_of(cell)}", colour, *str(text).split())


def draw_path(state, cells, colour="cyan"):
    print("@path", *(f"{state.x_of(cell)},{state.y_of(cell)}" for cell in cells), colour)


def draw_heat(state, value_at):
    """Shades each cell by value_at(cell). None, NaN or an infinity leaves the cell as it is."""
    for y in range(state.height):
        values = [value_at(state.cell_at(x, y)) for x in range(state.width)]
        words = [f"{value:g}" if value is not None and math.isfinite(value) else "-" for value in values]
        if set(words) != {"-"}:
            print("@heat", y, *words)


def draw_plot(name, value):
    """Adds this turn's value to the chart of that name."""
    print("@plot", *name.split(), float(value))
