"""A solution that was pasted along with its question is never data."""

import re

from examprep.reading.documents.signs import BULLET, FRESH, HEADING
from examprep.reading.documents.text import Text, join
from examprep.reading.layout.cues import looks_ahead
from examprep.reading.layout.labels import lists_in

_WORD = (
    r"(?:(?:model|worked|sample|official|correct|final|suggested|my|the correct) )?"
    r"(?:solutions?|answers?(?: key)?|soln?|ans|soluzione|risposta|lösung|solución|réponse|mark(?:ing)? scheme"
    r"|(?<=my )(?:attempt|working))"
)
_OPENING = (
    rf"(?im)^[ \t{FRESH}{HEADING}{BULLET}]*+{_WORD}(?: (?:to |for |of )?(?:\w+ )?\(?[\d.a-h]{{1,4}}\)?)?(?: ?[:=]|\.(?=\s)| [-—] | *$)"
    rf"|(?<=[.?!] ){_WORD}:|(?P<aside>[(\[]{_WORD} ?[:=.](?:[^()\[\]\n]|\([^()\n]*\))*+[)\]])"
)


def without_solutions(text: Text) -> Text:
    chars = text.chars
    if not re.search(r"(?i)sol|ans|risp|lös|répo|scheme|my ", chars):
        return text
    openings = list(re.finditer(_OPENING, chars))
    if not openings:
        return text
    # A solution lasts until a list that began before it goes on.
    later_labels = sorted(
        (label.start, run[0].start) for run in lists_in(chars) for label in run[1:] if label.indent is not None
    )[::-1]
    kept = []
    done = 0
    for opening in openings:
        if opening.start() < done:
            continue
        kept.append(text[done : opening.start()])
        while later_labels and not later_labels[-1][1] < opening.start() < later_labels[-1][0]:
            if later_labels[-1][1] > opening.start() and opening["aside"]:
                break
            later_labels.pop()
        done = _end(chars, opening, later_labels[-1][0] if later_labels else len(chars))
    return join([*kept, text[done:]], "\n")


def _end(chars: str, opening: re.Match[str], limit: int) -> int:
    blank = re.compile(r" *(?:_{3,}|\.{3,})").match(chars, opening.end())
    if opening["aside"] or blank:
        return blank.end() if blank else opening.end()
    for paragraph in re.compile(r"\n\n((?:.+\n?)+)").finditer(chars, opening.end() + 2, limit):
        if limit < len(chars) and looks_ahead(paragraph[1]) and paragraph.end() >= limit - 2:
            return paragraph.start()
        if paragraph[1].rstrip().endswith("?"):
            return paragraph.start()
    return limit
