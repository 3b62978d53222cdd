"""How many sweeps a passage speaks of."""

from dataclasses import dataclass, replace
from itertools import pairwise

from examprep.reading.sentences.clauses import Tokens, following, preceding, tagged, token_at
from examprep.reading.sentences.paper import Doubt, Paper, Passage, Sentence
from examprep.reading.sentences.spots import is_plural, says
from examprep.reading.sentences.tokens import Token, take

COUNTED = "the number of sweeps"
_METHODS = ("method", "evaluation", "improved")


@dataclass(frozen=True)
class Sweeps:
    count: int
    is_more: bool = False  # on top of those of the part before
    is_total: bool = False  # "the third sweep", which counts from the very start
    is_after: bool = False  # "after 2 sweeps", which may do so too


def sweeps_by_passage(paper: Paper) -> dict[Passage, Sweeps | None]:
    found = {passage: _sweeps_in(passage) for passage in paper.passages}
    for part, after in pairwise(piece.own for piece in paper.pieces):
        found[part] = found[part] or _elided(part, after, found[after])
        found[after] = found[after] or _elided(after, part, found[part])
    return found


def _sweeps_in(passage: Passage) -> Sweeps | None:
    """Takes the words that count them. The sweep after which values are given is not counted."""
    found = [each for sentence in passage.sentences for each in _sweeps(sentence)]
    if not found and any("k+1" in (token.sub, token.text.replace(" ", "")) for token in passage.tokens):
        take((token for token in passage.tokens if token.text.replace(" ", "") == "k+1"), "the next sweep")
        return Sweeps(1)
    for sentence in (sentence for sentence in passage.sentences if sentence.is_request and not found):
        is_after_some = says(sentence.tokens, "after") and says(sentence.tokens, "sweeps", "iterations", "backups")
        if is_after_some and not sentence.has("exact"):
            raise Doubt("The number of sweeps is not clear.")
    counts = {each.count for each in found}
    last = [token for token in passage.tokens if token.kind == "ordinal" and token.value > 1 and token.value in counts]
    take(last, "the last sweep")
    if len(counts) > 1:
        raise Doubt("Several numbers of sweeps are mentioned. Ask for one at a time.")
    return found[-1] if found else None


def _elided(part: Passage, beside: Passage, told: Sweeps | None) -> Sweeps | None:
    """The bare number of "after (a) one and (b) two sweeps"."""
    words = [token for token in part.tokens if token.kind != "mark" and not token.has("grammar")]
    if told is None or len(words) != 1 or words[0].value is None or not words[0].value.is_Integer:
        return None
    words[0].tags |= {tag for tag in ("value-iteration", "evaluation") if beside.has(tag)}
    return replace(told, count=int(words[0].take(COUNTED)))


def _sweeps(sentence: Sentence) -> list[Sweeps]:
    tokens = sentence.tokens
    if len(tokens) < 5 and tokens[0].has("ask") and tokens[-1].kind == "ordinal" and says(tokens[-2:-1], "a"):
        return [Sweeps(int(tokens[-1].take(COUNTED)), is_total=True)]  # "Do a second."
    found: list[Sweeps] = []
    for at in range(len(tokens)) if _may_count(sentence) else ():
        found += _count_at(sentence, at, is_noun_known=bool(found) or _is_elided(sentence))
    given = [token.subject for token in tokens if token.is_value and token.subject and token.subject.kind == "call"]
    if given and not sentence.is_request:
        for call in given if found and says(tokens, "after") else ():
            call.sub = call.sub or str(found[-1].count)  # "after two sweeps, V(A) = 3" gives V_2(A)
        return []
    is_improvement = sentence.has("improved", "greedy") and not sentence.has("sweep", "method", "evaluation")
    return [] if is_improvement else found


def _is_elided(sentence: Sentence) -> bool:
    """As in "And after the second?"."""
    last = sentence.tokens[-1]
    return (
        sentence.is_request and (last.has("spelt") or last.kind == "ordinal") and says(sentence.tokens[-3:-1], "after")
    )


def _may_count(sentence: Sentence) -> bool:
    """Unlike "another round with probability 0.9", "I tried value iteration twice" and "I only need a pass"."""
    if sentence.has("chance") and not sentence.has(*_METHODS):
        return False
    is_chatter = not sentence.is_request and (says(sentence.tokens, "tried", "failed") or not _is_technical(sentence))
    return (_is_elided(sentence) or sentence.has("sweep", "lookahead", *_METHODS)) and not is_chatter


def _count_at(sentence: Sentence, at: int, is_noun_known: bool) -> list[Sweeps]:
    tokens, token, lead = sentence.tokens, sentence.tokens[at], preceding(sentence.tokens, at, 3)
    is_undone = sentence.is_request and token.value != 1 and tagged(lead, "ahead-of")
    if token.use or is_undone or (token.subject and not token.has("spelt")):
        return []
    noun = _counted(tokens, at)
    if token.kind == "formula" or token.value is None or not token.value.is_Integer:
        is_one = noun and noun.has("sweep") and not is_plural(noun) and says(token, "a", "another", "next", "single")
        return [Sweeps(1, token.has("more"))] if is_one else []
    is_after = says(lead[-2:] if token.kind == "ordinal" else lead[-1:], "after")
    is_bare = is_noun_known and is_after and token_at(tokens, at + 1).kind == "mark"
    if not (noun or token.has("times") or is_bare or (token.kind == "label" and token.has("sweep"))):
        return []
    is_continued = says(tokens[:1], "continue", "carry on") and says(lead[-1:], "for")
    is_more = is_continued or bool(tagged(tokens[max(at - 1, 0) : at + 3], "more"))
    return [Sweeps(int(token.take(COUNTED)), is_more, token.kind != "number", is_after)]


def _is_technical(sentence: Sentence) -> bool:
    has_term = sentence.tagged("sweep") != sentence.tagged("loose-sweep") or any(each.items for each in sentence.tokens)
    return has_term or sentence.has("lookahead", "worth", "system", "synchronous", "in-place", "state-noun", *_METHODS)


def _counted(tokens: Tokens, at: int) -> Token | None:
    """The noun of "two more synchronous sweeps" or "one step of value iteration"."""
    for place, token in enumerate(following(tokens, at, 6), at + 1):
        is_step = token.has("step") and tagged(tokens[at : place + 4], *_METHODS)
        if token.has("sweep") or token.text == "times" or is_step:
            return token
        is_adjective = token.has("synchronous", "in-place", "plain", *_METHODS) and not token.has("grammar")
        if not (is_adjective or token.has("more") or token.text in ("such", "(", ")")):
            return None
    return None
