"""The ways in which lists count: 1, a, A, i, I."""

import re

ROMAN = [tens + units for tens in ("", "x") for units in ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")]
_COUNTERS = {"arabic": "1", "alph": "a", "Alph": "A", "roman": "i", "Roman": "I"}


def label_style(option: str) -> str:
    """The first label of a LaTeX list with this option: `label=(\\alph*)` and `(a)` both give `(a)`."""
    if match := re.search(r"(Q|\(?)\\(arabic|[aA]lph|[rR]oman)\*?\}?([.):]?)", option):
        return match[1] + _COUNTERS[match[2]] + (match[3] or ".")
    if match := re.fullmatch(r"(\(?[1aAiI])([.)]?)", option.strip()):
        return match[1] + (match[2] or ".")
    return ""


def nth_label(first: str, count: int) -> str:
    return re.sub("[1aAiI]", lambda match: _counted(match[0], count), first)


def _counted(first: str, count: int) -> str:
    if first in "aA" and 0 < count <= 26:
        return chr(ord(first) + count - 1)
    if first in "iI" and 0 < count <= len(ROMAN):
        return ROMAN[count - 1] if first == "i" else ROMAN[count - 1].upper()
    return str(count)


def ordinals(label: str) -> list[tuple[str, int]]:
    """Each way to take a bare label, as the first label of its series and its position: `v` is (i, 5) or (a, 22)."""
    if label[-1].isdigit():
        prefix, dot, last = label.rpartition(".")
        return [(prefix + dot + "1", int(last))]
    found = []
    if label.lower() in ROMAN:
        found.append(("i" if label.islower() else "I", ROMAN.index(label.lower()) + 1))
    if len(label) == 1:
        found.append(("a" if label.islower() else "A", ord(label.lower()) - ord("a") + 1))
    return found
