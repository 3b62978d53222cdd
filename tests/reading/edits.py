"""Model-written edits to the labelled questions, each model-labelled as changing the answer or as harmless."""

import json
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tests.reading.verdicts import cases

HELD_OUT = 8  # the edits of one question in so many are never trained on


class Edit(NamedTuple):
    case: dict
    changes: bool
    text: str
    new_words: range  # their place in the text

    @property
    def is_held_out(self):
        return crc32(self.case["id"].encode()) % HELD_OUT == 0


def edits():
    by_id = {case["id"]: case for case in cases()}
    for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines():
        edit = json.loads(line)
        case = by_id[edit["id"]]
        text = case["text"].replace(edit["old"], edit["new"], 1)
        before = len(commonprefix([case["text"], text]))
        after = len(commonprefix([case["text"][before:][::-1], text[before:][::-1]]))
        yield Edit(case, edit["changes"], text, range(before, len(text) - after))
