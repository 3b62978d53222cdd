"""Words that would stop an answer, taken where they are known to change nothing."""

import re

from examprep.problem.asks import Ask
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import OUTCOMES, WORDS
from examprep.reading.bandits.forms import is_past, is_plural, is_story, is_whole
from examprep.reading.bandits.ledger import Ledger
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.places import STOPS, clause_at, kind_spots, spots_in
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Passage, Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, descend, take

DEFINING = ("bonus formula", "the softmax", "the usual update")
STOPPING = ("unknown-method", "denial", "complaint", "cost", "failure", "spelt")
PLAIN_SUM = re.compile(r"Σ_\{i=1\}\^\{t-1\} (R_i ?·? ?)?1")  # of an arm's rewards, or of its pulls
OURS = (
    "data", "unit", "pull", "select", "explore", "greedy", "best", "each", "arm", "round", "even", "count", "recent",
)  # fmt: skip


def take_sum_limits(passage: Passage) -> None:
    """The "i = 1", "t - 1" and indicator that a typeset sum, copied from a PDF, leaves on lines of their own."""
    places = [here for line in passage.sentences for here in kind_spots(line.tokens, "number", "formula")]
    firsts = [here for here in places if [word.text for word in [*here.before(2), here.token]] == ["i", "=", "1"]]
    starts = [here.token for here in firsts if not here.following.is_mark(",")]
    take([here.token for here in places if PLAIN_SUM.fullmatch(here.token.text)], "the usual definition")
    for here in places if starts else []:
        is_indicator = here.token.text == "1" and here.following.name == "Ai" and here.near(2).is_mark("=")
        if here.token in starts or is_indicator or here.token.text.replace(" ", "") == "t-1":
            here.token.take("the limits of a sum")


def take_harmless(sentence: Sentence, names: Names) -> None:
    named = names.among(sentence.tokens)
    stated = {word for at, word in enumerate(sentence.tokens) if word.is_value or word.kind == "ordinal" or at in named}
    for here in spots(sentence.tokens):
        if here.token.use or not (here.token.kind != "word" or here.token.has(*STOPPING) or _may_stop(here)):
            continue
        if _refers_to_arm(here, names, named, sentence):
            here.token.take("an arm")
        elif _is_story(here, sentence, stated):
            here.token.take("story")
    if any(token.use in DEFINING for token in descend(sentence.tokens)):  # then "our variant" is defined
        words = tagged(sentence.tokens + (sentence.previous.tokens if sentence.previous else []), "unknown-method")
        take([word for word in words if not word.has("named-variant")], "the stated rule")


def _may_stop(here: Spot) -> bool:
    return says(here.token, "only") or here.following.has("method")


def _refers_to_arm(here: Spot, names: Names, named: dict[int, str], sentence: Sentence) -> bool:
    """A label, "the fourth and last genre", or "variant" as the word for an arm."""
    token = here.token
    if token.kind == "ordinal" and token.value <= len(names.all) and has(here.tail[:3], "arm"):
        return True
    if token.has("arm") and token.has("unknown-method") and not has([*here.before(3), *here.after(3)], "method"):
        return is_plural(token) or not sentence.has("method")
    return here.at in named and token.kind != "word"


def _is_story(here: Spot, sentence: Sentence, stated: set[Token]) -> bool:
    token = here.token
    if says(token, "only"):  # "only the played arm's reward is revealed" says what a bandit is
        is_played = any(word.has("select") and is_past(word) and not word.has("revealed") for word in clause_at(here))
        return has(here.after(9), "revealed") and is_played and stated.isdisjoint(clause_at(here))
    if token.has("denial"):
        return _is_idle_denial(here, sentence, stated)
    if says(token, "first"):
        return _is_idle_first(here) and not sentence.is_request
    if token.has("complaint"):
        return not stated
    if token.has("cost") and sentence.is_request and sentence.has("regret"):  # "what did that cost in regret?"
        return not has(here.before(2), "average", "expected") and not any(word.is_value for word in here.after(2))
    if token.has("failure"):  # "a skip is a failure", "L = loss"
        return (sentence.has("success") and not stated) or (here.previous.is_mark("=") and len(here.near(-2).text) == 1)
    is_manner = token.text.endswith("ing") or here.following.text.endswith("ly")
    return token.kind == "word" and not token.tags and here.following.has("method") and is_manner


def _is_idle_first(here: Spot) -> bool:
    """As in "its first estimate" and "her first customer", unlike "only the first week"."""
    after = here.following
    is_of_data = after.has("unit", "datum") or says(here.before(3), "only", "just")
    return after.has("estimate", "average") or after.means("pulls", "and") or (is_story(after) and not is_of_data)


def _is_idle_denial(here: Spot, sentence: Sentence, stated: set[Token]) -> bool:
    """As in "I don't get it", or in a clause of mere story."""
    if says(here.previous, "i") and not has(here.after(5), "pull", "count", "recent", "round", "arm", "left-out"):
        return True
    if has(here.before(2), "leftover") and here.following.is_mark(STOPS) and sentence.has("success"):
        return True  # "13 sprout and the rest do not"
    return not (sentence.is_request or stated & {*clause_at(here)} or has(clause_at(here), *OURS))


def take_agreeing(context: Context) -> None:
    """A count that was not read only checks the record if it agrees with it: "a 72-arrow session", "the 25th"."""
    for line in context.sentences:
        for here in kind_spots(line.tokens, "number", "ordinal", "label"):
            is_stated = any(each.kind != "label" for each in here.token.subjects)
            is_amount = here.following.has("currency", "minutes", *OUTCOMES) or here.previous.has("pay", "cost")
            if not (here.token.use or is_stated or is_amount) and (role := _agreeing_role(here, context.book)):
                here.token.take(WORDS[role])


def _agreeing_role(here: Spot, book: Ledger) -> str:
    token, noun, arms, played = here.token, here.following, len(book.arms), book.played or 0
    if token.kind == "ordinal":
        return "round" if token.value == played + 1 > arms else ""
    is_of_pulls = is_story(noun) or noun.has("pull", "round") or (says(here.previous, "all") and noun.kind == "mark")
    if is_whole(token) and token.value == played > arms and is_of_pulls:
        return "" if has(here.clause, "repeating", "afterwards") else "horizon"
    are_things = any(map(is_plural, here.after(3))) and not has(here.after(3), "unit", "prize")
    return "arms" if token.has("spelt") and token.value == arms > 1 and are_things else ""


def take_prices(context: Context, asks: list[Ask]) -> None:
    """What something cost has no bearing on a belief about its successes."""
    is_belief = all(ask.quantity.startswith("posterior") or ask.method == "thompson" for ask in asks)
    is_belief &= not context.book.has("draw") and not any(
        line.has("cost", "currency") for line in context.piece.requests
    )
    for here in spots_in(context.sentences, "cost") if is_belief else []:
        near = spots(here.after(4))
        amounts = [each.token for each in near if each.token.has("money") or each.following.has("currency")]
        if amounts and not amounts[0].use and not has(here.clause, *OUTCOMES, "name", "each", "per-round"):
            take([here.token, amounts[0]], "a price, which no belief depends on")
