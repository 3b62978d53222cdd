"""When a request looks: "after the first episode", "at t = 2", "after each update", "for episode 3"."""

from dataclasses import dataclass

from examprep.reading.learning.counts import MAX_REPEATS, Count, counts_in
from examprep.reading.learning.experience import copied, steps_in
from examprep.reading.learning.facts import Episode
from examprep.reading.paper import Doubt, Passage


@dataclass(frozen=True)
class Moment:
    episodes: list[Episode]  # the experience up to then
    step: int | None = None  # the one that is singled out, among all from 0
    episode: int | None = None


def until(episodes: list[Episode], count: int) -> list[Episode]:
    """The first so many steps, the last of which still knows the action that follows it."""
    steps, kept = steps_in(episodes := copied(episodes)), []
    if count < len(steps) and steps[count].state == steps[count - 1].next:
        steps[count - 1].next_action = steps[count - 1].next_action or steps[count].action
    for episode in episodes:
        kept += [episode[:count]] if count > 0 else []
        count -= len(episode)
    return kept


def moments(passages: list[Passage], episodes: list[Episode], first_time: int, can_repeat: bool, known: int) -> list[Moment]:
    """`known` is how many steps earlier parts have been through."""
    requests = [sentence for passage in passages for sentence in passage.sentences if sentence.is_request]
    counts = [count for passage in passages for count in counts_in(passage) if count.sentence.is_request]
    found = []
    for count in counts:
        if moment := _moment(count, counts, episodes, first_time, can_repeat, known):
            count.token.take("a count")
            found += [moment] if moment not in found else []
    for tokens in (request.tokens for request in requests):
        for before, word, noun in zip(tokens, tokens[1:], [*tokens[2:], None], strict=False):
            is_each = word.text.startswith(("each", "every")) and before.has("after")
            nouns = [word, *tokens[tokens.index(word) + 1 :][:4]] if is_each else []
            if any(each.has("episode") or each.text.endswith("episode") for each in nouns[:2]) or (is_each and noun is None and len(episodes) > 1):
                return [Moment(episodes[: at + 1]) for at in range(len(episodes))]
            if is_each:
                return [Moment(until(episodes, at + 1), at) for at in range(known, len(steps_in(episodes)))]
    return found or [Moment(episodes)]


def _moment(count: Count, counts: list[Count], episodes: list[Episode], first_time: int, can_repeat: bool, known: int) -> Moment | None:
    total, value, unit = len(steps_in(episodes)), count.value, count.unit
    if not unit and count.token.kind == "ordinal":
        unit = next((other.unit for other in counts if other.unit in ("step", "update", "episode")), "episode" if total > 1 and (can_repeat or len(episodes) > 1) else "step")
        unit = unit if count.is_after or count.sentence.tokens[-1] is count.token else ""
    if not (count.is_place or count.is_after or unit == "update") or not episodes or value > MAX_REPEATS:
        return None
    if unit in ("episode", "pass"):
        size = len(episodes) if unit == "pass" else 1
        if value * size <= len(episodes):
            return Moment(episodes[: value * size], None, None if count.is_after or not count.is_place else value - 1)
        return Moment(copied(episodes * value)) if unit == "pass" or (can_repeat and len(episodes) == 1) else None
    if unit not in ("step", "update", "time"):
        return None
    if count.token.kind != "ordinal" and count.is_place:
        if (unit == "step" and not first_time and not count.token.subject and not count.token.has("time")) or unit == "update":
            value -= 1
        value += 1 - first_time
    elif known and not count.is_place and value == total - known:
        value = total
    if total == 1 and value > 1 and count.is_place and count.token.kind != "ordinal":
        return Moment(episodes)  # the only step, whatever its time
    if total == 1 < value and (can_repeat or (not count.is_place and unit == "update")):
        return Moment(copied(episodes * value), value - 1 if count.is_place else None)
    if value > total or value < 1:
        raise Doubt(f"“{count.sentence.text}” speaks of a step that the experience does not have.")
    return Moment(until(episodes, value), value - 1 if count.is_place else None)
