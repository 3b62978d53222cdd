"""Model-written further parts to the labelled questions, each model-labelled as wanting words or a computed result."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from tests.reading.verdicts import cases


class Followup(NamedTuple):
    case: dict  # the question with this as its last part
    label: str
    is_essay: bool


def followups():
    by_id = {case["id"]: case for case in cases()}
    for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines():
        part = json.loads(line)
        case = by_id[part["id"]]
        label = chr(ord(re.findall(r"(?m)^\(([a-f])\) ", case["text"])[-1]) + 1)
        text = f"{case['text'].rstrip()}\n({label}) {part['text']}\n"
        yield Followup(case | {"text": text}, label, part["is_essay"])
