"""Finding the arms and actions that the answer to a part chooses, among its statements that give no number."""

import re
from dataclasses import replace

from examprep.marking.claiming import FIGURE, Claim
from examprep.marking.given import Given, given_for
from examprep.marking.labels import Labels
from examprep.marking.scheme import Item
from examprep.marking.statements import Statement
from examprep.marking.typed.choices import NO_NAME
from examprep.marking.typed.cleaning import SEVERAL, is_blank

_SIGN = r"(?:[=:←](?=\s*\S)|→(?=\s*\S))"
_NO_CHOICE = "it gives values without saying which is chosen"
_EVERYWHERE = re.compile(r"(?i)\b(?:always|everywhere|(?:both|all|every|each) states?|in both$)\b")


def place_choices(items: list[Item], prose: list[Statement], claims: list[Claim], labels: Labels) -> dict[Item, Given]:
    main = [statement for statement in prose if not statement.is_reason] or [
        replace(claim.statement, text=claim.statement.owner, body=claim.statement.owner)  # V(s) = 6.5 (right)
        for claim in claims
        if claim.meaning.is_firm and any(claim.meaning.candidates[0].of == item.name.of != () for item in items)
        if claim.statement.owner
    ]
    if not items or not main:
        return {}
    asks_their_values = any(set(item.name.of) & set(items[0].options) for item in labels.part.items)
    if len(items) == 1 and not asks_their_values and _only_values_them(items[0], main, claims):
        return {items[0]: Given(", ".join(each.text for each in prose), reason=_NO_CHOICE)}
    return _one_choice(items[0], main) if len(items) == 1 else _choice_for_each_state(items, main, labels)


def _only_values_them(item: Item, main: list[Statement], claims: list[Claim]) -> bool:
    """Whether it is no more than `right = 2, left = 10`, where being first or last is no choice."""
    main = [each for each in main if FIGURE.search(each.text) or given_for(item, each.text).reason != NO_NAME]
    valued = [*main, *(claim.statement for claim in claims)]
    is_plain = all(FIGURE.search(each.text) and not each.concludes and len(each.text.split()) < 4 for each in main)
    named = {word for each in valued if not each.is_reason for word in re.findall(r"\w+", each.text)}
    return is_plain and (len(named.intersection(item.options)) > 1 or any(each.is_compared for each in main))


def _one_choice(item: Item, main: list[Statement]) -> dict[Item, Given]:
    """What follows the last "so" decides, if it names anything."""
    start = max((place for place, statement in enumerate(main) if statement.concludes), default=0)
    for deciding in (main[start:], main):
        given = given_for(item, ", ".join(_without_states(each, [item]) for each in deciding))
        given.position = deciding[0].position
        if given.reason != NO_NAME:
            return {item: given}
    return {}


def _choice_for_each_state(items: list[Item], main: list[Statement], labels: Labels) -> dict[Item, Given]:
    about: dict[Item | None, list[Statement]] = {}
    is_any_shared = False
    for statement in main:
        lead = statement.heading if statement.text.startswith(f"{statement.heading}:") else ""
        named = labels.meaning(statement.label or statement.text, statement.heading)
        subjects = labels.meaning(lead).subjects + named.subjects
        owners = [item for name in subjects for item in items if item.name.of == (name,)]
        is_any_shared |= len({item.name for item in owners}) > 1
        free = [item for item in owners if item.name == owners[0].name and item not in about]  # asked for twice
        about.setdefault(next(iter(free or owners), None), []).append(statement)
    given = {item: _agreed(item, statements, items) for item, statements in about.items() if item}
    free, unowned = [item for item in items if item not in given], about.get(None, [])
    if len(unowned) == 1 and _EVERYWHERE.search(unowned[0].text):
        unowned *= len(free)
    if unowned and is_any_shared:
        return {}  # "stay, move (for B, A)"
    if len(free) == len(unowned):
        given |= {item: _agreed(item, [each], items) for item, each in zip(free, unowned, strict=True)}
    return given


def _agreed(item: Item, statements: list[Statement], items: list[Item]) -> Given:
    """The one action that these give for a state."""
    found = [replace(given_for(item, _without_states(each, items)), position=each.position) for each in statements]
    found = [given for given in found if given.reason != NO_NAME] or found
    if not (found[0].reading or found[0].reason or is_blank(statements[0].body.rpartition("=")[2])):
        return Given(statements[0].text, reason=NO_NAME)  # only states, as in "A → B"
    is_agreed = len({tuple(given.reading.names) for given in found if given.reading}) < 2
    return found[0] if is_agreed else Given(", ".join(each.text for each in statements), reason=SEVERAL)


def _without_states(statement: Statement, items: list[Item]) -> str:
    """Both `π(A) = left` and `left in A` as `left`."""
    states = "|".join(re.escape(name) for item in items for name in item.name.of if name not in item.options)
    if not states:
        return statement.text
    text = re.sub(rf"^\S+\([^=]*\)\s*{_SIGN}", "", statement.body if statement.heading else statement.text)
    text = _EVERYWHERE.sub("", text)
    return re.sub(rf"(?:\b(?:in|at|for|from) )?(?:state )?(?<!\w)(?:{states})(?![\w'])(?:\s*{_SIGN})?", " ", text)
