"""Cutting a document into its questions. A short pasted text is one question unless it numbers several."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from examprep.reading.documents.signs import FRESH, HEADING, RULE
from examprep.reading.documents.text import Text, join
from examprep.reading.layout.cues import asks, has_data, leans_back, stands_alone
from examprep.reading.layout.headings import DIFFICULTY, Heading, bare_titles, headings_in, rules
from examprep.reading.layout.labels import lists_in
from examprep.reading.layout.marks import take_marks
from examprep.reading.layout.parts import take_title

SHORT = 5000  # characters; a longer text is seldom one question
_EXAM_WORDS = r"(?i)\b(?:exam|examination|quiz|homework|sheet|problem set|tutorial|due|minutes|marks|pages?|semester|university)\b"
_SENTENCE = r"(?:[^.\n]|\.(?=\S)|\n(?=[a-z]))++\.?"


@dataclass(frozen=True)
class Piece:
    """The text of one question. If it is `headed`, its first line is what followed the heading's number."""

    label: str
    text: Text
    headed: bool
    start: int


def split(text: Text) -> list[Piece]:
    chars = text.chars
    headings = headings_in(chars)
    if len(chars) > 2 * SHORT and _is_prose(headings, titles := bare_titles(chars)):
        pieces = _cut(text, _distinct([*headings, *titles, *_free_questions(chars)]))
        return [piece for piece in pieces if asks(piece.text.chars)]
    cuts = _question_headings(headings, chars) or _numbered_questions(chars) or _independent(headings, chars)
    if not cuts:
        opening = [heading for heading in headings[:1] if not chars[: heading.start].strip()]
        return _cut(text, opening)
    pieces = _cut(text, cuts)
    if not chars[: cuts[0].start].strip():
        return pieces
    preamble, *questions = pieces
    if len(questions) == 1 and len(preamble.text) < SHORT:
        return [with_preface(questions[0], preamble.text)]
    if _is_stem(preamble.text.chars, questions):
        return [
            Piece("", join((preamble.text, *(_as_part(piece) for piece in questions)), "\n"), False, preamble.start)
        ]
    general = _for_all_questions(preamble.text)
    is_question = stands_alone(preamble.text.chars) and len(re.findall(_EXAM_WORDS, preamble.text.chars)) < 2
    return [preamble] * is_question + [with_preface(piece, general) for piece in _without_part_headings(questions)]


def _cut(text: Text, cuts: list[Heading]) -> list[Piece]:
    ends = [cut.start for cut in cuts] + [len(text)]
    pieces = [Piece("", text[: ends[0]], False, text.place())] if text.chars[: ends[0]].strip() else []
    for cut, end in zip(cuts, ends[1:], strict=True):
        body = text[cut.end : end].keep(rf"\A(.{{0,150}}?\S){DIFFICULTY}", after=" ")
        pieces.append(Piece(cut.label, body, True, text.place(cut.start)))
    return pieces


def _distinct(headings: list[Heading]) -> list[Heading]:
    first_at = {heading.start: heading for heading in reversed(headings)}
    return [first_at[start] for start in sorted(first_at)]


def _is_prose(headings: list[Heading], titles: list[Heading]) -> bool:
    named = sum(heading.names_question or bool(heading.label) for heading in headings)
    return len(titles) + len(headings) - named >= max(8, 4 * named)


def _free_questions(chars: str) -> list[Heading]:
    """Each paragraph of running prose that ends in a question."""
    paragraphs = re.finditer(r"(?<=\n\n)(?!\(?\w{1,3}[.)] )(?:.++\n)*?.++(?<=\?)(?=\n\n|\n?\Z)", chars)
    return [Heading(match.start(), match.start()) for match in paragraphs]


def _question_headings(headings: list[Heading], chars: str) -> list[Heading]:
    """Headings that name or number a question, and those of higher rank that end one."""
    named = [heading for heading in headings if heading.names_question]
    if not named:
        numbered = [
            heading
            for heading in headings
            if heading.label and not re.match(r"\W*\d+\.\d+ {2}", chars[heading.start : heading.end])
        ]
        top = min((heading.level for heading in numbered), default=0)
        named = [heading for heading in numbered if heading.level == top]
        if len(named) > 1 and len(chars) < SHORT and not _all_stand_alone(named, chars):
            return []
    elif len(levels := {heading.level for heading in named}) > 1 and len(chars) < SHORT:
        top = min(levels - {0})
        named = [heading for heading in named if heading.level == top]
    labels = {heading.label for heading in named}
    named = [heading for heading in named if heading.label.rpartition(".")[0] not in labels - {""}]
    if not named:
        return []
    rank = Counter(heading.level for heading in named).most_common(1)[0][0]
    higher = [
        heading
        for heading in headings
        if 0 < heading.level < (rank or 2 * (len(chars) > SHORT)) and heading.start > named[0].start
    ]
    return _distinct(named + higher)


def _numbered_questions(chars: str) -> list[Heading]:
    """The items of a numbered list, if each is a whole question with its own data."""
    runs = [
        run for run in lists_in(chars) if run[0].indent is not None and run[0].name.isdigit() and run[0].style in ".)"
    ]
    run = (
        max(runs, key=lambda run: run[-1].start - run[0].start, default=None)
        if len(chars) > SHORT
        else next(iter(runs), None)
    )
    if not run:
        return []
    cuts = [Heading(label.start, label.end, label.name) for label in run]
    preamble = chars[: run[0].start]
    if len(run) == 1:
        return [] if preamble.strip() else cuts
    if len(chars) > SHORT and len(run) > 2 and run[-1].start - run[0].start > len(chars) / 2:
        return cuts if not _gives_data(preamble) or _all_stand_alone(cuts, chars) else []
    return cuts if not _gives_data(preamble) and _all_stand_alone(cuts, chars) else []


def _independent(headings: list[Heading], chars: str) -> list[Heading]:
    """Unnumbered headings of one level, or rules, if what stands between them are whole questions."""
    for level in sorted({heading.level for heading in headings}):
        cuts = [heading for heading in headings if heading.level == level]
        if len(cuts) > 1 and (len(chars) > SHORT or _all_stand_alone(cuts, chars)):
            return cuts
    cuts = rules(chars)
    if cuts and stands_alone(chars[: cuts[0].start]):
        cuts.insert(0, Heading(0, 0))
    cuts = [cut for cut in cuts if cut.end < len(chars)]
    return cuts if len(cuts) > 1 and _all_stand_alone(cuts, chars) else []


def _all_stand_alone(cuts: list[Heading], chars: str) -> bool:
    """Whether the first and most of the others do. The rest may be essays, but none may lean on another."""
    ends = [cut.start for cut in cuts[1:]] + [len(chars)]
    bodies = [take_marks(Text.of(chars[cut.end : end][:SHORT]))[0].chars for cut, end in zip(cuts, ends, strict=True)]
    whole = sum(map(stands_alone, bodies))
    return (
        whole > max(1, len(bodies) / 2)
        and all(map(asks, bodies[:1]))
        and (len(bodies) > 4 or not any(map(leans_back, bodies[1:])))
    )


def _gives_data(preamble: str) -> bool:
    """Whether the text above the first question holds more than a title and the rules of the exam."""
    lines = [line for line in preamble.split("\n") if HEADING not in line and not re.search(_EXAM_WORDS, line)]
    rest = re.sub(_SENTENCE, lambda match: "" if _is_general(match[0]) else match[0], "\n".join(lines))
    return has_data(rest, 2) or bool(re.search(r"= ?-?\.?\d", rest))


def _is_stem(preamble: str, questions: list[Piece]) -> bool:
    """Whether what are called questions are the parts of one, whose data stand above them."""
    if len(preamble) + sum(len(piece.text) for piece in questions) > SHORT or preamble.rstrip().endswith("?"):
        return False
    numbered = all(piece.label.isdigit() for piece in questions)
    return numbered and _gives_data(preamble) and not all(stands_alone(piece.text.chars) for piece in questions)


def _as_part(piece: Piece) -> Text:
    return join((f"{FRESH}Part {piece.label}. ", piece.text))


def _for_all_questions(preamble: Text) -> Text:
    """What a paper's opening says about all its questions: the data, if it is short, or else the parameters."""
    if (
        len(preamble) < SHORT / 2
        and _gives_data(preamble.chars)
        and not asks(preamble.chars)
        and not re.search(_EXAM_WORDS, preamble.chars)
    ):
        return preamble
    return join(
        (preamble.group(match) for match in re.finditer(_SENTENCE, preamble.chars) if _is_general(match[0])), " "
    )


def _is_general(sentence: str) -> bool:
    everywhere = r"(?i)throughout|unless|\b(?:all|every|each) (?:the )?(?:question|problem|exercise)|^\W*(?:use|take)\b"
    setting = r"(?i)[γαλε]|gamma|alpha|discount|learning rate|step.size|logarithm"
    return bool(re.search(everywhere, sentence) and re.search(setting, sentence)) and not has_data(sentence, 4)


def _without_part_headings(pieces: list[Piece]) -> list[Piece]:
    """A heading such as "Part II" is no question, but the data below it serve the questions that follow."""
    kept = []
    shared = Text()
    for piece in pieces:
        if piece.label or stands_alone(piece.text.chars) or not any(other.label for other in pieces[:2]):
            kept.append(with_preface(piece, shared))
        else:
            shared = _for_all_questions(take_title(piece.text)[1])
    return kept


def with_preface(piece: Piece, preface: Text) -> Piece:
    """The piece with other text set before its stem, but after its title and its marks."""
    preface = preface.sub(rf"(?m)^{HEADING}.*|{RULE}", "")
    if not preface.chars.strip():
        return piece
    title, rest = take_title(piece.text) if piece.headed else (Text(), piece.text)
    return replace(piece, text=join((title, preface, rest), "\n\n"))
