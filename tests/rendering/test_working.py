"""The printed working, read back by the grammar for students' answers, must come to the printed result."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from examprep.notation.grammar import parse_tree
from examprep.notation.tree import evaluate, symbols_of
from examprep.problem.file import load
from examprep.rendering.document import Equation
from examprep.rendering.maths import mathml, pieces
from examprep.rendering.values import rule_maths, step_maths
from examprep.rendering.working import Board
from examprep.solving.engine import rerun
from examprep.solving.solution import Step

ROOT = Path(__file__).parents[2]
PROBLEMS = {path.stem: path.read_text(encoding="utf-8") for path in sorted((ROOT / "tests").rglob("*.yaml"))} | {
    f"{page.stem}-{number}": text
    for page in sorted((ROOT / "docs").glob("*.md"))
    for number, text in enumerate(re.findall(r"```yaml\n(examprep.*?)```", page.read_text(encoding="utf-8"), re.S))
}


def numbers(side):
    if side in ("∞", "-∞"):
        return [side]
    beta = re.fullmatch(r"Beta\((.*), (.*)\)", side)
    trees = [parse_tree(text) for text in (beta.groups() if beta else [side])]
    return [
        evaluate(tree, {name: Fraction(sum(map(ord, name)) % 13 + 18, 17) for name in symbols_of(tree)})
        for tree in trees
    ]


def rounding_allowed(side):
    """Four decimals in each number, magnified by the largest number that it may be multiplied by."""
    found = [float(number) for number in re.findall(r"\d+\.?\d*", side)]
    return 1e-4 * len(found) * max([1, *found])


@pytest.mark.parametrize("name", PROBLEMS)
def test_every_printed_line_evaluates_to_its_printed_value(name):
    parts = [part for question in load(PROBLEMS[name]) for part in rerun(question).parts]
    for step in (line for part in parts for line in part.working if isinstance(line, Step) and not line.recalled):
        line = step_maths(step)
        _, _, *chain = re.split(r" ([=≈←]) ", line.text.removeprefix(str(step.name)))
        for left, sign, right in zip(chain[::2], chain[1::2], chain[2::2], strict=False):
            if len(left) > 500 or "∞" in left:  # beyond the grammar
                continue
            allowed = 1e-11 if sign == "=" else rounding_allowed(left)
            assert numbers(left) == pytest.approx(numbers(right), abs=allowed, rel=1e-11), line.text
        assert all(map(mathml, pieces(line.latex) + pieces(rule_maths(step.rule).latex))), line.latex


def q_learning(repeat):
    text = f"""examprep: 1
method: q-learning
alpha: 0.5
gamma: 0.9
initial: 0
repeat: {repeat}
episodes: [[{{state: A, action: go, reward: 1, next: A}}]]
parts: [{{ask: Q}}, {{ask: Q}}]"""
    return rerun(load(text)[0]).parts


def blocks(part, full=False):
    return [block for stage in Board(full).steps(part) for block in stage]


def updates(found):
    return [b for b in found if isinstance(b, Equation) and not b.label and b.maths.text.startswith("Q(A, go) ←")]


def test_a_general_formula_is_shown_once():
    labels = [str(block.label) for block in blocks(q_learning(3)[0]) if isinstance(block, Equation) and block.label]
    assert labels
    assert len(labels) == len(set(labels))


def test_recalled_steps_are_not_worked_again():
    first, second = q_learning(2)
    assert (len(updates(blocks(first))), len(updates(blocks(second)))) == (2, 0)


@pytest.mark.parametrize(("repeat", "rows"), [(20, 18), (52, 50), (200, 16)])
def test_long_working_goes_on_as_a_table(repeat, rows):
    found = blocks(q_learning(repeat)[0])
    assert len(updates(found)) == 2
    assert next(len(block.rows) for block in found if block.kind == "table") == rows


def test_full_working_leaves_nothing_out():
    assert len(updates(blocks(q_learning(200)[0], full=True))) == 200
