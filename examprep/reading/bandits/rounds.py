"""Rounds that are named rather than counted: "in round 9", "trip 51", "rounds 6 to 10", "the last three pulls"."""

from collections.abc import Iterator

import sympy

from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.forms import is_past, is_plural, is_unknown, is_whole
from examprep.reading.bandits.names import Names
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Passage, Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, take

HALF, END = sympy.S.Half, sympy.S.NegativeOne


def named_rounds(passage: Passage, names: Names) -> Iterator[Fact]:
    """A `window` is (first, last), where a negative number counts from the end and a half is the middle of the run."""
    yield from _numbering(passage)
    for sentence in passage.sentences:
        for here in spots(sentence.tokens):
            token = here.token
            if token.use or (token.kind in ("word", "mark") and not token.has("recent")) or names.at(here):
                continue
            if not sentence.is_request and _dates_first(here):
                token.take("the first round")
            elif window := _window(here, sentence):
                take(tagged(here.after(4), "due-to"), "the rounds that count")
                yield Fact("window", *window, passage)
            elif sentence.is_request and _ends_stretch(here):
                yield Fact("window", (sympy.S.One, token.value), [token], passage)
            elif _is_round(here):
                is_last = says(here.near(-2), "until", "till") and sentence.has("commit", "onward")
                yield Fact("horizon" if is_last else "round", token.value, [token], passage)


def _dates_first(here: Spot) -> bool:
    """As in "the first pull pays 3"."""
    noun = here.following
    is_one = says(here.token, "first") and noun.has("round", "pull", "prize") and not is_plural(noun)
    return is_one and any(word.is_value or word.kind == "label" for word in here.tokens)


def _ends_stretch(here: Spot) -> bool:
    """ "After round 4", "after the first reward", "up to the second"."""
    after = here.following
    if not (has(here.before(3), "up-to") or says(here.near(-2), "following", "by")):
        return False
    if says(here.previous, "a") or (says(here.near(2), "of") and here.near(3).kind == "number"):
        return False  # "after a fourth reward of 2" adds one
    is_one = (after.has("round", "pull", "prize") or is_unknown(after)) and not is_plural(after)
    is_alone = after.kind == "mark" or after.has("and") or here.near(2).has("them")
    return (here.token.kind == "ordinal" and (is_one or is_alone)) or _is_round(here) or _numbers_a_round(here.token)


def _is_round(here: Spot) -> bool:
    token, before, after = here.token, here.previous, here.following
    if token.kind == "ordinal":
        return bool(token.value > 1) and _is_nth_round(here)
    if token.kind == "label":
        return (token.has("round", "pull") or says(before, "number")) and not token.has("arm")
    is_bare = after.has("select", "equals") or not (after.has("unit") or after.is_value or is_plural(after))
    is_figure = not token.has("spelt") or says(before, "number") or here.near(-2).has("span")
    return is_whole(token) and not token.subject and is_bare and is_figure and _follows_noun(here)


def _is_nth_round(here: Spot) -> bool:
    """ "The third pull". A bare "the fifth" is one too, if it is too late to be an arm."""
    before, after = here.previous, here.following
    is_noun = after.has("round", "pull", "prize", "pay") or is_unknown(after)
    is_listed = any(here.near(step).has("and") and here.near(2 * step).kind == "ordinal" for step in (-1, 1))
    is_told = after.has("afterwards", "doer") or says(after, "it") or says(before, "a")
    is_late = bool(here.token.value > (3 if is_told or is_listed else 9)) and not has(here.after(3), "arm")
    return is_late or (is_noun and not is_plural(after))


def _follows_noun(here: Spot) -> bool:
    """As in "trip 51", "try number 9" and "after delivery 4"."""
    noun, before = here.previous, here.near(-2)
    if says(noun, "number"):
        return before.kind == "word" and not before.has("arm", "determiner")
    if is_unknown(noun):
        return says(before, "after", "in") and not is_plural(noun) and here.following.kind == "mark"
    is_verb = is_past(noun) or noun.has("vague", "draw") or before.has("doer")
    is_verb |= noun.text.endswith("ing") and not noun.has("round")
    return noun.has("pull", "round") and not (is_verb or is_plural(noun) or noun.has("arm") or _opens_list(here))


def _window(here: Spot, sentence: Sentence) -> tuple[tuple[sympy.Expr, sympy.Expr], list[Token]] | None:
    token, after, beyond = here.token, here.following, here.near(2)
    if token.kind == "label" and token.has("round", "pull") and says(after, "-", "to", "through") and is_whole(beyond):
        return (token.value, beyond.value), [token, beyond]
    if says(after, "half") and (token.kind == "ordinal" or token.has("recent")):
        return (sympy.S.One, HALF) if says(token, "first") else (HALF, END), [token, after]
    near = [*here.before(3), *here.after(3)]
    is_picked = sentence.is_request or says(near, "only", "just") or has(near, "left-out")
    if not (is_picked and is_whole(after) and (beyond.has("round", "pull", "prize") or is_plural(beyond))):
        return None
    if token.has("recent") and not has(here.before(3), "left-out"):
        return (-after.value, END), [token, after]
    is_given = any(word.is_value for word in here.after(len(sentence.tokens))[1:])  # "the first three pay 1, 2 and 3"
    if says(token, "first") and (words := tagged(here.before(3), "left-out")):
        return (after.value + 1, END), [token, after, *words]
    return ((sympy.S.One, after.value), [token, after]) if says(token, "first") and not is_given else None


def _numbering(passage: Passage) -> Iterator[Fact]:
    """The "Round 2:", "t = 2:" or "2)" that number the lines of a log."""
    lines = [line.tokens for line in passage.sentences if not line.is_request]
    marks = [token for tokens in lines for token in tokens if _numbers_a_round(token)]
    marks = marks or [tokens[0] for tokens in lines if tokens[0].kind == "ordinal" and says(tokens[1:2], ":")]
    run = [token for at, token in enumerate(marks) if token.value == marks[0].value + at]
    if len(run) > 1 and run == marks[: len(run)] and run[0].value <= 1:
        yield Fact("horizon", sympy.Integer(len(run)), run, passage)


def _numbers_a_round(token: Token) -> bool:
    is_time = any(each.text == "t" or each.has("round") for each in token.subjects) and is_whole(token)
    return is_time or (token.kind == "label" and token.has("round", "pull") and not token.has("arm"))


def _opens_list(here: Spot) -> bool:
    """The 2 of "the machine dealt 2, 6 and 1", unlike that of "on pull 2, 6 is paid"."""
    is_listed = says(here.following, ",", "and") and here.near(2).is_value
    return is_listed and not (here.near(-2).has("span", "owner") or here.near(-2).kind == "mark")
