"""Problem files whose parts each end in a comment with the expected answers, in order. `_` stands for any."""

import re
from pathlib import Path

import pytest
import sympy

from examprep.notation.grammar import parse_expression
from examprep.problem.asks import split_at_commas
from examprep.problem.file import load
from examprep.solving.engine import solve
from examprep.solving.solution import Step

HERE = Path(__file__).parent
PAGE = (HERE.parents[2] / "docs" / "problem-bandits.md").read_text(encoding="utf-8")
WORKED = (HERE / "worked.yaml").read_text(encoding="utf-8").split("---\n")
EXAMPLES = {
    **{f"page-{i}": text for i, text in enumerate(re.findall(r"```yaml\n(.*?)```", PAGE, re.S))},
    **{path.stem: path.read_text(encoding="utf-8") for path in sorted(HERE.parent.glob("exams/bandits/*.yaml"))},
    **{text.splitlines()[0][2:]: text for text in WORKED},
}
OPERATIONS = {
    "+": lambda *x: sum(x), "-": lambda a, b: a - b, "*": lambda *x: sympy.prod(x), "/": lambda a, b: a / b,
    "^": pow, "neg": lambda a: -a, "sqrt": sympy.sqrt, "ln": sympy.log, "exp": sympy.exp, "max": sympy.Max,
    "Beta": lambda a, b: (a, b),
}  # fmt: skip


def at_a_point(value):
    return float(value.subs({symbol: sympy.Rational(len(symbol.name) + 10, 7) for symbol in value.free_symbols}))


def agrees(written, value):
    if written == "_":
        return True
    if isinstance(value, tuple):
        members = split_at_commas(written.removeprefix("(").removesuffix(")"))
        return len(members) == len(value) and all(map(agrees, members, value))
    if isinstance(value, str | int):
        return written == str(value)
    expected = parse_expression(written)
    if places := re.fullmatch(r"-?\d+\.(\d+)", written):
        return abs(value - expected) <= sympy.Rational(1, 2 * 10 ** len(places[1]))
    return value == expected if expected.is_Rational else at_a_point(value) == pytest.approx(at_a_point(expected))


def evaluated(formula):
    return formula.args[0] if formula.op == "number" else OPERATIONS[formula.op](*map(evaluated, formula.args))


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_answers_are_those_expected_and_every_line_gives_its_value(name):
    solution = solve(load(EXAMPLES[name])[0])
    comments = [line.partition("  # ")[2] for line in EXAMPLES[name].splitlines() if line.startswith("  - {ask")]
    for part, comment in zip(solution.parts, comments, strict=True):
        assert part.status == "solved", part.reason
        expected, found = split_at_commas(comment), [answer.value for answer in part.answers]
        assert not comment or (len(expected) == len(found) and all(map(agrees, expected, found))), (comment, found)
        for step in (line for line in part.working if isinstance(line, Step)):
            value = evaluated(step.with_numbers)
            assert value == step.value or at_a_point(value) == pytest.approx(at_a_point(step.value))
