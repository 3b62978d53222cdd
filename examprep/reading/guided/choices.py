"""The text's own numbers, to be offered as answers to a prompt."""

from typing import NamedTuple

import sympy

from examprep.errors import InputError
from examprep.notation.printing import number_text
from examprep.problem.question import Question
from examprep.reading.documents import open_document
from examprep.reading.layout import questions
from examprep.reading.sentences.paper import paper
from examprep.reading.sentences.vocabulary import vocabulary
from examprep.solving.checks import SHARES, can_be_share

CONTEXT = 3  # words on each side
MOST = 12
COUNTS = ("n", "sweeps", "horizon", "pulls")


class Choice(NamedTuple):
    value: str
    words: str  # the number where it stands


def could_be(key: str, value: sympy.Expr) -> bool:
    if not value.is_number:
        return True
    if key in SHARES:
        return can_be_share(value)
    return key.rpartition(".")[2] not in COUNTS or bool(value.is_Integer and value >= 0)


def choices(question: Question, key: str = "") -> list[Choice]:
    """Those that `key` could be. Those that the reading has no use for come first."""
    try:
        sections = questions(open_document(question.text, "question"))
    except InputError:
        return []
    used = {each.start for each in question.evidence}
    found = []
    for line in (
        line for section in sections for passage in paper(section, vocabulary("")).passages for line in passage.lines
    ):
        for at, token in enumerate(line.tokens):
            if token.kind == "number" and token.text.casefold() != "one" and could_be(key, token.value):
                around = line.tokens[max(at - CONTEXT, 0) : at + CONTEXT + 1]
                found.append(
                    (token.start in used, Choice(number_text(token.value), " ".join(each.text for each in around)))
                )
    return [choice for _, choice in sorted(found, key=lambda each: each[0])[:MOST]]
