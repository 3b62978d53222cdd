"""Tables of values in either orientation: states against actions, or a column for each kind of number."""

import re
from collections.abc import Iterator

from examprep.reading.facts import candidates
from examprep.reading.facts.values.entries import CHANCES, EVERY, THERE, Entry, entry, is_for_actions, kind_of
from examprep.reading.facts.values.names import WILDCARDS, Names, is_name, name_of
from examprep.reading.facts.values.symbols import Key
from examprep.reading.sentences.paper import Sentence, Sheet
from examprep.reading.sentences.spots import first, has, says, spots
from examprep.reading.sentences.tokens import Token, take

FOREIGN = ("reward", "return", "ratio", "time", "episode")  # headers of other kinds of table
SURE = 3  # evidence enough to say which side of a table has the states


def table_entries(sheet: Sheet, names: Names, guess: bool = True) -> list[Entry]:
    """Nothing if it is another kind of table. Without `guess`, nothing either until the states can be told."""
    if any(token.use for row in sheet.rows for cell in row for token in cell.tokens if token.is_value):
        return []
    for side in (sheet, sheet.transposed):
        if found := list(_by_kind(side, names)):
            return found
    if says(sheet.rows[0][0].tokens, "t") or any(cell.has("tally") for cell in sheet.rows[0][1:]):
        return []
    return list(_matrix(sheet, names, guess))


def cell_value(cell: Sentence) -> Token | None:
    value = candidates.cell_value(cell)
    return value if value and value.kind == "number" else None


def _caption(sheet: Sheet) -> list[Token]:
    return sheet.previous.tokens if sheet.previous else []


def _is_blank(cell: Sentence) -> bool:
    return all(token.kind == "mark" or says(token, "n/a", "na") for token in cell.tokens)


def _holds_numbers(cells: list[Sentence]) -> bool:
    return any(map(cell_value, cells)) and all(_is_blank(cell) or cell_value(cell) for cell in cells)


def _is_variable(name: str) -> bool:
    return name.casefold().rstrip("'") in ("s", "a", "state", "action", *WILDCARDS)


def _names_actions(cell: Sentence) -> bool:
    return first(cell.tokens).has("action", "next-action") or first(cell.tokens).base in ("a", "A")


def _names_states(cell: Sentence) -> bool:
    return first(cell.tokens).has("state") or first(cell.tokens).base in ("s", "S")


def _column_kind(cell: Sentence) -> str | None:
    """A lone letter such as b or v may as well be a name."""
    is_name_too = (len(cell.text) == 1 and cell.text not in "VQπμez") or re.fullmatch(r"[bez]_?\d+", cell.text)
    return None if is_name_too else kind_of(cell.tokens)


def _by_kind(sheet: Sheet, names: Names) -> Iterator[Entry]:
    """Leading columns name a state, an action or both, and each other column's header says what it holds."""
    header, *rows = sheet.rows
    start = next((at for at, cell in enumerate(header) if at and _column_kind(cell)), 0)
    kinds = {at: _column_kind(header[at]) for at in range(start, len(header))}
    is_foreign = any(cell.has(*FOREIGN) or cell.text == "t" for cell in header[:start])
    if start not in (1, 2) or not all(kinds.values()) or is_foreign:
        return
    is_labelled = all(row[start - 1].tokens for row in rows)
    if not (is_labelled and all(_holds_numbers([row[at] for row in rows]) for at in kinds)):
        return
    of_actions = _lists_actions(sheet, names)
    labels = header[:start]
    for row in rows:
        labels = [cell if cell.tokens else above for cell, above in zip(row, labels, strict=False)]
        for at, kind in kinds.items():
            if kind and (value := cell_value(row[at])):
                symbol = first(token for token in header[at].tokens if kind_of([token]))
                yield entry(kind, *_row_key(sheet, labels, header[at], of_actions, names), value, symbol)
        take((token for cell in (*header, *labels) for token in cell.tokens), "a name")


def _lists_actions(sheet: Sheet, names: Names) -> bool:
    corner, evidence = sheet.rows[0][0], names.state_evidence(row[0].tokens for row in sheet.rows[1:])
    if _names_actions(corner) or _names_states(corner):
        return _names_actions(corner)
    per_action = any(is_for_actions(t) or kind_of([t]) in CHANCES for cell in sheet.rows[0][1:] for t in cell.tokens)
    return evidence < 0 or (evidence == 0 and per_action)


def _row_key(sheet: Sheet, labels: list[Sentence], header: Sentence, of_actions: bool, names: Names) -> Key:
    parts = [cell.tokens for cell in labels] if len(labels) == 2 else _parts(labels[0].tokens)
    if len(parts) == 2:
        state, action = map(name_of, parts[::-1] if of_actions and len(labels) == 2 else parts)
        return names.add("state", state), names.add("action", action)
    call = first(token for token in header.tokens if token.kind == "call")
    fixed = [name_of(item) for item in (call.items[::-1] if "|" in call.text else call.items)]
    if of_actions:
        return _owner(sheet, header, fixed, names), names.add("action", name_of(parts[0]))
    state = names.add("state", name_of(parts[0]))
    if len(fixed) == 1 and not _is_variable(fixed[0]) and (kind_of([call]) in CHANCES or is_for_actions(call)):
        return state, names.add("action", fixed[0])  # a column π(left) or Q(left)
    is_one_of_several = len(sheet.rows[0]) > 2 and fixed[1:] == ["a"]
    if len(fixed) == 2 and (not _is_variable(fixed[1]) or is_one_of_several):
        return state, names.add("action", fixed[1])
    return state, EVERY if any(map(is_for_actions, header.tokens)) else None


def _parts(tokens: list[Token]) -> list[list[Token]]:
    """A label such as (s1, left) or "s1, left" in its two parts."""
    if len(tokens) == 1 and tokens[0].items and not is_name(tokens[0]):
        return tokens[0].items
    commas = [at for at, token in enumerate(tokens) if token.is_mark(",/")]
    return [tokens[: commas[0]], tokens[commas[0] + 1 :]] if len(commas) == 1 else [tokens]


def _owner(sheet: Sheet, header: Sentence, fixed: list[str], names: Names) -> str:
    """The state of a table that lists only actions: named in its headers, or else last in the words above it."""
    if fixed and fixed[0] not in WILDCARDS and (len(fixed) == 2 or not _is_variable(fixed[0])):
        return names.add("state", fixed[0])
    corner = sheet.rows[0][0].tokens
    if len(corner) > 1 and corner[-2].has("at", "from", "state") and not corner[-1].has("next-state"):
        return names.add("state", name_of(corner[-1:]))
    for spot in reversed(list(spots([*_caption(sheet), *corner, *header.tokens]))):
        if name := THERE if spot.token.has("next-state") else names.state(spot.token):
            return name
    return THERE if kind_of(header.tokens) == "value" else EVERY


def _announced_kind(sheet: Sheet) -> list[Token]:
    """The caption's word for what the table holds. Values win, as in "the Q-values under the policy"."""
    words = [t for t in _caption(sheet) if kind_of([t]) and (t.tags or t.kind == "call" or t.text in ("V", "Q"))]
    return [token for token in words if kind_of([token]) == "value" and not says(token, "table")] or words[-1:]


def _matrix(sheet: Sheet, names: Names, guess: bool) -> Iterator[Entry]:
    """States against actions."""
    (corner, *top), *rows = sheet.rows
    across, down = [cell.tokens for cell in top], [row[0].tokens for row in rows]
    words = [token for label in (corner.tokens, *across, *down) if first(label[-1:]).kind != "label" for token in label]
    cells = [cell for row in rows for cell in row[1:]]
    is_foreign = has((token for token in words if not names.either(token)), *FOREIGN, "chance", "next-state")
    is_foreign |= has(_caption(sheet)[-3:], "reward", "tally") and not kind_of(corner.tokens + _caption(sheet))
    if is_foreign or not all(across + down) or not _holds_numbers(cells):
        return
    evidence = names.state_evidence(down) - names.state_evidence(across)
    evidence += SURE * (_names_states(corner) - _names_actions(corner))
    evidence -= SURE * any(says(at.token, "rows") and at.near(2).has("action") for at in spots(_caption(sheet)))
    if abs(evidence) < SURE and not guess:
        return
    kind = kind_of(corner.tokens) or kind_of(_announced_kind(sheet)) or "value"
    total = sum(value.value for cell in cells if (value := cell_value(cell)))
    if kind in CHANCES and total not in (len(top), len(rows)):
        kind = "value"
    symbol = next((token for token in corner.tokens if kind_of([token])), None)
    for side, row in zip(down, rows, strict=True):
        for label, cell in zip(across, row[1:], strict=True):
            state, action = (side, label) if evidence >= 0 else (label, side)
            if value := cell_value(cell):
                yield entry(kind, names.add("state", _bare(state)), names.add("action", _bare(action)), value, symbol)
    if any(cell.text in ("", "?", "…") for cell in cells):  # unlike a dash, a blank leaves the action open
        actions = across if evidence >= 0 else down
        names.listed["action"] = names.listed["action"] or [names.add("action", _bare(label)) for label in actions]
    take((token for label in (corner.tokens, *across, *down) for token in label), "a name")


def _bare(label: list[Token]) -> str:
    """The name in "s3 (terminal)"."""
    return name_of(label[: next((at for at, token in enumerate(label) if at and token.is_mark("(")), len(label))])
