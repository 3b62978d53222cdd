"""Tables typed on one line: words between spaces, rows between semicolons. Each becomes problem-file data."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from examprep.errors import InputError
from examprep.problem.bandit import Arm

Rows = list[list[str]]
NONE = "-"


class Shorthand(NamedTuple):
    what: str
    example: str
    read: Callable[[Rows], dict[str, Any]]


def rows_of(typed: str) -> Rows:
    rows = (re.findall(r"\([^()]*\)|(?:[^\s,:=]|(?<=\d),(?=\d))+", row) for row in re.split(r"[;\n]", typed))
    return [row for row in rows if row]


def _sized(rows: Rows, *names: str) -> Rows:
    for row in rows:
        if len(row) != len(names):
            raise InputError(f"“{' '.join(row)}” has {len(row)} entries. Each row needs: {' '.join(names)}.")
    return rows


def _arms(rows: Rows) -> dict[str, Any]:
    arms: dict[str, dict[str, Any]] = {}
    for name, *words in rows:
        facts: dict[str, list[str]] = {}
        for word in words:
            if word in Arm.__struct_fields__:
                values = facts[word] = []
            elif facts:
                values.append(word)
            else:
                raise InputError(f"Say what {word} is: {name} mean {word}, {name} pulls {word}, and so on.")
        arms[name] = {key: each[0] if len(each) == 1 and key != "rewards" else each for key, each in facts.items()}
    return {"bandit": arms}


def _episodes(*fields: str) -> Callable[[Rows], dict[str, Any]]:
    def steps(row: list[str]) -> list[dict[str, str]]:
        words = row[:-1] if row[-1] == "end" else row
        found = [dict(zip(fields, words[at:], strict=False)) for at in range(0, len(words), len(fields))]
        if not found or (row[-1] == "end") != ("reward" in found[-1]):
            raise InputError(
                f"“{' '.join(row)}” must repeat {', '.join(fields)}, and finish with a state or with `end`."
            )
        return found

    return lambda rows: {"episodes": [steps(row) for row in rows]}


def _records(key: str, *fields: str) -> Callable[[Rows], dict[str, Any]]:
    return lambda rows: {
        key: [
            {name: word for name, word in zip(fields, row, strict=True) if word != NONE}
            for row in _sized(rows, *fields)
        ]
    }


def _nested(key: str) -> Callable[[Rows], dict[str, Any]]:
    def read(rows: Rows) -> dict[str, Any]:
        if len(rows) == len(rows[0]) == 1:
            return {key: rows[0][0]}
        table: dict[str, dict[str, str]] = {}
        for state, action, value in _sized(rows, "state", "action", "value"):
            table.setdefault(state, {})[action] = value
        return {key: table}

    return read


def _state_values(rows: Rows) -> dict[str, Any]:
    return {"V": {row[0]: row[1] for row in _sized(rows, "state", "value")}}


def _stream(words: list[str]) -> dict[str, Any]:
    split = words.index("forever") if "forever" in words else len(words)
    return {"rewards": words[:split], "forever": words[split + 1 :]}


def _listed(key: str) -> Callable[[Rows], dict[str, Any]]:
    return lambda rows: {key: [word for row in rows for word in row]}


SHORTHANDS = {
    "bandit": Shorthand(
        "each arm, with any of mean, pulls, total, estimate, rewards, prior, posterior, draw",
        "a1 mean 0.75 pulls 5 total 4; a2 mean 0.25 rewards 0 1 0",
        _arms,
    ),
    "history": Shorthand(
        "the pulls in order, as arm and reward", "a1 1; a2 0; a1 1", _records("history", "arm", "reward")
    ),
    "episodes": Shorthand(
        "each episode as state, reward, state, ...", "A 2 B 0 C; B 1 end", _episodes("state", "reward")
    ),
    "episodes with actions": Shorthand(
        "each episode as state, action, reward, state, ...",
        "A go 2 B stay; B go 1 end",
        _episodes("state", "action", "reward"),
    ),
    "model": Shorthand(
        "each outcome as state, action, next state, chance, reward (- for no action, or no next state)",
        "A go B 0.8 2; A go A 0.2 0; B quit - 1 5",
        _records("model", "state", "action", "next", "chance", "reward"),
    ),
    "V": Shorthand("each state and its value", "A 1; B 4", _state_values),
    "Q": Shorthand("each state, action and value", "A left 2; A right 5", _nested("Q")),
    "policy": Shorthand(
        "uniform, greedy, epsilon-greedy, or each state, action and chance",
        "A left 0.3; A right 0.7",
        _nested("policy"),
    ),
    "rewards": Shorthand(
        "the rewards in order; those after `forever` repeat", "5 0 forever -1", lambda rows: _stream(rows[0])
    ),
    "plans": Shorthand(
        "each plan and its rewards",
        "once 15; always forever 3",
        lambda rows: {"plans": {name: _stream(words) for name, *words in rows}, "start": "start"},
    ),
    "returns": Shorthand("the returns", "10 4 -6", lambda rows: _listed("returns")(rows) | {"start": "s"}),
    "ratios": Shorthand("each return's importance ratio", "2 0.5 0", _listed("ratios")),
    "actions": Shorthand("all the actions", "left right", _listed("actions")),
    "terminal": Shorthand("the terminal states", "goal pit", _listed("terminal")),
}
