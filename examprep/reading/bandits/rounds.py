"""Rounds that are named rather than counted: "in round 9", "trip 51", "rounds 6 to 10", "the last three pulls"."""

from collections.abc import Iterator

import sympy

from examprep.reading.amounts import token_at
from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.wording import is_plural, is_unknown, is_whole
from examprep.reading.paper import Passage, Sentence
from examprep.reading.tokens import Token, take


def named_rounds(passage: Passage, names: Names) -> Iterator[Fact]:
    """A `window` is (first, last), where a negative number counts from the end and a fraction is a share of the run."""
    for sentence in passage.sentences:
        tokens = sentence.tokens
        _take_numbering(sentence, passage)
        for at, token in enumerate(tokens):
            before, after = token_at(tokens, at - 1), token_at(tokens, at + 1)
            if token.use or names.at(tokens, at):
                continue
            if token.kind == "ordinal" and token.value == len(names.all) and any(t.has("arm") for t in tokens[at : at + 4]):
                continue
            if token.text == "first" and not sentence.is_request and after.has("round", "pull", "prize") and not is_plural(after):
                token.take("the first round")
            elif window := _window(sentence, at):
                yield Fact("window", window[0], window[1], passage)
            elif _is_round(token, before, after):
                is_past = token_at(tokens, at - 2).text.casefold() in ("after", "through") or token_at(tokens, at - 3).text in ("end", "up")
                yield Fact("window", (1, token.value), [token], passage) if is_past and sentence.is_request else Fact("round", token.value, [token], passage)


def _is_round(token: Token, before: Token, after: Token) -> bool:
    if token.kind == "ordinal":
        return (after.has("round", "pull", "prize") or is_unknown(after) or after.text in ("action", "choice")) and not is_plural(after) and token.value > 1
    if token.kind == "label":
        return (token.has("round", "pull") or before.text == "number") and not token.has("arm") and not (token.has("reference") and token.text != "" and before.text.istitle())
    is_noun = before.has("pull", "round") and not is_plural(before) and not before.text.endswith(("ed", "n", "ing")) or before.text in ("session", "turn", "spin", "impression")
    is_bare = not after.has("unit") and not after.is_value and not is_plural(after) or after.has("select", "equals")
    return is_whole(token) and is_noun and is_bare and not token.subject and before.text.casefold() not in ("sample", "draw", "use", "take", "took", "sent", "spent", "count") and not token.has("spelt") and not (after.is_mark(",") and False)


def _window(sentence: Sentence, at: int) -> tuple[tuple[sympy.Expr, sympy.Expr], list[Token]] | None:
    tokens = sentence.tokens
    token, after, beyond = tokens[at], token_at(tokens, at + 1), token_at(tokens, at + 2)
    if token.kind == "label" and token.has("round", "pull") and (after.is_mark("-") or after.text in ("to", "through")) and is_whole(beyond):
        return (token.value, beyond.value), [token, beyond]
    if after.text == "half" and (token.kind == "ordinal" or token.has("recent")):
        half = sympy.S.Half
        return ((1, half) if token.text.casefold() == "first" else (half, -1)), [token, after]
    if not (is_whole(after) and (beyond.has("round", "pull", "prize") or is_plural(beyond))) or not (sentence.is_request or any(t.text in ("only", "just") for t in tokens[max(at - 3, 0) : at + 4])):
        return None
    if token.has("recent"):
        return (-after.value, -1), [token, after]
    return ((1, after.value), [token, after]) if token.text == "first" and not any(t.is_value for t in tokens[at + 2 :]) else None


def _take_numbering(sentence: Sentence, passage: Passage) -> None:
    """The "Round 2:" and "t = 2:" that number the lines of a log, once the one before them has been seen."""
    if sentence is not passage.sentences[0]:
        return
    marks = [
        token
        for line in passage.sentences
        for token in line.tokens
        if not line.is_request and (token.kind == "label" and token.has("round", "pull") and not token.has("arm") or (token.subject and token.subject.text == "t" and is_whole(token)))
    ]
    run = [token for place, token in enumerate(marks) if token.value == marks[0].value + place]
    if len(run) > 1 and run == marks[: len(run)] and run[0].value <= 1:
        take(run, "a round of the log")
    items = [line.tokens[0] for line in passage.sentences if len(line.tokens) > 2 and is_whole(line.tokens[0]) and line.tokens[1].is_mark(":)")]
    if len(items) > 2 and [token.value for token in items] == list(range(1, len(items) + 1)) and not passage.has("average", "estimate"):
        take(items, "a round of the log")
