"""The word that a request turns on must be one that a computation can answer.

Parts that want words come in too many wordings to list: "What structure does the policy have?", "How sensitive is
it?". The things that can be computed are few.
"""

from __future__ import annotations

from itertools import dropwhile, takewhile
from typing import TYPE_CHECKING

from examprep.reading.sentences.spots import says, spots
from examprep.reading.sentences.tokens import Token, stem
from examprep.reading.sentences.vocabulary import is_listed

if TYPE_CHECKING:
    from examprep.reading.sentences.paper import Piece, Sentence


def has_strange_head(request: Sentence, piece: Piece) -> bool:
    heads = _heads(request)
    known = (head for head in heads if is_listed(head, "computable") or is_in_story(head, piece))
    return bool(heads) and all(head == "meaning" for head in known)  # whose stem is that of "mean"


def _heads(request: Sentence) -> list[str]:
    """The words that may be its head: the first after "what" or "how", or else the last noun of the phrase."""
    openers = (word.at for word in spots(request.tokens) if word.token.has("wh", "ask") and _opens(word.previous))
    tokens = request.tokens[next(openers, len(request.tokens)) :]
    words = [word.casefold() for token in tokens for word in (token.text.split() if _is_word(token) else ["#"])]
    rest = list(dropwhile(_is_padding, words[1:]))
    phrase = list(takewhile(_is_of_phrase, rest))
    if phrase[1:] and rest[len(phrase) :][:1] in (["the"], ["each"], ["every"]):
        phrase.pop()  # a preposition, as in "the reward behind each door"
    if not phrase or "#" in phrase or is_listed(words[0], "to-compute"):
        return []
    if words[0] in ("what", "how") and phrase[0] == words[1]:
        return phrase[:1] if words[0] == "how" else phrase[:3]
    if phrase[0] == "how":
        return phrase[1:2] or phrase
    nouns = [word for word in phrase if not word.endswith(("ed", "ly"))]
    return phrase[:1] if phrase[0] in ("greedy", "optimal") else nouns[-1:]


def _opens(before: Token) -> bool:
    return before.is_mark("\0,:") or before.has("opener")


def _is_word(token: Token) -> bool:
    return token.kind == "word" and (says(token, "a") or (len(token.base or token.text) > 1 and not token.sub))


def _is_padding(word: str) -> bool:
    return is_listed(word, "before-head")


def _is_of_phrase(word: str) -> bool:
    return not is_listed(word, "after-head") and not _is_padding(word)


def is_in_story(word: str, piece: Piece) -> bool:
    """Whether the question has told of such a thing, as of the baits in "What bait comes next?"."""
    passages = [*piece.scope, *(other.own for other in piece.earlier)]
    tokens = (token for passage in passages for line in passage.lines if not line.is_request for token in line.tokens)
    return any(stem(word) == stem(token.text) and not token.has("method") for token in tokens)
