"""The story's own words for a success, a failure, a pull and an arm, learnt from how it uses them."""

from collections.abc import Iterator

from examprep.reading.bandits.cues import LEVELS
from examprep.reading.bandits.facts import OUTCOMES
from examprep.reading.bandits.places import (
    STOPS,
    as_word,
    is_past,
    is_plural,
    is_unknown,
    is_whole,
    kind_spots,
    numbers_in,
    spots_in,
)
from examprep.reading.paper import Sentence
from examprep.reading.spots import Spot, first, has, says
from examprep.reading.tokens import Token, stem

MOST_LISTED = 50
MANY = 12  # things, which are then no arms
ROOT = 5  # letters that "germinated" and "germination" are taken to share


def learn_words(lines: list[Sentence]) -> None:
    """Tag them, and turn "not healed" and "buys nothing" round."""
    roots = {_root(word): tag for word, tag in _definitions(lines)}
    places = [here for line in lines for here in kind_spots(line.tokens, "word")]
    for here in places if roots else []:
        if _is_story(here.token) and not here.token.text.endswith("ers") and (tag := roots.get(_root(here.token))):
            as_word(here.token, tag, "unit")
    for here in spots_in(lines, "success"):
        is_denied = here.previous.has("denial") and not here.following.has("determiner")
        if here.token.kind == "word" and (
            is_denied or (says(here.following, "nothing") and not has(here.tokens, "chance"))
        ):
            as_word(here.previous if is_denied else here.following, "common")
            as_word(here.token, "failure", "unit", "irregular")
    _add_opposite(places)
    if any(line.has("prior", "flat") for line in lines) and not any(line.has("thompson", "ucb") for line in lines):
        for here in (
            here for here in spots_in(lines, "period") if here.token.text.istitle() and here.token.text.endswith("day")
        ):
            as_word(here.token, "afterwards", "common")  # a day on which the one arm was seen
    nouns = {stem(word.text): tags for here in numbers_in(lines) for word, tags in _nouns(here)}
    if any(line.has("football") for line in lines):
        nouns["penalty"] = ("pull", "unit")  # and no cost
    for here in places if nouns else []:
        if tags := nouns.get(stem(here.token.text)):
            as_word(here.token, *tags)


def _nouns(here: Spot) -> Iterator[tuple[Token, tuple[str, ...]]]:
    """The pulls of "after 9 flights", and the arms of "among 6 decks" and "between lines 1 and 2"."""
    before, after = here.previous, here.following
    if not is_whole(here.token):
        return
    if says(before, "after", "first", "next") or (says(before, "out of") and here.token.value > 3):
        yield from [(after, ("pull", "unit"))] if is_plural(after) and is_unknown(after) else []
    elif says(before, "over", "during") and (here.at == 1 or here.token.value > MANY):
        is_free = is_unknown(after) or after.tags <= {"step", "unit"}
        yield from [(after, ("round", "unit"))] if is_plural(after) and is_free else []
    elif says(here.before(2), "among", "between") or (says(here.near(-2), "one") and says(before, "of")):
        noun = before if is_plural(before) else first(filter(is_plural, here.tail[:2]))
        is_free = is_plural(noun) and not noun.has("arm", "round", "prize", "pull", "currency", *LEVELS)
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
    for here in (here for here in numbers_in(lines) if here.token.text in ("0", "1") and here.token.kind == "number"):
        tag = "success" if here.token.value else "failure"
        if says(here.following, "=", "if", "when", "means", "for"):
            yield from ((word, tag) for word in _event(Spot(here.tokens, here.at + 1).tail[:7]))
        elif says(here.previous, "reward") and says(here.near(-2), "as", "being", "="):
            yield from ((word, tag) for word in here.before(3)[:1] if is_unknown(word))  # "a strike as reward 1"
        elif (
            says(here.lead[:1], "a", "an")
            and has(here.lead[-2:], "pay", "level", "definition", "meaning")
            and len(here.lead) < 6
            and not says(here.lead, "(")
            and _is_scale(here)
        ):
            yield from ((word, tag) for word in here.lead[1:2] if is_unknown(word))  # "a jam earns 0"


def _is_scale(here: Spot) -> bool:
    """Whether its sentence gives a 1 and a 0 and nothing else, or calls it the reward."""
    numbers = sorted(word.text for word in here.tokens if word.is_value)
    return numbers == ["0", "1"] or (numbers == ["1"] and says(here.previous, "reward"))


def _event(words: list[Token]) -> list[Token]:
    """The word that tells what happens: the last of "the bowl is emptied", the first of "a sound weld"."""
    words = words[: next((at for at, word in enumerate(words) if word.kind == "mark"), None)]
    if not words or has(words, "denial", "select", "arm-only", *OUTCOMES) or any(word.is_value for word in words):
        return []
    if says(words[0], "a", "an") and len(words) == 3 and not is_plural(words[2]) and not is_past(words[2]):
        words = words[:2]
    words = words[:-1] if says(words[-1], "it") else words
    return [word for word in words[-1:] if _is_story(word) and not word.text.istitle()]


def _add_opposite(places: list[Spot]) -> None:
    """In "intact, cracked, intact" the word that alternates with a success is a failure."""
    listed = [here for here in places if here.following.is_mark(STOPS) and here.previous.is_mark(",:")]
    wins = [here for here in listed if here.token.has("success")]
    beside = [here for here in listed if any(here.token in (win.near(-2), win.near(2)) for win in wins[:MOST_LISTED])]
    others = {_root(here.token) for here in beside if is_unknown(here.token)}
    for here in places if len(others) == 1 else []:
        if is_unknown(here.token) and _root(here.token) in others:
            as_word(here.token, "failure", "unit")
