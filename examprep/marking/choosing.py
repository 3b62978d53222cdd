"""Finding the arms and actions that the answer to a part chooses, among its statements that give no number."""

import re

from examprep.marking.given import Given, given_for
from examprep.marking.labels import Labels
from examprep.marking.scheme import Item
from examprep.marking.statements import Statement
from examprep.marking.typed.choices import NO_NAME

_SIGN = r"(?:[=:←](?=\s*\S)|→(?=\s*\S))"


def place_choices(items: list[Item], prose: list[Statement], labels: Labels) -> dict[Item, Given]:
    main = [statement for statement in prose if not statement.is_reason]
    if not items or not main:
        return {}
    return _one_choice(items[0], main) if len(items) == 1 else _choice_for_each_state(items, main, labels)


def _one_choice(item: Item, main: list[Statement]) -> dict[Item, Given]:
    """What follows the last "so" decides, if it names anything."""
    start = max((place for place, statement in enumerate(main) if statement.concludes), default=0)
    for deciding in (main[start:], main):
        given = given_for(item, ", ".join(_without_state(each, item) for each in deciding))
        given.position = deciding[0].position
        if given.reason != NO_NAME:
            return {item: given}
    return {}


def _choice_for_each_state(items: list[Item], main: list[Statement], labels: Labels) -> dict[Item, Given]:
    given: dict[Item, Given] = {}
    unowned = []
    for statement in main:
        subjects = set(labels.meaning(statement.label or statement.text, statement.heading).subjects)
        owners = [item for item in items if item.name.of and set(item.name.of) <= subjects]
        if not owners:
            unowned.append(statement)
        elif owner := next((item for item in owners if item not in given), None):
            given[owner] = given_for(owner, _without_state(statement, owner))
            given[owner].position = statement.position
    free = [item for item in items if item not in given]
    if len(free) == len(unowned):
        given |= {item: given_for(item, each.body) for item, each in zip(free, unowned, strict=True)}
    return given


def _without_state(statement: Statement, item: Item) -> str:
    """Both `π(A) = left` and `left in A` as `left`."""
    states = "|".join(re.escape(name) for name in item.name.of if name not in item.options)
    if not states:
        return statement.text
    text = re.sub(rf"^\S+\([^=]*\)\s*{_SIGN}", "", statement.body if statement.heading else statement.text)
    return re.sub(rf"(?:\b(?:in|at|for|from) )?(?:state )?(?<!\w)(?:{states})(?![\w'])(?:\s*{_SIGN})?", " ", text)
