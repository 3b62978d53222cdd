"""Tables typed on one line: words between spaces, rows between semicolons. Each becomes problem-file data."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from examprep.errors import InputError
from examprep.problem.bandit import Arm

Rows = list[list[str]]
NONE = "-"
STATE = "s"  # for data that needs no name for its state
MOST_ARMS = 100
ARM_FACTS = Arm.__struct_fields__
_THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?,?")


class Shorthand(NamedTuple):
    what: str
    example: str
    read: Callable[[Rows], dict[str, Any]]

    @property
    def fills(self) -> str:
        """The problem file's key for what is typed."""
        return next(iter(self.read(rows_of(self.example))))


def rows_of(typed: str) -> Rows:
    spaced = re.sub(r"\([^()]*\)|[^\s;:=()]+", _spaced_list, typed)
    rows = (re.findall(r"\([^()]*\)|(?:[^\s,:=]|(?<=\d),(?=\d))+", row) for row in re.split(r"[;\n]", spaced))
    return [row for row in rows if row]


def words_of(rows: Rows) -> list[str]:
    """For a list, whose members may have semicolons or new lines between them."""
    return [word for row in rows for word in row]


def _spaced_list(found: re.Match[str]) -> str:
    """A comma is no decimal mark in a word with another one, or with a point. But 1,000,000 may be one number."""
    word = found[0]
    is_list = word.strip(",").count(",") > 1 or "." in word
    return word.replace(",", " ") if is_list and word[0] != "(" and not _THOUSANDS.fullmatch(word) else word


def _sized(rows: Rows, *names: str) -> Rows:
    for row in rows:
        if len(row) != len(names):
            raise InputError(f"“{' '.join(row)}” has {len(row)} entries. Each row needs: {' '.join(names)}.")
    return rows


def _grouped(words: list[str], *names: str) -> list[dict[str, str]]:
    if not words or len(words) % len(names):
        raise InputError(f"“{' '.join(words)}” must repeat: {', '.join(names)}.")
    return [dict(zip(names, words[at:], strict=False)) for at in range(0, len(words), len(names))]


def _arms(rows: Rows) -> dict[str, Any]:
    if len(rows) == len(rows[0]) == 1:
        raise InputError(f"“{rows[0][0]}” says nothing about an arm. Type it as in the example.")
    arms: dict[str, dict[str, Any]] = {}
    for name, *words in _by_arm(rows) if rows[0][0] in ("arms", *ARM_FACTS) else rows:
        facts: dict[str, list[str]] = {}
        for word in words:
            if word in ARM_FACTS:
                values = facts[word] = []
            elif facts:
                values.append(word)
            else:
                raise InputError(f"Say what {word} is: {name} mean {word}, {name} pulls {word}, and so on.")
        arms.setdefault(name, {}).update({key: _arm_fact(key, each) for key, each in facts.items()})
    return {"bandit": arms}


def _by_arm(rows: Rows) -> Rows:
    """Turn a row for each fact, `mean 0.2 0.6`, into a row for each arm."""
    names = rows[0][1:] if rows[0][0] == "arms" else [str(number) for number in range(1, len(rows[0]))]
    facts = _sized([row for row in rows if row[0] != "arms"], "fact", *names)
    if unknown := [row[0] for row in facts if row[0] not in ARM_FACTS]:
        raise InputError(f"An arm has no “{unknown[0]}”. Start each row with one of: {', '.join(ARM_FACTS)}.")
    if listed := [row[0] for row in facts if row[0] in ("rewards", "pays", "prior", "posterior")]:
        raise InputError(f"Name the arm before its {listed[0]}: A {listed[0]} ...; B {listed[0]} ...")
    return [
        [name, *(word for row in facts if row[at] != NONE for word in (row[0], row[at]))]
        for at, name in enumerate(names, 1)
    ]


def _arm_fact(key: str, words: list[str]) -> Any:
    if key == "pays":
        return _grouped(words, "reward", "chance")
    return words[0] if len(words) == 1 and key != "rewards" else words


def _history(rows: Rows) -> dict[str, Any]:
    return {"history": [pull for row in rows for pull in _grouped(row, "arm", "reward")]}


def _outcomes(rows: Rows) -> dict[str, Any]:
    model, values = [], {}
    for action, *words in rows:
        for number, outcome in enumerate(_grouped(words, "chance", "reward", "next value"), 1):
            value = outcome.pop("next value")
            if value != NONE:
                outcome["next"] = f"{action}{number}"
                values[outcome["next"]] = value
            model.append({"state": STATE, "action": action, **outcome})
    return {"model": model, "V": values}


def _chain(rows: Rows) -> dict[str, Any]:
    states = [row[0] for row in rows]
    model = [
        {"state": state, "next": to, "chance": chance}
        for state, _, *chances in _sized(rows, "state", "reward", *(f"P({to})" for to in states))
        for to, chance in zip(states, chances, strict=True)
    ]
    return {"model": model, "state_rewards": {row[0]: row[1] for row in rows}}


def _tallies(rows: Rows) -> dict[str, Any]:
    counts = _named("counts", "next state")(rows)["counts"]
    total = "+".join(f"({count})" for count in counts.values())
    row = {"state": STATE, "action": "a", "reward": "0"}
    return {"model": [row | {"next": to, "chance": f"({count})/({total})"} for to, count in counts.items()]}


def _numbered_arms(rows: Rows) -> dict[str, Any]:
    if rows[0][0] not in map(str, range(1, MOST_ARMS + 1)):
        raise InputError(f"The number of arms is a whole number from 1 to {MOST_ARMS}.")
    return {"bandit": {str(number + 1): {} for number in range(int(rows[0][0]))}}


def _chances(rows: Rows) -> dict[str, Any]:
    steps = _records("steps", "target", "behaviour")(rows)["steps"]
    return {"episodes": [[{"state": f"s{at}", "action": "a", "reward": "0"} | step for at, step in enumerate(steps)]]}


def _action_returns(rows: Rows) -> dict[str, Any]:
    steps = [{"state": STATE, "action": action, "reward": each} for action, *returns in rows for each in returns]
    return {"episodes": [[step] for step in steps]}


def _policy(rows: Rows) -> dict[str, Any]:
    return {"method": "optimal"} if rows == [["optimal"]] else _nested("policy")(rows)


def _samples(rows: Rows) -> dict[str, Any]:
    return {"episodes": [[step] for step in _records("steps", "state", "action", "reward", "next")(rows)["steps"]]}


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


def _named(key: str, name: str) -> Callable[[Rows], dict[str, Any]]:
    return lambda rows: {key: {pair[name]: pair["value"] for row in rows for pair in _grouped(row, name, "value")}}


def _stream(words: list[str]) -> dict[str, Any]:
    split = words.index("forever") if "forever" in words else len(words)
    return {"rewards": words[:split], "forever": words[split + 1 :]}


def _listed(key: str) -> Callable[[Rows], dict[str, Any]]:
    return lambda rows: {key: words_of(rows)}


SHORTHANDS = {
    "bandit": Shorthand(
        "each arm, with any of mean, gap, pulls, total, estimate, rewards, prior, posterior, draw, pays",
        "a1 mean 0.75 pulls 5 total 4; a2 rewards 0 1 0; a3 pays 10 0.3 0 0.7",
        _arms,
    ),
    "means": Shorthand("every arm's mean (or gap), then its pulls", "mean 0.75 0.25; pulls 5 3", _arms),
    "received": Shorthand("each arm's mean and the rewards it gave", "A mean 2 rewards 1 4; B mean 1 rewards 0", _arms),
    "mixture": Shorthand("every arm's mean, then its chance of being played", "mean 4 1; chance 0.8 0.2", _arms),
    "counts": Shorthand("every arm's estimate (or total), then its pulls", "estimate 0.8 0.3; pulls 5 3", _arms),
    "estimates": Shorthand("the arms, then their estimates", "arms A B C; estimate 2 5 1", _arms),
    "preferences": Shorthand("the arms, then their preferences", "arms A B; preference 0 1", _arms),
    "draws": Shorthand("the arms, then their samples", "arms A B; draw 0.4 0.7", _arms),
    "payouts": Shorthand(
        "each arm's mean, or each reward that it pays and its chance", "A pays 10 0.3 0 0.7; B mean 2", _arms
    ),
    "betas": Shorthand(
        "each arm's prior, unless it is 1 1, and its rewards, or pulls and total of successes; or its posterior",
        "A prior 2 2 rewards 1 0; B pulls 5 total 4; C posterior 3 1",
        _arms,
    ),
    "averages": Shorthand("each arm's rewards, or its total and pulls", "A rewards 1 4; B total 6 pulls 3", _arms),
    "running": Shorthand("each arm's average so far, and its pulls", "A estimate 2.5 pulls 4", _arms),
    "starts": Shorthand("each arm's starting estimate", "A estimate 5; B estimate 0", _arms),
    "arm count": Shorthand("the number of arms", "4", _numbered_arms),
    "history": Shorthand("the pulls in order, as arm and reward", "A 1; B 0; A 1", _history),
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
    "outcomes": Shorthand(
        "each action, then each outcome's chance, reward and next state's value (- if it ends)",
        "go 0.8 2 10 0.2 0 4; quit 1 5 -",
        _outcomes,
    ),
    "chain": Shorthand(
        "each state, its reward, and its chance of moving to each state in turn", "A 4 0.8 0.2; B -1 0.5 0.5", _chain
    ),
    "grid": Shorthand(
        "the rows of the grid: a name or . for a cell, # for a wall, a number for an exit that pays it on entry",
        "A B 10; C # -5",
        lambda rows: {"grid": {"picture": "\n".join(map(" ".join, rows))}},
    ),
    "action returns": Shorthand("each action and the returns after it", "go 4 0 2; stay 1 3", _action_returns),
    "samples": Shorthand("each sample as state, action, reward, next state", "A go 2 B; A go 0 A", _samples),
    "chances": Shorthand("each step's chance under the target, then the behaviour policy", "1 0.5; 0.8 0.4", _chances),
    "visited": Shorthand(
        "the states visited, in order",
        "A B A",
        lambda rows: {"episodes": [[{"state": state} for state in row] for row in rows]},
    ),
    "traces": Shorthand("each state and its trace before these steps", "A 0.5; B 0", _named("traces", "state")),
    "step traces": Shorthand(
        "each state and its trace, this visit included", "A 0.5; B 1", _named("episodes.0.0.traces", "state")
    ),
    "tallies": Shorthand("each next state and how often it followed", "A 12; B 20-12", _tallies),
    "weights": Shorthand("each weight and its value", "w1 0.5; w2 -1", _named("weights", "weight")),
    "behaviour": Shorthand(
        "the behaviour policy: uniform, or each state, action and chance", "A left 0.5", _nested("behaviour")
    ),
    "n_step_returns": Shorthand("the 1-step, 2-step, ... and last the full return", "2 4 8", _listed("n_step_returns")),
    "V": Shorthand("each state and its value", "A 1; B 4", _named("V", "state")),
    "Q": Shorthand("each state, action and value", "A left 2; A right 5", _nested("Q")),
    "policy": Shorthand(
        "the policy: optimal, uniform, greedy, epsilon-greedy, or each state, action and chance",
        "A left 0.3; A right 0.7",
        _policy,
    ),
    "rewards": Shorthand(
        "the rewards in order; those after `forever` repeat", "5 0 forever -1", lambda rows: _stream(words_of(rows))
    ),
    "plans": Shorthand(
        "each plan and its rewards",
        "once 15; always forever 3",
        lambda rows: {"plans": {name: _stream(words) for name, *words in rows}, "start": "start"},
    ),
    "returns": Shorthand("the returns", "10 4 -6", lambda rows: _listed("returns")(rows) | {"start": STATE}),
    "ratios": Shorthand("each return's importance ratio", "2 0.5 0", _listed("ratios")),
    "actions": Shorthand("all the actions", "left right", _listed("actions")),
    "terminal": Shorthand("the terminal states", "goal pit", _listed("terminal")),
}
