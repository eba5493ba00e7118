"""Trains MyBot by policy gradient, and saves weights.npz. The moves that led to more reward than expected become likelier.

To make it stronger: train for longer, against greedy, with a wider view (network.py) or with more planes (planes.py).
"""
import argparse
import os
import sys

# The network is so small that more threads only slow it down.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from arena import Arena, has_won
from network import RADIUS, WEIGHTS_FILE, forward, new_weights, pick_move

TURNS = 120  # of a training game
PATIENCE = 0.9  # what is left of a reward that comes one turn later
TRUST = 0.8  # how far the real rewards are followed before the network's own guess takes over
LEARNING_RATE = 0.002
CURIOSITY = 0.01  # keeps it trying other moves


def play(arena, weights, random):
    """One game: its inputs, masks, moves and rewards, the value of its last position, and its last info."""
    turns = []
    planes, info = arena.reset(seed=int(random.integers(2**31)))
    while "places" not in info:
        inputs, mask = planes.ravel(), info["action_mask"]
        move = pick_move(weights, planes, mask, random)
        planes, reward, terminated, _, info = arena.step(move)
        turns.append((inputs, mask, move, reward))
    last_value = 0 if terminated else forward(weights, planes.ravel(), info["action_mask"])[2]
    return [np.array(column) for column in zip(*turns)], last_value, info


def gradients(weights, inputs, masks, moves, rewards, last_value):
    """For each weight, the direction in which the game would have gone better."""
    hidden, chances, values = forward(weights, inputs, masks)
    # By turn: how much better things went than the network expected.
    surprise = rewards + PATIENCE * np.append(values[1:], last_value) - values
    for turn in reversed(range(len(surprise) - 1)):
        surprise[turn] += PATIENCE * TRUST * surprise[turn + 1]

    logs = np.log(chances + 1e-9)
    variety = -chances * (logs - (chances * logs).sum(1, keepdims=True))
    by_move = (np.eye(6)[moves] - chances) * surprise[:, None] + CURIOSITY * variety
    by_hidden = (by_move @ weights["moves"].T + np.outer(surprise, weights["value"])) * (hidden > 0)
    return {"hidden": inputs.T @ by_hidden, "moves": hidden.T @ by_move, "value": hidden.T @ surprise}


def show_progress(done, total, results):
    wins, points = np.mean(results[-100:], axis=0)
    line = f"[{'#' * (30 * done // total):-<30}] game {done} of {total}: wins {wins:.0%}, {points:.0f} points"
    if sys.stderr.isatty():
        print(f"\r{line:<79}", end="\n" if done == total else "", file=sys.stderr)
    elif done % 100 == 0 or done == total:
        print(line, file=sys.stderr)


def train(arena, weights, games, random):
    mean, square = dict.fromkeys(weights, 0), dict.fromkeys(weights, 0)
    results = []
    for game in range(1, games + 1):
        turns, last_value, info = play(arena, weights, random)
        for name, gradient in gradients(weights, *turns, last_value).items():  # a step of Adam
            mean[name] = 0.9 * mean[name] + 0.1 * gradient
            square[name] = 0.999 * square[name] + 0.001 * gradient**2
            size = np.sqrt(square[name] / (1 - 0.999**game)) + 1e-8
            weights[name] += LEARNING_RATE * mean[name] / (1 - 0.9**game) / size
        results.append((has_won(info["places"], arena.seat), info["scores"][arena.seat]))
        show_progress(game, games, results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1500)
    parser.add_argument("--against", default="random", help="any bot")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random = np.random.default_rng(options.seed)
    if WEIGHTS_FILE.exists():
        print(f"Going on from {WEIGHTS_FILE}. Delete it to start again.")
        with np.load(WEIGHTS_FILE) as saved:
            weights = dict(saved)
    else:
        weights = new_weights(random)
    try:
        with Arena(opponents=[options.against], radius=RADIUS, flags=["--turns", str(TURNS)]) as arena:
            train(arena, weights, options.games, random)
    except KeyboardInterrupt:
        print("\nStopped early.")
    except RuntimeError as error:
        sys.exit(str(error))
    draft = WEIGHTS_FILE.with_suffix(".tmp.npz")
    np.savez(draft, **weights)
    draft.replace(WEIGHTS_FILE)
    print(f"Saved {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
