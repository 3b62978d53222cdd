"""A model counted from experience, and the values that are exactly right for it."""

from collections.abc import Sequence

import sympy

from examprep.errors import Unsolvable
from examprep.notation.formula import Operand, total
from examprep.notation.names import Name
from examprep.problem.asks import Ask
from examprep.problem.fields import changed
from examprep.problem.model import Outcome
from examprep.solving import planning
from examprep.solving.learning.estimates import named_states
from examprep.solving.learning.learner import Learner
from examprep.solving.learning.moves import Entry, Move, episodes_of
from examprep.solving.linear import fixed_point
from examprep.solving.rules import Convention, rule
from examprep.solving.solution import Diagram
from examprep.solving.work import Work

END = "end"
DRAWN_ARROWS = 16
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


@rule("Batch TD's fixed point", "V(s)", reward="R̂(s)", gamma="γ", chances=["P̂(s′|s)"], values=["V(s′)"])
def settled_value(reward: Operand, gamma: Operand, chances: Sequence[Operand], values: Sequence[Operand]) -> Operand:
    return reward + gamma * total(chance * value for chance, value in zip(chances, values, strict=True))


@rule("Value of a state that always ends the episode", "V(s)", reward="R̂(s)")
def final_value(reward: Operand) -> Operand:
    return reward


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


def outcomes(work: Work) -> list[Outcome]:
    rows = []
    counted = work.once(tally, _kind(work))
    left = {entry[0] for entry in counted}
    for entry, landings in counted.items():
        work.row = ", ".join(entry)
        for landing, moves in landings.items():
            if not moves[0].ends and landing not in left:
                raise Unsolvable(f"The data never leaves {landing}, so the model has no estimate of what follows it.")
            chance, reward = _chance(work, entry, landings, landing), _reward(work, (*entry, landing), moves)
            action, after = moves[0].given.action, None if moves[0].ends else landing
            rows.append(Outcome(state=entry[0], action=action, next=after, chance=chance, reward=reward))
    work.row = ""
    return rows


def plans_on_model(ask: Ask, work: Work) -> bool:
    """Whether the ask is about acting in the estimated model. If not, batch TD's values answer it."""
    if _kind(work) == "V":
        return False
    if ask.quantity != "V" or work.setup.policy:
        return True
    entries = work.once(tally, "Q")
    return len({state for state, _ in entries}) < len(entries) and work.convention(MODEL_VALUES) == "optimal"


def answer_by_planning(ask: Ask, work: Work) -> None:
    setup = work.setup
    if (setup.conventions or {}).get(MODEL_VALUES.key) == "observed" and not setup.policy:
        raise Unsolvable(f"With `{MODEL_VALUES.key}: observed` only V is worked out. Give `policy` for {ask.find}.")
    method = ("improvement" if ask.quantity == "policy" else "evaluation") if setup.policy else "optimal"
    model = work.once(outcomes)
    work.setup = changed(setup, model=model, method=method, episodes=None, V=None, Q=None, terminal=None)
    try:
        planning.answer(ask, work)
    finally:
        work.setup = setup


def learn(learner: Learner) -> None:
    """Batch TD(0) settles at the values of the Markov reward process that the data suggests."""
    work, table = learner.work, learner.table
    rewards, chances = {}, {}
    for (state,), landings in work.once(tally, "V").items():
        work.row = state
        rewards[state] = _reward(work, (state,), _all(landings))
        onward = [landing for landing, moves in landings.items() if not moves[0].ends]
        chances[state] = {landing: _chance(work, (state,), landings, landing) for landing in onward}
    work.row = ""
    arrows = tuple((s, None, landing, p, None) for s, row in chances.items() for landing, p in row.items())
    if 0 < len(arrows) <= DRAWN_ARROWS:
        work.show(Diagram(arrows, ()))
    never_left = {s: table.cell((s,)) for row in chances.values() for s in row if s not in rewards}
    weights = {s: {t: learner.gamma * p for t, p in chances.get(s, {}).items()} for s in rewards | never_left}
    values = fixed_point(rewards | never_left, weights)
    work.reason("Batch TD(0) settles at the values that satisfy the estimated model's Bellman equations together.")
    for state in reversed(rewards):
        name, row = table.name((state,)), chances[state]
        if row:
            inputs = {"gamma": learner.gamma, "chances": list(row.values()), "values": [values[s] for s in row]}
            value = work.step(f"settled/{state}", name, settled_value, reward=rewards[state], **inputs)
        else:
            value = work.step(f"settled/{state}", name, final_value, reward=rewards[state])
        table.write((state,), value)
