"""A blastdeck bot that plays what train.py has learned."""
import os
import sys

import numpy as np

from kit import Move, run_bot
from network import RADIUS, WEIGHTS_FILE, pick_move
from planes import observe

# Above 1, it keeps more to its favourite move. Try: blastdeck tune MyBot --param CONFIDENCE=1.0:0.5..3
CONFIDENCE = float(os.environ.get("CONFIDENCE", 1))


def main():
    if not WEIGHTS_FILE.exists():
        sys.exit("there is no weights.npz yet: run train.py first")
    weights = dict(np.load(WEIGHTS_FILE))
    weights["moves"] *= CONFIDENCE
    random = np.random.default_rng(int(os.environ.get("BLASTDECK_SEED", 0)))

    def choose_move(state, seat):
        planes, mask = observe(state, seat, RADIUS)
        return Move(pick_move(weights, planes, mask, random))

    run_bot(choose_move, "MyBot")


if __name__ == "__main__":
    main()
