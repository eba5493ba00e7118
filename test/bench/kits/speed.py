"""Replays the games in a file, and prints the steps a second in place and on copies, and the sum of the final scores."""
import sys
import time

import kit

games = []
for text in open(sys.argv[1]).read().split("\n\n"):
    start, moves = text.split("END\n")
    games.append((kit.parse_state(start), [[kit.Move(int(digit)) for digit in turn] for turn in moves.split()]))
passes = int(sys.argv[2])

for on_copies in False, True:
    points, began = 0, time.process_time()
    for state, turns in games * passes:
        state = state.copy()
        for moves in turns:
            if on_copies:
                state = state.copy()
            state.step(moves)
        points += sum(player.score for player in state.players)
    print(passes * sum(len(turns) for _, turns in games) / (time.process_time() - began))
print(points // passes)
