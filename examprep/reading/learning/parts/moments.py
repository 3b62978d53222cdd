"""When a request looks: "after the first episode", "at t = 2", "after each update", "for episode 3"."""

from dataclasses import dataclass
from itertools import takewhile

from examprep.reading.learning.counts import CHECKED, Count, counts_in
from examprep.reading.learning.facts import Episode, copied, has_rewards, steps_in, until
from examprep.reading.learning.parts.heads import Wish
from examprep.reading.learning.parts.repeats import MAX_REPEATS
from examprep.reading.sentences.asking import is_inflected
from examprep.reading.sentences.paper import Doubt, Piece
from examprep.reading.sentences.spots import Spot, first, has, is_strange, says, spots
from examprep.reading.sentences.tokens import stem

STEPS = ("step", "update", "time")


@dataclass(frozen=True)
class Moment:
    episodes: list[Episode]  # the experience up to then
    step: int | None = None  # the one that is singled out, among all from 0
    episode: int | None = None


def first_time(piece: Piece, stated: int | None, wishes: list[Wish], steps: int) -> int | None:
    """The time of the first step, as the data label it or as the requests show it."""
    labels = {c.value for c in counts_in(piece.scope) if c.is_label and c.unit in STEPS and not c.sentence.is_request}
    if stated is not None or (steps > 1 and len(labels) >= steps):
        return min(labels) if stated is None else stated
    tokens = [token for passage in piece.passages_so_far for token in passage.tokens]
    if any(t.sub == "0" or (t.base, t.sub) == ("R", "1") or (t.text == "0" and t.kind == "label") for t in tokens):
        return 0
    times = [wish.time for wish in wishes if wish.time is not None and wish.quantity == "td_error"]
    if steps > 1 and times and max(times) != steps:
        raise Doubt("It is not clear whether the steps are counted from 0 or from 1.")
    return 1 if steps > 1 and times else None


def _is_before(spot: Spot) -> bool:
    near = spot.before(3)
    return says(near, "before", "prior to", "prior", "ahead") or (says(near, "start", "beginning") and says(near, "of"))


@dataclass
class Clock:
    piece: Piece
    episodes: list[Episode]
    start: int | None  # the time of the first step
    known: int  # how many steps earlier parts have been through
    per_pass: int  # how many episodes there are before any is repeated

    def moments(self) -> list[Moment]:
        counts = [c for c in counts_in(self.piece.scope) if c.sentence.is_request and c.token.use in (None, CHECKED)]
        found: list[Moment] = []
        for count in counts if self.episodes else ():
            if moment := self._moment(count, counts):
                count.token.take(CHECKED)
                found += [] if moment in found else [moment]
        found = self._each() or found + self._in_words()
        for spot in (spot for request in self.piece.requests for spot in spots(request.tokens)):
            if not found and self.total > 1 and (spot.token.has("after", "visit") or says(spot.token, "before")):
                self._check_is_the_end(spot)
        return found or [Moment(self.episodes)]

    @property
    def total(self) -> int:
        return len(steps_in(self.episodes))

    @property
    def can_repeat(self) -> bool:
        return self.piece.has("again")

    def _each(self) -> list[Moment]:
        """As in "after each step", but not "updating after each step"."""
        requests = [line for passage in self.piece.scope for line in passage.sentences if line.is_request]
        for spot in (spot for request in requests for spot in spots(request.tokens)):
            is_after = says(spot.previous, "after", "following", "end of")
            is_each = is_after and spot.token.text.startswith(("each", "every"))
            if is_each and not has(spot.before(4), "update", "method", "online"):
                is_bare = spot.following.kind == "mark" and not spot.token.has("per-step") and len(self.episodes) > 1
                if spot.token.text.endswith("episode") or spot.following.has("episode") or is_bare:
                    return [Moment(self.episodes[: at + 1]) for at in range(len(self.episodes))]
                return [Moment(until(self.episodes, at + 1), at) for at in range(self.known, self.total)]
        return []

    def _in_words(self) -> list[Moment]:
        """As in "the last TD error" and "before the final step"."""
        found = []
        for spot in (spot for request in self.piece.requests for spot in spots(request.tokens) if self.total > 1):
            token, noun = spot.token, spot.following
            if self._is_vague(spot):
                raise Doubt(f"It is not clear which step “{token.text}” points to. Give its number.")
            is_last = says(token, "last", "final", "terminal") and not has(spot.before(3), "after")
            is_of_error = noun.has("step", "td-error", "target") and has(spot.tokens, "td-error", "target", "ratio")
            if is_last and is_of_error:
                found.append(Moment(self.episodes, self.total - 1))
        return found

    def _is_vague(self, spot: Spot) -> bool:
        """As in "midway", "at first", "the last visit" and "without that update"."""
        token, noun = spot.token, spot.following
        is_visit = says(token, "last", "final") and (noun.has("visit") or _is_before(spot))
        is_left_out = says(token, "without") and noun.has("determiner") and spot.near(2).has("unit", "return")
        is_given = any(word.is_value for word in spot.clause)
        is_start = says(token, "at first", "originally") and not (noun.has("visit") or is_given)
        is_latest = any(word.text.startswith("after") for word in spot.lead)
        return token.has("midway", "weekday") or (is_visit and not is_latest) or is_left_out or is_start

    def _check_is_the_end(self, word: Spot) -> None:
        """Where no moment is understood, what follows "after" or "before" must not pick one out."""
        steps = steps_in(self.episodes)
        phrase = list(takewhile(lambda token: not says(token, "with", "using", "under", "for", "by"), word.tail))
        passed = {step.state for step in steps} - {steps[-1].state, steps[-1].next}
        is_told = any(token.use in ("state", "action") for token in word.tokens)  # by the request itself
        names_place = any(token.name in passed for token in phrase) and not is_told
        paid = [token for token in phrase if token.is_value and token.use in ("reward", "return") and not token.subject]
        names_reward = bool(paid) and not is_told and len(steps) > 2
        noun = first(token for token in phrase if not says(token, "of"))
        is_named = is_strange(noun) and not is_inflected(noun) and stem(noun.text) in self.piece.story_words
        if names_place or names_reward or is_named or (says(word.token, "before") and has(phrase, "unit", "last")):
            raise Doubt(f"It is not clear which step “{word.token.text} {noun.text}” points to. Give its number.")

    def _moment(self, count: Count, counts: list[Count]) -> Moment | None:
        unit = count.unit or self._implied_unit(count, counts)
        if not (count.is_place or count.is_after or unit == "update") or count.value > MAX_REPEATS:
            return None
        if self.total > 1 and count.is_place and self._is_oblique(count):
            raise Doubt(f"It is not clear which step “{count.token.text}” points to. Give its time.")
        if unit == "episode" and len(self.episodes) == 1 < self.total and count.noun.has("step-or-episode"):
            raise Doubt(f"It is not clear whether a “{count.noun.text}” is one step or the whole episode.")
        if unit in ("episode", "pass") or (unit == "return" and count.is_after and self.total == len(self.episodes)):
            return self._after_episodes(count, self.per_pass if unit == "pass" else 1)
        is_visit = unit in ("visit", "pair") and count.is_after and not has_rewards(self.episodes)
        return self._after_steps(count) if unit in STEPS or is_visit else None

    def _is_oblique(self, count: Count) -> bool:
        """As in "the second time", "the return after step 1", "before step 2" and "the second update of V(A)"."""
        spot = count.spot
        is_occasion = count.token.kind == "ordinal" and says(count.noun, "time") and not count.is_after
        is_from_then = says(spot.before(2), "after") and says(spot.near(-3), "return")
        is_of_entry = says(spot.near(2), "of", "to") and bool(spot.near(3).kind == "call" or spot.near(3).use)
        is_owned = says(spot.previous, "its") or (is_of_entry and not spot.near(3).has("method"))
        is_visit = count.unit == "visit" and (says(spot.near(2), "to", "of") or is_owned) and count.is_after
        is_owned = is_visit or (is_owned and count.unit == "update")
        return (is_occasion and not self.can_repeat) or is_from_then or is_owned or _is_before(spot)

    def _implied_unit(self, count: Count, counts: list[Count]) -> str:
        """That of "after the second"."""
        asking = [self.piece, *self.piece.earlier[-1:]] if says(count.sentence.tokens[0], "and") else [self.piece]
        is_of_error = any(each.own.has("td-error") for each in asking) and len(self.episodes) == 1  # "the second ride"
        is_placed = count.is_after or is_of_error or count.token is count.sentence.tokens[-1]
        if count.token.kind != "ordinal" or not is_placed:
            return ""
        is_repeated = self.can_repeat and self.piece.has("episode")
        is_repeated |= says(count.spot.previous, "a")  # "after a second passage"
        has_episodes = self.total > 1 and (is_repeated or len(self.episodes) > 1)
        units = [other.unit for other in counts if other.unit in ("step", "update", "episode")]
        return units[0] if units else "episode" if has_episodes else "step"

    def _after_episodes(self, count: Count, size: int) -> Moment | None:
        if count.value * size <= len(self.episodes):
            is_singled_out = count.is_place and not count.is_after
            return Moment(self.episodes[: count.value * size], None, count.value - 1 if is_singled_out else None)
        is_repeat = self.can_repeat or (count.is_after and not count.is_label) or count.unit == "pass"
        return Moment(copied(self.episodes * count.value)) if is_repeat and size == len(self.episodes) else None

    def _after_steps(self, count: Count) -> Moment:
        value, total = count.value, self.total
        if count.is_label:  # without a stated start, "t = 1" is the second step and "step 1" the first
            is_time = count.token.subject is not None or count.spot.previous.text.startswith("time")
            value = 1 if total == 1 else value + 1 - (int(not is_time) if self.start is None else self.start)
        elif self.known and not count.is_place and value == total - self.known:
            value = total
        step = value - 1 if count.is_place else None
        is_further = says(count.spot.previous, "a") and count.is_after  # "after a second"
        if total == 1 < value and (self.can_repeat or is_further or (count.unit == "update" and not count.is_place)):
            return Moment(copied(self.episodes * value), step)
        if not 1 <= value <= total:
            raise Doubt(f"“{count.sentence.text}” speaks of a step that the experience does not have.")
        return Moment(until(self.episodes, value), step)
