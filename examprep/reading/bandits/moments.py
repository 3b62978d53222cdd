"""The stages of the history at which a request is to be answered."""

import re

from examprep.problem.asks import Ask
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.requests import Request
from examprep.reading.sentences.spots import says, spots

UPDATED = ("estimate", "posterior", "posterior-mean")
EACH = ("each", "every", "every time step", "each time step")
MOST_STAGES = 200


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
