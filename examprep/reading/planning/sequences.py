"""A sequence of rewards that a part changes in one place, or cuts short."""

from examprep.problem.model import Plan
from examprep.reading.facts.runs import MOST_STEPS, first_index
from examprep.reading.planning.facts import Facts
from examprep.reading.sentences.clauses import Tokens, preceding, strength, tagged, token_at, word_at
from examprep.reading.sentences.paper import Passage
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import take


def read_revision(passage: Passage, known: Facts, facts: Facts) -> None:
    plan = known.plans.get((None, None))
    if plan and plan.forever and (steps := _new_length(passage)):
        facts.plans[None, None] = Plan(rewards=(plan.rewards + plan.forever * steps)[:steps])
    elif plan:
        _read_change(passage, plan, facts)


def _new_length(passage: Passage) -> int | None:
    """As in "if it lasts only 4 steps" and "if it ends after the fourth payment"."""
    for tokens in (sentence.tokens for sentence in passage.sentences):
        for at in (at for at in range(len(tokens)) if token_at(tokens, at + 1).has("step", "prize")):
            lead = [word for word in preceding(tokens, at, 4) if not (word.has("link") or says(word, "for", "its"))]
            is_ended = says(lead[-1:], "after") and tagged(lead[-2:], "ending", "wears-out")
            is_length = is_ended or (says(lead[-1:], "lasts", "lasted") and not says(tokens, "each", "every"))
            if tokens[at].value in range(2, MOST_STEPS) and is_length and strength(token_at(tokens, at + 2)):
                take(tagged(lead[-2:], "wears-out"), "the end of the episode")
                return int(tokens[at].take("the length of the episode"))
    return None


def _read_change(passage: Passage, plan: Plan, facts: Facts) -> None:
    """As in "if the last reward were -5 instead"."""
    if plan.forever[1:] or not passage.has("supposing", "same-again"):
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
