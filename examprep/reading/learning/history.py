"""Which experience a part works on: the question's, its own, or its own after that of the parts before it."""

from dataclasses import dataclass, field

import sympy

from examprep.reading.learning.experience import amended, copied, episodes_of, is_fragment, steps_in
from examprep.reading.learning.facts import END, Episode, Facts
from examprep.reading.paper import Doubt, Passage


@dataclass
class History:
    episodes: list[Episode] = field(default_factory=list)
    columns: dict[str, list[sympy.Expr]] = field(default_factory=dict)
    known: int = 0  # how many of the steps are from earlier parts
    is_own: bool = False  # whether a part brought it, so that later parts speak of it too
    is_notation: bool = False


def told(facts: Facts) -> History:
    return History(episodes_of(facts), facts.columns, is_notation=bool(facts.episodes))


def history_of(own: Passage, facts: Facts, outer: History, previous: History | None) -> History:
    """`previous` is the part before's, with its names settled and its step sizes written in."""
    restarts, continues = own.has("restarts"), own.has("continues", "from-now", "again")
    before = previous if previous and previous.is_own else outer
    is_aside = facts.is_scenery and (len(steps_in(facts.story)) > 1 or len(steps_in(before.episodes)) > 1) and before.is_notation and any(step.reward is not None for step in steps_in(before.episodes)) and not any(step.action for step in steps_in(facts.story))
    if not facts.has_experience or is_aside:
        return outer if restarts and outer.episodes and own.has("present", "initial") and before.known else before
    if before.episodes and is_fragment(facts):
        return History(amended(before.episodes, facts), before.columns | facts.columns, before.known, before.is_own, before.is_notation)
    new = told(facts)
    new.is_own = True
    if previous is None or not (previous.episodes or previous.columns):
        if outer.episodes and continues and not restarts:
            return _joined(outer, new)
        return new
    if (restarts and not continues) or (restarts and own.has("present", "initial")):
        return new
    is_linked = bool(new.episodes and previous.episodes) and new.episodes[0][0].state in (None, previous.episodes[-1][-1].next)
    if not restarts and (continues or is_linked):
        return _joined(previous, new)
    changed = {step.state for step in steps_in(previous.episodes)}
    if changed & {name for step in steps_in(new.episodes) for name in (step.state, step.next)} and not facts.entries:
        raise Doubt("It is not clear whether this part goes on from the one before or starts afresh.")
    return new


def _joined(before: History, new: History) -> History:
    episodes, more = copied(before.episodes), copied(new.episodes)
    if episodes and more:
        last, first = episodes[-1][-1], more[0][0]
        is_on = last.next not in (None, END) and first.state in (None, last.next)
        if is_on:
            first.state = last.next
            episodes[-1] += more.pop(0)
    columns = {name: before.columns.get(name, []) + values for name, values in new.columns.items()}
    return History(episodes + more, columns, len(steps_in(before.episodes)), True, new.is_notation)
