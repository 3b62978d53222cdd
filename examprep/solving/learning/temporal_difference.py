"""The loops of temporal-difference learning: one step, n steps, and the backward view with traces."""

from collections.abc import Iterator

import sympy

from examprep.errors import Unsolvable
from examprep.solving.learning import forward_view
from examprep.solving.learning.learner import UPDATES, Learner, error_of, move_to_target, update
from examprep.solving.learning.moves import Episode, Move, require_unbroken
from examprep.solving.learning.targets import ONE_STEP, one_step_target
from examprep.solving.learning.traces import Traces
from examprep.solving.updating import N


def learn(learner: Learner) -> None:
    setup = learner.setup
    method = setup.method or "td"
    if setup.n not in (None, 1):
        if setup.lam:
            raise Unsolvable(f"n = {setup.n} and λ = {setup.lam} are two methods. Give each to its own part.")
        n_step(learner, method, setup.n or 0)
    elif setup.lam or setup.traces or any(move.given.traces for move in learner.moves):
        with_traces(learner, method)
    else:
        one_step(learner, method)


def _episodes(learner: Learner) -> Iterator[Episode]:
    """Courses differ on when TD prediction updates. SARSA and Q-learning are online."""
    return learner.each_episode(UPDATES if learner.kind == "V" else None)


def in_order(episode: Episode) -> list[Move]:
    """The order of the updates: as the steps happened."""
    return episode


def one_step(learner: Learner, method: str) -> None:
    for episode in _episodes(learner):
        for move in learner.work.use(in_order)(episode):
            with learner.updating(move):
                if move.given.td_error is None:
                    move_to_target(learner, move, _target(learner, move, method))
                else:
                    learner.work.use(update)(learner, move, move.given.td_error)
    learner.work.reason(ONE_STEP[method].reason)


def _target(learner: Learner, move: Move, method: str) -> sympy.Expr:
    return one_step_target(learner, move, method) if move.given.td_target is None else move.given.td_target


def n_step(learner: Learner, method: str, steps: int) -> None:
    learner.allow(sum(len(episode) * min(steps, len(episode)) for episode in learner.episodes))
    for episode in _episodes(learner):
        require_unbroken(episode, "An n-step method")
        ready = episode if episode[-1].ends else episode[: max(len(episode) - steps + 1, 0)]
        if not ready:
            raise Unsolvable(f"A {steps}-step update needs {steps} rewards, but the data stops after {len(episode)}.")
        if len(ready) < len(episode):
            learner.can_continue = False
            learner.work.note(f"The steps from {episode[len(ready)]} on wait for their {steps} rewards: no update yet.")
        for move in learner.work.use(in_order)(ready):
            with learner.updating(move):
                name = learner.named(f"G^{{({steps})}}", move)
                target = forward_view.n_step_return_of(learner, move, steps, method, name)
                move_to_target(learner, move, learner.keep("target", move, name, target))
    learner.work.reason(f"The target takes up to {steps} real rewards, then the estimate of where they lead.")


def with_traces(learner: Learner, method: str) -> None:
    alpha = learner.setup.alpha
    if alpha is not None and alpha.has(N):
        raise Unsolvable("With traces, one step updates many entries, so the step size cannot depend on n.")
    traces = Traces(learner)
    for episode in _episodes(learner):
        for move in traces.along(episode):
            with learner.updating(move, traces.values):
                error = move.given.td_error
                if error is None:
                    error = learner.work.use(error_of)(learner, move, _target(learner, move, method))
                learner.work.use(update)(learner, move, error, traces.values)
    learner.leaves["traces"] = traces.left_over()
    learner.work.reason("Each TD error is shared among the earlier steps, in proportion to their traces.")
