"""When a request looks: "after the first episode", "at t = 2", "after each update", "for episode 3"."""

from dataclasses import dataclass

from examprep.reading.learning.counts import MAX_REPEATS, Count, counts_in
from examprep.reading.learning.experience import copied, steps_in, until
from examprep.reading.learning.facts import Episode
from examprep.reading.paper import Doubt, Passage


@dataclass(frozen=True)
class Moment:
    episodes: list[Episode]  # the experience up to then
    step: int | None = None  # the one that is singled out, among all from 0
    episode: int | None = None


def moments(passages: list[Passage], episodes: list[Episode], first_time: int, can_repeat: bool, known: int) -> list[Moment]:
    """`known` is how many steps earlier parts have been through."""
    requests = [sentence for passage in passages for sentence in passage.sentences if sentence.is_request]
    counts = [count for passage in passages for count in counts_in(passage) if count.sentence.is_request and count.token.use in (None, "a count")]
    found = []
    from_zero = any(token.text == "0" and (token.kind == "label" or token.use in ("a label", "time")) for passage in passages for token in passage.tokens)
    for count in counts:
        if moment := _moment(count, counts, episodes, first_time, can_repeat, known, from_zero):
            count.token.take("a count")
            found += [moment] if moment not in found else []
    for tokens in (request.tokens for request in requests):
        for before, word, noun in zip(tokens, tokens[1:], [*tokens[2:], None], strict=False):
            is_how = any(each.has("update", "method", "online") for each in tokens[max(tokens.index(word) - 4, 0) : tokens.index(word)])
            is_each = word.text.startswith(("each", "every")) and before.text.casefold() in ("after", "following", "end of") and not is_how
            nouns = [word, *tokens[tokens.index(word) + 1 :][:4]] if is_each else []
            if any(each.has("episode") or each.text.endswith("episode") for each in nouns[:2]) or (is_each and noun is None and len(episodes) > 1):
                return [Moment(episodes[: at + 1]) for at in range(len(episodes))]
            if is_each:
                return [Moment(until(episodes, at + 1), at) for at in range(known, len(steps_in(episodes)))]
    return found or [Moment(episodes)]


def _moment(count: Count, counts: list[Count], episodes: list[Episode], first_time: int, can_repeat: bool, known: int, from_zero: bool) -> Moment | None:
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
        return Moment(copied(episodes * value)) if unit == "pass" or ((can_repeat or count.is_after) and len(episodes) == 1) else None
    if unit not in ("step", "update", "time") and not (unit == "visit" and count.is_after and all(step.reward is None for step in steps_in(episodes))):
        return None
    if count.token.kind != "ordinal" and count.is_place:
        is_time = count.token.subject is not None or any(t.text == "time" or t.text.startswith("time") for t in count.sentence.tokens if 0 <= count.token.start - t.end < 3)
        value += 1 - first_time if is_time or first_time or from_zero else 0
    elif known and not count.is_place and value == total - known:
        value = total
    if total == 1 and value > 1 and count.is_place and count.token.kind != "ordinal":
        return Moment(episodes)  # the only step, whatever its time
    if total == 1 < value and (can_repeat or (not count.is_place and unit == "update")):
        return Moment(copied(episodes * value), value - 1 if count.is_place else None)
    if value > total or value < 1:
        raise Doubt(f"“{count.sentence.text}” speaks of a step that the experience does not have.")
    return Moment(until(episodes, value), value - 1 if count.is_place else None)
