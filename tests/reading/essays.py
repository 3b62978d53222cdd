"""Model-written parts that ask for words. Each is added as the last part of a labelled question."""

import json
import re
from pathlib import Path

from tests.reading.verdicts import cases


def essays():
    by_id = {case["id"]: case for case in cases()}
    for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines():
        essay = json.loads(line)
        case = by_id[essay["id"]]
        label = chr(ord(re.findall(r"(?m)^\(([a-f])\) ", case["text"])[-1]) + 1)
        text = f"{case['text'].rstrip()}\n({label}) {essay['request']}\n"
        yield case | {"text": text, "unanswerable": [label], "note": "essay"}
