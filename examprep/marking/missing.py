"""Whether a value that was not found is blank, or may be somewhere in the text."""

import re

from examprep.marking.claiming import FIGURE, Claim, Claims
from examprep.marking.given import Given
from examprep.marking.placed import Placed, is_right
from examprep.marking.scheme import Item
from examprep.marking.statements import LABELLED, Statement
from examprep.marking.typed.cleaning import is_blank

_EMPHASIS = re.compile(r"[✓✔✅★<]|[←→↑↓]$|(?<![-=])>|\*\*\D|\\boxed|\\underline")


def account_for_the_rest(reader: Claims, placed: Placed, claims: list[Claim], prose: list[Statement]) -> None:
    """Text that found no place may hold a missing value, so that value is unreadable, not blank."""
    used = {*placed.given.values(), *(given for _, given in placed.working)}
    is_in_doubt = not used or any(given.reason for given in used)
    strays = [claim for claim in claims if claim.given not in used and not claim.statement.is_reason]
    prose = [each for each in prose if not is_blank(each.body.rpartition("=")[2])]
    # A label may stand inside a statement that was taken for another value
    meanings = map(reader.labels.meaning, LABELLED.findall("\n".join(placed.lines)))
    labelled = {each.candidates[0] for each in meanings if each.subjects and len(each.candidates) == 1}
    for item in (item for item in reader.labels.part.items if item not in placed.given):
        may_hold = _may_hold_choice if item.key.kind == "choice" else _may_hold_number
        if is_in_doubt or strays or item.name in labelled or may_hold(reader, item, placed, claims, prose):
            placed.given[item] = Given("\n".join(placed.lines), reason=f"{item.prompt} cannot be found in it")


def _may_hold_number(reader: Claims, item: Item, placed: Placed, claims: list[Claim], prose: list[Statement]) -> bool:
    marked = {placed.given.get(other) for other in reader.labels.part.items}
    unused = _unused(reader, placed, prose)
    return (
        any(FIGURE.search(each.body) and each.body not in reader.options for each in prose)
        or _speaks_of(reader, item, unused)
        or (not reader.choices and (bool(unused) or any(map(reader.may_choose, claims))))  # "the rest stay put"
        or any(is_right(item.key, claim.given) for claim in claims if claim.given not in marked)
        or placed.overlooks(item)
    )


def _may_hold_choice(reader: Claims, item: Item, placed: Placed, claims: list[Claim], prose: list[Statement]) -> bool:
    reasons = [word for each in prose if each.is_reason for word in re.findall(r"\w+", each.text)]
    return (
        bool(_unused(reader, placed, prose) or _EMPHASIS.search("\n".join(placed.lines)))
        or any(map(reader.may_choose, claims))
        or _speaks_of(reader, item, prose)
        or not reader.options.isdisjoint(reasons)
        or any(other.answer.quantity == "probability" for other in placed.given)
    )


def _unused(reader: Claims, placed: Placed, prose: list[Statement]) -> list[Statement]:
    """The prose that neither makes a choice nor gives its reason."""
    chosen = {given.position for item, given in placed.given.items() if item.key.kind == "choice" and given.reading}
    return [each for each in prose if not (each.is_reason and reader.choices) and each.position not in chosen]


def _speaks_of(reader: Claims, item: Item, prose: list[Statement]) -> bool:
    return any(name in item.name.of for each in prose for name in reader.labels.meaning(each.text).subjects)
