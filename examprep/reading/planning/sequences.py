"""A sequence of rewards that a part changes in one place."""

from examprep.problem.model import Plan
from examprep.reading.clauses import Tokens, strength, token_at, word_at
from examprep.reading.paper import Passage
from examprep.reading.planning.facts import Facts
from examprep.reading.tokens import take


def read_revision(passage: Passage, known: Facts, facts: Facts) -> None:
    """As in "if the last reward were -5 instead"."""
    plan = known.plans.get((None, None))
    if plan is None or plan.forever[1:] or not passage.has("supposing", "same-again"):
        return
    before = plan.rewards or plan.forever
    rewards = list(before)
    for tokens in (sentence.tokens for sentence in passage.sentences):
        for at in range(len(tokens)):
            place, value = _place(tokens, at, len(rewards)), _new_value(tokens, at + 2)
            if place is not None and value is not None and not (plan.forever and tokens[at].has("last")):
                take([tokens[at]], "the reward that changes")
                rewards[place] = tokens[value].take("a reward")
    if rewards != before:
        facts.plans[None, None] = Plan(rewards=rewards, forever=plan.forever)


def _place(tokens: Tokens, at: int, count: int) -> int | None:
    token = tokens[at]
    if word_at(tokens, at - 1) not in ("the", "very") or word_at(tokens, at + 1) != "reward":
        return None
    if token.kind == "ordinal":
        return int(token.value) - 1 if 0 < token.value <= count else None
    return count - 1 if token.text in ("last", "final") else None


def _new_value(tokens: Tokens, link: int) -> int | None:
    """The place of the number in "were -5" or "is changed to 3", if that ends the clause."""
    at = link
    while token_at(tokens, at).has("equals") or word_at(tokens, at) in ("changed", "now", "instead", "had"):
        at += 1
    is_closed = strength(token_at(tokens, at + 1)) or word_at(tokens, at + 1) == "instead"
    return at if at > link and token_at(tokens, at).kind == "number" and not tokens[at].use and is_closed else None
