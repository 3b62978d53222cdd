"""Damage from copying a typeset page, where a prime or a star lands beside its letter or on a line of its own."""

import re

from examprep.reading.documents.text import Text, join, placed

_STRAY = re.compile(r" {4,}+['*][ '*]*$")


def mend(text: Text) -> Text:
    if "    '" in text.chars or "    *" in text.chars:
        text = _returned_marks(text)
    if " *" in text.chars:
        text = text.sub(r"(?:(?<=\b[VQqπ])|(?<=[VQπ]\u0302)) \*(?= \([^\d]| ?[,.?](?!\d)| [a-z]{2,} [a-z]{2,} [a-z])", "^*")
    if " (" in text.chars:
        name = r"(?<![\w^])[QVTRNPSUqvπ]\u0302?(?:[tk\d]|_\w|\^[*π])?"
        text = text.keep(rf"({name}) (?=\([a-zA-Z](?:_?[\dt]|')? ?(?:[,|]|\)(?! [A-Z][a-z])))")
    return text.sub(r"\. \. \.(?! \.)(?<!\. \. \. \.)|· · ·", "…").sub(r"(?<=[)a-z] )6=(?= )", "≠")


def _returned_marks(text: Text) -> Text:
    lines = list(text.split("\n"))
    strays = {index for index, line in enumerate(lines) if _STRAY.match(line.chars)}
    for index in sorted(strays):
        for mark in list(re.finditer(r"\S", lines[index].chars))[:50][::-1]:
            hosts = [
                (abs(letter.end() + 1 - mark.start()), at, letter.end())
                for at in (index + 1, index - 1)
                if 0 <= at < len(lines)
                for letter in re.compile(r"\b[A-Za-zπ](?= |$)").finditer(lines[at].chars, max(mark.start() - 4, 0), mark.end() + 1)
            ]
            if hosts:
                _, at, end = min(hosts)
                sign = "'" if mark[0] == "'" else "^*"
                lines[at] = lines[at][:end] + placed(sign, lines[at].place(end - 1)) + lines[at][end:]
    return join((line for index, line in enumerate(lines) if index not in strays), "\n")
