"""Model-written edits to the labelled questions, each model-labelled as changing the answer or as harmless."""

import json
from pathlib import Path
from typing import NamedTuple

from tests.reading.verdicts import cases


class Edit(NamedTuple):
    case: dict
    changes: bool
    text: str
    new_words: range  # their place in the text


def edits():
    by_id = {case["id"]: case for case in cases()}
    for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines():
        edit = json.loads(line)
        case = by_id[edit["id"]]
        text = case["text"].replace(edit["old"], edit["new"], 1)
        before = _in_common(case["text"], text)
        after = _in_common(case["text"][before:][::-1], text[before:][::-1])
        yield Edit(case, edit["changes"], text, range(before, len(text) - after))


def _in_common(one, other):
    """How many opening characters they share."""
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
