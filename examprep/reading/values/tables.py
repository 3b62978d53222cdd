"""Tables of values in either orientation: states against actions, or a column for each kind of number."""

from collections.abc import Iterator

from examprep.reading.candidates import cell_value
from examprep.reading.paper import Sentence, Sheet
from examprep.reading.tokens import Token, take
from examprep.reading.values.entries import EVERY, THERE, Entry, entry, is_for_actions, kind_of
from examprep.reading.values.names import WILDCARDS, Names, is_name, name_of
from examprep.reading.values.symbols import Key, key_of

FOREIGN = ("reward", "return", "ratio", "time", "episode", "next-state")  # headers of other kinds of table


def table_entries(sheet: Sheet, names: Names, guess: bool = True) -> list[Entry]:
    """Nothing if it is another kind of table. Without `guess`, nothing either until the states can be told."""
    if any(token.use for row in sheet.rows for cell in row for token in cell.tokens if token.is_value):
        return []
    for side in (sheet, sheet.transposed):
        if found := list(_by_call(side, names)):
            return found
    sides = [side for side in (sheet, sheet.transposed) if len(side.rows) > 1 and len(side.rows[0]) > 1]
    for side in sides:
        if found := list(_by_kind(side, names)):
            return found
    return list(_matrix(sheet, names, guess)) if sides else []


def _caption(sheet: Sheet) -> list[Token]:
    return sheet.previous.tokens if sheet.previous else []


def _is_blank(cell: Sentence) -> bool:
    return all(token.kind == "mark" or token.text.casefold() in ("n", "a", "na") for token in cell.tokens)


def _holds_numbers(cells: list[Sentence]) -> bool:
    return any(map(cell_value, cells)) and all(cell_value(cell) or _is_blank(cell) for cell in cells)


def _is_variable(name: str) -> bool:
    return name.casefold().rstrip("'") in ("s", "a", "state", "action", *WILDCARDS)


def _by_call(sheet: Sheet, names: Names) -> Iterator[Entry]:
    """Each row is a whole entry and its number: Q(s, a) | 2."""
    rows = [row for row in sheet.rows if len(row) == 2 and cell_value(row[1])]
    calls = [row[0].tokens[0] for row in rows if len(row[0].tokens) == 1 and row[0].tokens[0].kind == "call"]
    has_header = len(rows) < len(sheet.rows) and not sheet.rows[0][-1].has("value") and len(calls) == len(rows)
    if has_header and all(any(map(_is_variable, call.names)) for call in calls):
        return
    for label, cell in rows:
        call, value = label.tokens[0] if label.tokens else None, cell_value(cell)
        if call in calls and value and (kind := kind_of([call])) and (key := key_of(call, names)):
            call.take("given")
            yield entry(kind, *key, value, call)


def _by_kind(sheet: Sheet, names: Names) -> Iterator[Entry]:
    """Leading columns name a state, an action or both, and each other column's header says what it holds."""
    header, *rows = sheet.rows
    first = next((at for at, cell in enumerate(header) if at and _column_kind(cell)), 0)
    columns = [(at, _column_kind(cell)) for at, cell in enumerate(header)][first:]
    is_foreign = any(cell.has(*FOREIGN[:-1]) and not _column_kind(cell) for cell in header)
    if not 0 < first < 3 or is_foreign or not all(kind for _, kind in columns):
        return
    if not all(_holds_numbers([row[at] for row in rows]) for at, _ in columns) or not all(
        row[first - 1].tokens for row in rows
    ):
        return
    for number, row in enumerate(rows):
        if first == 2 and not row[0].tokens and number:
            row[0] = rows[number - 1][0]  # a state that is written once for several rows
        for at, kind in columns:
            if kind and (value := cell_value(row[at])):
                symbol = next(token for token in header[at].tokens if kind_of([token]))
                yield entry(kind, *_row_key(sheet, row[:first], header[at], names), value, symbol)
        take((token for cell in [*header, *row[:first]] for token in cell.tokens), "a name")


def _column_kind(cell: Sentence) -> str | None:
    """A lone letter such as b or e may as well be a name."""
    is_letter = len(cell.tokens) == 1 and len(cell.tokens[0].text) == 1 and cell.tokens[0].text not in "VQπμ"
    return None if is_letter else kind_of(cell.tokens)


def _row_key(sheet: Sheet, labels: list[Sentence], header: Sentence, names: Names) -> Key:
    corner, words = sheet.rows[0][0], labels[0].tokens
    parts = [cell.tokens for cell in labels] if len(labels) == 2 else _parts(words)
    if len(parts) == 2:
        state, action = map(name_of, parts[::-1] if _names_actions(corner) and len(labels) == 2 else parts)
        return names.add("state", state), names.add("action", action)
    fixed = [name for token in header.tokens if token.kind == "call" for name in _in_order(token)]
    is_per_action = any(is_for_actions(t) or kind_of([t]) in ("policy", "behaviour") for t in header.tokens)
    evidence = names.state_evidence(row[0].tokens for row in sheet.rows[1:])
    if (
        (len(fixed) == 2
        and not _is_variable(fixed[1]))
        or (len(fixed) == 2 and evidence > 0 and fixed[1] not in WILDCARDS and len({c.text for c in sheet.rows[0]}) > 2)
    ):
        return names.add("state", name_of(words)), names.add("action", fixed[1])
    if _names_actions(corner) or (
        not corner.has("state") and corner.text != "s" and evidence <= 0 and (is_per_action or evidence < 0)
    ):
        return _owner(sheet, header, fixed, names), names.add("action", name_of(words))
    return names.add("state", name_of(words)), EVERY if is_per_action else None


def _in_order(call: Token) -> list[str]:
    """A call's names, the state first."""
    words = [name_of(item) for item in call.items]
    return words[::-1] if "|" in call.text else words


def _parts(tokens: list[Token]) -> list[list[Token]]:
    """A label such as (s1, left) or "s1, left" in its two parts."""
    if len(tokens) == 1 and tokens[0].items and (tokens[0].kind == "call" or not is_name(tokens[0])):
        return tokens[0].items
    commas = [at for at, token in enumerate(tokens) if token.is_mark(",/")]
    return [tokens[: commas[0]], tokens[commas[0] + 1 :]] if len(commas) == 1 else [tokens]


def _names_actions(cell: Sentence) -> bool:
    return bool(cell.tokens) and (cell.tokens[0].has("action", "next-action") or cell.tokens[0].base in ("a", "A"))


def _owner(sheet: Sheet, header: Sentence, fixed: list[str], names: Names) -> str:
    """The state of a table that lists only actions: named in its headers, or else last in the words above it."""
    if fixed and fixed[0] not in WILDCARDS and (len(fixed) == 2 or not _is_variable(fixed[0])):
        return names.add("state", fixed[0])
    corner = sheet.rows[0][0].tokens
    if len(corner) > 2 and corner[-2].has("at", "from", "state") and not corner[-1].has("next-state"):
        return names.add("state", name_of(corner[-1:]))
    for token in reversed([*_caption(sheet), *corner, *header.tokens]):
        if name := names.state(token) or (token.has("next-state") and THERE):
            return name
    return THERE if kind_of(header.tokens) == "value" else EVERY


def _matrix(sheet: Sheet, names: Names, guess: bool) -> Iterator[Entry]:
    """States against actions, or one row of numbers under the states' names."""
    (corner, *top), *rows = sheet.rows
    side = [row[0] for row in rows]
    if len(rows) == 1 and _holds_numbers(rows[0]) and corner.tokens and not kind_of(corner.tokens):
        yield from _single_row(sheet, names) if not corner.has("state", "action") else ()
        return
    labels = [cell.tokens for cell in top + side]
    is_foreign = any(
        cell.has(*FOREIGN, "chance")
        for cell in [corner, *top, *side]
        if not cell.tokens[-1:] or cell.tokens[-1].kind != "label"
    )
    if not all(labels) or is_foreign or not _holds_numbers([cell for row in rows for cell in row[1:]]):
        return
    evidence = names.state_evidence(labels[len(top) :]) - names.state_evidence(labels[: len(top)])
    if corner.tokens and (corner.tokens[0].has("state") or corner.tokens[0].base in ("s", "S")):
        evidence += 3
    evidence -= 3 * _names_actions(corner)
    if abs(evidence) < 3 and not guess:
        return
    kind = kind_of(corner.tokens) or kind_of(_last_kind_word(_caption(sheet))) or "value"
    numbers = [value.value for row in rows for cell in row[1:] if (value := cell_value(cell))]
    if kind in ("policy", "behaviour") and not (all(0 <= n <= 1 for n in numbers if n.is_number) and sum(numbers) in (len(top), len(side))):
        kind = "value"
    symbol = next((token for token in corner.tokens if kind_of([token])), None)
    for row in rows:
        for label, cell in zip(top, row[1:], strict=True):
            state, action = (row[0], label) if evidence >= 0 else (label, row[0])
            if value := cell_value(cell):
                key = names.add("state", _bare(state.tokens)), names.add("action", _bare(action.tokens))
                yield entry(kind, *key, value, symbol)
    take((token for tokens in [corner.tokens, *labels] for token in tokens), "a name")


def _bare(label: list[Token]) -> str:
    """The name in "s3 (terminal)"."""
    return name_of(label[: next((at for at, token in enumerate(label) if at and token.is_mark("(")), len(label))])


def _last_kind_word(tokens: list[Token]) -> list[Token]:
    """What a caption announces. Any mention of values wins, as in "the Q-values under the policy"."""
    words = [
        token for token in tokens if kind_of([token]) and (token.tags or token.kind == "call" or token.text in "VQ")
    ]
    return [token for token in words if kind_of([token]) == "value" and token.text.casefold() != "table"] or words[-1:]


def _single_row(sheet: Sheet, names: Names) -> Iterator[Entry]:
    words = _last_kind_word(_caption(sheet))
    if not words or not all(cell.tokens for cell in sheet.rows[0]) or any(cell.has(*FOREIGN) for cell in sheet.rows[0]):
        return
    of_actions = names.state_evidence(cell.tokens for cell in sheet.rows[0]) < 0
    for label, cell in zip(*sheet.rows, strict=True):
        name = names.add("action" if of_actions else "state", name_of(label.tokens))
        key = (_owner(sheet, Sentence(words), [], names), name) if of_actions else (name, None)
        take(label.tokens, "a name")
        if value := cell_value(cell):
            yield entry(kind_of(words) or "value", *key, value, words[0])
