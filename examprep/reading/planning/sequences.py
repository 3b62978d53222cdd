"""A sequence of rewards that a part changes in one place."""

from examprep.problem.model import Plan
from examprep.reading.facts.runs import first_index
from examprep.reading.planning.facts import Facts
from examprep.reading.sentences.clauses import Tokens, strength, token_at, word_at
from examprep.reading.sentences.paper import Passage
from examprep.reading.sentences.tokens import take


def read_revision(passage: Passage, known: Facts, facts: Facts) -> None:
    """As in "if the last reward were -5 instead"."""
    plan = known.plans.get((None, None))
    if plan is None or plan.forever[1:] or not passage.has("supposing", "same-again"):
        return
    before = plan.rewards or plan.forever
    rewards = list(before)
    for tokens in (sentence.tokens for sentence in passage.sentences):
        for at in range(len(tokens)):
            place, value = _place(tokens, at, len(rewards)), _new_value(tokens, at + 1)
            if place is not None and value is not None and not (plan.forever and tokens[at - 1].has("last")):
                take(tokens[at - 1 : at + 1], "the reward that changes")
                rewards[place] = tokens[value].take("a reward")
    if rewards != before:
        facts.plans[None, None] = Plan(rewards=rewards, forever=plan.forever)


def _place(tokens: Tokens, at: int, count: int) -> int | None:
    """Of the reward that the words up to here name: "the last reward", "the second reward", R_2."""
    token, last = tokens[at], token_at(tokens, at - 1)
    if token.means("prize") and token.sub.isdecimal() and first_index(tokens):
        number = int(token.sub)
    elif token.text == "reward" and word_at(tokens, at - 2) in ("the", "very"):
        number = int(last.value) if last.kind == "ordinal" else count * (last.text in ("last", "final"))
    else:
        return None
    return number - 1 if 0 < number <= count else None


def _new_value(tokens: Tokens, link: int) -> int | None:
    """The place of the number in "were -5" or "is changed to 3", if that ends the clause."""
    at = link
    while token_at(tokens, at).has("equals") or word_at(tokens, at) in ("changed", "now", "instead", "had", "alone"):
        at += 1
    is_closed = strength(token_at(tokens, at + 1)) or word_at(tokens, at + 1) == "instead"
    return at if at > link and token_at(tokens, at).kind == "number" and not tokens[at].use and is_closed else None
