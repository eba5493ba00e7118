"""A small network on numpy alone. From the planes, it gives each move a chance, and guesses the reward to come."""
from pathlib import Path

import numpy as np

from planes import PLANES

RADIUS = 2  # it sees 5 by 5 cells
HIDDEN = 64
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


def new_weights(random):
    inputs = len(PLANES) * (2 * RADIUS + 1) ** 2
    return {
        "hidden": random.normal(0, inputs**-0.5, (inputs, HIDDEN)).astype(np.float32),
        "moves": np.zeros((HIDDEN, 6), np.float32),
        "value": np.zeros(HIDDEN, np.float32),
    }


def forward(weights, inputs, masks):
    """For one position or for many: the hidden layer, the moves' chances, and the value. inputs are flat planes."""
    hidden = np.maximum(inputs @ weights["hidden"], 0)
    liking = np.where(masks, hidden @ weights["moves"], -np.inf)
    chances = np.exp(liking - liking.max(-1, keepdims=True))
    return hidden, chances / chances.sum(-1, keepdims=True), hidden @ weights["value"]


def pick_move(weights, planes, mask, random):
    _, chances, _ = forward(weights, planes.ravel(), mask)
    limits = chances.cumsum()
    return int(np.searchsorted(limits, random.random() * float(limits[-1]), side="right"))
