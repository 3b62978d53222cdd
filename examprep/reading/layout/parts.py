"""One question as a tree: its stem, its parts and theirs, each with its marks and options."""

import re
from dataclasses import replace

from examprep.reading.documents.signs import FRESH
from examprep.reading.documents.text import Text, join
from examprep.reading.layout.blocks import Option, Section
from examprep.reading.layout.cues import asks, looks_ahead
from examprep.reading.layout.labels import Label, lists_in
from examprep.reading.layout.lists import Kind, item_end, kind_of, labelled_options, take_boxes
from examprep.reading.layout.marks import take_marks
from examprep.reading.layout.paragraphs import Tables, blocks_of, tidy

MAX_NESTING = 5
MAX_LISTS = 50  # looked at in one section


def section(label: str, text: Text, tables: Tables, *, headed: bool = False, depth: int = 0) -> Section:
    """`headed` says that the first line follows a heading's number, and so may be a title."""
    written = text.strip()
    start, end = written.place(), max(written.places[-20:], default=0) + 1
    title, marks = Text(), None
    if headed:
        title, text = _take_title(text)
        title, marks = take_marks(title, heading=True)
    stem, options, items = _divide(text, depth)
    stem, own_marks = take_marks(stem)
    if not options:
        stem, options = take_boxes(stem)
    children = [
        replace(
            child,
            start=min(text.place(item.start), child.start) if body else text.place(item.start),
            end=max(child.end, text.place(item.end - 1) + 1),
        )
        for item, body in items
        for child in [
            section(item.name, body, tables, headed="." in item.name and body.chars.startswith("  "), depth=depth + 1)
        ]
    ]
    title = tidy(title.strip(" .:-—·,"))
    return Section(
        label, title, blocks_of(stem, tables), own_marks if marks is None else marks, options, children, start, end
    )


def _take_title(text: Text) -> tuple[Text, Text]:
    end = text.chars.find("\n")
    if end < 0:
        return Text(), text
    line, rest = take_marks(text[:end], heading=True)[0].chars.strip(" .:"), text.chars[end + 1 : end + 200]
    is_sentence = (
        re.search(r"[=?]|\. |\d.*\d.*\d", line)
        or len(line.split()) > 10
        or re.match(r" *[a-z]{2,} ", rest)
        and len(line) > 40
    )
    if (
        is_sentence
        or not rest.strip()
        or (
            len(line.split()) > 3 and (text.chars[:end].rstrip()[-1:] in ".:," or asks(line) and re.search(r"\d", line))
        )
    ):
        return Text(), text
    return text[:end], text[end:]


def _divide(text: Text, depth: int) -> tuple[Text, list[Option], list[tuple[Label, Text]]]:
    """The stem, its options, and the text of each part."""
    options: list[Option] = []
    stem: list[Text | str] = []
    done = 0
    for run in lists_in(text.chars)[:MAX_LISTS] if depth < MAX_NESTING else []:
        if run[0].start < done:
            continue
        kind = kind_of(text.chars, run)
        if kind is Kind.PARTS:
            bodies, afterword = _bodies(text, run)
            return (
                join([*stem, text[done : run[0].start], "\n\n", afterword]),
                options,
                list(zip(run, bodies, strict=True)),
            )
        if kind is Kind.OPTIONS and not options:
            stem.append(text[done : run[0].start])
            options, done = labelled_options(text, run)
        elif len(run) > 1:
            for label in run:
                stem += text[done : label.start].strip(FRESH).sub(r"\n\s*+\Z", ""), "\n" + FRESH
                done = label.start
    return join([*stem, text[done:]]), options, []


def _bodies(text: Text, run: list[Label]) -> tuple[list[Text], Text]:
    """The text of each part, and what follows the last one but concerns them all."""
    ends = [label.start for label in run[1:]] + [len(text)]
    bodies = [text[label.end : end] for label, end in zip(run, ends, strict=True)]
    for index in range(len(bodies) - 1):
        if cut := _interlude(bodies[index].chars):
            bodies[index : index + 2] = bodies[index][:cut], join((bodies[index][cut:], bodies[index + 1]), "\n\n")
    cut = _afterword(text.chars, run, bodies)
    if cut is None:
        return bodies, Text()
    bodies[-1] = bodies[-1][: cut - len(text)]
    return bodies, text[cut:]


def _interlude(body: str) -> int | None:
    """Where a part's request is over, and the scene is set for the next part."""
    request = False
    for gap in list(re.finditer(r"\n\s*\n|(?<=[.?\])])\n(?=[A-Z])", body[:5000]))[:20]:
        request = request or asks(body[: gap.start()])
        rest = body[gap.end() :]
        if request and looks_ahead(rest) and not asks(rest):
            return gap.start()
    return None


def _afterword(chars: str, run: list[Label], bodies: list[Text]) -> int | None:
    """Where data for all the parts begin, if they follow a list of parts that are one paragraph each."""
    if len(run) < 2 or any(re.search(r"\n\s*\n", body.chars.strip(f" \n{FRESH}")) for body in bodies[:-1]):
        return None
    end = item_end(chars, run[-1])
    item, rest = chars[run[-1].end : end].strip(), chars[end:]
    if (
        not rest.strip()
        or asks(rest)
        or item.endswith(":")
        or lists_in(rest)
        or re.search(r"(?i)\b(?:below|following|now|instead)\b", item + rest[:30])
    ):
        return None
    general = re.match(
        r"(?i)\W*(?:use|take|assume|throughout|in (?:all|both|each)|for (?:all|both)|note|reminder|recall|given|data|parameters)\b",
        rest,
    )
    tight = all(not body.chars.rstrip(f" {FRESH}").endswith("\n\n") for body in bodies[:-1])
    finished = item[-1:] in ".?)]" or not asks(item)
    return end if finished and (general or (tight and re.match(r" *\n\s*\n", rest))) else None
