"""What a column's heading says: which part it answers, and which of that part's values."""

import re
from collections.abc import Mapping, Sequence

from examprep.marking.classes.layouts import Column
from examprep.marking.classes.tables import heading_key
from examprep.marking.labels import Labels
from examprep.marking.scheme import Item, PartScheme, Scheme
from examprep.marking.sheet import pieces_of

SHORTEST_QUOTE = 10  # letters and digits of a part's words
OPENING = 60  # letters and digits of a question's text
_OWN_NUMBER = re.compile(r"(?i)^\W*(?:question|exercise|problem|q)? ?\d+[.):]*\s")
_SYMBOL = r"(?!Q\([a-z]\)|\w\([ivx]+\)|[a-z]\(\d\))[A-Za-z]\("  # V(B) and P(A), unlike Q(b), b(ii) and b(2)
_LABEL = re.compile(
    rf"(?:\d{{3,}}: )?\W*(?!(?-i:{_SYMBOL}))"
    r"(?:(?:part|question|exercise|answer|response|ans|q|p)[\s._]*(?=\W*(?:\d|[a-z]\b)))*"
    r"(?P<label>\(?(?:\d+[a-z]?|[a-z]|[ivx]+)\)?(?:[._ ]?\(\w{1,4}\)|[._](?:\d+|[a-z]|[ivx]+)\b)*)"
    r"(?:$|(?<=\))|[\s.:)_-])",
    re.IGNORECASE,
)
_WORKING = re.compile(r"(?i)\b(?:working|reason|expla|justif|why\b)")


def values_named(part: PartScheme, columns: list[Column]) -> list[Item | None]:
    """For each column, the value that its heading names, if no other does. A Beta may have two."""
    if len(part.items) < 2 or len(columns) < 2:
        return [None] * len(columns)
    labels = Labels(part)
    named = [None if column.gap or is_working(column) else _value_named(labels, column.heading) for column in columns]
    return [item if item and named.count(item) <= 1 + (item.key.kind == "beta") else None for item in named]


def _value_named(labels: Labels, heading: str) -> Item | None:
    items, label = labels.part.items, _LABEL.match(heading)
    if label and pieces_of(label["label"])[-1:] == pieces_of(labels.part.id)[-1:]:
        heading = heading[label.end() :]
    elif label and not heading[label.end() :].strip():  # Q2 and 2.1 only count the columns
        return None
    found = [item for item in items if heading_key(heading) == heading_key(item.prompt)]
    if not found and (meaning := labels.meaning(heading)) and (meaning.subjects or meaning.is_firm or meaning.method):
        found = [item for item in items if item.name in meaning.candidates and meaning.method in ("", item.method)]
        found += [item for item in items if item.key.kind == "beta" and item.name.of == meaning.subjects][len(found) :]
        found = [item for item in found if item.name.of] or found if meaning.subjects else found
    return found[0] if len(found) == 1 else None


def is_working(column: Column) -> bool:
    return len(column.heading.split()) < 6 and bool(_WORKING.search(column.heading))


def by_heading(scheme: Scheme, columns: Sequence[Column]) -> dict[str, list[Column]]:
    number = pieces_of(scheme.question.number)
    by_label = {(*prefix, *pieces_of(part.id)): part for prefix in (number, []) for part in scheme.parts}
    words = {part: heading_key(part.solution.part.text) for part in scheme.parts}
    found: dict[PartScheme, list[Column]] = {}
    for column in columns:
        label = _LABEL.match(column.heading)
        key = heading_key(column.heading)
        named = [part for part in scheme.parts if key in _titles(part)]
        part = by_label.get(tuple(pieces_of(label["label"]))) if label else None
        if part := _worded_as(key, words) or part or (named[0] if len(named) == 1 else None):
            found.setdefault(part, []).append(column)
    return {part.id: _without_marks(each) for part, each in found.items()}


def label_of(heading: str) -> list[str]:
    return pieces_of(label["label"]) if (label := _LABEL.match(heading)) else []


def question_quoted(heading: str, paper: Sequence[Scheme]) -> Scheme | None:
    """The one question whose opening a heading quotes, or else the words of one of its parts."""
    key = heading_key(heading)
    openings = {each: [heading_key(_OWN_NUMBER.sub("", each.question.text))[:OPENING]] for each in paper}
    parts = {each: [heading_key(part.solution.part.text) for part in each.parts] for each in paper}
    for quotes in (openings, parts):
        found = [each for each in paper if any(len(own) >= SHORTEST_QUOTE and own in key for own in quotes[each])]
        if len(found) == 1:
            return found[0]
    return None


def _worded_as(key: str, words: Mapping[PartScheme, str]) -> PartScheme | None:
    """The one part whose words a heading quotes, as in a form or a quiz."""
    quoted = [part for part, own in words.items() if len(own) >= SHORTEST_QUOTE and own in key]
    return quoted[0] if len(quoted) == 1 else None


def _titles(part: PartScheme) -> set[str]:
    return value_titles(part) | {heading_key(ask.find) for ask in part.solution.part.asks}


def value_titles(part: PartScheme) -> set[str]:
    return {heading_key(item.prompt) for item in part.items}


def _without_marks(columns: list[Column]) -> list[Column]:
    bare = [
        column for column in columns if (label := _LABEL.match(column.heading)) and label.end() >= len(column.heading)
    ]
    if (
        len(columns) > 1
        and len(bare) == 1
        and any(re.search(r"(?i)mark|score|point|comment", c.heading) for c in columns)
    ):
        return bare
    return columns
