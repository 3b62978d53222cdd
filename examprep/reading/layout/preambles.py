"""The text above a paper's first question: a title, the rules of the exam, or data that the questions share."""

import re

from examprep.reading.documents.signs import HEADING
from examprep.reading.documents.text import Text, join
from examprep.reading.layout.cues import asks, has_data, stands_alone

MAX_SHARED = 2500  # characters that are copied into every question

_EXAM_WORDS = (
    r"(?i)\b(?:exam|examination|quiz|homework|assignment|sheet|problem set|tutorial|due|minutes|marks|pages?|semester"
    r"|university)\b"
)
_SENTENCE = r"(?>(?:[^.\n]|\.(?=\S)|\n(?=[a-z]))+)\.?"
_EVERYWHERE = r"(?i)throughout|unless|\b(?:all|every|each) (?:the )?(?:question|problem|exercise)|^\W*(?:use|take)\b"
_PARAMETER = r"(?i)[γαλε]|gamma|alpha|discount|learning rate|step.size|logarithm"
_DATES = r"\b\d\d?[/.]\d\d?[/.](?:19|20)\d\d\b|(?<=[A-Z]{2} )\d{3}/\d{3}\b|(?<=[:,] )\d hours\b"


def gives_data(preamble: str) -> bool:
    """Whether it holds more than a title, the rules of the exam and a parameter for all the questions."""
    lines = [line for line in preamble.split("\n") if HEADING not in line and not _is_about_exam(line)]
    rest = re.sub(_SENTENCE, lambda match: "" if _is_general(match[0]) else match[0], "\n".join(lines))
    return has_data(rest, 2) or bool(re.search(r"= ?-?\.?\d", rest))


def is_question(preamble: str) -> bool:
    return stands_alone(preamble) and len(re.findall(_EXAM_WORDS, preamble)) < 2


def shared_by_all(preamble: Text) -> Text:
    """Its data, if that is all it holds; or else the parameters that it sets."""
    chars = preamble.chars
    if len(chars) < MAX_SHARED and gives_data(chars) and not asks(chars) and len(re.findall(_EXAM_WORDS, chars)) < 2:
        return preamble
    general = (preamble.group(match) for match in re.finditer(_SENTENCE, chars) if _is_general(match[0]))
    return join(general, " ")[:MAX_SHARED]


def without_dates(preface: Text) -> Text:
    """The lines that name the course and the paper keep their words, which may name a method."""
    return preface.sub(_DATES, "")


def _is_about_exam(line: str) -> bool:
    return len(line) < 100 and "=" not in line and bool(re.search(_EXAM_WORDS, line))


def _is_general(sentence: str) -> bool:
    return bool(re.search(_EVERYWHERE, sentence) and re.search(_PARAMETER, sentence)) and not has_data(sentence, 4)
