"""The answer to a multiple-choice part, given by an option's letter or in its words."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from examprep.marking.comparing import Reading, judge
from examprep.marking.given import Given
from examprep.marking.placed import Placed
from examprep.marking.scheme import Item, PartScheme
from examprep.marking.sheet import pieces_of
from examprep.marking.typed import words
from examprep.marking.typed.claims import check_remark
from examprep.marking.typed.cleaning import SEVERAL, Unreadable, clean, is_blank
from examprep.solving.options import bare_options, matching_option

Place = Callable[[str], Placed]  # reads any other answer to the part

_LEAD = (  # "I think the answer is"
    r"(?:(?:the|my|i|i'd|would|go|with|it|is|it's|final|correct|right|answer|ans|option|choice|choose|pick|select|think)"
    r"\b[\s:=.]*)*"
)
_CONCLUDING = rf"(?:\b(?:{'|'.join(words.CONCLUSIONS)})\b|→)[, ]*"
_REASON = rf"(?:{'|'.join(words.REASONS)})\b"
_AFTER_A_LETTER = rf"\W*$|[.:)\],]+\s+|\s+(?:[-:=→]\s|(?=\(|{_REASON}))|\s+is (?:correct|right)\W*$"
_NONE_OF_THEM = re.compile(r"(?i)\W*(?:none|neither)\b(?: of\b.*)?\W*")


def chosen_option(part: PartScheme, text: str) -> tuple[str, str] | None:
    """The option that the text opens with, ends in or copies, and what else it says."""
    if not (options := part.solution.part.options):
        return None
    text = clean(text)
    letters = {label: r"\W*".join(pieces) for label in options if (pieces := pieces_of(label))}
    for label, letter in letters.items():
        if opening := re.match(rf"(?i){_LEAD}[(\[]?{letter}(?:{_AFTER_A_LETTER})", text):
            return label, text[opening.end() :]
    for label, letter in letters.items():
        if ending := re.search(rf"(?i)(?:(?P<so>{_CONCLUDING}){_LEAD}\(?| \({_LEAD}){letter}\)?\.?$", text):
            return label, "" if ending["so"] else text[: ending.start()]
    copied = [label for label, option in options.items() if len(text.split()) > 1 and _plain(option) == _plain(text)]
    return (copied[0], "") if len(copied) == 1 else None


def place_option(part: PartScheme, label: str, rest: str, place: Place) -> Placed:
    """The right option earns the marks. A wrong one is read like any answer, so that its slip can be named."""
    texts, typed = bare_options(part.solution.part.options), f"option {label}"
    if is_blank(texts[label]):  # "Don't know"
        return Placed()
    own, right = place(texts[label]), matching_option(part.solution) or _right_option(part, texts, place)
    try:
        _check_rest(part, label, rest, own, place)
        if right is None:
            raise Unreadable("it is not clear which option matches the solution; give the value itself")
    except Unreadable as error:
        return Placed({item: Given(typed, reason=str(error)) for item in part.items})
    if label == right:
        return Placed({item: _the_key(item, typed) for item in part.items})
    if _verdicts(part, own) <= {"right", "wrong"}:
        return Placed({item: replace(given, typed=typed) for item, given in own.given.items()})
    return Placed({item: Given(typed, Reading(names=[typed])) for item in part.items})


def _check_rest(part: PartScheme, label: str, rest: str, own: Placed, place: Place) -> None:
    """After the letter may come the option's own words, its value or a reason, but no other answer."""
    if _plain(rest) in ("", _plain(part.solution.part.options[label])):
        return
    check_remark(rest)
    if rest.strip("( ").split()[0].lower() in words.REASONS:
        return
    said = place(rest)
    if not _verdicts(part, said) == _verdicts(part, own) <= {"right", "wrong", "coarse"}:
        raise Unreadable(SEVERAL)


def _right_option(part: PartScheme, texts: Mapping[str, str], place: Place) -> str | None:
    """The one that is right; or else "none of these", or the one that rounds the answer, if the rest are wrong."""
    verdicts = {label: _verdicts(part, place(text)) for label, text in texts.items() if not is_blank(text)}
    if right := [label for label, found in verdicts.items() if found == {"right"}]:
        return right[0] if len(right) == 1 else None
    left = [label for label, found in verdicts.items() if "wrong" not in found]
    is_plain = len(left) == 1 and (verdicts[left[0]] <= {"right", "coarse"} or _NONE_OF_THEM.fullmatch(texts[left[0]]))
    return left[0] if is_plain else None


def _verdicts(part: PartScheme, placed: Placed) -> set[str]:
    readings = {item: placed.given[item].reading if item in placed.given else None for item in part.items}
    return {judge(item.key, reading) if reading else "unreadable" for item, reading in readings.items()}


def _plain(text: str) -> str:
    return re.sub(r"[\s_]", "", clean(text).casefold()).strip(".")


def _the_key(item: Item, typed: str) -> Given:
    return Given(typed, Reading([[value._replace(text=typed)] for value in item.key.values], item.key.names[:1]))
