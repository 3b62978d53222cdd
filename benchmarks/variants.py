"""Vetted variants, and a practice paper as a PDF."""

import subprocess
import sys
import time

import examprep

COUNT = 200
# Ten pages, with no figure
PAPER = ["sheet", "return", "td", "sarsa", "monte-carlo", "-n", "6", "--seed", "1", "--format", "pdf"]


def _cold(arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], stdin=subprocess.DEVNULL, capture_output=True, check=True)
    return time.perf_counter() - start


def _variants(kind: str) -> tuple[str, str, float, float]:
    examprep.generate(kind)
    start = time.process_time()
    texts = [each.text for each in examprep.generate(kind, COUNT, seed=1)]
    made = time.process_time()
    for text in texts:
        examprep.solve(text)
    return f"{COUNT} vetted variants of `{kind}`", "solving their texts", made - start, time.process_time() - made


def measure() -> list[tuple[str, str, float, float]]:
    rounds = [(_cold(["-m", "examprep", *PAPER]), _cold(["-c", "import sympy"])) for _ in range(3)]
    paper, floor = map(min, zip(*rounds, strict=True))
    return [_variants("ucb"), _variants("bandit"), ("cold: a 10-page paper as a PDF", "import sympy", paper, floor)]
