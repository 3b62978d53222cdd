"""A model counted from experience, and the values that are exactly right for it."""

from collections.abc import Sequence

import sympy

from examprep.errors import Unsolvable
from examprep.notation.formula import Operand, total
from examprep.notation.names import Name
from examprep.problem.asks import Ask
from examprep.problem.model import Outcome
from examprep.problem.setup import Setup
from examprep.solving import planning
from examprep.solving.learning.estimates import Table, named_states
from examprep.solving.learning.moves import Entry, Move, episodes_of
from examprep.solving.rules import Convention, rule
from examprep.solving.work import Work

END = "end"
PASSED_ON = ("gamma", "epsilon", "temperature", "minimise", "conventions")  # to planning
MODEL_VALUES = Convention(
    "model-values",
    {
        "optimal": "The estimated model's values are its optimal ones.",
        "observed": "The estimated model's values are those of the policy seen in the data.",
    },
)


@rule("Estimated transition probability", "P̂", landed="N(s, a, s′)", tried="N(s, a)")
def frequency(landed: Operand, tried: Operand) -> Operand:
    return landed / tried


@rule("Estimated reward", "R̂", rewards=["r_i"], count="N")
def mean_reward(rewards: Sequence[Operand], count: Operand) -> Operand:
    return total(rewards) / count


Tally = dict[Entry, dict[str, list[Move]]]  # the moves from each entry, by where they land


def tally(work: Work, kind: str) -> Tally:
    counted: Tally = {}
    for move in (move for episode in work.once(episodes_of) for move in episode):
        landing = (move.next or END) if move.ends else move.next
        if landing is not None:
            counted.setdefault(move.entry(kind), {}).setdefault(landing, []).append(move)
    return counted


def _kind(work: Work) -> str:
    return "Q" if any(step.action for episode in work.setup.episodes or [] for step in episode) else "V"


def _chance(work: Work, entry: Entry, landings: dict[str, list[Move]], landing: str) -> sympy.Expr:
    landed, tried = len(landings.get(landing, ())), sum(map(len, landings.values()))
    name = Name("P̂", (*entry, landing))
    return work.step(str(name), name, frequency, landed=sympy.Integer(landed), tried=sympy.Integer(tried))


def _reward(work: Work, of: Entry, moves: list[Move]) -> sympy.Expr:
    name, rewards = Name("R̂", of), [move.reward for move in moves]
    return work.step(str(name), name, mean_reward, rewards=rewards, count=sympy.Integer(len(rewards)))


def _all(landings: dict[str, list[Move]]) -> list[Move]:
    return sorted((move for moves in landings.values() for move in moves), key=lambda move: move.number)


def answer_entry(ask: Ask, work: Work) -> None:
    """P or R."""
    kind, states = _kind(work), named_states(work.setup)
    size = 1 if kind == "V" else 2
    entry, rest = ask.of[:size], ask.of[size:]
    if len(rest) > 1 or any(state not in (*states, END) for state in (*entry[:1], *rest)):
        raise Unsolvable(f"{ask.find} is not an entry of this model, whose states are {', '.join(states)}.")
    rows = {key: row for key, row in work.once(tally, kind).items() if key[: len(entry)] == entry}
    if not rows or (ask.quantity == "R" and rest and rest[0] not in rows[entry]):
        raise Unsolvable(f"{ask.find} is undefined (n/a): the data never shows that step.")
    for key, landings in rows.items():
        if ask.quantity == "R" and len(ask.of) == size:
            work.answer("R", Name("R̂", key), _reward(work, key, _all(landings)))
            continue
        for landing in rest or landings:
            of = (*key, landing)
            if ask.quantity == "P":
                work.answer("P", Name("P̂", of), _chance(work, key, landings, landing))
            else:
                work.answer("R", Name("R̂", of), _reward(work, of, landings[landing]))
    work.reason("The estimated model is the one that fits the data best: observed frequencies and average rewards.")


def outcomes(work: Work, kind: str) -> list[Outcome]:
    rows = []
    for entry, landings in work.once(tally, kind).items():
        work.row = ", ".join(entry)
        for landing, moves in landings.items():
            chance, reward = _chance(work, entry, landings, landing), _reward(work, (*entry, landing), moves)
            action, after = entry[1] if kind == "Q" else None, None if moves[0].ends else landing
            rows.append(Outcome(state=entry[0], action=action, next=after, chance=chance, reward=reward))
    work.row = ""
    return rows


def _follows_data(ask: Ask, work: Work) -> bool:
    """Whether the values are those of the policy seen in the data, so that the actions can be forgotten."""
    if work.setup.method == "batch-td" or _kind(work) == "V":
        return True
    is_open = not work.setup.policy and ask.quantity != "policy" and _has_choices(work)
    return is_open and work.convention(MODEL_VALUES) == "observed"


def _has_choices(work: Work) -> bool:
    entries = work.once(tally, "Q")
    return len({state for state, _ in entries}) < len(entries)


def answer_values(ask: Ask, work: Work) -> None:
    """V, Q or the policy: plan in the estimated model."""
    setup, kind = work.setup, "V" if _follows_data(ask, work) else "Q"
    if kind == "V" and ask.quantity != "V":
        raise Unsolvable(f"{ask.find} needs a model with actions, and this one has only the states' values.")
    model = work.once(outcomes, kind)
    left = {row.state for row in model}
    # The data says nothing of a state that it never leaves, so that one keeps its given value
    kept = {row.next: Table(work, "V").cell((row.next,)) for row in model if row.next and row.next not in left}
    policy = setup.policy if kind == "Q" else None
    if ask.quantity == "policy":
        method = "improvement" if policy else "optimal"
    else:
        method = "optimal" if kind == "Q" and not policy and _has_choices(work) else "evaluation"
    if setup.method == "batch-td":
        work.reason("Batch TD(0) settles at the values that are exactly right for the model that fits the data best.")
    work.setup = Setup(
        model=model,
        method=method,
        policy=policy,
        V=kept or None,
        **{field: getattr(setup, field) for field in PASSED_ON},
    )
    try:
        planning.answer(ask, work)
    finally:
        work.setup = setup
