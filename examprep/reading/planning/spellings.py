"""Names that are not written as one plain word: numbers, ordinals, initials, and names of two words."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, takewhile

import sympy

from examprep.reading.planning.phrasing import TO_GO
from examprep.reading.planning.syntax import is_content, is_finite_verb, key
from examprep.reading.sentences.clauses import Tokens, mark, strength, tagged, token_at, word_at
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import is_whole, says
from examprep.reading.sentences.tokens import Token, descend, joined
from examprep.reading.sentences.vocabulary import vocabulary

MOST_PLACES = 50  # in a range


def respell(sentences: list[Sentence]) -> None:
    lines = [sentence.tokens for sentence in sentences]
    for tokens in lines:
        _free_names(tokens)
    _unnumber(lines)
    _label_ordinals(lines)
    _use_initials(lines)
    for tokens in lines:
        _list_range(tokens)
        _label_spelt(tokens)
        if says(tokens, "horizon") and not any(word.means("return") for line in lines for word in line):
            _count_horizon(tokens)
    _join_compounds(lines)


def _free_names(tokens: list[Token]) -> None:
    """The last words of "find V for Good" and "the value of spin" are no phrases, unlike "for good" and "of spins"."""
    for at in reversed([at for at, token in enumerate(tokens) if token.kind == "word" and " " in token.text]):
        phrase, (first, _, name) = tokens[at], tokens[at].text.partition(" ")
        is_capital = name.istitle() and phrase.has("forever", "ending", "of-the-time", "unknown-method")
        is_single = first == "of" and phrase.has("of-the-time") and not name.endswith("s")
        if name.isalpha() and (is_capital or is_single):
            words = [(first, phrase.start), (name, phrase.end - len(name))]
            pieces = [Token("word", word, start, start + len(word), base=word) for word, start in words]
            tokens[at : at + 1] = [vocabulary("planning").tag([piece])[0] for piece in pieces]


def _unnumber(lines: list[list[Token]]) -> None:
    """The word of Q(fourth, kick) is a name wherever it stands, and no number."""
    calls = [token for line in lines for token in line if token.kind == "call" and token.means("worth")]
    names = {word.text for call in calls for item in call.items for word in item if word.text.isalpha()}
    for token in (token for line in lines for token in descend(line) if token.value and token.text in names):
        token.kind, token.value, token.base, token.tags = "word", None, token.text, frozenset()


def _label_ordinals(lines: list[list[Token]]) -> None:
    """After "two actions", "the first pays" and "the second pays" speak of the actions 1 and 2."""
    found = [(line, at) for line in lines for at, word in enumerate(line) if word.kind == "ordinal"]
    found = [(line, at) for line, at in found if word_at(line, at - 1) == "the"]
    found = [(line, at) for line, at in found if is_finite_verb(token_at(line, at + 1))]
    words = [token for line in lines for token in line] if found[1:] else []
    nouns = [word for word in tagged(words, "action-noun", "step") if word.text.endswith("s")]
    for line, at in found if nouns and nouns == tagged(nouns, "action-noun") else ():
        line[at - 1] = replace(line[at - 1], text="action", base="action", tags=nouns[0].tags)
        line[at].kind, line[at].text, line[at].tags = "label", str(line[at].value), nouns[0].tags


def _use_initials(lines: list[list[Token]]) -> None:
    """After "good (G) or worn (W)", the word and its initial are one name, unless a symbol spells it out."""
    found = [(line, at) for line in lines for at in range(2, len(line)) if _is_initial(line, at)]
    spelt_out = {name for line in lines for token in line for name in token.names}
    for line, at in reversed(found) if found[1:] else ():
        word, letter = key(line[at - 2]), line[at].text
        if line[at - 2].text not in spelt_out:
            for token in (token for tokens in lines for token in tokens if key(token) == word):
                token.text, token.base, token.tags = letter, letter, frozenset({"marked"})
        del line[at - 1 : at + 2]


def _is_initial(tokens: Tokens, at: int) -> bool:
    is_bracketed = tokens[at - 1].text + word_at(tokens, at + 1) == "()"
    return is_bracketed and len(tokens[at - 2].text) > 2 and tokens[at].text == tokens[at - 2].text[0].upper()


def _list_range(tokens: list[Token]) -> None:
    """Read "cells 1 to 3" and "cells numbered 1, 2, 3" as the cells 1, 2 and 3."""
    for at in reversed([at for at, noun in enumerate(tokens) if noun.has("state-noun") and noun.text.endswith("s")]):
        verb = at + 1 + (word_at(tokens, at + 1) in ("are", ","))
        is_declared = (at == 1 and says(tokens[0], "the")) or (
            word_at(tokens, at + 1) == "," and token_at(tokens, at - 1).is_value
        )
        start = verb + (word_at(tokens, verb) in ("numbered", "labelled", "labeled"))
        if start > verb or (word_at(tokens, start) in ("0", "1") and is_declared):
            del tokens[at + 1 : start]
        gap = 3 if word_at(tokens, at + 3) == "…" else int(word_at(tokens, at + 2) in ("to", "through", "-"))
        first, last = token_at(tokens, at + 1), token_at(tokens, at + 2 + gap)
        if gap and first.text.isdecimal() and last.text.isdecimal() and int(last.text) <= MOST_PLACES:
            numbers = range(int(first.text) + 1, int(last.text))
            between = [replace(first, text=str(number), value=sympy.Integer(number)) for number in numbers]
            tokens[at + 2 : at + 2 + gap] = [mark(","), *(each for cell in between for each in (cell, mark(",")))]
        for token in takewhile(lambda each: each.text.isdecimal() or says(each, ",", "and"), tokens[at + 1 :]):
            if token.text.isdecimal() and word_at(tokens, at + 2) == ",":
                token.kind, token.tags = "label", tokens[at].tags


def _count_horizon(tokens: list[Token]) -> None:
    """Read "a horizon of 3 steps" and "horizon H = 3" as "3 steps to go"."""
    at = next(at for at, word in enumerate(tokens) if says(word, "horizon"))
    end = at + len(list(takewhile(lambda word: says(word, "horizon", "of", "is", "=", "h", "t", "n"), tokens[at:])))
    if is_whole(token_at(tokens, end)):
        stop = end + 1 + token_at(tokens, end + 1).has("step")
        tokens[at:stop] = [replace(tokens[end], subject=None), replace(tokens[at], tags=TO_GO)]


def _label_spelt(tokens: list[Token]) -> None:
    """Read "action two pays" as "action 2 pays", and the I of "Plan I" as a name."""
    for noun, name in pairwise(tokens):
        if name.text in ("I", "II", "III") and noun.has("way-noun", "action-noun") and noun.text.istitle():
            name.tags = frozenset({"marked"})
    for at in (at for at, token in enumerate(tokens) if token.has("spelt") and token.kind == "number"):
        noun, name, after = token_at(tokens, at - 1), tokens[at], token_at(tokens, at + 1)
        is_subject = is_finite_verb(after) or after.is_mark(":")
        is_way = noun.has("action-noun", "way-noun") and not noun.has("step") and is_subject
        is_time = noun.has("sweep", "step") and word_at(tokens, at - 2) in ("after", "on", "from", "at")
        if name.value.is_Integer and (is_way or is_time):
            name.kind, name.text, name.tags, name.subject = "label", str(name.value), noun.tags - {"pay"}, None


def _join_compounds(lines: list[list[Token]]) -> None:
    """Words that only ever come together, as "base camp" or "push on" may, are one word."""
    partners: dict[str, list[str | None]] = defaultdict(list)
    leaders: dict[str, set[str]] = defaultdict(set)
    pairs = []
    for tokens in lines:
        for at in (at for at, token in enumerate(tokens) if token.kind == "word"):
            second = word_at(tokens, at + 1) if _may_pair(tokens, at) else None
            partners[key(tokens[at])].append(second)
            if second:
                pairs.append((tokens, at, second))
                leaders[second].update([] if tokens[at + 1].has("particle") else [key(tokens[at])])
    for tokens, at, second in reversed(pairs):
        seconds = partners[key(tokens[at])]
        if None in seconds or word_at(tokens, at + 1) != second:
            continue
        is_shared = len(leaders[second]) > 1
        is_own = not is_shared and len(partners[key(tokens[at + 1])]) <= len(seconds)
        if (seconds.count(second) > 1 and not is_shared) or _stands_as_name(tokens, at, is_own):
            tokens[at : at + 2] = [joined(tokens[at : at + 2], "word")]


def _stands_as_name(tokens: Tokens, at: int, is_own: bool) -> bool:
    """A pair that comes only once: "may push on", or "the high ridge" if there is no other ridge."""
    if tokens[at + 1].has("particle"):
        return token_at(tokens, at - 1).has("may") or word_at(tokens, at - 1) == "or"
    return is_own and word_at(tokens, at - 1) == "the" and _closes(token_at(tokens, at + 2))


def _may_pair(tokens: Tokens, at: int) -> bool:
    first, second, after = tokens[at], token_at(tokens, at + 1), token_at(tokens, at + 2)
    if second.kind != "word" or len(first.text) < 3 or first.has("ending", "stays", "direction", "danger"):
        return False
    if second.has("particle"):
        if is_finite_verb(first) or (first.has("moves", "choose") and second.has("direction")):
            return False
        is_verb = is_content(first) or (first.has("moves") and not first.has("pay", "cost"))
        return is_verb and (_closes(after) or is_finite_verb(after))
    is_bare = not second.tags and second.text.isalpha() and not second.text.endswith(("s", "ed", "ly", "ing"))
    is_first = (is_content(first) and not first.has("choose", "arrives")) or says(first, "old", "new")
    return is_bare and is_first and len(second.text) > 2


def _closes(token: Token) -> bool:
    return bool(strength(token)) or token.is_mark("(:")
