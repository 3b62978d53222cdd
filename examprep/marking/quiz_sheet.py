"""Cutting the answer sheet of a whole quiz into the answers to each question."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from examprep.errors import InputError
from examprep.marking.sheet import pieces_of

Outline = Mapping[str, Sequence[str]]  # by a question's number, its parts' ids

_LETTER = r"(?:[ivx]{2,4}|[a-z])"
_SUBPART = r"(?:\.?\([ivx]+\)|\.[ivx]+\b|[ivx]+\b)?"
_NO_SUM = r"(?![ \t]*(?:[=≈+*/×^]|-\s))"  # as in 2a = 4, or Q2(b) = 1
_OPENING = r"^[ \t>#*_•-]*"
_PART = re.compile(rf"(?m){_OPENING}(?:[Pp]art {_LETTER}\b|\({_LETTER}\)|{_LETTER}[.)](?!\S))")
_PART_NEXT = re.compile(rf"[ *_]*(?:[Pp]art\b|\({_LETTER}\)|[a-z][.)]\s)")


@dataclass
class _Mark:
    """Where a question's number stands."""

    number: str
    start: int
    end: int
    style: str  # "heading" for Question 2, "part" for 2a, and else what goes with the bare number: "Q", "." or ")"
    part: str  # the label that is written onto the number

    @property
    def is_sure(self) -> bool:
        """A bare number may also count parts, or lines of working."""
        return self.style in ("heading", "part")


def by_question(text: str, outline: Outline) -> dict[str, str]:
    """The text under each question's number."""
    text = _respelt(text, outline)
    marks = _marks(text, outline)
    advice = f"Write `Question {next(iter(outline))}` and so on above each one's answers."
    if not marks and text.strip():
        raise InputError(f"The answers do not say which question they belong to. {advice}")
    bare = Counter(mark.number for mark in marks if not mark.is_sure)
    if twice := [number for number, count in bare.items() if count > 1]:
        raise InputError(f"Two answers are numbered {twice[0]}. {advice}")
    found = _cut(text, marks)
    first, above = next(iter(outline)), text[: marks[0].start] if marks else ""
    if _PART.search(above) or (first not in found and "=" in above):
        found[first] = f"{above}{found.get(first, '')}"
    if (strange := found.keys() - outline.keys()) and outline.keys() - found.keys():
        raise InputError(f"There is no question {min(strange)}. {advice}")
    return found


def own_share(text: str, number: str, ids: Sequence[str], numbers: Callable[[], Collection[str]]) -> str:
    """One question's answers, from a sheet that may hold others too. `numbers` gives those of the whole paper."""
    lines = _respelt(text, {number: ids})
    nested = [pieces_of(id) for id in ids if pieces_of(id)[1:]]
    marks = _marks(lines, {number: ids})
    if not marks or any(label[:1] == [mark.number] != [number] for mark in marks for label in nested):
        return text
    found, above = _cut(lines, marks), lines[: marks[0].start]
    if found.keys() == {number}:
        is_labelled = all(mark.is_sure for mark in marks) and not nested and number not in ids[1:]
        return above + found[number] if is_labelled or _PART.match(found[number]) else text
    has_parts_above = bool(_PART.search(above))
    if len(found) == 1 and not has_parts_above:  # the student's paper may have numbered it differently
        return text

    def is_a_question(mark: _Mark) -> bool:
        """1, 2 and 3 may stand for this question's parts, but those have no parts of their own."""
        has_parts = _PART.search(found[mark.number]) or re.match(r"\(?1[.)]\s", found[mark.number])
        may_be_a_part = mark.number in ids or mark.number in map(str, range(1, len(ids) + 1))
        if mark.is_sure:
            return bool(has_parts) or not may_be_a_part
        is_own_labelled = not ids[1:] or re.match(
            rf"\W*(?:{'|'.join(map(re.escape, ids))})[.)]\s", found.get(number, "")
        )
        return bool(has_parts and is_own_labelled) and number in found and not has_parts_above

    may_be_all = len(found) > len(ids) and not has_parts_above
    if any(map(is_a_question, marks)) or (may_be_all and found.keys() == set(numbers())):
        return above * (has_parts_above and _next(number) == marks[0].number) + found.get(number, "")
    return text


def _respelt(text: str, outline: Outline) -> str:
    """Labels that could be something else, were it not for the parts that they name or stand over."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(rf"(?m){_OPENING}(?:[^\W\d]{{2,12}}\.? ?)?(\d\d?)[ *_]*\n(?=\s*\(?a[.)]\s)", r"Question \1\n", text)
    text = re.sub(rf"(?m){_OPENING}\(([1-9]\d?[a-z])\)", r"\1)", text)
    letters = "".join(id for ids in outline.values() for id in ids if re.fullmatch("[a-z]", id))
    if letters and not _PART.search(text):
        label = rf"(?m){_OPENING}([1-9]\d?)[ -]?([{letters}])(?: +[-–—] +| *= *| +(?=[\w-]))"
        text = re.sub(label, r"\1\2) ", text)
    return text


def _cut(text: str, marks: list[_Mark]) -> dict[str, str]:
    found: dict[str, str] = {}
    for mark, end in zip(marks, [*(mark.start for mark in marks[1:]), len(text)], strict=False):
        label = "".join(f"({piece})" for piece in pieces_of(mark.part))
        answer = f"{label} {text[mark.end : end].strip().rstrip(',;')}".strip()
        found[mark.number] = f"{found.get(mark.number, '')}\n{answer}".strip()
    return found


def _marks(text: str, outline: Outline) -> list[_Mark]:
    candidates = list(_candidates(text, outline))
    sure = {mark.number for mark in candidates if mark.is_sure}
    marks: list[_Mark] = []
    first_is_elsewhere = "1" in sure
    listed: dict[str, str] = {}  # by style, the number that would go on with a list inside this question
    for mark, after in zip(candidates, [*candidates[1:], None], strict=False):
        heads_its_parts = bool(after and after.is_sure and after.number == mark.number)
        if not mark.is_sure and not (heads_its_parts and after and not text[mark.end : after.start].strip()):
            last = marks[-1] if marks else None
            is_under_a_heading = last and last.style == "heading" and not text[last.end : mark.start].strip()
            opens_a_list = (
                mark.number == "1" and last and (first_is_elsewhere or "1" not in outline or is_under_a_heading)
            )
            if opens_a_list or mark.number == listed.get(mark.style):
                listed[mark.style] = _next(mark.number)
                continue
            is_a_part = last and last.style == "heading" and mark.number in outline.get(last.number, ())
            # The sheet may have questions that we were not given, but "(a) 4." is an answer
            is_next = not last or (_follows(mark.number, last.number, outline) and not _is_an_answer(text, last, mark))
            if (mark.number in sure and not heads_its_parts) or is_a_part or not (mark.number in outline or is_next):
                continue
        marks.append(mark)
        first_is_elsewhere |= mark.number == "1"
        listed = {}
    return marks


def _next(number: str) -> str:
    return str(int(number) + 1) if number.isdecimal() else ""


def _follows(number: str, last: str, outline: Outline) -> bool:
    """The student may have skipped our question."""
    return number == _next(last) or (_next(last) in outline and number == _next(_next(last)))


def _is_an_answer(text: str, last: _Mark, mark: _Mark) -> bool:
    line = text[last.end : mark.start].strip().rpartition("\n")[2]
    return (not line or bool(_PART.fullmatch(line))) and not text[mark.end :].partition("\n")[0].strip()


def _candidates(text: str, outline: Outline) -> Iterator[_Mark]:
    numbers = "|".join([*map(re.escape, sorted(outline, key=len, reverse=True)), r"[1-9]\d?"])
    pattern = rf"""(?: (?P<opening>{_OPENING}) | (?<=\s) )
        (?: (?P<word>(?i:question|exercise|problem|task)[ ]*) | (?P<lead>[Qq]\.?[ ]?|(?i:part|answer)[ ]) )?
        (?P<number>{numbers})(?!\d)
        (?: (?P<part>\.?\((?i:{_LETTER}|\d)\){_SUBPART} | \.?{_LETTER}{_SUBPART} | [A-Z](?=[.):]) | \.\d(?!\d))
            (?P<closing>[.):]*)[*_]*(?=\s|$){_NO_SUM}
          | [ ](?P<spaced>[a-z][.)]\s)
          | (?P<stop>[.):](?!\d) | ,(?=[ ][Pp]art) | [ ]+[-–—](?=[ ]+[^\d\s]) | (?=[ ]\({_LETTER}\)) )[*_]*
          | [*_]*(?=\s|$){_NO_SUM} )"""
    for found in re.finditer(pattern, text, re.VERBOSE | re.MULTILINE):
        if style := _style(found, outline):
            yield _Mark(found["number"], found.start(), found.end(), style, found["part"] or found["spaced"] or "")


def _style(found: re.Match[str], outline: Outline) -> str:
    """Empty for a number that is no label."""
    text, part, opens_a_line = found.string, found["part"] or "", found["opening"] is not None
    if re.fullmatch(r"\.\d", part) and not (found["word"] or found["lead"]):  # 2.1 may be a value
        ids = outline.get(found["number"]) or (next(iter(outline.values())) if len(outline) == 1 else ())
        is_label = found["closing"].startswith(")") or (ids[1:] and part[1] in ids)
        return "part" if opens_a_line and is_label and text[found.end() : found.end() + 1] in (" ", "\t") else ""
    if not opens_a_line:
        follows_an_answer = text[max(found.start() - 9, 0) : found.start()].rstrip().endswith((",", ";"))
        return (
            "part"
            if part.islower() and not found["word"] and (follows_an_answer or found["closing"] or "(" in part)
            else ""
        )
    if found["word"]:
        return "heading"
    if part or found["spaced"] or _PART_NEXT.match(text, found.end()):
        return "part"
    return (found["lead"] or "").strip().upper() or ("#" if "#" in found["opening"] else (found["stop"] or "").strip())
