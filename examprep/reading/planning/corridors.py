"""States in a row, along which the moves are left and right."""

from examprep.reading.planning.compass import BEARINGS
from examprep.reading.planning.facts import END, Facts, Row
from examprep.reading.planning.names import Names
from examprep.reading.planning.syntax import STATE
from examprep.reading.sentences.paper import Passage
from examprep.reading.sentences.tokens import Token, descend, take

LINKS = "-—|↔⇄←→<>"
STEPS = {BEARINGS["left"]: -1, BEARINGS["right"]: 1}


def drawn_row(passage: Passage, names: Names) -> list[str]:
    """The states of a line such as "[exit] - A - B - [exit]", which is then dropped from the passage."""
    for sentence in passage.sentences:
        start = next((at + 1 for at, token in enumerate(sentence.tokens) if token.is_mark(":")), 0)
        cells = _cells(sentence.tokens[start:])
        if len(cells) > 2:
            if start:
                del sentence.tokens[start:]
            else:
                passage.sentences.remove(sentence)
            return [_name(cell, cells, names) for cell in cells]
    return []


def _cells(tokens: list[Token]) -> list[Token]:
    cells = [token for token in tokens if not token.is_mark(LINKS)]
    is_chain = all(token.is_mark("→") for token in tokens if token not in cells)
    is_spaced = len(tokens) >= 2 * len(cells) - 1 and not is_chain
    is_named = all(token.kind == "word" or (token.kind == "group" and len(token.items) == 1) for token in cells)
    return cells if is_spaced and is_named else []


def _name(cell: Token, cells: list[Token], names: Names) -> str:
    words = cell.items[0] if cell.items else [cell]
    if sum(other.text == cell.text for other in cells) == 1 and not any(word.has("ending", "quits") for word in words):
        return names.add(STATE, words)
    take(descend([cell]), "a terminal state")
    return END


def told_row(passage: Passage, names: Names) -> list[str]:
    """The states of "cells 0 to 4 in a row"."""
    return names.declared if passage.has("in-a-row") else []


def add_steps(row: list[str], names: Names, facts: Facts, is_best: bool) -> None:
    """Where left and right lead. The text must itself say what a move off the end does, and nothing of the others."""
    steps = {name: STEPS[bearing] for name in names.actions if (bearing := BEARINGS.get(name.casefold())) in STEPS}
    exits = {END, *facts.terminal}
    moves = [
        Row(state, action, row[at + step])
        for at, state in enumerate(row)
        for action, step in steps.items()
        if state not in exits and 0 <= at + step < len(row)
    ]
    blocked = {(row[0 if step < 0 else -1], action) for action, step in steps.items()} if row[2:] else set()
    told = {each.key for each in facts.rows if each.action in steps and (each.next or each.is_outcome)}
    is_idle = is_best and not (told or facts.policy) and len(row) > 3  # going off the end can then never be best
    is_idle = is_idle and not exits.isdisjoint(row)
    if blocked and (is_idle or told == {(state, action) for state, action in blocked if state not in exits}):
        facts.rows += moves
