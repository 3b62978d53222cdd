"""Names that are not written as one plain word: numbers, initials, and the last word of a phrase."""

from dataclasses import replace
from itertools import pairwise, takewhile

from examprep.reading.planning.phrasing import TO_GO
from examprep.reading.planning.syntax import is_finite_verb, key
from examprep.reading.sentences.clauses import Tokens, token_at, word_at
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import is_plural, is_whole, says
from examprep.reading.sentences.tokens import Token, descend
from examprep.reading.sentences.vocabulary import vocabulary


def respell(sentences: list[Sentence]) -> None:
    lines = [sentence.tokens for sentence in sentences]
    for tokens in lines:
        _free_names(tokens)
    _unnumber(lines)
    _use_initials(lines)
    for tokens in lines:
        _label_listed(tokens)
        _label_spelt(tokens)
        if says(tokens, "horizon") and not any(word.means("return") for line in lines for word in line):
            _count_horizon(tokens)


def _free_names(tokens: list[Token]) -> None:
    """The last words of "find V for Good" are no phrase, unlike "for good"."""
    for at in reversed([at for at, token in enumerate(tokens) if token.kind == "word" and " " in token.text]):
        phrase, (first, _, name) = tokens[at], tokens[at].text.partition(" ")
        if name.isalpha() and name.istitle() and phrase.has("forever", "ending", "of-the-time", "unknown-method"):
            words = [(first, phrase.start), (name, phrase.end - len(name))]
            pieces = [Token("word", word, start, start + len(word), base=word) for word, start in words]
            tokens[at : at + 1] = [vocabulary("planning").tag([piece])[0] for piece in pieces]


def _unnumber(lines: list[list[Token]]) -> None:
    """The word of Q(fourth, kick) is a name wherever it stands, and no number."""
    calls = [token for line in lines for token in line if token.kind == "call" and token.means("worth")]
    names = {word.text for call in calls for item in call.items for word in item if word.text.isalpha()}
    for token in (token for line in lines for token in descend(line) if token.value and token.text in names):
        token.kind, token.value, token.base, token.tags = "word", None, token.text, frozenset()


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


def _label_listed(tokens: list[Token]) -> None:
    """Read "the cells are 1, 2, 3" and "cells numbered 1, 2, 3" as "cells 1, 2, 3"."""
    for at in reversed([at for at, noun in enumerate(tokens) if noun.has("state-noun") and is_plural(noun)]):
        verb = at + 1 + (word_at(tokens, at + 1) in ("are", ","))
        start = verb + (word_at(tokens, verb) in ("numbered", "labelled", "labeled"))
        is_counted = word_at(tokens, at + 1) == "," and token_at(tokens, at - 1).is_value  # "three cells, 1, 2, 3"
        is_declared = is_counted or (at == 1 and says(tokens[0], "the"))
        if start > verb or (is_declared and word_at(tokens, start) in ("0", "1")):
            del tokens[at + 1 : start]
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
