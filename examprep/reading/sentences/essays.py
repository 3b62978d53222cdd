"""Requests for words, which no computation answers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from examprep.reading.sentences.spots import has, says, spots
from examprep.reading.sentences.tokens import stem
from examprep.reading.sentences.vocabulary import holds_listed, is_listed, listed_at

if TYPE_CHECKING:
    from examprep.reading.sentences.paper import Piece, Sentence
    from examprep.reading.sentences.tokens import Token

HEAD = 6  # words that name what is to be computed
STATEMENT = 6  # words, in an option that states something


def is_essay(request: Sentence) -> bool:
    """Whether it opens by asking for words. "Find V(s) and explain why" still asks for a number."""
    if not request.has("explain"):
        return False
    opening = next((token for token in request.tokens if token.has("explain", "wh", "ask")), None)
    following = request.tokens[request.tokens.index(opening) + 1 :][:2] if opening else []
    return opening is not None and any(
        token.has("explain") and not token.text.endswith("es") for token in [opening, *following]
    )


def side_requests(piece: Piece) -> list[Sentence]:
    """Those for words after one for a number, which give nothing to compute with: "Why is I - γP invertible?"."""
    if not piece.requests or is_essay(piece.requests[0]):
        return []
    return [line for line in piece.requests[1:] if is_essay(line) and not _gives_data(line)]


def _gives_data(request: Sentence) -> bool:
    has_figures = any(token.subject or (token.kind == "number" and not token.has("spelt")) for token in request.tokens)
    return has_figures or any(token.has("ask") for token in request.tokens[2:])


def is_conceptual(piece: Piece) -> bool:
    """A part that surely wants no number: "What is meant by coverage?", "Could UCB1 do that? Explain"."""
    if not piece.label or not piece.requests:
        return False
    first = piece.requests[0]
    if is_listed(first.tokens[0].text, "wants-number"):
        return _is_discourse(first, piece)
    if all(_is_abstract(line, piece) for line in piece.requests):
        return True
    if holds_listed(list(piece.own.tokens), "formula-alone") and not _has_numbers(piece):
        return True
    if _has_figures(piece):
        return False
    if _is_abstract(first, piece) or holds_listed(list(piece.own.tokens), "no-calculation"):
        return True
    return all(is_essay(line) or _has_essay_form(line) or _is_abstract(line, piece) for line in piece.requests)


def _main_clause(request: Sentence) -> list[Token]:
    """The words that say what is wanted: none of "By the lemma,", "using the theorem" or ", and is it biased?"."""
    opens = (word.at for word in spots(request.tokens) if word.previous.is_mark(",") and _is_asking(word.token))
    if says(request.tokens[0], "use"):  # "Use the lemma to find"
        opens = (word.at for word in spots(request.tokens) if says(word.previous, "to") and _is_asking(word.token))
    words = request.tokens if _is_asking(request.tokens[0]) else request.tokens[next(opens, 0) :]
    if is_listed(words[0].text, "wants-number"):
        return words[:HEAD]
    ends = [word.at for word in spots(words) if says(word.token, "and") and _is_asking(word.following)]
    return words[: min([*ends, *filter(None, listed_at(words, "means"))], default=len(words))]


def _is_asking(word: Token) -> bool:
    return word.has("wh", "ask", "explain") or is_listed(word.text, "auxiliary")


def _is_discourse(request: Sentence, piece: Piece) -> bool:
    """Whether it talks about a method or a result. A word of the story, such as a state "stable", does not."""
    words = _main_clause(request)
    return any(words[at].tags or stem(words[at].text) not in piece.story_words for at in listed_at(words, "discourse"))


def _is_abstract(request: Sentence, piece: Piece) -> bool:
    """Whether it wants words whatever figures it mentions: "What does V(A) mean?", "Can γ = 1 ever work?"."""
    if _is_yes_or_no(request) and holds_listed(request.tokens, "in-general"):
        return True
    return _asks_meaning(request.tokens) or _opens_with(request, "opens-abstract") or _is_discourse(request, piece)


def _asks_meaning(words: list[Token]) -> bool:
    """As "What does V(A) record?" does, unlike "What does V(A) become?"."""
    if any(says(word.token, "meaning") and says(word.previous, "the", "its", "their") for word in spots(words)):
        return True
    if not (says(words[0], "what") and says(words[1:2], "does", "do", "would", "should")):
        return says(words[0], "where") and words[-1].text.endswith("from")
    return not (says(words[2:3], "he", "she", "it", "you", "they", "we") or holds_listed(words[2:], "yielding"))


def _has_essay_form(request: Sentence) -> bool:
    """As "Is the policy optimal?" and "How is it found?" have. "Is it A or B?" asks for a choice."""
    is_yes_or_no = _is_yes_or_no(request) and len(request.tokens) > 2 and not says(request.tokens, "or")
    return (is_yes_or_no or _opens_with(request, "opens-essay")) and not holds_listed(request.tokens, "concrete")


def _opens_with(request: Sentence, name: str) -> bool:
    """Whether a phrase of the list opens the request, perhaps after a clause that asks nothing."""
    tokens = request.tokens
    starts = [
        at for at in listed_at(tokens, name) if not at or tokens[at - 1].is_mark(",:") or tokens[at - 1].has("opener")
    ]
    return bool(starts) and not has(tokens[: starts[0]], "wh", "ask")


def is_wordy(piece: Piece, is_understood: bool) -> bool:
    """Whether a part that no family could answer seems to want words."""
    if not piece.requests:
        return piece.wants_words
    if any(holds_listed(request.tokens, "with-calculation") for request in piece.requests):
        return False
    if piece.wants_words or _offers_statements(piece):
        return True
    first = piece.requests[0]
    is_hinted = _is_yes_or_no(first) or holds_listed(first.tokens, "maybe-concept")
    is_plain = not (is_understood or _has_figures(piece) or holds_listed(first.tokens[:5], "answers"))
    return all(map(is_essay, piece.requests)) or (is_hinted and is_plain)


def _offers_statements(piece: Piece) -> bool:
    options = [option.text.chars.split() for option in piece.own.section.options]
    return 2 * sum(sum(map(str.isalpha, words)) >= STATEMENT for words in options) > len(options)


def _is_yes_or_no(request: Sentence) -> bool:
    is_polite = says(request.tokens[:1], "can you", "could you") or (
        says(request.tokens[:1], "can", "could", "would", "will") and says(request.tokens[1:2], "you")
    )
    return request.end == "?" and not is_polite and _opens_with(request, "auxiliary")


def _has_numbers(piece: Piece) -> bool:
    return any(token.is_value and not token.has("spelt") for line in piece.own.lines for token in line.tokens)


def _has_figures(piece: Piece) -> bool:
    calls = (token for line in piece.own.lines for token in line.tokens if token.kind == "call")
    return _has_numbers(piece) or any(len(call.base) == 1 for call in calls)
