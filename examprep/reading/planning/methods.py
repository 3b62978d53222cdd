"""How a part is to be worked: by one backup, by sweeps, or exactly."""

from dataclasses import dataclass, replace

from examprep.reading.amounts import token_at
from examprep.reading.paper import Doubt, Passage, Sentence
from examprep.reading.tokens import Token, take


@dataclass(frozen=True)
class Sweeps:
    count: int
    is_more: bool = False  # on top of those of the part before
    is_total: bool = False  # "the third sweep", which counts from the very start
    is_asked: bool = False  # "after 2 sweeps"
    also: tuple[int, ...] = ()  # earlier sweeps whose values are asked for too


def sweeps_in(passage: Passage) -> Sweeps | None:
    """The number of sweeps that a passage speaks of, whose words it takes. One that gives values is not counted."""
    found = [each for sentence in passage.sentences for each in _sweeps(sentence)]
    for token in (token for sentence in passage.sentences for token in sentence.tokens if token.kind == "ordinal"):
        take([token] if any(each.count == token.value for each in found) and token.value > 1 else [], "the last sweep")
    counts = list(dict.fromkeys(each.count for each in found))
    if counts[1:] and all(each.is_asked and not each.is_more for each in found):
        return replace(found[-1], count=max(counts), also=tuple(sorted(counts)[:-1]))
    if counts[1:]:
        if not all(each.is_total for each in found):
            raise Doubt("Several numbers of sweeps are mentioned. Ask for one at a time.")
        return max(found, key=lambda each: each.count)
    return found[-1] if found else None


def _sweeps(sentence: Sentence) -> list[Sweeps]:
    tokens, found = sentence.tokens, []
    is_about_sweeps = sentence.has("sweep", "value-iteration", "policy-iteration", "evaluation", "improved", "lookahead")
    gives_values = not sentence.is_request and any(token.subject for token in tokens if token.is_value and token.subject and token.subject.kind == "call")
    for at, token in enumerate(tokens if is_about_sweeps else []):
        noun = _counted(tokens, at)
        is_number = token.kind in ("number", "ordinal", "label") and token.value is not None and token.value.is_Integer
        is_after = any(each.text.casefold() == "after" for each in tokens[max(at - 3, 0) : at])
        if token.use is not None or (token.subject and not token.has("spelt")):
            continue
        if is_number and (token.has("times") or noun or (found and is_after and token_at(tokens, at + 1).kind == "mark") or (token.kind == "label" and token.has("sweep"))):
            take([token], "the number of sweeps")
            is_more = any(each.has("more") for each in tokens[max(at - 1, 0) : at + 3])
            is_one_step = noun is not None and noun.has("step") and any(each.has("improved", "greedy") for each in tokens) and not sentence.has("policy-iteration")
            found += [] if gives_values or is_one_step else [Sweeps(int(token.value), is_more, token.kind != "number", is_after)]
        elif noun and noun.has("sweep") and not noun.text.endswith("s") and token.text.casefold() in ("a", "another", "next", "single"):
            found += [] if gives_values else [Sweeps(1, token.has("more"))]
    return found


def _counted(tokens: list[Token], at: int) -> Token | None:
    """The noun of "two more synchronous sweeps" or "one step of value iteration"."""
    for place in range(at + 1, at + 5):
        token = token_at(tokens, place)
        is_step = token.has("step") and (token.text == "times" or any(t.has("method", "evaluation", "improved") for t in tokens[at : place + 4]))
        if token.has("sweep") or is_step:
            return token
        if not (token.has("more", "synchronous", "in-place", "method", "evaluation", "plain", "improved") and not token.has("function") or token.has("more") or token.text == "such"):
            return None
    return None
