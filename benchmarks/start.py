"""The cold start of the command, against that of sympy alone."""

import subprocess
import sys
import time

QUESTION = "An agent receives the rewards 1, 2 and 3, and then the episode ends. With gamma = 0.5, find the return."
PROBLEM = """examprep: 1
bandit: {a1: {mean: 0.75, rewards: [1, 1, 0, 1, 1]}, a2: {mean: 0.25, rewards: [0, 1, 0]}}
parts: [{ask: regret}, {ask: ucb}, {ask: thompson}]
"""
COMMANDS = {
    "--help": ["-m", "examprep", "--help"],
    "solve a question in words": ["-m", "examprep", "solve", QUESTION],
    "solve a three-part problem file": ["-m", "examprep", "solve", PROBLEM],
    "the same as a PDF": ["-m", "examprep", "solve", PROBLEM, "--format", "pdf"],
}


def _seconds(arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    return time.perf_counter() - start


def measure() -> list[tuple[str, str, float, float]]:
    rounds = [list(map(_seconds, [["-c", "import sympy"], *COMMANDS.values()])) for _ in range(5)]
    floor, *ours = map(min, zip(*rounds, strict=True))
    return [(f"cold start: {what}", "import sympy", took, floor) for what, took in zip(COMMANDS, ours, strict=True)]
