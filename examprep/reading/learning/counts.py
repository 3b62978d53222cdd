"""Numbers that count steps, episodes, states or actions. Each is checked against the problem, or says when to look."""

from collections.abc import Iterator
from dataclasses import dataclass

from examprep.reading.learning.experience import steps_in, until
from examprep.reading.learning.facts import Episode
from examprep.reading.learning.roles import counted
from examprep.reading.paper import Doubt, Passage, Sentence
from examprep.reading.tokens import Token, take

MAX_REPEATS = 1000
REPEATS = "how often it is repeated"
COUNTED = (None, "a count", REPEATS, "returns so far", "steps elsewhere")


@dataclass(frozen=True)
class Count:
    """ "Three steps", or with `is_place` "the third step" and "step 3"."""

    token: Token
    noun: Token | None
    sentence: Sentence
    is_place: bool
    is_after: bool

    @property
    def value(self) -> int:
        return int(self.token.value)

    @property
    def unit(self) -> str:
        noun = self.noun
        if noun is None:
            return ""
        if noun.has("times") or (noun.has("pass") and not self.is_place) or (noun.has("pass") and not noun.has("time")):
            return "pass"
        if noun.has("next-state", "not-terminal"):
            return "state"
        units = ("pair", "step", "update", "episode", "time", "visit", "state", "action", "reward", "return", "value", "trace")
        return next((unit for unit in units if noun.means(unit)), "")


def counts_in(passage: Passage) -> Iterator[Count]:
    for sentence in passage.sentences:
        tokens = sentence.tokens
        for at, token in enumerate(tokens):
            is_after = any(each.has("after") for each in tokens[max(at - 5, 0) : at]) or any(each.text in ("has", "have") for each in tokens[at + 2 : at + 4])
            if token.kind == "ordinal":
                nouns = [each for each in tokens[at + 1 : at + 4] if each.has("unit", "reward", "return")]
                is_span = at + 1 < len(tokens) and tokens[at + 1].kind == "number" and token.value == 1
                token.take("from the start") if is_span else None
                yield from [] if is_span or token.use not in COUNTED else [Count(token, next(iter(nouns), None), sentence, True, is_after)]
            elif token.use not in COUNTED:
                continue
            elif (token.kind == "label" and not token.has("reference")) or (token.kind == "number" and token.subject and token.subject.text in ("t", "T") and token.value.is_Integer):
                yield Count(token, token.subject or token, sentence, True, is_after)
            elif token.has("spelt") and sentence is passage.sentences[0] and passage.section.title.chars:
                token.take("a title")
            elif noun := counted(tokens, at):
                yield Count(token, noun, sentence, False, is_after)


def repeats(passages: list[Passage], episodes: list[Episode]) -> int:
    """How often the experience as a whole is gone through: "three times in a row", "two passes", "after four such episodes"."""
    found = set()
    is_single = len(steps_in(episodes)) == 1
    for count in (count for passage in passages for count in counts_in(passage) if not count.is_place):
        fits = count.unit == "pass" or (count.unit == "episode" and len(episodes) == 1) or (count.unit in ("update", "step") and is_single)
        is_again = count.unit == "pass" or count.sentence.has("again") or (count.unit == "update" and count.sentence.is_request)
        is_past = any(token.has("visit") or token.text in ("already", "previously", "so far", "before") for token in count.sentence.tokens)
        if fits and is_again and not (is_past and not count.sentence.is_request) and not (count.sentence.is_request and count.is_after and count.unit != "pass"):
            count.token.take(REPEATS)
            found.add(count.value)
    found -= {1} if len(found) > 1 else set()
    if len(found) > 1 or max(found, default=1) > MAX_REPEATS:
        raise Doubt("It is not clear how often the experience is repeated.")
    return max(found, default=1)


def selected(passages: list[Passage], episodes: list[Episode]) -> list[Episode]:
    """As in "use only the last two transitions" and "ignore the first episode"."""
    for tokens in (sentence.tokens for passage in passages for sentence in passage.sentences):
        for at, end in enumerate(tokens):
            if end.text not in ("first", "last", "final") or not episodes:
                continue
            number = next((token for token in tokens[at + 1 : at + 2] if token.text.isdecimal() or token.has("spelt")), None)
            noun = next(iter(tokens[at + 1 + bool(number) :]), end)
            near = tokens[max(at - 3, 0) : at] + tokens[at + 2 + bool(number) :][:1]
            drops = [token for token in near if token.has("drop")]
            is_used = any(token.text in ("only", "just", "alone") for token in near) and any(token.has("does", "aside", "outcome") for token in tokens[:at]) and not any(token.has("reward") for token in tokens)
            if not (drops or is_used) or not noun.has("step", "episode"):
                continue
            items = episodes if noun.has("episode") else steps_in(episodes)
            count = int(number.value) if number else 1
            if count >= len(items) + (not drops) or (len(episodes) > 1 and not noun.has("episode")):
                continue
            take([end, *drops, *([number] if number else [])], "which experience is used")
            cut = count if end.text == "first" else len(items) - count
            kept = slice(cut) if (end.text == "first") != bool(drops) else slice(cut, None)
            return episodes[kept] if noun.has("episode") else until(episodes, cut) if kept.stop else [episodes[0][kept]]
    return episodes


def check(passage: Passage, episodes: list[Episode], sizes: dict[str, set[int]], first_time: int) -> None:
    """Takes each count that the problem bears out. The audit stops at any other."""
    lengths = {len(episode) for episode in episodes} | {len(steps_in(episodes))}
    for count in counts_in(passage):
        unit, value = count.unit, count.value
        if count.is_place and not count.sentence.is_request:
            is_told = count.token.kind == "ordinal" and (unit in ("step", "update", "episode", "state", "action", "visit", "") or value <= max(lengths))
            agrees = is_told or unit in ("step", "time", "episode", "update") or not count.token.has("state", "action")
        elif count.is_place:
            agrees = (unit == "visit" and value == 1) or (unit == "time" and not steps_in(episodes))
        elif unit == "state":
            agrees = value >= min(sizes["state"]) or value in lengths
        elif value == 1 and unit in ("update", "step") and count.sentence.has("every", "per-step") and not count.sentence.is_request:
            agrees = True
        elif not unit:
            agrees = value in {len(episodes), *lengths, *sizes["return"], *sizes["action"], *sizes["value"]}
        else:
            allowed = {"episode": {len(episodes)}, "pass": {1}, "visit": {1}}.get(unit, lengths if unit in ("step", "update", "reward", "pair", "action", "trace", "value") else set())
            agrees = value in allowed | sizes.get(unit, set())
        take([count.token] if agrees and count.token.use is None else [], "a count")
