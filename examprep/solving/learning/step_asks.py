"""Asks about the steps themselves: returns, targets, TD errors, traces and ratios."""

import re
from collections.abc import Callable

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.names import Name
from examprep.problem.asks import Ask
from examprep.problem.setup import Setup
from examprep.solving.learning import forward_view
from examprep.solving.learning.importance import ratio_of
from examprep.solving.learning.learner import Learner
from examprep.solving.learning.moves import Episode, Move, episodes_of
from examprep.solving.learning.running import learned, method_of
from examprep.solving.learning.traces import Traces
from examprep.solving.work import Work


def _kind(setup: Setup) -> str:
    """Whether the experience is about V or Q: by the method, or else by the values that are given."""
    learns = method_of(setup).learns if setup.method else "VQ"
    return learns if len(learns) == 1 else "Q" if setup.Q and not setup.V else "V"


def _lacks(setup: Setup, form: str) -> bool:
    """Whether the method bootstraps in a way of its own, which has no n-step or no λ form."""
    method = method_of(setup)
    return method.learns != "VQ" and form not in method.takes


def _onlooker(work: Work, kind: str) -> Learner:
    """A learner that updates nothing."""
    if not work.once(episodes_of):
        raise Missing("episodes", "the experience")
    return Learner(work, kind)


def _selected(ask: Ask, moves: list[Move], time_of: Callable[[Move], int]) -> list[Move]:
    """The move at the time that the ask names, or the first from the state that it names."""
    if len(ask.of) > 1:
        raise Unsolvable(f"{ask.find} has too many names: give one time or one state.")
    by, name = re.fullmatch(r"(?:([st])\s*=\s*)?(.*)", ask.of[0], re.DOTALL).groups()  # type: ignore[union-attr]
    at_time = [move for move in moves if str(time_of(move)) == name and by != "s"]
    in_state = [move for move in moves if move.state == name and by != "t"][:1]
    if at_time and in_state and at_time != in_state:
        raise Unsolvable(f"{name} is both a time and a state. Write {ask.quantity}(t={name}) or (s={name}).")
    return at_time or in_state


def _no_such_step(ask: Ask, first: int, last: int) -> Unsolvable:
    return Unsolvable(f"{ask.find} names no state that the data leaves, nor a time from {first} to {last}.")


def target_or_error(ask: Ask, work: Work) -> None:
    setup = work.setup
    if setup.method is None and setup.Q and not setup.V:
        raise Missing("method", "the learning method")
    if not (setup.episodes or setup.returns or setup.rewards):
        raise Missing("episodes", "the experience")
    _give_found(ask, work.once(learned, _kind(setup)))


def _give_found(ask: Ask, learner: Learner) -> None:
    """What the method worked out at the steps that the ask means."""
    moves = learner.moves
    if moves and ask.of not in ((), ("*",)) and not (moves := _selected(ask, moves, learner.time_of)):
        raise _no_such_step(ask, learner.time_of(learner.moves[0]), learner.time_of(learner.moves[-1]))
    for move in moves:
        if (ask.quantity, move) not in learner.found and move in learner.failures:
            raise learner.failures[move]
    found = [learner.found[ask.quantity, move] for move in moves if (ask.quantity, move) in learner.found]
    if not found:
        raise Unsolvable(f"{ask.find} has no value under the method {learner.setup.method}.")
    for name, value in found:
        learner.work.answer(ask.quantity, name, value)


def _starts(ask: Ask, learner: Learner, symbol: str) -> list[tuple[Move, Name]]:
    """Where in each episode the ask's return or ratio starts, and what it is called."""
    starts = []
    for episode in learner.episodes:
        marked = symbol if len(learner.episodes) == 1 else f"{symbol}_{{episode {episode[0].episode}}}"
        if ask.of == ("*",):
            starts += [(move, Name(marked, (str(move.time),))) for move in episode]
        elif ask.of:
            kind, _, which = (word.strip() for word in ask.of[0].rpartition("="))
            name = Name(f"{symbol}_state" if kind == "s" and marked == symbol else marked, (which,))
            starts += [(move, name) for move in _selected(ask, episode, lambda move: move.time)]
        else:
            starts.append((episode[0], Name(marked)))
    if not starts:
        raise _no_such_step(ask, learner.moves[0].time, max(move.time for move in learner.moves))
    longest = max(map(len, learner.episodes))
    learner.allow(len(starts) * (longest**2 // 2 if symbol == "G^λ" else longest))
    return starts


def returns(ask: Ask, work: Work) -> None:
    setup = work.setup
    if setup.n_step_returns:
        _mix_given_returns(ask, work)
        return
    if setup.n is not None and setup.lam is not None:
        raise Unsolvable(f"n = {setup.n} and λ = {setup.lam} ask for two different returns. Give each to its own part.")
    bootstraps = setup.n is not None or setup.lam is not None
    if bootstraps and setup.method and _kind(setup) == "Q" and _lacks(setup, "n"):
        raise Unsolvable(f"The method {setup.method} has no n-step return or λ-return. Ask for its `target`.")
    learner = _onlooker(work, _kind(setup))
    method = "td" if learner.kind == "V" else "expected-sarsa" if setup.method == "expected-sarsa" else "sarsa"
    symbol = "G" if not bootstraps else "G^λ" if setup.n is None else f"G^{{({setup.n})}}"
    starts = _starts(ask, learner, symbol)
    for move, name in starts:
        work.row = f"From t = {move.time}: {move}" if len(starts) > 1 else ""
        if setup.n is not None:
            value = forward_view.n_step_return_of(learner, move, setup.n, method, name)
        elif setup.lam is not None:
            value = forward_view.lambda_return_of(learner, move, method, name)
        else:
            value = forward_view.full_return_of(learner, move, name)
        work.answer("return", name, value)
    work.row = ""


def _mix_given_returns(ask: Ask, work: Work) -> None:
    given, lam, name = work.setup.n_step_returns or [], work.setup.lam, Name("G^λ", ask.of)
    if lam is None:
        raise Missing("lambda", "the trace decay λ")
    if not 2 <= len(given) <= forward_view.MAX_HORIZON:
        raise Unsolvable(f"`n_step_returns` takes 2 to {forward_view.MAX_HORIZON} returns, not {len(given)}.")
    inputs = forward_view.mixture(work, lam, given)
    work.answer("return", name, work.step("lambda-return", name, forward_view.lambda_return, **inputs))


def ratios(ask: Ask, work: Work) -> None:
    if work.setup.method in ("off-policy-td", "off-policy-sarsa") and work.setup.gamma is not None:
        target_or_error(ask, work)
        return
    learner = _onlooker(work, _kind(work.setup))
    for move, name in _starts(ask, learner, "ρ"):
        moves = _chain(learner.episodes[move.episode - 1], move)[: work.setup.n]
        steps, stop = [each.given for each in moves], moves[-1].then if moves else None
        if stop and work.setup.n is None and (stop.action or stop.target is not None or stop.ratio is not None):
            steps.append(stop)
        work.answer("ratio", name, ratio_of(learner, move, steps, name))
    work.reason("The transition probabilities are the same under both policies, so only the actions' chances remain.")


def _chain(episode: Episode, first: Move) -> list[Move]:
    return episode[first.time - episode[0].time :]


def traces(ask: Ask, work: Work) -> None:
    setup = work.setup
    has_actions = all(step.action for episode in setup.episodes or [] for step in episode)
    if setup.method:
        kind = _kind(setup)
    else:
        kind = "Q" if len(ask.of) == 2 or (not ask.of and has_actions and not setup.V) else "V"
    if setup.method and _lacks(setup, "lambda"):
        raise Unsolvable(f"Traces are worked out for td and sarsa, not for {setup.method}.")
    followed = work.once(_followed, kind)
    learner, values = followed.learner, followed.values
    if ask.of and ask.of not in values:
        state, *action = ask.of
        if state not in learner.states or len(action) != (kind == "Q") or not set(action) <= set(learner.actions):
            raise Unsolvable(f"There is no {ask.find}. The traces are {'; '.join(map(', '.join, values))}.")
        work.note(f"{', '.join(ask.of)} has not been visited in this episode, so its trace is 0.")
    for key in [ask.of] if ask.of else values:
        work.answer("trace", Name("e", key), values.get(key, sympy.S.Zero))


def _followed(work: Work, kind: str) -> Traces:
    followed = Traces(_onlooker(work, kind))
    for episode in followed.learner.episodes:
        list(followed.along(episode))
    work.row = ""
    if all(move.given.reward is None for move in followed.learner.moves):  # else there is still an update to make
        work.leaves |= {"traces": followed.left_over(), "episodes": [], "repeat": None}
    work.reason("At each step every trace fades by γλ, and then the one just visited is bumped.")
    return followed
