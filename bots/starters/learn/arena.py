"""A Gymnasium environment on `blastdeck env`. Any library that takes one can train in it."""
import json
import os
import shlex
import shutil
import subprocess

import gymnasium
import numpy as np

from kit import MOVE_WORDS, POWER_UP_POINTS, parse_state
from planes import PLANES, observe


def find_blastdeck():
    program, *words = shlex.split(os.environ.get("BLASTDECK_COMMAND", "blastdeck"), posix=os.name != "nt")
    found = shutil.which(program.strip('"'))
    if not found:
        raise RuntimeError(f"{program} is not on the PATH. Set BLASTDECK_COMMAND to the command that starts blastdeck.")
    return [found, *(word.strip('"') for word in words)]


class Arena(gymnasium.Env):
    """One agent against bots. An action is a Move of the kit, from 0 to 5.

    The observation has the planes of a square around the agent; the default radius shows all of a board 15 cells wide.
    The reward is the turn's points divided by 50. When the agent dies or is the last alive, it also gets 1 for a win and
    -1 for anything else. info has "action_mask" (the safe moves), "scores" and, at the end, "places".
    flags go to `blastdeck env`, as in ["--turns", "200", "--record", "episodes"].
    """

    def __init__(self, board="generated", opponents=("random",), seat=0, radius=14, flags=()):
        self.seat, self.radius = seat, radius
        self.action_space = gymnasium.spaces.Discrete(len(MOVE_WORDS))
        self.observation_space = gymnasium.spaces.Box(0, 1, (len(PLANES), 2 * radius + 1, 2 * radius + 1), np.float32)
        command = [*find_blastdeck(), "env", board, *opponents[:seat], "agent", *opponents[seat:], *flags]
        self.referee = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self.score = 0

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.score = 0
        return self._observe(self._ask({"reset": int(self.np_random.integers(2**31))}))

    def step(self, action):
        answer = self._ask({"step": [MOVE_WORDS[int(action)]]})
        reward = (answer["scores"][self.seat] - self.score) / POWER_UP_POINTS
        self.score = answer["scores"][self.seat]
        terminated = answer["done"] and (not answer["alive"][self.seat] or sum(answer["alive"]) == 1)
        if terminated:
            reward += 1 if has_won(answer["places"], self.seat) else -1
        planes, info = self._observe(answer)
        return planes, reward, terminated, answer["done"] and not terminated, info

    def close(self):
        if self.referee.returncode is None:
            self.referee.communicate()

    def _ask(self, request):
        try:
            print(json.dumps(request), file=self.referee.stdin, flush=True)
            answer = json.loads(self.referee.stdout.readline())
        except (OSError, ValueError):
            raise RuntimeError("blastdeck env has stopped; its message is above") from None
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer

    def _observe(self, answer):
        planes, mask = observe(parse_state(answer["inputs"][0]), self.seat, self.radius)
        info = {"action_mask": mask.astype(np.int8), "scores": answer["scores"]}
        if answer["done"]:
            info["places"] = answer["places"]
        return planes, info


def has_won(places, seat):
    return places[seat] == 1 and places.count(1) == 1
