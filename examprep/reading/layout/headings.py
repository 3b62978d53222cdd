"""The lines at which a question may begin."""

import re
from typing import NamedTuple

from examprep.reading.documents.signs import FRESH, HEADING, RULE

_WORDS = (
    "question|exercise|problem|esercizio|domanda|problema|ejercicio|pregunta|exercice|aufgabe|opgave|oppgave|uppgift|"
    "questão|exercício|zadanie|vraag|frage|soal|soru|tehtävä|úloha|feladat|задача|вопрос|задание|"
    "c[aâ]u|example|illustration|worked problem|short question|prob|ex|qn|q|(?<=, )(?:item|no)|(?<=/ )task"
)
_NAMED = re.compile(
    r"(?:(?:第 ?\d+ ?题|[A-Z][a-z]+ \d+) ?/ ?(?=[A-Z][a-z]+ \d))?"
    rf"(?i:(?:(?:section|part|quiz|homework|hw|sheet|exam) \w{{1,4}}[,:.]? (?:- )?)?(?:{_WORDS}))\.? ?(?:#|[Nn]o\. ?)?"
    r"(?P<label>[A-Z]?\d{1,6}(?:\.\d{1,3}){0,2}[a-h]??|(?<=N )(?:ONE|TWO|THREE|FOUR|FIVE|SIX|SEVEN))"
    r"(?:\.[A-H]\b|'(?=[. ]))?(?: \((?:variant|adapted|modified|based on|taken from)[^()]*\))?"
    r"(?:(?= ?\(?[a-hA-D]\) +[A-Z])|(?![\w(']|\.\d)"
    r"(?: ?[.:)·—-](?!\d| *-?[\d.]+ *(?:$|[,;]))| options:"
    r"|(?= *$| +(?![A-Z] [-+]?\d)[A-Z\[]| +\((?:[\d.,]+ ?[a-zA-Z+%分]|[A-Za-z]{3}))))"
    r"|\((?P<first>\d{1,3})\) (?i:question):?"
)
_NUMBERED = r"([A-H]\.\d|\d{1,2}(?:\.\d{1,2})?|\d{3,6}(?=[.)]| [A-Z]))[.)]?(?: +(?=[^\s\d=])| *$)"
_TITLE, _MARKS = r"[A-Z][^\d=.?]{3,50}", r"[(\[]\d\d? (?i:p|mark)[a-z.]*[)\]]"
# A numbered section, copied from a PDF: a wide gap or its marks show that it is one
_TYPESET = (
    r"\d+ {3,}[A-Z](?:[^\d= ]| (?! )){3,60}(?:\(.*\))?"
    rf"|\d\d? (?:{_TITLE} {_MARKS}|{_MARKS} {_TITLE})"
)
# A web page's badges, copied without the spaces between them: id, year, number, topic, difficulty, marks.
DIFFICULTY = r"(?:easy|medium|hard)(?=\d{1,2} ?pts?\b)"
_GLUED = rf"(?:(\d{{4}}-\d\d-q\d+?)\d{{4}}Q\d\d)?(?=.{{3,150}}(?<=\S){DIFFICULTY})"
# These head a stretch within a question.
_INNER = r"(?i)(?:given|data|tasks?|to do|hints?|solution|answer|questions?|q|part \(?[a-h]\)?|\(?[a-h]\).*)\W*$"


class Heading(NamedTuple):
    start: int
    end: int  # of its number; the title follows
    label: str = ""
    level: int = 0  # of its markup, if it has any
    names_question: bool = False


def headings_in(chars: str) -> list[Heading]:
    found = []
    above = ""
    if len(re.findall(r"\bTask \d", chars)) == 1:  # several tasks are more often parts
        chars = re.sub(rf"\A([\s{HEADING}{FRESH}]*)Task(?= \d)", r"\1Prob", chars)
    for match in re.finditer(rf"(?m)^[ \t{FRESH}]*+({HEADING}*+) *+(.*)", chars):
        start, level, line, at = match.start(), len(match[1]), match[2], match.start(2)
        if (named := _NAMED.match(line)) and (level or not _goes_on(above, line)):
            found.append(Heading(start, at + named.end(), named["label"] or named["first"], level, True))
        elif line.endswith(("pts", "pt")) and (glued := re.match(_GLUED, line)):
            found.append(Heading(start, at + glued.end(), glued[1] or "", level, True))
        elif (level or (not above and re.fullmatch(_TYPESET, line))) and (numbered := re.match(_NUMBERED, line)):
            found.append(Heading(start, at + numbered.end(), numbered[1], level or 1))
        elif level and not re.match(_INNER, line):
            found.append(Heading(start, at, "", level))
        above = line
    return found


def _goes_on(above: str, line: str) -> bool:
    """Whether the line only finishes the sentence above it: "as in / Exercise 2."."""
    return len(above) > 50 and bool(re.match("[a-z,]", above[-1])) and not re.match(r"\w+ ?\d+(?::| [(\[]\d)", line)


def bare_titles(chars: str) -> list[Heading]:
    """Headings that have lost their markup: a short line on its own, or a line in capitals."""
    alone = r"(?:(?<=\n\n)|\A)(?=[A-Z\d'\"])(?!\w[.)] )(?=([^\n=|]{1,70})(?<![.:,;?])\n\n)"
    capitals = r"^ *(?=([A-Z]{1,20}[ ,:](?:[A-Z ,:;'-]|\b[a-z]\b){12,})$)"
    found = re.finditer(f"(?m){alone}|{capitals}", chars)
    return [Heading(*match.span()) for match in found if not re.match(_INNER, match[1] or match[2])]


def rules(chars: str) -> list[Heading]:
    return [Heading(*match.span()) for match in re.finditer(rf"{RULE}\s*", chars)]
