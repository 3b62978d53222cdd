"""An account of a question's data as it was read, for the student to check at a glance."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import sympy

from examprep.notation.names import Name
from examprep.problem.asks import split_at_commas
from examprep.problem.experience import Transition
from examprep.problem.model import Grid
from examprep.rendering.document import MOST_ROWS, Block, Paragraph, Table, Text, joined, shortened_table
from examprep.rendering.values import EQUALS, exact_maths, label_maths, name_maths
from examprep.solving.titles import method_title

SYMBOLS = {
    "gamma": "γ", "alpha": "α", "epsilon": "ε", "lam": "λ", "temperature": "τ", "horizon": "T", "t": "t", "c": "c",
    "n": "n", "V": "V", "Q": "Q", "Q2": "Q_2", "state_rewards": "R", "traces": "e", "features": "x", "visits": "N",
    "policy": "π", "behaviour": "b",
}  # fmt: skip
WORDS = {
    "initial": "starting value", "minimise": "values are costs", "mean": "true mean", "total": "total reward",
    "hint": "bonus given", "next": "next state", "forever": "then for ever", "repeat": "times through the episodes",
    "estimated": "V is only an estimate", "n_step_returns": "n-step returns", "terminal": "terminal states",
    "target": "target chance", "behaviour": "behaviour chance", "start": "start state",
    "swept": "sweeps already done", "td_target": "TD target", "td_error": "TD error",
}  # fmt: skip
MOST_INLINE = 4  # entries of a table that read better in a line
_FIRST_COLUMN = {"bandit": "Arm", "plans": "Plan", "history": "Round"}


def given_blocks(fields: Mapping[str, Any], full: bool = False) -> list[Block]:
    """The filled fields of a setup: single values on one line, then a table for each that needs one."""
    facts: list[Text] = []
    tables: list[Block] = []
    for key, value in fields.items():
        if isinstance(value, Grid):
            facts += [
                fact(name, each, full) for name, each in _filled(value).items() if name not in ("picture", "jumps")
            ]
            tables += _grid(value, full)
        elif table := _table(key, value, full):
            tables += table
        elif value not in ([], {}):
            facts.append(fact(key, value, full))
    return [Paragraph(joined(facts, ";  ")), *tables] if facts else tables


def fact(key: str, value: Any, full: bool = False) -> Text:
    """One field in a few words or symbols."""
    if key == "method":
        return method_title(value)
    if isinstance(value, bool):
        return words_for(key) if value else f"not so: {words_for(key)}"
    if key in ("policy", "behaviour") and isinstance(value, str):
        return f"{key}: {method_title(value)}"
    if key == "first_time":
        return f"time starts at t = {value}"
    if key in ("let", "weights"):
        return joined(exact_maths(sympy.Symbol(name)) + EQUALS + exact_maths(x) for name, x in value.items())
    if key in SYMBOLS and _is_two_way(value):
        return joined(entry for state, row in value.items() for entry in _row_entries(key, state, row))
    if key in SYMBOLS and isinstance(value, dict):
        return _limited([_entry(key, name, x, full) for name, x in value.items()], full)
    if key in SYMBOLS and isinstance(value, sympy.Symbol) and exact_maths(value).text == SYMBOLS[key]:
        return [exact_maths(value), " stays a symbol"]
    if key in SYMBOLS:
        return name_maths(Name(SYMBOLS[key])) + EQUALS + exact_maths(sympy.S(value))
    return [f"{words_for(key)}: ", _shown(value, full)]


def _entry(key: str, name: str, value: Any, full: bool) -> Text:
    left = name_maths(Name(SYMBOLS[key], tuple(split_at_commas("any state" if name == "*" else name))))
    if isinstance(value, sympy.Expr):
        return left + EQUALS + exact_maths(value)
    return [left, " = ", _shown(value, full) if isinstance(value, str) else ["(", _shown(value, full), ")"]]


def _row_entries(key: str, state: str, row: Mapping[str, Any]) -> list[Text]:
    """A stated max and a bare list of values have made-up action names, which are not shown."""
    state = "any state" if state == "*" else state
    whole = name_maths(Name(SYMBOLS[key], (state, "·")))
    if list(row) == ["best"]:
        return [["best ", whole + EQUALS + exact_maths(row["best"])]]
    if len(row) > 1 and list(row) == [str(place) for place in range(1, len(row) + 1)]:
        return [[whole, " = (", _shown(list(row.values()), full=True), ")"]]
    return [name_maths(Name(SYMBOLS[key], (state, action))) + EQUALS + exact_maths(x) for action, x in row.items()]


def _is_two_way(value: Any) -> bool:
    return isinstance(value, dict) and bool(value) and all(isinstance(row, dict) for row in value.values())


def _table(key: str, value: Any, full: bool) -> list[Block]:
    if key == "episodes":
        return _records(_steps(value), full)
    entries = dict(enumerate(value, 1)) if isinstance(value, list) else value if isinstance(value, dict) else {}
    if entries and all(isinstance(entry, msgspec.Struct) for entry in entries.values()):
        first = _FIRST_COLUMN.get(key)
        rows = [({first: name} if first else {}) | _filled(entry) for name, entry in entries.items()]
        return _records(rows, full) if len(rows) < 2 or any(len(row) > 1 for row in rows) else _arms_alone(entries)
    if key in SYMBOLS and _is_two_way(value):
        actions = list(dict.fromkeys(action for row in entries.values() for action in row))
        is_grid = len(entries) > 1 and all(len(row) == len(actions) for row in entries.values())
        if not is_grid and sum(len(_row_entries(key, *item)) for item in value.items()) <= MOST_INLINE:
            return []
        header = [name_maths(Name(SYMBOLS[key])), *map(label_maths, actions)]
        cells = [["any state" if state == "*" else state, *map(row.get, actions)] for state, row in entries.items()]
        return shortened_table(header, [[_shown(cell, full) for cell in row] for row in cells], full)
    return []


def _arms_alone(arms: Mapping[Any, Any]) -> list[Block]:
    return [Paragraph(["arms: ", _shown(list(arms), full=True)])]


def _steps(episodes: list[list[Transition]]) -> list[dict[str, Any]]:
    rows = []
    for number, episode in enumerate(episodes, 1):
        for place, step in enumerate(episode):
            following = episode[place + 1].state if place + 1 < len(episode) else None
            ending = "(end)" if step.reward is not None else None
            row: dict[str, Any] = {"episode": None if place else number} if len(episodes) > 1 else {}
            row |= dict.fromkeys(step.__struct_fields__) | _filled(step) | {"next": step.next or following or ending}
            rows.append(row)
    return rows


def _records(rows: Sequence[Mapping[str, Any]], full: bool) -> list[Block]:
    if not rows:
        return []
    filled = {key for row in rows for key, value in row.items() if value is not None}
    keys = [key for key in _key_order(rows) if key in filled]
    header = [words_for(key)[0].upper() + words_for(key)[1:] for key in keys]
    return shortened_table(header, rows, full, lambda row: [_shown(row.get(key), full) for key in keys])


def _key_order(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """The fullest row sets the order of the columns."""
    return list(dict.fromkeys(key for row in [max(rows, key=len), *rows] for key in row))


def _grid(grid: Grid, full: bool) -> list[Block]:
    rows = grid.marks
    width = max(map(len, rows), default=0)
    picture = Table([], [row + [""] * (width - len(row)) for row in rows])
    return [picture, *_records([_filled(jump) for jump in grid.jumps], full)]


def _filled(record: msgspec.Struct) -> dict[str, Any]:
    return {key: value for key, value in msgspec.structs.asdict(record).items() if value is not None and value != []}


def words_for(key: str) -> str:
    return WORDS.get(key, key.replace("_", " "))


def _shown(value: Any, full: bool) -> Text:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return label_maths(value)
    if isinstance(value, tuple):
        return ["Beta(", _shown(list(value), full), ")"]
    if isinstance(value, list):
        return _limited([_shown(each, full) for each in value], full)
    if isinstance(value, dict):
        return _limited([[label_maths(name), ": ", _shown(each, full)] for name, each in value.items()], full)
    if isinstance(value, msgspec.Struct):
        return joined([_shown(each, full) for each in _filled(value).values()], " with chance ")
    return exact_maths(sympy.S(value))


def _limited(items: list[Text], full: bool) -> Text:
    if full or len(items) <= MOST_ROWS:
        return joined(items)
    return [joined([*items[:10], "…", *items[-3:]]), f" ({len(items):,} in all)"]
