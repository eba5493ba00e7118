"""A blastdeck bot that searches. It tries every line of its own moves a few turns deep, and plays the best first move.

To make it stronger: search deeper, expect the others to drop bombs, set traps, or race them to the power-ups.
The rules of the game are in kit.py.
"""
import math
import os

from kit import BOMB, BREAKABLE, POWER_UPS, WALKS, Forecast, Move, draw_mark, draw_plot, run_bot

# What is left of a gain that comes one turn later. Try: blastdeck tune MyBot --param PATIENCE=0.9:0.5..1
PATIENCE = float(os.environ.get("PATIENCE", 0.9))
DEPTH = 2
CELLS_EXPLORED = 120
# What things are worth to the search.
WIN = 1000
WALL = 10
POWER_UP = 50
HIDDEN_POWER_UP = 30
BOMB_COST = 1  # a bomb that hits nothing is better kept


def worth_of_bomb(state, forecast, origin, reach):
    """The walls that a bomb would break, less those that another bomb is about to."""
    worth = 0
    for cell in state.blast(origin, reach):
        if state.cells[cell] & BREAKABLE and not forecast.burning[cell]:
            worth += WALL + (HIDDEN_POWER_UP if state.cells[cell] & POWER_UPS else 0)
    return worth


def prospects(state, forecast, seat):
    """Where the search stops, we guess at what is to come: the best power-up or place for a bomb that we can walk to."""
    me = state.players[seat]
    shares = {me.cell: PATIENCE}  # by cell: what is left of a gain there
    queue = [me.cell]
    best = 0
    for cell in queue:
        bomb = worth_of_bomb(state, forecast, cell, me.range)
        best = max(best, shares[cell] * (POWER_UP + bomb if state.cells[cell] & POWER_UPS else bomb))
        for walk in WALKS:
            beside = state.destination(cell, walk)
            if beside not in shares and len(queue) < CELLS_EXPLORED:
                shares[beside] = shares[cell] * PATIENCE
                queue.append(beside)
    return best


def likely_walk(state, forecast, player):
    """What we expect of a player: a walk that they can survive, onto a power-up if there is one. Else None."""
    likely = None
    for walk in WALKS:
        end = state.destination(player.cell, walk)
        if not forecast.is_survivable(end):
            continue
        if state.cells[end] & POWER_UPS:
            return walk
        if likely is None:
            likely = walk
    return likely


def search(state, seat, depth):
    """The best move, and its worth."""
    me, forecast = state.players[seat], Forecast(state)
    if depth == 0:
        is_trapped = likely_walk(state, forecast, me) is None
        return Move.STAY, -WIN if is_trapped else prospects(state, forecast, seat)

    can_drop = me.bombs_in_hand > 0 and not state.cells[me.cell] & BOMB
    moves = [likely_walk(state, forecast, player) or Move.STAY for player in state.players]
    best_move, best_worth = Move.STAY, -math.inf
    for move in (*WALKS, Move.BOMB):
        is_possible = can_drop if move == Move.BOMB else move == Move.STAY or state.destination(me.cell, move) != me.cell
        if not is_possible:
            continue
        after = state.copy()
        moves[seat] = move
        after.step(moves)

        score = after.players[seat].score
        worth = score - me.score
        if move == Move.BOMB:
            worth += worth_of_bomb(state, forecast, me.cell, me.range) - BOMB_COST
        if after.is_over():
            # The most points wins, dead or alive. So a leader can win by dying, when that ends the match.
            leads = sum(player.score >= score for player in after.players) == 1
            worth = WIN if leads else -WIN
        elif not after.is_alive(seat):
            worth = -WIN
        else:
            worth += PATIENCE * search(after, seat, depth - 1)[1]
        if worth > best_worth:
            best_move, best_worth = move, worth
    return best_move, best_worth


def choose_move(state, seat):
    move, worth = search(state, seat, DEPTH)
    draw_mark(state, state.destination(state.players[seat].cell, move), "green", "next")
    draw_plot("worth", math.floor(worth))
    return move


if __name__ == "__main__":
    run_bot(choose_move, "MyBot")
