"""Prints all that the kit makes of each turn. The file that is named has a line of moves for each."""
import sys

import kit


def show(title, state):
    words = [title, state.turn, int(state.is_over())]
    for player in state.players:
        words += [player.status, "-" if player.status == kit.DEAD else player.cell]
        words += [player.score, player.bombs_in_hand, player.max_bombs, player.range]
    for bomb in sorted(state.bombs):
        words += ["bomb", *bomb]
    print(*words, "".join(chr(64 + flags) + "_12"[state.flare_at(cell)] for cell, flags in enumerate(state.cells)))


def trace(state, seat):
    global running
    if state.turn == 0:
        running = state
        kit.draw_mark(state, state.players[seat].cell, "red", "two\nlines")
        kit.draw_path(state, [state.cell_at(0, 0), state.cell_at(1, 0)], "green")
        kit.draw_heat(state, lambda cell: 1.5 if cell == state.cell_at(1, 0) else float("nan"))
        kit.draw_plot("seat", seat)
    show("read", state)
    forecast = kit.Forecast(state)
    print("forecast", *(f"{cell}:{turns}:{forecast.turns_until_fire(cell)}:{int(forecast.is_survivable(cell))}"
                        for cell, turns in enumerate(forecast.burning) if turns or not forecast.is_survivable(cell)))
    moves = [kit.Move(int(digit)) for digit in next(script).strip()]
    running.copy().step(moves)  # must leave the original alone
    running = running.copy()
    running.step(moves)
    show("stepped", running)
    return kit.Move(state.turn % 6)


script = open(sys.argv[1])
kit.run_bot(trace, "bravo")
