"""The prompt for each piece of data, and how the table typed there becomes problem-file data."""

from collections.abc import Callable
from typing import Any, NamedTuple

from examprep.errors import InputError
from examprep.reading.guided.arms import arms_with, described_arms, estimated_arms, numbered_arms
from examprep.reading.guided.rows import NAME, NONE, Rows, cut, grouped, rows_of, sized, words_of

STATE = "s"  # for data that needs no name for its state
ENDS = ("end", "terminal")


class Shorthand(NamedTuple):
    what: str
    example: str
    read: Callable[[Rows], dict[str, Any]]

    @property
    def fills(self) -> str:
        """The problem file's key for what is typed."""
        return next(iter(self.read(rows_of(self.example))))


def _history(rows: Rows) -> dict[str, Any]:
    return {"history": [pull for row in rows for pull in grouped(row, "arm", "reward")]}


def _outcomes(rows: Rows) -> dict[str, Any]:
    model, values = [], {}
    for action, *words in rows:
        for number, outcome in enumerate(grouped(words, "chance", "reward", "next value"), 1):
            value = outcome.pop("next value")
            if value not in (NONE, *ENDS):
                outcome["next"] = f"{action}{number}"
                values[outcome["next"]] = value
            model.append({"state": STATE, "action": action, **outcome})
    return {"model": model, "V": values}


def _chain(rows: Rows) -> dict[str, Any]:
    states = [row[0] for row in rows]
    model = [
        {"state": state, "next": to, "chance": chance}
        for state, _, *chances in sized(rows, "state", "reward", *(f"P({to})" for to in states))
        for to, chance in zip(states, chances, strict=True)
    ]
    return {"model": model, "state_rewards": {row[0]: row[1] for row in rows}}


def _tallies(rows: Rows) -> dict[str, Any]:
    counts = _named("counts", "next state")(rows)["counts"]
    total = "+".join(f"({count})" for count in counts.values())
    row = {"state": STATE, "action": "a", "reward": "0"}
    return {"model": [row | {"next": to, "chance": f"({count})/({total})"} for to, count in counts.items()]}


def _chances(rows: Rows) -> dict[str, Any]:
    steps = _records("steps", "target", "behaviour")(rows)["steps"]
    return {"episodes": [[{"state": f"s{at}", "action": "a", "reward": "0"} | step for at, step in enumerate(steps)]]}


def _action_returns(rows: Rows) -> dict[str, Any]:
    rows = [row if len(row) > 2 and NAME.fullmatch(row[1]) else [STATE, *row] for row in rows]
    steps = [{"state": state, "action": action, "reward": each} for state, action, *rest in rows for each in rest]
    return {"episodes": [[step] for step in steps]}


def _policy(rows: Rows) -> dict[str, Any]:
    return {"method": "optimal"} if rows == [["optimal"]] else _chances_of_actions("policy")(rows)


def _chances_of_actions(key: str) -> Callable[[Rows], dict[str, Any]]:
    """Without states, the chances hold in every state. An action without a chance is certain."""

    def read(rows: Rows) -> dict[str, Any]:
        if len(rows) == len(rows[0]) == 1:
            return {key: rows[0][0]}
        if all(len(row) == 2 and NAME.fullmatch(row[1]) and row[1] not in ("p", "q") for row in rows):
            return {key: {row[0]: row[1] for row in rows}}
        if all(len(row) % 2 == 0 and not any(map(NAME.fullmatch, row[1::2])) for row in rows):
            rows = [["*", *pair] for pair in cut(rows, "action", "chance")]
        return _nested(key)(rows)

    return read


def _values(read: Callable[[Rows], dict[str, Any]]) -> Callable[[Rows], dict[str, Any]]:
    """One number is the value of every entry."""
    return lambda rows: {"initial": rows[0][0]} if len(words_of(rows)) == 1 else read(rows)


def _model(rows: Rows) -> dict[str, Any]:
    found = _records("model", "state", "action", "next", "chance", "reward")(rows)["model"]
    is_open = any(row.get("state") in ENDS for row in found)
    return {"model": [row | {"next": None} if row.get("next") in ENDS and not is_open else row for row in found]}


def _steps_to_a_state(rows: Rows) -> dict[str, Any]:
    """Q-learning has no use for the action that follows its last step."""
    rows = [row[:-1] if len(row) % 3 == 2 and len(row) > 2 else row for row in rows]
    return _episodes("state", "action", "reward")(rows)


def _samples(rows: Rows) -> dict[str, Any]:
    return {"episodes": [[step] for step in _records("steps", "state", "action", "reward", "next")(rows)["steps"]]}


def _episodes(*fields: str) -> Callable[[Rows], dict[str, Any]]:
    def steps(row: list[str]) -> list[dict[str, str]]:
        words = row[:-1] if row[-1].lower() in ENDS else row
        found = [dict(zip(fields, words[at:], strict=False)) for at in range(0, len(words), len(fields))]
        is_misplaced = any(step.get("reward", "")[:1].isupper() and step["reward"] != "R" for step in found)
        if not found or is_misplaced or (words != row) != ("reward" in found[-1]):
            raise InputError(
                f"“{' '.join(row)}” must repeat {', '.join(fields)}, and finish with a state or with `end`."
            )
        return found

    return lambda rows: {"episodes": [steps(row) for row in rows]}


def _records(key: str, *fields: str) -> Callable[[Rows], dict[str, Any]]:
    return lambda rows: {
        key: [
            {name: word for name, word in zip(fields, row, strict=True) if word != NONE} for row in cut(rows, *fields)
        ]
    }


def _nested(key: str) -> Callable[[Rows], dict[str, Any]]:
    def read(rows: Rows) -> dict[str, Any]:
        table: dict[str, dict[str, str]] = {}
        for state, action, value in cut(rows, "state", "action", "value"):
            table.setdefault(state, {})[action] = value
        return {key: table}

    return read


def _named(key: str, name: str) -> Callable[[Rows], dict[str, Any]]:
    return lambda rows: {key: {pair[name]: pair["value"] for row in rows for pair in grouped(row, name, "value")}}


def _stream(words: list[str]) -> dict[str, Any]:
    if words[-1:] == ["forever"] or any(word.endswith(("...", "…")) for word in words):
        raise InputError("Put `forever` before the rewards that repeat: `5 forever 1 2` is 5, 1, 2, 1, 2, ...")
    words = words[:-1] if words[-1:] == ["end"] else words
    split = words.index("forever") if "forever" in words else len(words)
    return {"rewards": words[:split], "forever": words[split + 1 :]}


def _listed(key: str) -> Callable[[Rows], dict[str, Any]]:
    return lambda rows: {key: words_of(rows)}


SHORTHANDS = {
    "bandit": Shorthand(
        "each arm, with any of mean, gap, pulls, total, estimate, rewards, prior, posterior, draw, pays",
        "a1 mean 0.75 pulls 5 total 4; a2 rewards 0 1 0; a3 pays 10 0.3 0 0.7",
        described_arms,
    ),
    "means": Shorthand("every arm's mean (or gap), then its pulls", "mean 0.75 0.25; pulls 5 3", described_arms),
    "true means": Shorthand("every arm and its true mean", "A 0.75; B 0.25", arms_with("mean")),
    "received": Shorthand(
        "each arm's mean and the rewards it gave", "A mean 2 rewards 1 4; B mean 1 rewards 0", described_arms
    ),
    "mixture": Shorthand(
        "every arm's mean, then its chance of being played", "mean 4 1; chance 0.8 0.2", described_arms
    ),
    "counts": Shorthand(
        "every arm's estimate (or total), then its pulls", "estimate 0.8 0.3; pulls 5 3", estimated_arms
    ),
    "estimates": Shorthand("every arm and its estimate", "A 2; B 5; C 1", arms_with("estimate")),
    "preferences": Shorthand("every arm and its preference", "A 0; B 1", arms_with("preference")),
    "draws": Shorthand("every arm and its sample", "A 0.4; B 0.7", arms_with("draw")),
    "payouts": Shorthand(
        "each arm's mean, or each reward that it pays and its chance", "A pays 10 0.3 0 0.7; B mean 2", described_arms
    ),
    "betas": Shorthand(
        "each arm's prior, unless it is 1 1, and its rewards, or pulls and total of successes; or its posterior",
        "A prior 2 2 rewards 1 0; B pulls 5 total 4; C posterior 3 1",
        described_arms,
    ),
    "averages": Shorthand(
        "each arm's rewards, or its total and pulls", "A rewards 1 4; B total 6 pulls 3", described_arms
    ),
    "running": Shorthand("each arm's average so far, and its pulls", "A estimate 2.5 pulls 4", estimated_arms),
    "starts": Shorthand("each arm and its starting estimate", "A 5; B 0", arms_with("estimate")),
    "arm count": Shorthand("the number of arms", "4", numbered_arms),
    "history": Shorthand("the pulls in order, as arm and reward", "A 1; B 0; A 1", _history),
    "episodes": Shorthand(
        "each episode as state, reward, state and so on, with `end` for a terminal state",
        "A 2 B 0 C; B 1 end",
        _episodes("state", "reward"),
    ),
    "episodes with actions": Shorthand(
        "each episode as state, action, reward, state and so on, with `end` for a terminal state",
        "A go 2 B stay; B go 1 end",
        _episodes("state", "action", "reward"),
    ),
    "episodes without the next action": Shorthand(
        "each episode as state, action, reward, state and so on, with `end` for a terminal state",
        "A go 2 B; B go 1 end",
        _steps_to_a_state,
    ),
    "model": Shorthand(
        "each outcome as state, action, next state, chance, reward (- for no action, or no next state)",
        "A go B 0.8 2; A go A 0.2 0; B quit - 1 5",
        _model,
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
        "the behaviour policy: uniform, or each state, action and chance",
        "A left 0.5",
        _chances_of_actions("behaviour"),
    ),
    "n_step_returns": Shorthand("the 1-step, 2-step, ... and last the full return", "2 4 8", _listed("n_step_returns")),
    "V": Shorthand("each state and its value, or one number for all", "A 1; B 4", _values(_named("V", "state"))),
    "Q": Shorthand(
        "every Q value as state, action, value (`best` for an action if only the largest is given), or one for all",
        "A go 1; B left 2; B right 5",
        _values(_nested("Q")),
    ),
    "Q2": Shorthand("every value of the second table as state, action, value", "B left 2; B right 5", _nested("Q2")),
    "policy": Shorthand(
        "the policy: optimal, uniform, greedy, epsilon-greedy, or each state, action and chance",
        "A left 0.3; A right 0.7",
        _policy,
    ),
    "rewards": Shorthand(
        "the rewards in order, with `forever` before any that repeat without end",
        "5 0 forever -1",
        lambda rows: _stream(words_of(rows)),
    ),
    "plans": Shorthand(
        "each plan and its rewards",
        "once 15; always forever 3",
        lambda rows: {"plans": {name: _stream(words) for name, *words in rows}, "start": "start"},
    ),
    "returns": Shorthand("the returns", "10 4 -6", lambda rows: _listed("returns")(rows) | {"start": STATE}),
    "ratios": Shorthand("each return's importance ratio", "2 0.5 0", _listed("ratios")),
    "states": Shorthand("all the states, in order", "A B C", _listed("states")),
    "actions": Shorthand("all the actions", "left right", _listed("actions")),
    "terminal": Shorthand("the terminal states", "goal pit", _listed("terminal")),
}
