"""Problem files in which each part's line ends with its answers: real exams, and the manual's examples."""

import re
from pathlib import Path

import pytest

from tests.solving.planning.helpers import check, solved

ROOT = Path(__file__).parents[3]
EXAMS = {path.stem: path.read_text(encoding="utf-8") for path in (ROOT / "tests/solving/exams/bellman").glob("*.yaml")}
MANUAL = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/problem-planning.md").read_text(encoding="utf-8"), re.S)
FILES = dict(sorted(EXAMS.items())) | {f"manual-{number}": text for number, text in enumerate(MANUAL, 1)}


@pytest.mark.parametrize("name", FILES)
def test_each_part_gives_its_answers(name):
    expected = re.findall(r"^  - \{ask.*\} +# (.*)$", FILES[name], re.M)
    for part, answers in zip(solved(FILES[name]), expected, strict=True):
        check(part, answers)
