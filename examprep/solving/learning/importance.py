"""Importance-sampling ratios, and the one-step methods that use them."""

from collections.abc import Mapping, Sequence

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Operand, product
from examprep.notation.names import Name
from examprep.problem.experience import Transition
from examprep.problem.setup import policy_in
from examprep.solving.learning.actions import chances, check_chance, is_whole
from examprep.solving.learning.learner import Learner, error_of, move_to_target, update
from examprep.solving.learning.moves import Move
from examprep.solving.learning.targets import lookahead, one_step_target, target_by
from examprep.solving.rules import Convention, rule

_ON_TARGET = {"target": "The ratio multiplies the whole target."}
_ON_ERROR = {"error": "The ratio multiplies the whole TD error."}
TD_FORM = Convention("ratio-on", _ON_TARGET | _ON_ERROR)
SARSA_FORM = Convention(
    "ratio-on", {"bootstrap": "The next action's ratio multiplies the bootstrap term alone."} | _ON_TARGET | _ON_ERROR
)


@rule("Importance-sampling ratio", "ρ", targets=["π(A_k|S_k)"], behaviours=["b(A_k|S_k)"])
def importance_ratio(targets: Sequence[Operand], behaviours: Sequence[Operand]) -> Operand:
    return product(target / behaviour for target, behaviour in zip(targets, behaviours, strict=True))


@rule("Off-policy SARSA target", "target", reward="R", gamma="γ", ratio="ρ", value="Q(S′, A′)")
def weighted_bootstrap(reward: Operand, gamma: Operand, ratio: Operand, value: Operand) -> Operand:
    return reward + gamma * ratio * value


@rule("Weighted by the ratio", "weighted", ratio="ρ", value="unweighted")
def weighted(ratio: Operand, value: Operand) -> Operand:
    return ratio * value


def ratio_of(learner: Learner, move: Move, steps: Sequence[Transition], name: Name) -> sympy.Expr:
    """How much likelier the target policy is than the behaviour policy to take these steps' actions."""
    if not steps:
        return sympy.S.One
    if len(steps) == 1 and steps[0].ratio is not None and steps[0].target is None:
        return _chances_of(learner, move.id, steps[0])[0]
    pairs = [_chances_of(learner, f"{move.id}/ratio{k}", step) for k, step in enumerate(steps)]
    targets, behaviours = zip(*pairs, strict=True)
    return learner.step(move, "ratio", name, importance_ratio, targets=targets, behaviours=behaviours)


def _chances_of(learner: Learner, id: str, step: Transition) -> tuple[sympy.Expr, sympy.Expr]:
    if step.ratio is not None:
        check_ratio(step.ratio)
        if step.target is None or step.behaviour is None:
            return step.ratio, sympy.S.One
    target = _chance_of(learner, id, step, "policy") if step.target is None else step.target
    behaviour = _chance_of(learner, id, step, "behaviour") if step.behaviour is None else step.behaviour
    taken = f"{step.action or 'the action'} in {step.state}"
    check_chance(target, taken)
    check_chance(behaviour, taken)
    if behaviour == 0:
        raise Unsolvable(f"The behaviour policy gives {taken} a chance of 0, yet it was taken.")
    if step.ratio is not None and step.ratio != target / behaviour:
        raise Unsolvable(f"The ratio of {taken} is given as {step.ratio}, but its chances give {target / behaviour}.")
    return target, behaviour


def _chance_of(learner: Learner, id: str, step: Transition, field: str) -> sympy.Expr:
    if getattr(learner.setup, field) is None:
        raise Missing(field, "the target policy" if field == "policy" else "the behaviour policy")
    if step.action is None:
        raise Unsolvable(f"The action taken in {step.state} is not given, so neither is its chance.")
    policy = chances(learner, id, step.state, field)
    if field == "behaviour" and (row := policy_in(learner.setup.policy, step.state)) and is_whole(policy):
        _check_covered(row, policy, step.state)
    if step.action not in policy and not is_whole(policy):
        raise Missing(f"{field}.{step.state}.{step.action}", f"the chance of {step.action} in {step.state}")
    return policy.get(step.action, sympy.S.Zero)


def _check_covered(row: str | dict[str, sympy.Expr], behaviour: Mapping[str, sympy.Expr], state: str) -> None:
    """A misspelt action would give the one that was meant a chance of 0."""
    for action, chance in ({row: sympy.S.One} if isinstance(row, str) else row).items():
        if chance != 0 and action not in behaviour:
            raise Unsolvable(
                f"The target policy takes {action} in {state}, but the behaviour policy has only "
                f"{', '.join(behaviour)}. Check the spelling, or give {action} a chance there."
            )


def check_ratio(ratio: sympy.Expr) -> None:
    if ratio.is_negative:
        raise Unsolvable(f"An importance-sampling ratio cannot be negative, but one is {ratio}.")


def one_step_ratio(learner: Learner, move: Move) -> sympy.Expr:
    """V weights the action just taken. Q takes that one as given, and weights the next."""
    stated, name = learner.setup.ratios, learner.named("ρ", move)
    if stated is not None:
        if len(stated) != len(learner.moves):
            raise Unsolvable(f"There are {len(stated)} ratios for {len(learner.moves)} steps.")
        check_ratio(stated[move.number])
        return stated[move.number]
    if learner.kind == "V":
        return ratio_of(learner, move, [move.given], name)
    if move.ends:
        return sympy.S.One
    return ratio_of(learner, move, [move.then or Transition(state=move.next_state, action=move.next_action)], name)


def learn(learner: Learner) -> None:
    work = learner.work
    method, form = ("td", work.convention(TD_FORM)) if learner.kind == "V" else ("sarsa", work.convention(SARSA_FORM))
    for episode in learner.each_episode():
        for move in episode:
            with learner.updating(move):
                _update(learner, move, method, form)
    work.reason("The data follow the behaviour policy, so the ratio π/b turns them into the target policy's.")


def _update(learner: Learner, move: Move, method: str, form: str) -> None:
    ratio = learner.keep("ratio", move, learner.named("ρ", move), one_step_ratio(learner, move))
    if form == "bootstrap" and not move.ends:
        inputs = lookahead(learner, move, method)[1]
        target = target_by(learner, move, weighted_bootstrap, gamma=learner.gamma, ratio=ratio, **inputs)
    else:
        target = one_step_target(learner, move, method)
    if form == "target":
        name = learner.named("weighted target", move)
        target = learner.step(move, "weighted", name, weighted, ratio=ratio, value=target)
        learner.keep("target", move, name, target)
    if form == "error":
        error = learner.work.use(error_of)(learner, move, target)
        error = learner.step(move, "weighted", learner.named("ρδ", move), weighted, ratio=ratio, value=error)
        learner.work.use(update)(learner, move, error)
    else:
        move_to_target(learner, move, target)
