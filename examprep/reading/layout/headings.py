"""The lines at which a question may begin."""

import re
from dataclasses import dataclass

from examprep.reading.documents.signs import FRESH, HEADING, RULE

_WORDS = (
    "question|exercise|problem|esercizio|domanda|problema|ejercicio|pregunta|exercice|aufgabe|opgave|oppgave|uppgift|"
    "questão|exercício|zadanie|câu|example|illustration|prob|ex|qn|q"
)
_NUMBERED = re.compile(
    rf"(?i:(?:(?:section|part|quiz|homework|hw|sheet|exam) \w{{1,4}}[,:.]? (?:- )?)?(?P<word>{_WORDS}|(?<=, )item))\.? ?(?:#|[Nn]o\. ?)?"
    r"(?P<label>[A-Z]?\d{1,3}(?:\.\d{1,3}){0,2}[a-h]?)(?![\w(']|\.\d)(?: ?[.:)·—-](?!\d)| options:|(?= *$| +[A-Z\[]| +\((?:\d+ ?[a-zA-Z]|[A-Za-z]{3})))"
    r"|\((?P<first>\d{1,3})\) (?i:question):?"
)
_SECTION = re.compile(r"(?P<label>\d{1,2}(?:\.\d{1,2})?)[.)]? +(?=[^\s\d=])")
# A web page's badges, copied without the spaces between them: id, year, number, topic, difficulty, marks.
DIFFICULTY = r"(?:easy|medium|hard)(?=\d{1,2} ?pts?\b)"
_GLUED = re.compile(rf"(?:(?P<label>\d{{4}}-\d\d-q\d+?)\d{{4}}Q\d\d)?(?=.{{3,150}}(?<=\S){DIFFICULTY})")


@dataclass(frozen=True)
class Heading:
    start: int
    end: int  # of its number; the title follows
    label: str = ""
    level: int = 0  # of its markup, if it has any
    names_question: bool = False


def headings_in(chars: str) -> list[Heading]:
    found = []
    above = ""
    for match in re.finditer(rf"(?m)^[ \t{FRESH}]*+({HEADING}*+) *+(.*)", chars):
        level, line, at = len(match[1]), match[2], match.start(2)
        wrapped = (
            not level
            and len(above) > 50
            and re.search(r"[a-z,]$", above[-1:])
            and not re.match(r"\w+ ?\d+(?::| [(\[]\d)", line)
        )
        if (named := _NUMBERED.match(line)) and not wrapped and not _is_value(named, line):
            found.append(Heading(match.start(), at + named.end(), named["label"] or named["first"], level, True))
        elif line.endswith(("pts", "pt")) and (glued := _GLUED.match(line)):
            found.append(Heading(match.start(), at + glued.end(), glued["label"] or "", level, True))
        elif (numbered := _SECTION.match(line)) and (
            level
            or (
                not above
                and re.fullmatch(r"\d+ {3,}[A-Z][^\d=]{3,60}(?:\(.*\))?", line)
                and "  " not in line[numbered.end() :]
            )
        ):
            found.append(Heading(match.start(), at + numbered.end(), numbered["label"], level or 1))
        elif level:
            found.append(Heading(match.start(), at, "", level))
        above = line
    return found


def _is_value(named: re.Match[str], line: str) -> bool:
    """`Q1: 0.5` gives an estimate."""
    return named["word"] in ("Q", "q") and bool(re.match(r" *[-+]?[\d.]+ *(?:$|[,;])", line[named.end() :]))


def bare_titles(chars: str) -> list[Heading]:
    """Headings that have lost their markup: a short line on its own, or a line in capitals."""
    title = r"(?m)(?:(?<=\n\n)|\A)(?=[^\n=|]{1,70}(?<![.:,;?])\n\n)(?=[A-Z\d'\"])(?!\w[.)] )|^ *(?=[A-Z]{1,20}[ ,:](?:[A-Z ,:;'-]| g ){12,}$)"
    return [Heading(match.start(), match.end()) for match in re.finditer(title, chars)]


def rules(chars: str) -> list[Heading]:
    return [Heading(match.start(), match.end()) for match in re.finditer(rf"{RULE}\s*", chars)]
