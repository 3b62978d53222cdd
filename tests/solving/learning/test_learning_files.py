"""Problem files in which a comment after each ask gives its answers: real exams, and the manual's examples."""

import re
from pathlib import Path

import pytest

from tests.solving.planning.helpers import check, solved

ROOT = Path(__file__).parents[3]
EXAMS = {path.stem: path.read_text(encoding="utf-8") for path in (ROOT / "tests/solving/exams/learning").glob("*.yaml")}
MANUAL = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/problem-learning.md").read_text(encoding="utf-8"), re.S)
FILES = dict(sorted(EXAMS.items())) | {f"manual-{number}": text for number, text in enumerate(MANUAL, 1)}


@pytest.mark.parametrize("name", FILES)
def test_each_part_gives_its_answers(name):
    for part, answers in zip(solved(FILES[name]), re.findall(r"ask: .*  # (.*)", FILES[name]), strict=True):
        if answers == "refused":
            assert part.missing
            assert not part.answers
        else:
            check(part, answers)
