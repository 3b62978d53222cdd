"""Wordings that are made plain before names are sought: names of two words, short forms, and mere contrasts."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, takewhile

import sympy

from examprep.reading.clauses import STOP, Tokens, mark, says, strength, tagged, token_at, word_at
from examprep.reading.paper import Sentence
from examprep.reading.planning.dice import weigh_faces
from examprep.reading.planning.symbols import letter_of
from examprep.reading.planning.syntax import is_content, is_finite_verb, key
from examprep.reading.tokens import Token, descend, joined

MOST_PLACES = 50


def simplify(sentences: list[Sentence]) -> None:
    for sentence in sentences:
        tokens = sentence.tokens
        _join_never(tokens)
        _drop_first_discount(tokens)
        _plain_conditions(tokens)
        _part_blanks(tokens)
        signs = [token for at, token in enumerate(tokens) if token.text == ">" and len(word_at(tokens, at - 1)) > 1]
        for sign in signs if signs[1:] and not any(token.is_mark("=<") for token in tokens) else ():
            sign.text = "→"  # "view > bid > won"
        sentence.is_request |= says(tokens[:1], "use") and sentence.has("wanted")
        _list_range(tokens)
        _mute_wall(tokens)
        _list_returns(tokens)
        sentence.is_request |= tokens[-1].is_mark("=") and token_at(tokens, len(tokens) - 2).kind == "call"
        if sentence.is_request:
            _drop_contrast(tokens)
    weigh_faces(sentences)
    _number_places(sentences)
    _free_good(sentences)
    _use_short_forms(sentences)
    _join_compounds(sentences)


def _join_never(tokens: list[Token]) -> None:
    """What is "never shut down" goes on for ever."""
    for at in reversed([at for at, token in enumerate(tokens) if token.text == "never"]):
        if token_at(tokens, at + 1).has("ending", "wears-out") and strength(token_at(tokens, at + 2)):
            tokens[at : at + 2] = [joined(tokens[at : at + 2], "word")]
            tokens[at].tags = frozenset({"forever", "term", "data"})


def _drop_first_discount(tokens: list[Token]) -> None:
    """That "the first reward is not discounted" or "comes now" goes without saying."""
    for at in reversed([at for at in range(len(tokens)) if _is_first(tokens, at)]):
        end = at + 1
        while token_at(tokens, end).has("prize", "step", "equals") or word_at(tokens, end) in (
            "one",
            "comes",
            "arrives",
        ):
            end += 1
        is_now = token_at(tokens, end).has("at-once") and strength(token_at(tokens, end + 1)) == STOP and at < 2
        if token_at(tokens, end).has("undiscounted", "in-full") or is_now:
            tokens[at : end + 1] = [mark(",", tokens[at].start)]


def _is_first(tokens: Tokens, at: int) -> bool:
    token = tokens[at]
    return token.text.casefold() == "first" or (
        token.kind == "label" and token.has("step") and token.value == 1 and at < 3
    )


def _plain_conditions(tokens: list[Token]) -> None:
    """In "9 if it is dry, which has probability p, and -4 if it rains" only the chance of each condition matters."""
    starts = [
        at for at, token in enumerate(tokens) if token.text in ("if", "when") and token_at(tokens, at - 1).is_value
    ]
    chances = [at for at, token in enumerate(tokens) if token.has("chance")]
    if len(starts) != 2 or len(chances) != 1 or chances[0] < starts[0] or tagged(tokens, "rest"):
        return
    stops = [_end_of_phrase(tokens, at + 1) for at in starts]
    words = [token for start, stop in zip(starts, stops, strict=True) for token in tokens[start:stop]]
    is_second = chances[0] > starts[1]
    if any(not word.text.islower() or word.has("worth", "prize", "stays") for word in words):
        return
    if 0 < chances[0] - stops[is_second] < 5:
        for word in words:
            word.tags = frozenset({"function", "grammar"})
        tokens[starts[not is_second]].tags |= {"rest"}


def _end_of_phrase(tokens: Tokens, at: int) -> int:
    while token_at(tokens, at).kind == "word" and not strength(tokens[at]):
        at += 1
    return at


def _part_blanks(tokens: list[Token]) -> None:
    """A row of blanks, "V(A) =    V(B) =", is a list of requests."""
    at = len(tokens) - 2
    while at > 1 and tokens[at].kind == tokens[at - 2].kind == "call" and tokens[at - 1].text == "=":
        if not tokens[at + 1].is_mark("=") or tokens[at].means("expected"):
            return
        tokens[at].subject, tokens[at].shared = None, []
        tokens.insert(at, mark(",", tokens[at].start))
        at -= 2


def _drop_contrast(tokens: list[Token]) -> None:
    """What is not wanted can go: "..., not the greedy one", "not G_0 but G_2"."""
    for at in reversed([at for at, token in enumerate(tokens) if token.text.casefold() == "not"]):
        stop = next((n for n in range(at + 1, len(tokens)) if strength(tokens[n]) or tokens[n].is_mark(")")), None)
        words = tokens[at + 1 : stop]
        is_set_off = says([token_at(tokens, at - 1)], ",", "(", ":", "and") or word_at(tokens, stop or -1) == "but"
        is_quantity = any(letter_of(word) or word.has("best") for word in words) and all(map(_names_quantity, words))
        if is_set_off and is_quantity:
            tokens[at:stop] = [mark(",", tokens[at].start)]


def _names_quantity(word: Token) -> bool:
    is_known = letter_of(word) in ("V", "Q", "G", "π") or word.has("best", "expected")
    return is_known or says([word], "the", "its", "for", "under", "one", "just")


def _list_range(tokens: list[Token]) -> None:
    """Read "cells 1 to 3" and "cells numbered 1, 2, 3" as the cells 1, 2 and 3."""
    for at in reversed([at for at, noun in enumerate(tokens) if noun.has("state-noun") and noun.text.endswith("s")]):
        if word_at(tokens, at + 1) in ("numbered", "labelled", "labeled"):
            del tokens[at + 1]
        first, last = token_at(tokens, at + 1), token_at(tokens, at + 3)
        if word_at(tokens, at + 2) in ("to", "through", "-") and first.text.isdecimal() and last.text.isdecimal():
            numbers = range(int(first.text) + 1, min(int(last.text), MOST_PLACES))
            between = [replace(first, text=str(number), value=sympy.Integer(number)) for number in numbers]
            tokens[at + 2 : at + 3] = [mark(","), *(each for cell in between for each in (cell, mark(",")))]
        for token in takewhile(lambda each: each.text.isdecimal() or each.is_mark(","), tokens[at + 1 :]):
            if token.kind == "number" and token_at(tokens, at + 3).text.isdecimal():
                token.kind, token.tags = "label", tokens[at].tags


def _mute_wall(tokens: list[Token]) -> None:
    """A wall is no state, where the text goes on to say that the mover stays."""
    for at, token in enumerate(tokens):
        if token.has("barrier") and tagged(tokens[at : at + 7], "stays"):
            token.tags = frozenset({"function", "grammar"})


def _list_returns(tokens: list[Token]) -> None:
    """Read "G_0 through G_4" as "G_0, …, G_4"."""
    for at in reversed([at for at, token in enumerate(tokens) if token.text in ("through", "thru", "to")]):
        if token_at(tokens, at - 1).base == token_at(tokens, at + 1).base == "G":
            tokens[at : at + 1] = [mark(each, tokens[at].start) for each in ",…,"]


def _number_places(sentences: list[Sentence]) -> None:
    """A noun that we do not know numbers the states in "from pad 1 to pad 2"."""
    found: dict[str, list[tuple[Token, Token, Token]]] = defaultdict(list)
    for tokens in (sentence.tokens for sentence in sentences):
        for at, (noun, number) in enumerate(pairwise(tokens)):
            if (
                noun.text.isalpha()
                and not noun.tags
                and len(noun.text) > 2
                and number.kind == "number"
                and number.text.isdecimal()
            ):
                found[key(noun)].append((token_at(tokens, at - 1), noun, number))
    for mentions in found.values():
        links = {link.text.casefold() for link, _, _ in mentions}
        for _, noun, number in mentions if "to" in links and links & {"from", "in", "on", "at"} else ():
            noun.tags = number.tags = frozenset({"state-noun", "meaningful", "numbered"})
            number.kind = "label"


def _free_good(sentences: list[Sentence]) -> None:
    """In "20 for good, 5 for worn" nothing lasts for ever."""
    for tokens in (sentence.tokens for sentence in sentences if sentence.has("for") and sentence.has("worth")):
        for at in reversed([at for at, token in enumerate(tokens) if token.text == "for good"]):
            start, end = tokens[at].start, tokens[at].end
            link = Token("word", "for", start, start + 3, base="for", tags=tagged(tokens, "for")[0].tags)
            tokens[at : at + 1] = [link, Token("word", "good", end - 4, end, base="good")]


def _use_short_forms(sentences: list[Sentence]) -> None:
    """After "good condition (G) or worn (W)", the word and its initial are one name."""
    for tokens in (sentence.tokens for sentence in sentences):
        found = {at: word for at in range(2, len(tokens)) if (word := _spelt_out(tokens, at))}
        if len(found) < 2:
            continue
        every = [token for sentence in sentences for token in descend(sentence.tokens) if token.kind == "word"]
        in_calls = {name for sentence in sentences for token in sentence.tokens for name in token.names}
        for at, word in reversed(found.items()):
            letter = tokens[at]
            uses = [sum(key(token) == key(each) for token in every) for each in (letter, word)]
            is_used = (uses[0] > 1 or uses[1] == 1) and word.text not in in_calls
            old, new = (key(word), letter) if is_used else (letter.text, word)
            del tokens[at - 1 : at + 2]
            for token in [token for token in every if key(token) == old and old != "A"]:
                token.text, token.base, token.tags, token.symbol = (
                    new.text,
                    new.base,
                    frozenset({"marked"}),
                    frozenset(),
                )


def _spelt_out(tokens: Tokens, at: int) -> Token | None:
    letter = tokens[at].text
    if not (len(letter) == 1 and letter.isupper() and tokens[at - 1].text + word_at(tokens, at + 1) == "()"):
        return None
    words = [
        word
        for word in tokens[max(at - 3, 0) : at - 1]
        if word.kind == "word" and not (word.has("grammar", "state-noun") or len(word.text) < 3)
    ]
    return next((word for word in reversed(words) if word.text[0].upper() == letter), None)


def _join_compounds(sentences: list[Sentence]) -> None:
    """Words that only ever come together, as "base camp" or "push on" may, are one word."""
    partners: dict[str, list[str | None]] = defaultdict(list)
    leaders: dict[str, set[str]] = defaultdict(set)
    for tokens in (sentence.tokens for sentence in sentences):
        for at, (first, after) in enumerate(pairwise([*tokens, mark(".")])):
            if first.kind == "word":
                is_pair = _may_pair(tokens, at)
                partners[key(first)].append(after.text.casefold() if is_pair else None)
                if is_pair and not after.has("particle"):
                    leaders[after.text.casefold()].add(key(first))
    for tokens in (sentence.tokens for sentence in sentences):
        for at in range(len(tokens) - 2, -1, -1):
            seconds = partners[key(tokens[at])] if tokens[at].kind == "word" else []
            if not seconds or None in seconds or not _may_pair(tokens, at):
                continue
            second = word_at(tokens, at + 1)
            is_offered = token_at(tokens, at - 1).has("may") or word_at(tokens, at - 1) == "or"
            is_apart = len(leaders[second]) > 1 or len(partners[key(tokens[at + 1])]) > len(seconds)
            is_particle = tokens[at + 1].has("particle")
            is_noun = word_at(tokens, at - 1) == "the" and _closes(token_at(tokens, at + 2)) and not is_apart
            recurs = seconds.count(second) > 1 and len(leaders[second]) < 2
            if recurs or (is_offered if is_particle or tokens[at].text == "make" else is_noun):
                tokens[at : at + 2] = [joined(tokens[at : at + 2], "word")]


def _may_pair(tokens: Tokens, at: int) -> bool:
    first, second, after = tokens[at], token_at(tokens, at + 1), token_at(tokens, at + 2)
    if second.kind != "word" or len(first.text) < 3 or first.has("ending", "stays", "direction", "danger"):
        return False
    if second.has("particle"):
        is_verb = is_content(first) or (first.has("moves") and not first.has("pay", "cost"))
        return (
            is_verb
            and not (first.has("moves") and second.has("direction"))
            and (_closes(after) or is_finite_verb(after))
            and not is_finite_verb(first)
        )
    is_bare = not second.tags and second.text.isalpha() and not second.text.endswith(("s", "ed", "ly", "ing"))
    is_first = (is_content(first) and not first.has("choose", "arrives")) or says([first], "old", "new", "make")
    return is_bare and is_first and len(second.text) > 2


def _closes(token: Token) -> bool:
    return bool(strength(token)) or token.is_mark("(:")
