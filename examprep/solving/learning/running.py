"""Checking that the data suits the method, running it, and what it leaves for a part that continues."""

from importlib import import_module
from typing import Any

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.problem.setup import Setup
from examprep.solving.learning.learner import Learner
from examprep.solving.learning.methods import METHODS, Method
from examprep.solving.updating import K, T
from examprep.solving.work import Work

PARAMETERS = ("alpha", "gamma", "lambda")


def method_of(setup: Setup) -> Method:
    if setup.method is None:
        raise Missing("method", "the learning method")
    if setup.method not in METHODS:
        raise Unsolvable(f"`{setup.method}` is not a method that learns from experience. Use: {', '.join(METHODS)}.")
    return METHODS[setup.method]


def learned(work: Work, kind: str) -> Learner:
    """The learner, once it has been through all the experience."""
    setup = work.setup
    is_stated = bool(setup.returns or setup.rewards)
    if not is_stated and not setup.episodes:
        if setup.episodes is None and (setup.method or not setup.weights):
            raise Missing("episodes", "the experience to learn from")
        return Learner(work, kind)
    method = METHODS["td"] if setup.method is None and kind == "V" else method_of(setup)
    refuse_unused(setup, method)
    module = import_module(f"{__package__}.{method.module}")
    if is_stated and kind == "Q" and not setup.start_action:
        raise Missing("start_action", "the action that the returns start with")
    learner = Learner(work, kind, module.stated_episodes(work) if is_stated else None)
    module.learn(learner)
    work.leaves |= work.use(left_behind)(learner)
    return learner


def refuse_unused(setup: Setup, method: Method) -> None:
    """Data that asks for another method is never passed over in silence."""
    steps = [step for episode in setup.episodes or [] for step in episode]
    bootstraps = method.module != "monte_carlo"  # a full return is the same whatever n and λ are
    has_two_policies = setup.policy and setup.behaviour and setup.behaviour not in (setup.policy, "epsilon-greedy")
    has_ratios = setup.ratios or any(step.behaviour is not None or step.ratio is not None for step in steps)
    present = {
        "n": bootstraps and setup.n not in (None, 1),
        "lambda": bootstraps and (setup.lam or setup.traces or any(step.traces for step in steps)),
        "weights": setup.weights,
        "returns": setup.returns,
        "rewards": setup.rewards,
        "ratios": not method.off_policy and (has_ratios or has_two_policies),
        "sweeps": setup.sweeps is not None,
    }
    for field, is_present in present.items():
        if is_present and field not in method.takes:
            others = [name for name, other in METHODS.items() if field in other.takes]
            what = {"ratios": "importance-sampling ratios", "lambda": "`lambda` or traces"}.get(field, f"`{field}`")
            advice = f"use one of {', '.join(others)}" if others else "use `repeat`"
            raise Unsolvable(f"The method {setup.method or 'td'} does not take {what}. Leave that out, or {advice}.")


def left_behind(learner: Learner) -> dict[str, Any]:
    """The data from which a part that continues starts."""
    setup, failures = learner.setup, list(learner.failures.values())
    if any(isinstance(failure, Missing) and failure.key == "alpha" for failure in failures):
        return {}  # nothing was updated, so a part that continues still has the experience to use
    tables = [each.table for each in (learner, learner.twin) if each]
    leaves: dict[str, Any] = dict.fromkeys(("repeat", "returns", "rewards", "ratios")) | {"episodes": []}
    if not learner.can_continue or any(isinstance(x, Unsolvable) for table in tables for x in table.cells.values()):
        return leaves | dict.fromkeys(("V", "Q", "Q2", "weights", "initial"))
    leaves |= {table.field: table.as_field() for table in tables} | learner.leaves
    leaves["visits"] = {", ".join(entry): sympy.S(count) for entry, count in learner.visits.items()} or None
    if setup.alpha is not None and setup.alpha.has(T, K):
        ended = sum(episode[-1].ends for episode in learner.episodes)
        leaves["alpha"] = setup.alpha.xreplace({T: T + len(learner.moves), K: K + ended})
    return leaves


def require_parameters(learner: Learner) -> None:
    """Without α, γ or λ nothing was learned, so even an entry that would not change is not reported."""
    for failure in learner.failures.values():
        if isinstance(failure, Missing) and failure.key in PARAMETERS:
            raise failure
