"""A solution that was pasted along with its question is never data."""

import re

from examprep.reading.documents.signs import BULLET, FRESH, HEADING
from examprep.reading.documents.text import Text, join
from examprep.reading.layout.cues import asks, looks_ahead
from examprep.reading.layout.labels import lists_in

_WORD = (
    r"(?:(?:model|worked|sample|official|correct|final|suggested|my|the correct) )?"
    r"(?:solutions?|answers?(?: key)?|soln?|ans|soluzione|risposta|lösung|solución|réponse|mark(?:ing)? scheme"
    r"|(?<=my )(?:attempt|working))"
)
_WHICH = r"(?: (?:to |for |of )?(?:\w+ )?\(?(?:[\d.]{1,4}[a-h]?|[a-h])\)?)?"
_OPENING = (
    rf"(?im)^[ \t{FRESH}{HEADING}{BULLET}]*+{_WORD}{_WHICH}(?: ?[:=]|\.(?=\s)| [-—] | *$)|(?<=[.?!] ){_WORD}:"
    r"|^ *(?:(?:yes|no), the answer is (?:in)?correct|accepted answers?:|(?:candidate|student)'s answer:)"
    rf"|(?P<aside>[(\[]{_WORD} ?[:=.](?>(?:[^()\[\]\n]|\([^()\n]*\))*)[)\]])"
)


def without_solutions(text: Text) -> Text:
    chars = text.chars
    if not re.search(r"(?i)\b(?:sol|ans|risp|lös|répo|scheme|my )", chars):
        return text
    openings = [opening for opening in re.finditer(_OPENING, chars) if not _is_instruction(opening)]
    # A solution lasts until a list that began before it goes on.
    runs = lists_in(chars) if openings else []
    stops = sorted((label.start, run[0].start) for run in runs for label in run[1:] if label.indent is not None)[::-1]
    kept = []
    done = 0
    for opening in openings:
        if opening.start() < done:
            continue
        kept.append(text[done : opening.start()])
        blank = re.compile(r" *(?:_{3,}|\.{3,}|\?)").match(chars, opening.end())
        if blank or opening["aside"]:
            done = (blank or opening).end()
            continue
        while stops and not stops[-1][1] < opening.start() < stops[-1][0]:
            stops.pop()
        done = _end(chars, opening.end(), stops[-1][0] if stops else len(chars))
    return join([*kept, text[done:]], "\n")


def _is_instruction(opening: re.Match[str]) -> bool:
    """ "Answer:" may lead into the requests, if none came before it."""
    before, after = opening.string[: min(opening.start(), 3000)], opening.string[opening.end() : opening.end() + 200]
    return opening[0].lower().endswith("answer:") and not asks(before) and asks(after)


def _end(chars: str, start: int, limit: int) -> int:
    """A further question, or the scene for the next part, ends a solution early."""
    for paragraph in re.compile(r"\n\n((?>(?:.+\n?)+))").finditer(chars, start + 2, limit):
        leads_on = limit < len(chars) and paragraph.end() >= limit - 2 and looks_ahead(paragraph[1])
        if leads_on or paragraph[1].rstrip().endswith("?"):
            return paragraph.start()
    return limit
