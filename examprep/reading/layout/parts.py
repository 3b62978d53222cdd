"""One question as a tree: its stem, its parts and theirs, each with its marks and options."""

import re
from dataclasses import replace

from examprep.reading.documents.signs import FRESH, HEADING, TABLE
from examprep.reading.documents.text import Text, join
from examprep.reading.layout.blocks import Option, Section
from examprep.reading.layout.cues import asks, has_data, looks_ahead
from examprep.reading.layout.labels import Label, lists_in
from examprep.reading.layout.lists import Kind, item_end, kind_of, labelled_options
from examprep.reading.layout.marks import take_marks
from examprep.reading.layout.options import take_boxes
from examprep.reading.layout.paragraphs import Tables, blocks_of, tidy, wraps

MAX_NESTING = 5
MAX_LISTS = 50  # looked at in one section
_OWN_DATA = r"(?i)\b(?:below|following|now|instead|here|this time|suppose)\b"
_FOR_ALL = (
    r"(?i)\W*(?:use|take|assum\w+|throughout|(?:in|for) (?:all|both|each)|note|reminder|recall|given|where|data"
    r"|parameters)\b"
)
_MARKED_TITLE = r" *[A-Z][a-z]+(?: [\w-]+){0,2} \(\d+ (?:point|mark)s\)\n+[A-Z]"
_TELLS = r"(?:We|You|Consider|Suppose|Let|Assume|Recall) [a-z]"
_LEAD_WORD = rf"(?i)\A\s*+(?:{HEADING}+Q *\n|{HEADING}*+(?:question|problem|exercise)(?: ?[:.]| *\n))"


def section(label: str, text: Text, tables: Tables, *, headed: bool = False, depth: int = 0) -> Section:
    """`headed` says that the first line follows a heading's number, and so may be a title."""
    start, end = text.strip().place(), max(text.strip().places[-20:], default=-1) + 1
    title, text = take_title(text) if headed else (Text(), text)
    title, heading_marks = take_marks(title, heading=True)
    text = text.sub(_LEAD_WORD, "")
    stem, options, items = _divide(text, depth)
    stem, marks = take_marks(stem)
    if not options:
        stem, options = take_boxes(stem)
    children = [_part(item, text, body, tables, depth + 1) for item, body in items]
    blocks = blocks_of(stem, tables, follows_label=depth > 0)
    marks = marks if heading_marks is None else heading_marks
    return Section(label, tidy(title.strip(" .:-—·,")), blocks, marks, options, children, start, end)


def _part(label: Label, whole: Text, body: Text, tables: Tables, depth: int) -> Section:
    printed = whole[label.start : label.end]
    is_section = ("." in label.name and body.chars.startswith("  ")) or re.match(_MARKED_TITLE, body.chars)
    headed = HEADING in printed.chars or bool(is_section)
    part = section(label.name, body, tables, headed=headed, depth=depth)
    start = printed.strip(f" \t{FRESH}").place()
    return replace(part, start=start, end=max(part.end, start + 1))


def take_title(text: Text) -> tuple[Text, Text]:
    """The first line, if it is a title rather than the start of the question, and the rest."""
    if re.match(r" *\n++.{1,80}\(\d+ (?:point|mark)s\)\n", text.chars):
        text = text.strip()  # LaTeX's \question sets the title below the number
    first, _, rest = text.chars[:1000].partition("\n")
    words = take_marks(Text.of(first), heading=True)[0].chars.strip(" .:")
    gives_data = re.search(r"[=?]|[a-z]{3}\. |(?<![\w(])(?<!Part )\d", words)
    if not rest.strip() or gives_data or len(words.split()) > 12:
        return Text(), text
    runs_on = len(words) > 40 and (re.match(r" *[a-z\d]", rest) or wraps(words, rest.partition("\n")[0]))
    is_sentence = len(words.split()) > 2 and (first.rstrip()[-1] in ".:," or asks(words) or re.match(_TELLS, words))
    return (Text(), text) if runs_on or is_sentence else (text[: len(first)], text[len(first) :])


def _divide(text: Text, depth: int) -> tuple[Text, list[Option], list[tuple[Label, Text]]]:
    """The stem, its options, and the label and the text of each part."""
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
                _with_afterword(join([*stem, text[done : run[0].start]]), afterword),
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
        if "." not in run[0].name and (cut := _interlude(bodies[index].chars, inline=run[index + 1].indent is None)):
            bodies[index : index + 2] = bodies[index][:cut], join((bodies[index][cut:], bodies[index + 1]), "\n\n")
    cut = _afterword(text.chars, run, bodies)
    if cut is None:
        return bodies, Text()
    bodies[-1] = bodies[-1][: cut - len(text)]
    return bodies, text[cut:]


def _with_afterword(stem: Text, afterword: Text) -> Text:
    """An unfinished sentence that leads into the parts stays last."""
    if not afterword:
        return stem
    lead = re.search(rf"(?:\A|(?<=[.?!{TABLE}])\s|\n)(?>(?:[^.?!\n{TABLE}]|\.(?=\S)){{1,300}})\Z", stem.chars.rstrip())
    cut = lead.start() if lead and asks(lead[0]) else len(stem)
    return join((stem[:cut], afterword, stem[cut:]), "\n\n")


def _interlude(body: str, *, inline: bool) -> int | None:
    """Where a part's request is over, and the scene is set for the next part."""
    if len(body) > 5000:
        return None
    gaps = list(re.finditer(r"\n\s*\n|(?<=[.?\])])\s(?=[A-Z])", body))[-20:]
    for gap in gaps:
        own, rest = body[: gap.start()], body[gap.end() :].rstrip(f" \n{FRESH}")
        leads_on = looks_ahead(rest) or (gap[0].count("\n") > 1 and rest.startswith("Suppose"))
        if "\n" in gap[0] and leads_on and asks(own) and not asks(rest):
            return gap.start()
    sets_scene = gaps and inline and re.search(r"(?:[a-z]{2}|[:?])$", rest) and len(rest.split()) > 5
    if sets_scene and not asks(own) and take_marks(Text.of(own))[0].chars.strip():
        return gaps[-1].start()  # "1) V(A) 2) V(B) Now with TD(0), find 3) V(A)"
    return None


def _afterword(chars: str, run: list[Label], bodies: list[Text]) -> int | None:
    """Where data for all the parts begin, if they follow parts that are one paragraph each."""
    earlier = [body.chars.rstrip(f" {FRESH}") for body in bodies[:-1]]
    if not earlier or any("\n\n" in body.strip() for body in earlier):
        return None
    end = item_end(chars, run[-1])
    one_sentence = not any(re.search(r"[.?](?:\s|$)", body) or asks(body) for body in earlier)
    if one_sentence and (
        stop := re.compile(r"[.?](?= [A-Z])|,(?= (?:given|where|assuming) )").search(chars, run[-1].end, end)
    ):
        end = stop.end()  # "Find (i) this and (ii) that. Take γ = 1."
    item, rest = chars[run[-1].end : end].strip(), chars[end:]
    if not rest.strip() or asks(rest) or item.endswith(":") or lists_in(rest) or re.search(_OWN_DATA, item + rest[:30]):
        return None
    set_apart = re.match(r" *\n\s*\n", rest) and not any(body.endswith("\n\n") for body in earlier)
    finished = item[-1:] in ".?)]," or not asks(item)
    is_announced = run[0].indent is None and re.search(r"\bbelow\b", chars[: run[0].start]) and has_data(rest)
    return end if finished and (set_apart or is_announced or re.match(_FOR_ALL, rest)) else None
