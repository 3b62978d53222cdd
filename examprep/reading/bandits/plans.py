"""What is said in words of how the arms are played: the greedy one, the only one, and the one for the rest."""

from collections.abc import Iterator, Sequence

import sympy

from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.forms import is_whole
from examprep.reading.bandits.names import BEST, WORSE, WORST, Names
from examprep.reading.bandits.places import Clauses, numbers_in, spots_in
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Passage
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token

NO_PLAN = ("pay", "denial", "hindsight", "even", "explore", "naming", "chance")  # beside "always"


def favourites(passage: Passage, names: Names) -> Iterator[Fact]:
    """ "Arm 2 is the greedy one", "she believes that soup is best", "it always plays B"."""
    for sentence in (line for line in passage.sentences if line.has("greedy", "best", "always")):
        is_question = sentence.is_request and (sentence.end == "?" or sentence.has("ask", "wh"))
        for clause in Clauses(sentence.tokens).by_number.values():
            arms = list(names.among(clause).values())
            is_believed = any(word.means("believed", "estimate", "rate") for word in clause)
            is_believed &= not has(clause, "true", "success")
            words = tagged(clause, "greedy") or tagged(clause if is_believed else [], "best")
            is_counted = any(word.kind == "number" and not word.subject for word in clause)
            is_premise = not is_question or (has(clause[:2], "aside") and not has(clause, "ask", "chance"))
            if has(clause, "always") and has(clause, "select", "pull") and not has(clause, *NO_PLAN):
                yield from _only_arm(clause, arms, passage, is_question)
            elif has(words, "stuck") and len(arms) == 1 and _is_for_good(clause, passage):
                yield Fact("chance", sympy.S.One, words, passage, arms[0])
            elif words and len(arms) == 1 and is_premise and not is_counted and _is_called_so(clause, words):
                yield Fact("greedy", True, words, passage, arms[0])


def _is_for_good(clause: list[Token], passage: Passage) -> bool:
    is_dated = any(word.kind == "label" and word.has("round", "pull") for word in clause)
    return not (is_dated or passage.has("epsilon", "epsilon-greedy", "explore"))


def _is_called_so(clause: list[Token], words: list[Token]) -> bool:
    """Unlike an arm that is played greedily, or is "below", "far from" or "tied with" the greedy one."""
    is_played = any(here.token.has("select") and here.previous not in words for here in spots(clause))
    lead = clause[: clause.index(words[0])][-3:]
    return not (is_played or has(lead, "relative", "compared", "tie") or says(lead, "from", "far", "after", "next to"))


def _only_arm(clause: list[Token], arms: list[str], passage: Passage, is_question: bool) -> Iterator[Fact]:
    worst = [word for word in clause if says(word, "worst")]
    is_playing = not has(clause, "start", "other-ask", "recent") and not says(clause, "almost", "nearly", "first")
    is_playing &= not is_question or has(clause, "regret")
    if len(arms) + len(worst) == 1 and is_playing and not any(map(_grades_arm, spots(clause))):
        yield Fact("chance", sympy.S.One, [*tagged(clause, "always"), *worst], passage, arms[0] if arms else WORST)


def _grades_arm(here: Spot) -> bool:
    """Unlike the "greedy" of "a greedy agent" and of a name that follows."""
    return here.token.has("best", "greedy") and not here.following.has("learner", "name")


def remainders(passage: Passage, names: Names) -> Iterator[Fact]:
    """ "Committed to B" and "the best for the rest" give that arm the rounds that are left, which may be counted."""
    for here in numbers_in(passage.sentences):
        is_more = says(here.previous, "remaining") or says(here.following, "further", "more")
        is_given = has(here.before(here.at), "commit", "best")
        if is_more and is_given and not here.following.has("arm"):
            yield Fact("left", here.token.value, [here.token], passage)
    for here in spots_in(passage.sentences, "leftover", "commit", "onward"):
        if says(here.tokens, "or") and has(here.tokens[:1], "yes-or-no"):
            continue  # "Does it stick with A or switch to B?"
        lead = _since_then(here.lead)
        is_inserted = here.following.is_mark(",") and here.near(3).is_mark(",")  # "commits, wrongly, to"
        words = Spot(here.tokens, here.at + 3 * is_inserted).tail[:7] if here.token.has("commit") else lead
        words = words or (here.tail[:4] if here.token.has("onward") else [])  # "and thereafter the best arm"
        is_for = says(lead[-4:], "for") and not has(here.tail, "chance", "of-the-time", "arm-only")
        groups = [WORSE if word.has("worse") else BEST for word in tagged(words, "best", "worse")]
        arms = [*names.among(words).values()] or ([] if has(words, "observed", "estimate", "believed") else groups)
        counts = lead if here.token.has("horizon") else [*lead, *here.tail]
        is_free = not any(word.kind == "number" and not word.use for word in counts) and not has(here.tokens, "chance")
        is_onward = here.token.has("onward") and not here.following.has("unit")
        is_rest = (is_onward or is_for) and is_free and not has(lead, "commit")
        if len(arms) == 1 and (here.token.has("commit") or is_rest) and not has(lead, "hindsight"):
            yield Fact("remainder", None, [here.token], passage, arms[0])


def _since_then(words: Sequence[Token]) -> list[Token]:
    return list(words[max((at for at, word in enumerate(words) if says(word, "then", "and then")), default=0) :])


def ties(passage: Passage) -> Iterator[Fact]:
    """ "Three of five arms are tied for the highest estimate"."""
    for here in numbers_in(line for line in passage.sentences if line.has("best", "greedy") and not line.is_request):
        words = [word for word in here.tail[:8] if not word.is_value]
        is_tied = (has(words, "tie") or says(words, "share")) and has(here.tail, "best", "greedy")
        is_subject = here.at == 0 and here.following.has("arm") and has(here.after(3), "tie")
        is_counted = is_subject or says(here.following, "of")
        if is_tied and is_whole(here.token) and is_counted and here.token.kind == "number":
            again = [each.token for each in numbers_in(passage.sentences) if each.following.has("tie")]
            again = [token for token in again if token.value == here.token.value]  # "one of the two tied arms"
            yield Fact("tied", here.token.value, [here.token, *again], passage)
