"""Material that a question needs but that is printed elsewhere: a floating table, or an earlier question's setting."""

import re
from dataclasses import replace
from itertools import takewhile

from examprep.reading.documents.signs import FIGURE, TABLE
from examprep.reading.documents.text import Text, join
from examprep.reading.layout.blocks import Block, Paragraph, Section
from examprep.reading.layout.cues import asks, looks_ahead
from examprep.reading.layout.splitting import Piece, with_preface

MAX_BORROWED = 10  # floats, or blocks of a setting, for one question

_CAPTION = r"(?P<kind>Tab|Fig)(?:le|ure|\.) ?(?P<number>\d+)[:.](?: .*(?:\n(?![\n\ue000-\ue009]).+){0,4}|$)"
_FLOAT = rf"(?m)^(?P<above>(?:[{TABLE}{FIGURE}]\s*?\n){{1,4}}\s*?)?^ *{_CAPTION}(?(above)|(?:\s*{TABLE})?)"
_SAME_SETTING = (
    r"(?i)\b(?:MDP|MRP|bandit|environment|grid ?world|setting|set-?up|process|game|chain)(?: problem)?"
    r"(?: (?:as|described|defined|given|introduced))* (?:in|of|from) "
    r"(?:the (?:previous|preceding|last) (?:problem|question|exercise)|(?:problem|question|exercise) (\d+)(?!\.?\d))"
)


def with_cited_floats(pieces: list[Piece]) -> list[Piece]:
    """Move each captioned table or figure to the questions that cite it, wherever the typesetter put it."""
    found = [
        {_key(match): piece.text.group(match) for match in re.finditer(_FLOAT, piece.text.chars)} for piece in pieces
    ]
    floats = {key: text for own in found for key, text in own.items()}
    if len(pieces) < 2 or not floats or len(floats) < sum(map(len, found)):  # each question may number its own
        return pieces
    citations = [_citations(re.sub(_FLOAT, "", piece.text.chars)) for piece in pieces]
    cited = {key for keys in citations for key in keys}
    return [
        with_preface(
            replace(piece, text=_without(piece.text, cited - set(keys))),
            join((floats[key] for key in keys if key in floats and key not in own), "\n\n"),
        )
        for piece, keys, own in zip(pieces, citations, found, strict=True)
    ]


def _key(match: re.Match[str]) -> str:
    return match["kind"].lower() + match["number"]


def _citations(chars: str) -> list[str]:
    found = re.finditer(r"(?i)\b(?P<kind>tab|fig)(?:le|ure|\.)? ?(?P<number>\d+)\b(?!\.\d)", chars)
    return list(dict.fromkeys(map(_key, found)))[:MAX_BORROWED]


def _without(text: Text, keys: set[str]) -> Text:
    return text.sub(_FLOAT, lambda match: "" if _key(match) in keys else text.group(match))


def with_earlier_settings(questions: list[Section]) -> list[Section]:
    """Give a question about "the MDP of the previous problem" the description of that MDP."""
    done: list[Section] = []
    by_label: dict[str, Section] = {}
    for question in questions:
        stem = " ".join(block.text.chars for block in question.blocks[:3] if isinstance(block, Paragraph))
        if done and (match := re.search(_SAME_SETTING, stem[:500])) and not re.search(r"(?i)continu|result", stem):
            earlier = by_label.get(match[1]) if match[1] else done[-1]
            setting = list(takewhile(_describes, earlier.blocks[:MAX_BORROWED])) if earlier else []
            question = replace(
                question, blocks=[*(block for block in setting if block not in question.blocks), *question.blocks]
            )
        done.append(question)
        by_label[question.label] = question
    return done


def _describes(block: Block) -> bool:
    """A setting ends where its own question, or the scene for that, begins."""
    chars = block.text.chars if isinstance(block, Paragraph) else ""
    return not (asks(chars) or looks_ahead(chars) or chars.startswith("Suppose"))
