"""Monte Carlo: the returns that follow an entry's visits are averaged, or followed with a constant step."""

from collections.abc import Sequence
from typing import NamedTuple

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Operand, total
from examprep.notation.names import Name
from examprep.problem.experience import Transition
from examprep.solving.learning.estimates import Linear
from examprep.solving.learning.forward_view import full_return_of, require_end
from examprep.solving.learning.importance import check_ratio, ratio_of, weighted
from examprep.solving.learning.learner import Learner, move_to_target
from examprep.solving.learning.moves import Entry, Episode, Move, require_unbroken, unrolled
from examprep.solving.returns import MOST_REWARDS, discounted_return
from examprep.solving.rules import Convention, rule
from examprep.solving.updating import move_towards
from examprep.solving.work import Work

WRITTEN_OUT = 30  # steps; in a longer episode each return comes from the next one
VISITS = Convention(
    "visits", {"first": "Only an entry's first visit in each episode counts.", "every": "Every visit counts."}
)
ORDER = Convention(
    "visit-order",
    {
        "forward": "An episode's updates are made from its first step to its last.",
        "backward": "An episode's updates are made from its last step to its first.",
    },
)


@rule("Return from the next return", "G_t", reward="R_{t+1}", gamma="γ", later="G_{t+1}")
def earlier_return(reward: Operand, gamma: Operand, later: Operand) -> Operand:
    return reward + gamma * later


@rule("Average return", "V", returns=["G_i"], count="N")
def average(returns: Sequence[Operand], count: Operand) -> Operand:
    return total(returns) / count


@rule("Average with earlier returns", "V", assigns=True, visits="N", old="V", returns=["G_i"], count="m")
def extended_average(visits: Operand, old: Operand, returns: Sequence[Operand], count: Operand) -> Operand:
    return (visits * old + total(returns)) / (visits + count)


@rule("Ordinary importance sampling", "V", ratios=["ρ_i"], returns=["G_i"], count="N")
def ordinary_average(ratios: Sequence[Operand], returns: Sequence[Operand], count: Operand) -> Operand:
    return total(ratio * g for ratio, g in zip(ratios, returns, strict=True)) / count


@rule("Weighted importance sampling", "V", ratios=["ρ_i"], returns=["G_i"])
def weighted_average(ratios: Sequence[Operand], returns: Sequence[Operand]) -> Operand:
    return total(ratio * g for ratio, g in zip(ratios, returns, strict=True)) / total(ratios)


class Sample(NamedTuple):
    move: Move
    value: sympy.Expr  # the return
    ratio: sympy.Expr | None


def first_visits(episode: Episode, kind: str) -> list[Move]:
    firsts: dict[Entry, Move] = {}
    for move in episode:
        firsts.setdefault(move.entry(kind), move)
    return list(firsts.values())


def weighted_steps(move: Move, kind: str) -> list[Transition]:
    """The steps whose ratios are multiplied. Q takes its own action as given."""
    return [each.given for each in move.onwards()[0 if kind == "V" else 1 :]]


def stated_episodes(work: Work) -> list[Episode]:
    """Returns that are given, or that `rewards` gives, each as an episode of one step."""
    setup = work.setup
    returns = list(setup.returns or ())
    if setup.episodes or setup.forever:
        raise Unsolvable("Give the experience in one way: as `episodes`, or as `returns` and `rewards`.")
    if setup.rewards:
        if setup.gamma is None:
            raise Missing("gamma", "the discount factor γ")
        if len(setup.rewards) > MOST_REWARDS:
            raise Unsolvable(f"A return takes up to {MOST_REWARDS:,} listed rewards, not {len(setup.rewards):,}.")
        returns.append(work.step("return", Name("G"), discounted_return, rewards=setup.rewards, gamma=setup.gamma))
    if setup.ratios is not None and len(setup.ratios) != len(returns):
        raise Unsolvable(f"There are {len(setup.ratios)} ratios for {len(returns)} returns.")
    state, action = setup.start or "s", setup.start_action
    ratios = setup.ratios or [None] * len(returns)
    steps = [Transition(state=state, action=action, reward=g, ratio=r) for g, r in zip(returns, ratios, strict=True)]
    return unrolled(setup, [[step] for step in steps])


def learn(learner: Learner) -> None:
    setup = learner.setup
    for episode in learner.episodes:
        require_unbroken(episode, "Monte Carlo")
        require_end(episode[-1])
    if _is_weighted(learner):
        learner.allow(sum(len(episode) ** 2 // 2 for episode in learner.episodes))
    if setup.alpha is not None or setup.weights or any(move.given.alpha is not None for move in learner.moves):
        if setup.method == "weighted-is":
            raise Unsolvable("Weighted importance sampling sets its own step size, so it cannot take `alpha`.")
        constant_step(learner)
    else:
        averages(learner)


def _is_weighted(learner: Learner) -> bool:
    return learner.setup.method in ("ordinary-is", "weighted-is")


def _counted(learner: Learner, episode: Episode) -> list[Move]:
    """The visits whose returns are used."""
    firsts = learner.work.use(first_visits)(episode, learner.kind)
    if len(firsts) == len(episode):
        return episode
    visits = {"first-visit-mc": "first", "every-visit-mc": "every"}.get(learner.setup.method or "")
    if visits:
        learner.work.reason(VISITS.options[visits])
    return firsts if (visits or learner.work.convention(VISITS)) == "first" else episode


def _returns_backwards(learner: Learner, episode: Episode) -> dict[Move, sympy.Expr]:
    returns = {episode[-1]: episode[-1].reward}
    for move, after in zip(episode[-2::-1], episode[:0:-1], strict=True):
        learner.begin(move)
        inputs = {"reward": move.reward, "gamma": learner.gamma, "later": returns[after]}
        returns[move] = learner.step(move, "return", learner.named("G", move), earlier_return, **inputs)
    return returns


def _sample(learner: Learner, move: Move, known: dict[Move, sympy.Expr]) -> Sample:
    name, is_stated = learner.named("G", move), not learner.setup.episodes
    value = move.reward if is_stated else known[move] if known else full_return_of(learner, move, name)
    learner.keep("target", move, name, value)
    if not _is_weighted(learner):
        return Sample(move, value, None)
    if not is_stated:
        steps = learner.work.use(weighted_steps)(move, learner.kind)
        return Sample(move, value, ratio_of(learner, move, steps, learner.named("ρ", move)))
    if move.given.ratio is None:
        raise Missing("ratios", "the importance-sampling ratio of each return")
    check_ratio(move.given.ratio)
    return Sample(move, value, move.given.ratio)


def constant_step(learner: Learner) -> None:
    for episode in learner.each_episode():
        known = _returns_backwards(learner, episode) if len(episode) > WRITTEN_OUT else {}
        moves = _counted(learner, episode)
        repeats = len({move.entry(learner.kind) for move in moves}) < len(moves) or learner.setup.weights
        backwards = repeats and len(moves) > 1 and learner.work.convention(ORDER) == "backward"
        for move in reversed(moves) if backwards else moves:
            with learner.updating(move):
                _follow(learner, _sample(learner, move, known))
    learner.work.reason("Monte Carlo waits for the end of the episode, then moves each value towards its return.")


def _follow(learner: Learner, sample: Sample) -> None:
    move, target, ratio = sample
    if ratio is not None:
        name = learner.named("ρG", move)
        target = learner.step(move, "weighted", name, weighted, ratio=ratio, value=target)
        learner.keep("target", move, name, target)
    if learner.offline or isinstance(learner.table, Linear):
        move_to_target(learner, move, target)
    else:
        entry = move.entry(learner.kind)
        learner.change(move, entry, move_towards, alpha=learner.step_size(move, entry), target=target)


def averages(learner: Learner) -> None:
    samples: dict[Entry, list[Sample]] = {}
    for episode in learner.episodes:
        known = _returns_backwards(learner, episode) if len(episode) > WRITTEN_OUT else {}
        for move in _counted(learner, episode):
            with learner.updating(move):
                sample = _sample(learner, move, known)
                samples.setdefault(move.entry(learner.kind), []).append(sample)
    learner.work.row = ""
    failed = {move.entry(learner.kind) for move in learner.failures}
    for entry, seen in samples.items():
        if entry not in failed:
            learner.table.write(entry, _average(learner, entry, seen))
            learner.visits[entry] += len(seen)
    learner.work.reason(_REASONS.get(learner.setup.method or "", "The estimate is the average of the returns seen."))


_REASONS = {
    "ordinary-is": "Ordinary importance sampling divides by the number of returns: unbiased, but it can vary widely.",
    "weighted-is": "Weighted importance sampling divides by the sum of the ratios: biased, but it varies less.",
}


def _average(learner: Learner, entry: Entry, seen: list[Sample]) -> sympy.Expr:
    moves, returns, ratios = zip(*seen, strict=True)
    count, earlier = sympy.Integer(len(seen)), learner.visits[entry]
    where = (moves[-1], f"average/{','.join(entry)}", learner.table.name(entry))
    if earlier and learner.setup.method == "weighted-is":
        raise Unsolvable("A weighted average cannot be extended from `visits`. List all its returns and ratios.")
    if learner.setup.method == "weighted-is":
        if all(ratio == 0 for ratio in ratios):
            learner.work.note(f"Every ratio for {where[2]} is 0, and the weighted average is then taken as 0.")
            return sympy.S.Zero
        return learner.step(*where, weighted_average, ratios=ratios, returns=returns)
    if earlier:
        if _is_weighted(learner):
            returns = tuple(ratio * g for ratio, g in zip(ratios, returns, strict=True))
        old = learner.table.cell(entry)
        return learner.step(*where, extended_average, visits=sympy.S(earlier), old=old, returns=returns, count=count)
    if learner.table.cells.get(entry, 0) != 0:
        learner.work.note("With no step size and no count of earlier visits, an average replaces the old value.")
    if _is_weighted(learner):
        return learner.step(*where, ordinary_average, ratios=ratios, returns=returns, count=count)
    return learner.step(*where, average, returns=returns, count=count)
