"""A mistyped name, which would otherwise be solved as a state or an action of its own."""

import re
from collections import Counter
from collections.abc import Iterable

from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.tokens import Token

COMPARED = re.compile(r"[^\W\d]{4,30}|[^\W\d]{1,30}\d\d")  # shorter words differ by a key too easily


def check_spelling(names: list[str], tokens: Iterable[Token]) -> None:
    """Doubts a name that is written once and is one key from another: `s22` beside `s2`, `rihgt` beside `right`."""
    known = {name.casefold(): name for name in names}
    has_large_numbers = sum(name[-2:].isdecimal() and len(name) > 2 for name in known) > 1
    compared = [name for name in known if COMPARED.fullmatch(name) and (name.isalpha() or not has_large_numbers)]
    pairs = [(name, other) for name in compared for other in sorted(_one_key_from(name) & known.keys())]
    uses = Counter(token.name.casefold() for token in tokens) if pairs else {}
    for name, other in pairs:
        if uses.get(name) == 1 or (name.isalpha() and uses.get(other) == 1):
            raise Doubt(f"“{known[name]}” and “{known[other]}” look like one name. Spell them alike, or rename one.")


def _one_key_from(name: str) -> set[str]:
    """With a digit left out, or a letter left out or swapped. The last letter tells names apart: room, roomB."""
    if name[-1].isdecimal():
        return {name[:-1], name[:-2] + name[-1]}
    shorter = {name[:at] + name[at + 1 :] for at in range(1, len(name) - 1)}
    swapped = {name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1)}
    return (shorter | swapped) - {name}
