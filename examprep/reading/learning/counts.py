"""Numbers that count or name steps, episodes, states or actions. None is data; each must agree with the problem."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from examprep.reading.learning.facts import check_order
from examprep.reading.sentences.paper import Passage, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, first, has, is_plural, is_strange, is_whole, says, spots
from examprep.reading.sentences.tokens import Token, descend

# What a count may have been taken for. Another part may need it again.
CHECKED, REPEATS, EARLIER, AWAY = "a count", "how often it is repeated", "returns so far", "steps elsewhere"
UNITS = ("pair", "step", "update", "episode", "time", "visit", "state", "action", "reward", "return", "value", "trace")
EXPERIENCE = ("step", "update", "episode", "time", "visit", "reward", "return")
NUMBERED = ("unit", "reward", "return", "td-error")
COUNTABLE = ("value", "trace", "reward", "return", "feature", "weight")  # only as plurals
LENGTH = Token("word", "steps", 0, 0, tags=frozenset({"step"}))  # what "of length 3" counts
NO_ADJECTIVES = ("owner", "boundary", "and", "determiner", "equals", "currency", "to", "reward", "per-step", "all")


@dataclass(frozen=True)
class Count:
    """As in "three steps"; or, with `is_place`, "the third step" and "step 3"."""

    spot: Spot
    noun: Token
    sentence: Sentence
    is_place: bool

    @property
    def token(self) -> Token:
        return self.spot.token

    @property
    def value(self) -> int:
        return int(self.token.value)

    @property
    def unit(self) -> str:
        """One of UNITS, `pass`, or empty for a noun that we do not know."""
        noun = self.noun
        is_moment = self.is_label and noun.has("time")  # "at time 3"
        if noun.has("times") or (noun.has("pass") and not is_moment):
            return "pass"
        if noun.text.casefold().startswith("actions"):  # also where it opens a phrase: "actions valued"
            return "action"
        return next((unit for unit in UNITS if noun.means(unit)), "")

    @property
    def is_after(self) -> bool:
        """As in "after two steps" and "once two steps have been taken"."""
        return has(self.spot.before(5), "after") or says(self.spot.after(3), "has", "have")

    @property
    def is_label(self) -> bool:
        return self.is_place and self.token.kind != "ordinal"


def counted(spot: Spot) -> Token | None:
    """The noun that a whole number counts: "three more steps", "all four Q-values", and "twice" itself."""
    number = spot.token
    if not is_whole(number) or number.value < 1:
        return None
    if number.has("times"):
        is_factor = says(spot.following, "the", "as") or spot.following.kind == "call"
        return None if is_factor and not has(spot.after(3), "unit", "same-way") else number
    is_amount = spot.previous.has("reward", "cost", "value") or spot.previous.is_mark("=")
    if says(spot.before(2), "length"):
        return LENGTH
    for at, word in enumerate(spot.after(3), 1):
        if word.has("unit") and not is_plural(word) and is_plural(spot.near(at + 1)) and spot.near(at + 1).has("unit"):
            continue  # "two sample episodes"
        is_any_noun = (is_strange(word) or word.has("plain")) and number.has("spelt") and number.value > 1
        if (is_plural(word) or word.text.startswith("actions ")) and (word.has("unit", *COUNTABLE) or is_any_noun):
            return word
        if word.has("unit") and not word.text.endswith("ed"):  # "three updated values" counts no updates
            is_its_noun = number.has("spelt") or number.value == 1 or word is spot.following
            return word if is_its_noun and not is_amount else None
        if word.kind not in ("word", "call", "group") or word.has(*NO_ADJECTIVES):
            break
    return None


def counts_in(passages: Iterable[Passage]) -> Iterator[Count]:
    for sentence in (sentence for passage in passages for sentence in passage.sentences):
        for at, token in enumerate(sentence.tokens):
            is_free = token.value is not None and token.use in (None, CHECKED, REPEATS, EARLIER, AWAY)
            if is_free and (count := _count_at(Spot(sentence.tokens, at), sentence)):
                yield count


def _count_at(spot: Spot, sentence: Sentence) -> Count | None:
    token = spot.token
    if token.kind == "ordinal" and spot.following.kind != "number":
        return Count(spot, first(word for word in (token, *spot.after(3)) if word.has(*NUMBERED)), sentence, True)
    if token.kind == "label":
        return None if token.has("reference") else Count(spot, token, sentence, True)
    if not is_whole(token):
        return None
    if token.subject and token.subject.text == "T":  # the time at which the episode ends
        return Count(spot, LENGTH, sentence, False)
    if token.subject and says(token.subject, "t"):
        return Count(spot, token.subject, sentence, True)
    if noun := counted(spot):
        return Count(spot, noun, sentence, False)
    return Count(spot, EDGE, sentence, False) if token.has("spelt") and token.value > 1 and _is_tally(spot) else None


def _is_tally(number: Spot) -> bool:
    """As in "all three", "Three began with", "two others" and "five ferry crossings", where no known noun helps."""
    if says(number.previous, "the", "all", "those", "these", "same"):
        return True
    is_amount = number.previous.has("earns", "reward", "cost", "value", "link") or says(number.previous, "by", "at")
    is_unit = number.following.has("currency", "measure", "relative", "equals", "owner")
    return number.following.kind == "word" and not (is_amount or is_unit or has(number.clause, "again"))


def check_counts(passages: list[Passage], sizes: dict[str, set[int]], counts_matter: bool) -> None:
    """Takes each count that the problem bears out, given what each unit may come to. The audit stops at any other.

    How long the agent has learnt before is only story, unless `counts_matter` for an average or a step size.
    """
    singled_out, averaged = set(), ["episode"] if counts_matter else []
    counts = list(counts_in(passages))
    for unit in ("step", "episode", "reward"):
        check_order([c.token for c in counts if c.is_place and c.unit in (unit, "") and not c.sentence.is_request])
    for count in counts:
        if count.token.use is None and _agrees(count, sizes, counts_matter):
            count.token.take(CHECKED)
        elif count.unit in (EXPERIENCE if count.is_place else ["action"]) or count.unit in averaged:
            singled_out.add(count.token)
    for sentence in (sentence for passage in passages for sentence in passage.sentences):
        for spot in spots(sentence.tokens):
            if spot.token.use is None and (_may_select(spot) or spot.token in singled_out):
                spot.token.tags |= {"data"}  # so that its sentence is not passed over as mere story
            selects_steps = spot.near(2).has("step") and (sentence.is_request or sentence.has("only"))
            if says(spot.token, "first") and spot.following.use in (CHECKED, REPEATS) and not selects_steps:
                spot.token.take(CHECKED)


def _may_select(spot: Spot) -> bool:
    """As in "only the last two", "a window of three episodes" and "use episode 2"."""
    is_count = (is_whole(spot.token) and spot.token.value > 1) or spot.token.kind == "label"
    return is_count and has(spot.before(3), "selects") and not spot.following.is_mark(":")


def _labels_data(sentence: Sentence) -> bool:
    """Whether it tells or announces data, unlike "the second episode was aborted"."""
    announces = sentence.end == "\n" or len(sentence.tokens) < 4 or says(sentence.tokens, ":", "below", "follows")
    is_read = any(token.use not in (None, CHECKED, "no data") for token in descend(sentence.tokens))
    return announces or is_read


def _agrees(count: Count, sizes: dict[str, set[int]], counts_matter: bool) -> bool:
    unit, sentence = count.unit, count.sentence
    is_paired = count.spot.following.has("ask", "all", "trace") or says(sentence.tokens, "then", "and then")
    is_owned = count.spot.previous.has("determiner", "owner", "pronoun")
    if not unit and says(count.token, "first") and is_paired and not is_owned:
        return True  # "first decay, then add"
    if count.is_place and sentence.is_request:
        is_of_only_step = unit in ("state", "action", "pair", "") and sizes["step"] == {1}
        return count.value == 1 and (unit == "visit" or is_of_only_step)
    if _may_select(count.spot) and unit in ("episode", "step", "return", ""):  # harmless only if it selects them all
        whole = max(sizes["all steps" if unit == "step" else unit] if unit else sizes["step"] | sizes["episode"])
        return count.value == whole and (whole == 1 or not count.is_place)
    most = max(sizes["episode"] | (sizes["step"] if unit == "visit" else set()))
    if count.is_place and unit in ("", "episode", "return", "visit") and counts_matter and count.value > most:
        return False  # an average would lack the episodes before it
    if count.is_place:  # a label of the story, as in "during episode 10", unless it says that something is done again
        is_end = sentence.has("terminal") and count.value in sizes["all steps"]  # "the episode ends after step 4"
        return unit != "pass" and (is_end or _labels_data(sentence))
    if unit == "step" and count.value > 1 and says(count.spot.near(2), "out of"):  # which do not follow one another
        return False
    is_past = count.is_after and unit in ("episode", "step", "update") and sentence.has("value", "trained")
    if unit == "state" or (is_past and not sentence.is_request and not counts_matter):
        return True  # "after 100 episodes, its estimates are"
    if not unit and count.value > 1 and sentence.is_request and says(count.spot.previous, "after"):
        return count.value in sizes["episode"]  # "after two bottles" may repeat the episode
    is_each = count.value == 1 and sentence.has("every", "per-step") and not sentence.is_request
    return is_each or count.value in (sizes[unit] if unit else _unknown_sizes(sentence, sizes))


def _unknown_sizes(sentence: Sentence, sizes: dict[str, set[int]]) -> set[int]:
    """Beside a reward, "three visitors" or "two parcels" may multiply it, unless there are so many steps."""
    if any(token.use in ("reward", "cost") or token.has("spans") for token in sentence.tokens):
        return sizes["step"] | sizes["episode"]
    return set().union(*sizes.values())
