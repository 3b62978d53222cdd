"""Which arms a request is about, and at which stages of the history."""

import re
from typing import Any

from examprep.problem.asks import Ask
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.forms import is_story
from examprep.reading.bandits.ledger import Ledger
from examprep.reading.bandits.places import tagged_spots
from examprep.reading.bandits.requests import Request
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.spots import has, says, spots
from examprep.reading.sentences.tokens import descend, take

WHOLE = (
    "regret", "regret-per-round", "expected-total", "realised-regret", "regret-bound", "baseline", "exploratory",
    "possibly-exploratory",
)  # fmt: skip
UPDATED = ("estimate", "posterior", "posterior-mean")
EACH = ("each", "every", "every time step", "each time step")
MOST_STAGES = 200


def targets(quantity: str, request: Request, context: Context) -> list[tuple[str, ...]]:
    if quantity in (*WHOLE, "choice", "expected-reward"):
        return [()]
    words = list(descend(request.words))
    denials = tagged(words, "denial") if quantity == "probability" else []
    if quantity != "probability" or (request.arms and not denials):
        return [(name,) for name in request.arms] or [()]
    if context.stated("tied"):
        is_tied = has(words, "tie", "greedy", "best") or says(words, "these", "those")
        if not has(words, "particular") or denials or is_tied == has(words, "leftover", "worse"):
            raise request.unclear()
        return [("greedy" if is_tied else "other",)]
    is_bare = not any(context.book.arms.values()) and not has(words, "greedy", "best", "leftover", "worse", "pronoun")
    later = [word for word in request.sentence.tokens if word.start > words[-1].start] if is_bare else []
    words += [] if has(later, "denial", "aside") else tagged(later, "greedy")
    grades = tagged(words, "greedy", "best", "leftover", "worse")
    roles = {"other" if word.has("leftover", "worse") else "greedy" for word in grades}
    explores = [here for here in tagged_spots(words, "explore") if not here.previous.has("method")]
    by_truth = ("optimal", "worse", "best") if context.book.has("greedy") else ("optimal", "worse")
    is_exploring = not roles and bool(explores)
    has_both = context.book.has_truth and (context.book.has("estimate") or context.book.has_rewards)
    has_both |= context.book.has("greedy") and context.has("true", "optimal")
    is_remark = any(here.previous.is_mark("(") for here in tagged_spots(words, "denial"))  # "salmon (not top)"
    if denials and not roles and len(request.arms) == 1 and request.arms == _greedy_arms(context.book):
        take(denials, "what is asked")
        return [("not-greedy",)]
    are_tied = roles == {"greedy"} and len(_greedy_arms(context.book)) > 1 and not (denials or has(words, "particular"))
    if is_exploring or is_remark or are_tied or request.arms or (has_both and has(words, *by_truth)):
        raise request.unclear()
    if (denials and roles == {"greedy"}) or roles == {"other"}:
        take(denials if roles == {"greedy"} or not has(words, "particular") else [], "what is asked")
        return [("other" if has(words, "particular") else "not-greedy",)]
    if not roles and _was_greedy_meant(request, context):
        return [("greedy",)]
    if not roles and says(words, "that") and not has(words, "each", "arm-only") and any(context.book.arms.values()):
        raise request.unclear()  # of an arm whose name was missed
    return [(role,) for role in sorted(roles)] or [()]


def _greedy_arms(book: Ledger) -> list[str]:
    """As far as the stated estimates or words show them."""
    values: dict[str, Any] = {name: arm.get("estimate", arm.get("average")) for name, arm in book.arms.items()}
    if book.has_rewards or None in values.values():
        return [name for name, arm in book.arms.items() if "greedy" in arm and not book.has_rewards]
    return [name for name, value in values.items() if value == max(values.values())]


def _was_greedy_meant(request: Request, context: Context) -> bool:
    """Whether an "it" can only be the greedy arm: no arm has a value, and the words before speak of that one."""
    line = request.sentence.previous
    lead = [word for word in request.sentence.tokens if word.start < request.words[0].start]
    words = [here.token for here in spots((line.tokens if line else []) + lead) if not says(here.lead, "than")]
    is_other = any(context.book.arms.values()) or has(words, "leftover", "worse", "denial", "explore", "lowest")
    is_other |= says(words, "below", "behind", "under", "near", "after")
    nouns = [here.following for here in spots(request.words) if says(here.token, "that")]
    is_pointed = says(request.sentence.tokens[:1], "its") or says(request.words, "it", "this")
    is_pointed |= has(nouns, "arm", "pronoun") or any(
        noun.text == word.text for noun in filter(is_story, nouns) for word in words
    )
    return is_pointed and has(words, "greedy", "best") and not is_other


def stepwise(quantity: str, request: Request, context: Context) -> list[Ask]:
    """An ask for each stage of the history that is wanted, if not just the end: "after each reward", Q_3."""
    book = context.book
    places = [here for here in spots(request.words) if says(here.token, "after", "following")]
    is_each = any(says(here.following, *EACH) and not here.near(2).has("arm") for here in places)
    symbols = [word for word in request.words if word.base == "Q" and word.sub.isdecimal()]
    times = list(dict.fromkeys(int(word.sub) for word in symbols if word.kind == "call" or len(book.arms) == 1))
    if quantity not in UPDATED or not (is_each or times):
        return []
    book.spell_out()
    stages = list(range(1, len(book.history) + 1)) if is_each else [time - _origin(context, times) for time in times]
    are_listed = book.is_ordered and all(0 < stage <= len(book.history) for stage in stages)
    if not (0 < len(stages) <= MOST_STAGES and are_listed):
        raise request.unclear()
    if stages == [len(book.history)]:
        return []
    played = [[pull.arm] if is_each and pull.arm else [] for pull in book.history]
    named = [[name] for name in request.arms]
    targets = [(at, arms) for at in stages for arms in named or [played[at - 1]]]
    return [Ask.to_find(quantity, *arms, history=book.history[:at]) for at, arms in targets]


def _origin(context: Context, times: list[int]) -> int:
    """The n of the Q_n that the history starts from: as stated, or else such that the last one asked for ends it."""
    values = (token for passage in context.piece.scope for token in passage.tokens if token.is_value)
    subjects = (token.subject for token in values if token.subject)
    stated = next((found[1] for subject in subjects if (found := re.match(r"Q_?\{?(\d+)", subject.text))), None)
    origin = int(context.book.before or 0) + 1
    return int(stated) if stated else origin if max(times) == origin + len(context.book.history) else max(times)


def moment(request: Request, requests: list[Request], context: Context) -> dict[str, object]:
    """In "Which arm is played? It pays 0. What is its posterior?" the first request comes before that pull."""
    book, end = context.book, request.words[-1].end
    is_past_choice = request.quantity == "choice" and says(request.words, "was", "did")
    if is_past_choice and [pull.arm for pull in book.history] == [None]:
        return {"history": []}
    size = sum(place < end for place in book.places)
    later = [other.words[-1].end for other in requests if other.words[0].start >= end]
    is_between = size < len(book.history) and any(place > book.places[size] for place in later)
    return {"history": book.history[:size]} if is_between else {}
