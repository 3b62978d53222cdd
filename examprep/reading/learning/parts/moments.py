"""When a request looks: "after the first episode", "at t = 2", "after each update", "for episode 3"."""

from dataclasses import dataclass

from examprep.reading.learning.counts import CHECKED, Count, counts_in
from examprep.reading.learning.facts import Episode, copied, has_rewards, steps_in, until
from examprep.reading.learning.parts.heads import Wish
from examprep.reading.learning.parts.repeats import MAX_REPEATS
from examprep.reading.paper import Doubt, Piece
from examprep.reading.spots import has, says, spots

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
    tokens = [token for passage in (*piece.scope, *(other.own for other in piece.earlier)) for token in passage.tokens]
    if any(t.sub == "0" or (t.base, t.sub) == ("R", "1") or (t.text == "0" and t.kind == "label") for t in tokens):
        return 0
    times = [wish.time for wish in wishes if wish.time is not None and wish.quantity == "td_error"]
    if steps > 1 and times and max(times) != steps:
        raise Doubt("It is not clear whether the steps are counted from 0 or from 1.")
    return 1 if steps > 1 and times else None


@dataclass
class Clock:
    piece: Piece
    episodes: list[Episode]
    start: int | None  # the time of the first step
    known: int  # how many steps earlier parts have been through

    def moments(self) -> list[Moment]:
        counts = [c for c in counts_in(self.piece.scope) if c.sentence.is_request and c.token.use in (None, CHECKED)]
        found: list[Moment] = []
        for count in counts if self.episodes else ():
            if moment := self._moment(count, counts):
                count.token.take(CHECKED)
                found += [] if moment in found else [moment]
        return self._each() or found or [Moment(self.episodes)]

    @property
    def total(self) -> int:
        return len(steps_in(self.episodes))

    @property
    def can_repeat(self) -> bool:
        return any(passage.has("again") for passage in self.piece.scope)

    def _each(self) -> list[Moment]:
        """As in "after each step", but not "updating after each step"."""
        requests = [line for passage in self.piece.scope for line in passage.sentences if line.is_request]
        for spot in (spot for request in requests for spot in spots(request.tokens)):
            is_each = spot.token.text.startswith(("each", "every")) and says(
                spot.previous, "after", "following", "end of"
            )
            if is_each and not has(spot.before(4), "update", "method", "online"):
                is_bare = spot.following.kind == "mark" and not spot.token.has("per-step") and len(self.episodes) > 1
                if spot.token.text.endswith("episode") or spot.following.has("episode") or is_bare:
                    return [Moment(self.episodes[: at + 1]) for at in range(len(self.episodes))]
                return [Moment(until(self.episodes, at + 1), at) for at in range(self.known, self.total)]
        return []

    def _moment(self, count: Count, counts: list[Count]) -> Moment | None:
        unit = count.unit or self._implied_unit(count, counts)
        if not (count.is_place or count.is_after or unit == "update") or count.value > MAX_REPEATS:
            return None
        if unit in ("episode", "pass"):
            return self._after_episodes(count, len(self.episodes) if unit == "pass" else 1)
        is_visit = unit == "visit" and count.is_after and not has_rewards(self.episodes)
        return self._after_steps(count) if unit in STEPS or is_visit else None

    def _implied_unit(self, count: Count, counts: list[Count]) -> str:
        """That of "after the second"."""
        if count.token.kind != "ordinal" or not (count.is_after or count.token is count.sentence.tokens[-1]):
            return ""
        has_episodes = self.total > 1 and (self.can_repeat or len(self.episodes) > 1)
        units = [other.unit for other in counts if other.unit in ("step", "update", "episode")]
        return units[0] if units else "episode" if has_episodes else "step"

    def _after_episodes(self, count: Count, size: int) -> Moment | None:
        if count.value * size <= len(self.episodes):
            is_singled_out = count.is_place and not count.is_after
            return Moment(self.episodes[: count.value * size], None, count.value - 1 if is_singled_out else None)
        can_repeat = size == len(self.episodes) and (self.can_repeat or count.is_after or count.unit == "pass")
        return Moment(copied(self.episodes * count.value)) if can_repeat else None

    def _after_steps(self, count: Count) -> Moment:
        value, total = count.value, self.total
        if count.is_label:  # without a stated start, "t = 1" is the second step and "step 1" the first
            is_time = count.token.subject is not None or count.spot.previous.text.startswith("time")
            value = 1 if total == 1 else value + 1 - (int(not is_time) if self.start is None else self.start)
        elif self.known and not count.is_place and value == total - self.known:
            value = total
        step = value - 1 if count.is_place else None
        if total == 1 < value and (self.can_repeat or (count.unit == "update" and not count.is_place)):
            return Moment(copied(self.episodes * value), step)
        if not 1 <= value <= total:
            raise Doubt(f"“{count.sentence.text}” speaks of a step that the experience does not have.")
        return Moment(until(self.episodes, value), step)
