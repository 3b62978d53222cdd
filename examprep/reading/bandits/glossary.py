"""The story's own words for a success, a failure, a pull and an arm, learnt from how it uses them."""

from collections.abc import Iterator
from itertools import takewhile

from examprep.reading.bandits.cues import LEVELS
from examprep.reading.bandits.facts import OUTCOMES
from examprep.reading.bandits.forms import as_word, is_past, is_plural, is_story, is_unknown, is_whole
from examprep.reading.bandits.outcomes import is_defined_as
from examprep.reading.bandits.places import STOPS, kind_spots, numbers_in, spots_in
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Doubt, Sentence
from examprep.reading.sentences.spots import Spot, first, has, says, spots
from examprep.reading.sentences.tokens import Token, stem
from examprep.reading.sentences.vocabulary import is_listed

BITS = ("0", "1", "zero", "one")
MANY = 12  # things, which are then no arms
ROOT = 5  # letters that "germinated" and "germination" are taken to share


def learn_words(lines: list[Sentence]) -> None:
    """Tag them, and turn "not healed" and "buys nothing" round."""
    defined = dict(_definitions(lines))
    roots = {_root(word): tag for word, tag in defined.items()}
    places = [here for line in lines for here in kind_spots(line.tokens, "word")]
    for word in (here.token for here in places if roots and _is_story(here.token)):
        if (tag := roots.get(_root(word))) and not word.text.endswith(("er", "ers")):
            as_word(word, tag, "unit", "verdict")
    if _has_binary_rewards(lines):
        _use_verdicts(lines, [word for word, tag in defined.items() if tag == "success"])
    for here in (here for here in places if here.previous.text.endswith(" to") and here.previous.has("failure")):
        as_word(here.token, "common")  # "failed to catch" tells of no catch
    for here in spots_in(lines, "success", "verdict"):
        _turn_round(here)
    is_tracked = any(line.has("prior", "flat", "alpha", "of-the-way") for line in lines)
    if is_tracked and not any(line.has("thompson", "ucb") for line in lines):
        days = [here.token for here in places if here.token.has("period") and here.token.text.endswith("day")]
        for word in (day for day in days if day.text.istitle()):  # on which the one arm was seen
            as_word(word, "common", *([] if word.text == days[0].text else ["afterwards"]))
    nouns = {stem(word.text): tags for here in numbers_in(lines) for word, tags in _nouns(here)}
    if any(line.has("football") for line in lines):
        nouns["penalty"] = ("pull", "unit")  # and no cost
    for here in places if nouns else []:
        if tags := nouns.get(stem(here.token.text)):
            as_word(here.token, *tags)


def _use_verdicts(lines: list[Sentence], successes: list[Token]) -> None:
    """Tag the usual words for an outcome, unless the text has its own idea of a success."""
    if any(_verdict(word) == "failure" for word in successes):
        if any(line.has("failure") for line in lines):
            raise Doubt("It is not clear whether the belief is about successes or about failures.")
        return
    meanings = [here.tail for here in spots_in(lines, "success") if says(here.following, "is", "means")]
    is_defined = any({*map(_verdict, words[1:])} - {None} != {"success"} or has(words, "denial") for words in meanings)
    for word in (word for line in lines for here in spots(line.tokens) for word in _may_be_verdicts(here)):
        is_free = word.kind == "word" and not word.has(*OUTCOMES, "pull", "arm", "prize", "method", "select")
        if is_free and not is_defined and (tag := _verdict(word)):
            as_word(word, tag, "unit", "verdict", *word.tags & {"irregular"})


def _may_be_verdicts(here: Spot) -> list[Token]:
    """A column's header, an entry of a list, or the words beside a count: "4 pots cracked", "it saved 9"."""
    token = here.token
    if token.kind == "word":
        is_listed = here.following.is_mark(STOPS) and (here.previous.is_mark(",:") or len(here.tokens) == 1)
        return [token] if is_listed and (is_past(token) or has(here.tokens, *OUTCOMES)) else []
    if token.kind != "number" or not is_whole(token) or any(each.symbol for each in token.subjects):
        return []
    tail = [word for word in takewhile(lambda word: not word.is_value, here.tail[:7]) if not says(word, "made", "make")]
    lead = [word for word in here.lead[-3:] if not is_plural(word) or word is here.previous]
    is_object = has(tail[:1], "pull") and not has(tail[1:2], "out-of")  # "made 15 casts"
    return [word for word in (tail if is_object else lead + tail) if word.text.islower()]


def _turn_round(here: Spot) -> None:
    """ "Not healed", "buys nothing" and "did not land heads" are failures, and "not cracked" is a success."""
    word, after = here.token, here.following
    is_denied = here.previous.has("denial") and not after.has("determiner")
    is_empty = says(after, "nothing") and not has(here.tokens, "chance")
    if word.kind == "word" and word.has(*OUTCOMES) and (is_denied or is_empty):
        for other in [here.previous if is_denied else after, *tagged([after], *OUTCOMES)]:
            as_word(other, "common")
        as_word(word, "success" if word.has("failure") else "failure", "unit", "irregular")


def _verdict(word: Token) -> str | None:
    return next((tag for tag in OUTCOMES if is_listed(word.text, tag)), None)


def _has_binary_rewards(lines: list[Sentence]) -> bool:
    """Whether the method needs successes, and no means are given in their place."""
    if any(line.has("regret", "alpha") for line in lines):
        return False
    told = [line for line in lines if line.has("average", "estimate") and not line.is_request]
    has_means = any(word.is_value for line in told for word in line.tokens)
    return any(line.has("prior", "posterior", "thompson", "flat", *([] if has_means else ["ucb"])) for line in lines)


def _nouns(here: Spot) -> Iterator[tuple[Token, tuple[str, ...]]]:
    """The pulls of "after 9 flights", and the arms of "among 6 decks" and "between lines 1 and 2"."""
    before, after = here.previous, here.following
    if not is_whole(here.token):
        return
    noun = here.near(2) if says(after, "more", "further") else after
    is_free = is_plural(noun) and is_story(noun) and not noun.has("arm", "currency", "unit")
    is_sample = says(before, "over", "from", "across") and has(here.lead, "average", "estimate")
    is_sample |= says(before, "after", "first", "next", "further", "another") or noun is not after
    if is_sample or (says(before, "out of") and here.token.value > 3):
        yield from [(noun, ("pull", "unit"))] if is_free else []
    elif says(before, "over", "during", "for") and (here.at == 1 or here.token.value > MANY):
        yield from [(after, ("round", "unit"))] if is_free else []
    elif says(here.before(2), "among", "between"):
        noun = before if is_plural(before) else first(filter(is_plural, here.tail[:2]))
        is_free = is_plural(noun) and not noun.has("arm", "leftover", "round", "prize", "pull", "currency", *LEVELS)
        yield from [(noun, ("arm",))] if is_free else []


def _root(word: Token) -> str:
    return stem(word.text)[:ROOT]


def _is_story(word: Token) -> bool:
    return (is_unknown(word) and len(word.text) > 2) or word.has("namelike", "accurate")


def _definitions(lines: list[Sentence]) -> Iterator[tuple[Token, str]]:
    has_beliefs = any(line.has("prior", "posterior", "flat") for line in lines)
    for here in spots_in(lines, "rate", "chance", "prior", "flat", *OUTCOMES):
        if here.token.text.startswith(("rate", "probabilit")) and is_unknown(here.previous):
            yield from [] if here.previous.text.endswith("'s") else [(here.previous, "success")]  # "germination rate"
        elif here.token.has(*OUTCOMES):
            is_defined = says(here.previous, "a") and here.near(-2).has("equals", "definition")
            words = [word for word in here.lead if is_unknown(word)] if is_defined else []  # "an intact pot is a win"
            yield from [(words[0], "success" if here.token.has("success") else "failure")] if 0 < len(words) < 3 else []
        elif says(here.following, "of", "that", "on") and has_beliefs:
            yield from ((word, "success") for word in _event(here.tail[1:]))  # "the chance that it proves correct"
    for here in (here for here in numbers_in(lines) if says(here.token, *BITS) and here.token.kind == "number"):
        tag = "success" if here.token.value else "failure"
        numbers = kind_spots(here.tokens, "number")
        others = [each.token for each in numbers if each.following.text == here.following.text]
        if says(here.following, "=", "if", "when", "means", "for") and all(each.value in (0, 1) for each in others):
            yield from ((word, tag) for word in _event(Spot(here.tokens, here.at + 1).tail[:7]))
        elif is_defined_as(here):
            words = [word for word in here.lead if not word.has("determiner", "definition", "aside", "count", "vague")]
            yield from ((word, tag) for word in words[:1] if is_unknown(word) and not word.text.endswith("ing"))


def _event(words: list[Token]) -> list[Token]:
    """The word that tells what happens: the last of "the bowl is emptied", the first of "a sound weld"."""
    words = words[: next((at for at, word in enumerate(words) if word.kind == "mark"), None)]
    if not words or has(words, "denial", "select", "arm-only", *OUTCOMES) or any(word.is_value for word in words):
        return []
    return [word for word in words[-1:] if _is_story(word) and not word.text.istitle()]
