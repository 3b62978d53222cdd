"""Which experience a part works on: the question's, its own, or its own after that of the parts before it."""

from dataclasses import dataclass, field, replace
from typing import Any

from examprep.reading.learning.facts import END, Episode, Facts, Step, copied, has_rewards, steps_in
from examprep.reading.learning.parts.methods import ON_ACTIONS
from examprep.reading.learning.problem.experience import amended, episodes_of
from examprep.reading.sentences.paper import Doubt, Passage, Piece, Sentence
from examprep.reading.sentences.spots import has, says, spots

FURTHER, STRETCHES = ("another", "second", "next", "one more"), ("step", "update", "episode")


@dataclass
class History:
    episodes: list[Episode] = field(default_factory=list)
    columns: dict[str, list[Any]] = field(default_factory=dict)
    known: int = 0  # how many of the steps are from earlier parts
    is_own: bool = False  # whether a part brought it, so that later parts speak of it too
    is_notation: bool = False
    is_model: bool = False  # whether it was only counted for a model
    has_learnt: bool = True  # unlike where only a TD error is asked for, with no step size
    is_partial: bool = False  # whether the part looked at another moment than the end
    method: str | None = None
    asked: list[tuple[str | None, str | None]] = field(default_factory=list)  # the entries that earlier parts want


def told(facts: Facts) -> History:
    return History(episodes_of(facts), facts.columns, is_notation=bool(facts.episodes))


def is_fragment(facts: Facts) -> bool:
    """Whether it tells less than a step, and so can only amend one."""
    steps = steps_in(facts.story)
    if facts.episodes or {"state", "return"} & set(facts.columns) or len(steps) > 1:
        return False
    return all(step.reward is None or not step.is_named for step in steps)


def history_of(piece: Piece, facts: Facts, outer: History, previous: History | None) -> History:
    """`outer` is that of the passages around it, and `previous` that of the part before, with its names settled."""
    own = piece.own
    is_apart = piece.has("apart")
    has_long_episode = any(len(episode) > 1 for episode in facts.episodes + facts.story)
    if is_apart and len(piece.scope) == 1 and has_long_episode and not own.has("episode"):
        raise Doubt("It is not clear which of the steps are to be treated separately.")
    restarts = is_apart or own.has("restarts")
    before = previous if previous and previous.is_own and not (is_apart and outer.episodes) else outer
    if not facts.has_experience:
        goes_back = restarts and own.has("present", "initial") and outer.episodes and before.known
        return replace(outer if goes_back else before)
    if before.episodes and is_fragment(facts):
        if previous and has_rewards(facts.story) and not restarts and _comes_later(own):
            raise Doubt("It is not clear whether this reward replaces the earlier one, or which later step earns it.")
        if has_rewards(before.episodes) and any(_may_add(line, before.episodes[-1][-1]) for line in own.sentences):
            raise Doubt("It is not clear whether this amount replaces the reward or is added to it. Give the total.")
        return replace(before, episodes=amended(before.episodes, facts), columns=before.columns | facts.columns)
    return _with_own_experience(piece, facts, outer, previous)


def _with_own_experience(piece: Piece, facts: Facts, outer: History, previous: History | None) -> History:
    """A part's own steps either go on from the earlier ones or stand alone."""
    own, new, is_apart = piece.own, replace(told(facts), is_own=True), piece.has("apart")
    restarts = is_apart or own.has("restarts")
    continues = own.has("continues", "from-now", "again")
    is_model = previous is not None and previous.is_model
    if not (previous and (previous.episodes or previous.columns)) or (is_model and not own.has("model-based", "model")):
        return joined(outer, new) if outer.episodes and continues and not (restarts or is_model) else new
    starts_over = restarts and (not continues or own.has("present", "initial", "instead"))
    updated = {step.state for step in steps_in(previous.episodes) if previous.has_learnt}
    given = {each.state for each in facts.entries if each.kind == "value"}
    if is_apart or starts_over or "*" in given or (given and given >= (updated or {None})):
        return new
    if given & (updated | {step.next for step in steps_in(previous.episodes) if previous.has_learnt}):
        raise Doubt("It is not clear which of the earlier updates still hold in this part.")
    landing = previous.episodes[-1][-1].next if previous.episodes else None
    is_linked = bool(new.episodes and previous.episodes) and new.episodes[0][0].state in (None, landing)
    if "return" in previous.columns and "return" in new.columns and not (restarts or continues):
        count = len(previous.columns["return"])
        is_linked = any(token.kind == "ordinal" and token.value == count + 1 for token in own.sentences[0].tokens)
        is_named = any(step.state for step in steps_in(new.episodes))
        if not (is_linked or is_named) and count > 1:
            raise Doubt("It is not clear whether these returns replace the earlier ones or are added to them.")
    if not restarts and (continues or is_linked) and (previous.has_learnt or own.has("alpha", "update", "return")):
        return joined(previous, new)
    if any(name in updated for step in steps_in(new.episodes) for name in (step.state, step.next)):
        raise Doubt("It is not clear whether this part goes on from the one before or starts afresh.")
    return new


def _may_add(line: Sentence, step: Step) -> bool:
    """As in "it also earns 1", or a cost beside a gain."""
    uses = {token.use for token in line.tokens}
    is_against = "cost" in uses and (step.reward or 0) > 0 and not says(line.tokens, "instead", "instead of")
    return is_against or (line.has("on-top") and bool(uses & {"reward", "cost"}))


def _comes_later(own: Passage) -> bool:
    """As in "next time it pays 7" and "a second episode pays 7", unlike the request "compute it again"."""
    words = [spot for line in own.sentences for spot in spots(line.tokens)]
    told = [spot for line in own.sentences if not line.is_request for spot in spots(line.tokens)]
    is_again = any(spot.token.has("once-more") and has(spot.clause, "recurring") for spot in told)
    is_further = any(says(spot.token, *FURTHER) and has(spot.after(2), *STRETCHES) for spot in words)
    return is_again or is_further or own.has("builds") or any(at.at < 4 and at.token.has("later-on") for at in told)


def joined(before: History, new: History) -> History:
    episodes, more = copied(before.episodes), copied(new.episodes)
    if episodes and more:
        last, step = episodes[-1][-1], more[0][0]
        if last.next not in (None, END) and step.state in (None, last.next):
            step.state = last.next
            episodes[-1] += more.pop(0)
    columns = {name: before.columns.get(name, []) + values for name, values in new.columns.items()}
    return History(episodes + more, columns, len(steps_in(before.episodes)), True, new.is_notation)


def keep_earlier_settings(history: History, earlier: dict[str, Any], parameters: dict[str, Any]) -> None:
    """Where the learning goes on, the steps of earlier parts keep their own step size."""
    if earlier.get("gamma", parameters.get("gamma")) != parameters.get("gamma"):
        raise Doubt("The discount factor changes while the learning goes on.")
    for step in steps_in(history.episodes)[: history.known]:
        if step.alpha is None and earlier.get("alpha") != parameters.get("alpha"):
            step.alpha = earlier.get("alpha")


def check_follows(
    piece: Piece, own: Facts, previous: History, told: History, repeated: History, method: str | None
) -> None:
    """A part is solved from the start and up to the end, by one method and from one table."""
    if repeated.known > told.known and (own.entries or own.terminal or (own.story and is_fragment(own))):
        raise Doubt("It is not clear which of the earlier updates still hold in this part.")
    goes_on = repeated.known > previous.known or piece.own.has("builds")
    if goes_on and previous.has_learnt and {method, previous.method} <= {*ON_ACTIONS} and method != previous.method:
        raise Doubt("The method changes while the learning goes on.")
    is_timed = own.has_experience or piece.own.has("after", "last", "all", "episode", "step", "terminal", "again")
    if previous.is_partial and not is_timed and not any(token.kind == "ordinal" for token in piece.own.tokens):
        raise Doubt("It is not clear whether this part looks at the same moment as the one before.")
