"""Comparing answers, against Math-Verify, and grading a class, against a class a tenth of its size."""

import csv
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import examprep

QUESTION = """examprep: 1
bandit:
  a1: {mean: 0.75, rewards: [1, 1, 0, 1, 1], hint: 0.91}
  a2: {mean: 0.25, rewards: [0, 1, 0], hint: 1.18}
parts: [{label: 1, ask: regret}, {label: 2, ask: ucb}, {label: 3, ask: thompson}]
"""
CLASS_SIZE = 10_000


def typed_answers(count: int, draw: random.Random) -> list[tuple[str, str]]:
    """Keys with what a student typed, right or wrong. The numbers vary, so no cache could help."""
    pairs = []
    for _ in range(count):
        p, q = draw.randint(1, 999), draw.randint(2, 99)
        near = p / q + draw.choice([0, 0, 0.1])
        fraction = f"{p}/{q}"
        forms = [
            (fraction, f"{near:.3f}"),
            (fraction, f"{near:.2f}".replace(".", ",")),
            (fraction, rf"$\frac{{{p}}}{{{q}}}$"),
            (fraction, f"R = {p}/{q} ≈ {near:.2f}"),
            (fraction, f"The regret is {near:.3f} after 10 rounds."),
            (f"{fraction} + sqrt(2*ln({q})/{p})", f"{fraction} + √(2 ln {q} / {p})"),
            (f"{p}/(1-gamma)", f"{p} + {p}γ/(1−γ)"),
            (f"Beta({p},{q})", f"α = {p}, β = {q}"),
            (f"a{q}", f"Pull arm {q}."),
        ]
        pairs.append(draw.choice(forms))
    return pairs


def write_class(path: Path, size: int, draw: random.Random) -> None:
    """Scripts that are right, that show a known slip, and that hold numbers of their own."""

    def number(*usual: str) -> str:
        return draw.choice([*usual, f"{draw.uniform(0, 3):.3f}"])

    def beta(*usual: str) -> str:
        return draw.choice([*usual, f"Beta({draw.randint(1, 9)},{draw.randint(1, 9)})"])

    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "name", "1", "2", "3"])
        for id in range(size):
            first, second = number("1.71", "1.712", "1.66"), number("1.51", "1.511", "1.43")
            arm = draw.choice(["a1", "arm 1", "the first arm", "a2"])
            regret = draw.choice(["{}", "R = {}", "The regret is {}."]).format(
                number("1.5", "3/2", "0.5*3", "5.25", "1 or 2")
            )
            ucb = draw.choice(["UCB(a1) = {}, UCB(a2) = {}, so {}", "{}; {}; {}"]).format(first, second, arm)
            posteriors = f"{beta('Beta(5,2)', 'B(5, 2)', 'Beta(4,1)')} and {beta('Beta(2,3)', 'B(2, 3)', 'Beta(1,2)')}"
            rows.writerow([f"s{id:05}", f"Student {id}", regret, ucb, f"{posteriors}; {arm} is more likely"])


def _seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def _against_math_verify() -> list[tuple[str, str, float, float]]:
    try:
        from math_verify import parse, verify
    except ImportError:
        print("Math-Verify is not installed, so comparing is not timed (pip install math-verify).", file=sys.stderr)
        return []

    def theirs(key: str, typed: str) -> object:
        return verify(parse(f"${key}$"), parse(typed if "$" in typed or " is " in typed else f"${typed}$"))

    warm_up, pairs = typed_answers(30, random.Random(0)), typed_answers(300, random.Random(1))
    times = []
    for checker in (examprep.compare, theirs):
        for batch in (warm_up, pairs):
            seconds = _seconds(lambda: [checker(*pair) for pair in batch])  # noqa: B023
        times.append(seconds)
    return [(f"compare {len(pairs)} typed answers", "Math-Verify", times[0], times[1])]


def _grading() -> list[tuple[str, str, float, float]]:
    times = []
    with TemporaryDirectory() as folder:
        for size in (CLASS_SIZE, CLASS_SIZE // 10):
            responses = Path(folder, f"{size}.csv")
            write_class(responses, size, random.Random(size))
            times.append(_seconds(partial(examprep.grade, QUESTION, responses, Path(folder, str(size)))))
    return [(f"grade {CLASS_SIZE:,} scripts", "ten classes a tenth of the size", times[0], 10 * times[1])]


def measure() -> list[tuple[str, str, float, float]]:
    return _against_math_verify() + _grading()
