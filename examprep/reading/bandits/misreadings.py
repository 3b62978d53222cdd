"""Signs that a fact was read from words that mean something else. Each is a reason to refuse, never to guess again."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import EVERY, MEANS, OUTCOMES, REST, TALLIES, Fact
from examprep.reading.bandits.places import STOPS, is_unknown, numbers_in, spots_in, tagged_spots
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, stem
from examprep.reading.sentences.vocabulary import holds_listed, is_listed

ADDING = ("more", "another", "further", "additional", "extra", "next", "then", "new", "again")
STANDING = ("has", "have", "are", "tally", "totals", "stands", "stands at")
RIVALS = {*map(stem, ("opponent", "rival", "adversary", "enemy"))}


def misreadings(context: Context) -> Iterator[str]:
    places = {here.token: here for line in context.sentences for here in spots(line.tokens)}
    for fact in context.facts:
        here = places.get(fact.tokens[0])
        if here and (_is_doubtful(fact, here, context) or _is_turned(fact, here, context)):
            yield f"It is not clear what {fact.quoted} is for."
        if here and fact.role in ("total", "failures") and _may_be_a_rivals(here, places, context):
            yield f"It is not clear whether {fact.quoted} counts successes or failures."
        if _is_impossible_chance(fact, context):
            yield f"{fact.quoted} cannot be a probability, which lies between 0 and 1."
    yield from (reason for reason, applies in _about_the_whole(context).items() if applies)


def _is_doubtful(fact: Fact, here: Spot, context: Context) -> bool:
    match fact.role:
        case "count" if says(here.previous, "the") and _is_only_total(fact, context):
            return True
        case "count" if not here.token.use and here.previous.has("equals") and has(here.lead, "earlier", "pronoun"):
            return True  # "the previous one was 4"
        case "pull":
            return any(word.has("repeating") for word in here.tokens[here.at :])
        case "count":  # "3 stay away and the rest come": either may be the success
            return has(here.after(9), "leftover") and not has(here.tokens, "success", "failure", "pay", "select")
        case "pulls" if fact.arm == EVERY or (fact.arm == REST and len(context.book.arms) > 2):
            is_joint = has(here.clause, "sum") or says(here.clause, "together", "between them", "between")
            return is_joint and not says(here.clause, "each", "every", "apiece") and len(context.book.arms) > 1
        case "pulls" if says(here.before(2), "together") and len(context.book.arms) > 1:
            return True
        case "estimate" | "average" if _is_result(here) and fact.passage is context.piece.scope[0]:
            return context.book.has_rewards
        case "beta" | "posterior" if _follows_outcomes(here) and context.book.has("prior"):
            return fact.role == "beta"
        case "pulls":
            is_outcome = fact.is_loose and _is_one_of_two_outcomes(here, context)
            is_new = _may_be_added(fact, here, context) or _lacks_rewards(fact, here, context)
            is_by_size = says(here.after(5), "larger", "smaller", "bigger") and has(here.after(9), "name")
            return is_outcome or is_new or is_by_size or _may_count_new_reward(fact, here, context)
        case "total" | "failures":
            is_grade = says(here.following, "star", "stars") or says(here.near(-2), "score", "rating")
            return _may_be_added(fact, here, context) or (is_grade and not has(here.clause, "sum"))
        case "rewards":
            is_aside = has(here.lead, "recent") and says(here.previous, "paying", "being") and context.book.has("pulls")
            is_aside |= says(here.near(-2), "pulls", "plays") and here.near(-3).has("leftover")
            return is_aside or any(test(fact, here, context) for test in (_is_told_late, _is_cut_short, _is_in_record))
        case "posterior" | "beta" if says(here.following, "after") and has(here.after(6), *OUTCOMES):
            return context.book.has_rewards and not has(here.after(6), "afterwards")  # which it may hold already
        case "prior" | "beta":
            return re.search(r"\d \d", fact.tokens[0].text) is not None
    return False


def _is_turned(fact: Fact, here: Spot, context: Context) -> bool:
    """Whether words beside the number, which its role does not explain, make it something else."""
    lead = [word for word in here.lead if not word.has("name")]
    is_unreal = holds_listed(lead, "unreal")
    is_unreal &= sum(other.role == fact.role and other.tokens[0] in here.tokens for other in context.facts) > 1
    is_part = says(here.following, "of") and says(here.after(3), "old", "previous") and fact.role in (*MEANS, "rewards")
    is_anothers = len(context.book.arms) == 1 and fact.role in ("rewards", "total", *MEANS)
    is_anothers &= says(lead, "another arm", "different arm", "another action", "different action")
    return (is_unreal and fact.role in ("rewards", *TALLIES)) or is_part or is_anothers


def _is_result(estimate: Spot) -> bool:
    """As in "the new estimate is 6" and "the estimate after the update is 6"."""
    return holds_listed(estimate.lead[-5:], "results")


def _follows_outcomes(belief: Spot) -> bool:
    """As in "after 3 wins it is at Beta(7, 6)", which holds them already."""
    before = belief.before(belief.at)
    return says(before, "after") and has(before, *OUTCOMES) and belief.previous.has("equals")


def _is_impossible_chance(fact: Fact, context: Context) -> bool:
    """A mean outside [0, 1], where arms are Bernoulli or nothing but chances of success is spoken of."""
    if fact.role not in ("mean", "average") or not fact.value.is_number or 0 <= fact.value <= 1:
        return False
    told = [word for passage in context.piece.scope for word in passage.tokens]
    asked = {word for line in context.piece.requests for word in line.tokens}
    words = [word for word in told if word not in asked and not word.has(*OUTCOMES)]
    has_amounts = has(words, "average", "expected", "level", "prize", "pay", "currency", "explore")
    return says(told, "bernoulli") or (has(words, "chance") and has(told, "success") and not has_amounts)


def _may_be_a_rivals(count: Spot, places: dict[Token, Spot], context: Context) -> bool:
    """One side's success is the other's failure: "she takes 20 penalties and the keeper saves 8"."""
    tries = [places[fact.tokens[0]] for fact in context.facts if fact.role == "pulls" and fact.tokens[0] in places]
    tries = [here for here in tries if here.token.start < count.token.start][-1:]
    is_named = any(stem(word.text) in RIVALS for word in count.clause[:3])
    return is_named or any(_has_new_doer(count, here) for here in tries) or _is_other_feat(count, context)


def _has_new_doer(count: Spot, tries: Spot) -> bool:
    """Whether the verb before the count has a subject that took no part in the tries."""
    verb = next((at for at, word in enumerate(count.lead) if word.has(*OUTCOMES)), 0)
    subject = count.lead[:verb]
    if tries.token in count.clause or len(subject) < 2 or has(subject, "name", "arm", "doer", "pull", "equals"):
        return False
    is_phrase = subject[0].has("determiner") and all(word.kind == "word" for word in subject)
    is_verb = says(count.previous, "only", "just") or count.previous.has(*OUTCOMES)
    known = {stem(word.text) for word in tries.clause}
    is_phrase &= not says(subject, "it")
    return is_phrase and is_verb and all(stem(word.text) not in known for word in subject[1:])


def _is_other_feat(count: Spot, context: Context) -> bool:
    """Whether it counts one feat and the belief is about another: "8 are saved; the chance of scoring?"."""
    feats = {stem(word.text) for word in count.clause if word.has("verdict") and is_listed(word.text, "success")}
    beliefs = spots_in(context.sentences, "chance", "rate", "posterior") if feats else []
    words = [word for here in beliefs for word in (here.previous, *here.tail[:5])]
    named = {stem(word.text) for word in words if is_listed(word.text, "success")}
    return bool(named) and named.isdisjoint(feats)


def _is_only_total(fact: Fact, context: Context) -> bool:
    """The two of "What are the two parameters?" is no number of successes."""
    is_asked = any(fact.tokens[0] in line.tokens for line in context.piece.requests)
    is_total = any(arm.get("total") == fact.value for arm in context.book.arms.values())
    return is_asked and is_total and all(other.role != "total" for other in context.facts)


def _is_one_of_two_outcomes(here: Spot, context: Context) -> bool:
    """Whether it may not count all the pulls: "9 jobs come out clean and 3 are smudged", "3 wins and 8 empty pulls"."""
    roles = {fact.tokens[0]: fact.role for fact in context.facts if fact.role in ("total", "failures")}
    if says(here.previous, "and") and is_unknown(here.following) and not roles.keys().isdisjoint(here.before(4)):
        return True
    is_subject = not has(here.lead, "pull", "pay") and not here.previous.has("owner") and not says(here.previous, "in")
    other = next((other for other in spots(here.tokens) if other.at > here.at and other.token.is_value), here)
    between = [word for word in here.tokens[here.at + 2 : other.at - 1] if word.kind == "word"]
    is_parallel = says(other.previous, "and", ",") and not has(other.after(2), "them")
    is_own_deed = bool(between) and not has(between, "pull", "pay", "prize", "owner", "arm", "name")
    is_contrasted = roles.get(other.token) == "failures" and says(other.previous, "and") and len(between) > 1
    return is_subject and other.token in roles and (is_contrasted or (is_parallel and is_own_deed))


def _is_cut_short(fact: Fact, here: Spot, context: Context) -> bool:
    """As in "8 fish and then none", and "misses, scores, misses" where we know only one of the verbs."""
    read = {token for each in context.facts for token in each.tokens}
    unread = [other for other in spots(here.tokens) if other.token not in read]
    items = [each for each in unread if each.previous.is_mark(",") and not each.token.has("and")]
    items = [each for each in items if each.following.is_mark(STOPS) or says(each.following, "and", "it")]
    is_alike = any(each.token.text[-1] == fact.tokens[-1].text[-1] for each in items)
    is_alike |= any(each.token.has(*OUTCOMES) and each.previous.has("name") for each in unread)
    closing = [each.token for each in unread if each.at > here.at and has(each.before(2), "and")]
    has_none = says(closing, "none", "the same", "same")
    return has_none or (is_alike and fact.tokens[-1].has("outcome"))


def _is_told_late(reward: Fact, here: Spot, context: Context) -> bool:
    """Whether it came before one that was told first, where that matters: "it paid 8, and before that 4"."""
    paid = [fact for fact in context.facts if fact.role == "rewards" and fact.arm == reward.arm]
    told = [fact.tokens[0] for fact in paid if fact.start <= reward.start]
    times = [int(each.sub) for token in told for each in token.subjects if each.sub.isdecimal()]
    is_earlier = has(here.clause, "earlier") or says(here.clause, "before", "before that", "yesterday", "previously")
    is_earlier |= says(here.near(-2), "after") and here.previous.text.endswith("ing") and told[0] in here.tokens
    is_late = context.has("alpha", "weighting") and len(told) > 1 and (is_earlier or times != sorted(times))
    return is_late or any(says(each.after(4), "earliest", "oldest") for each in tagged_spots(here.tokens, "recent"))


def _may_count_new_reward(count: Fact, here: Spot, context: Context) -> bool:
    """As in "its mean is 2 and it pays 8, which makes 4 pulls"."""
    roles = [fact.role for fact in context.facts if fact.arm == count.arm and fact.start < count.start]
    is_last = roles in (["average", "rewards"], ["estimate", "rewards"]) and context.book.has("pulls")
    is_told = says(here.after(4), "counting", "including", "includes") and has(here.after(7), "afterwards", "recent")
    is_told |= says(here.following, "after") and says(here.near(2), "the", "this") and here.near(3).has("pull", "prize")
    is_told |= says(here.before(2), "raised", "rises", "incremented", "becomes") and context.book.has_rewards
    return is_told or (is_last and not (count.is_later or here.token.subject or has(here.clause, "earlier")))


def _is_in_record(reward: Fact, here: Spot, context: Context) -> bool:
    """Whether a mean holds it already: "the last of them paid 6", "after a reward of 8 the estimate is 6"."""
    means = [fact for fact in context.facts if fact.role in ("estimate", "average") and fact.arm == reward.arm]
    is_among = any(one.text.endswith("of") and other.has("them") for one, other in pairwise(here.before(7)))
    is_among |= says(here.lead, "last") and context.book.has("pulls")
    dates = [fact.value for fact in context.facts if fact.role == "round" and fact.tokens[0] in here.lead]
    counts = [fact.value for fact in context.facts if fact.role == "pulls" and fact.start < reward.start]
    is_counted = any(date <= count for date in dates for count in counts) and len(context.book.arms) == 1
    is_cause = says(here.lead, "after") and any(fact.tokens[0] in here.after(8) for fact in means)
    return bool(means) and ((is_among and not reward.is_later) or is_cause or is_counted)


def _lacks_rewards(count: Fact, here: Spot, context: Context) -> bool:
    """Whether it counts new pulls whose rewards are not all listed: "it is shown twice and scores 4 as before"."""
    later = [fact for fact in context.facts if fact.arm == count.arm and fact.tokens[0] in here.tokens[here.at + 1 :]]
    is_short = {fact.role for fact in later} == {"rewards"} and sum(len(fact.value) for fact in later) < count.value
    is_alone = not any(word.is_value for word in here.before(here.at)) and not says(here.lead, "been")
    return is_short and is_alone and has([here.token, here.following], "times") and bool(context.book.history)


def _may_be_added(count: Fact, here: Spot, context: Context) -> bool:
    """A part's plain "A is pulled 8 times" or "it now has 5 wins" may replace a count in the stem, or add to it."""
    counts = [fact for fact in context.facts if (fact.role, fact.arm) == (count.role, count.arm)]
    is_redone = any(has(line.tokens[:2], "redo") for line in count.passage.sentences)
    is_plain = not (count.is_later or count.is_loose or is_redone or count.passage.has("instead", "supposition"))
    owners = {fact.arm for fact in context.facts if fact.passage is count.passage and fact.role == count.role}
    arms = context.book.arms
    is_whole = count.role == "pulls" and (count.arm not in arms or len(owners) > 1 or len(arms) == 1)
    is_standing = count.is_later and says(here.before(7), *STANDING) and not says(here.tokens, *ADDING)
    is_summed = count.is_later and len(counts) > 1 and has(here.tail, "sum") and not says(here.clause, *ADDING[:5])
    return is_summed or ((is_standing or (is_plain and not is_whole)) and counts[0].passage is not count.passage)


def _about_the_whole(context: Context) -> dict[str, bool]:
    book, arms = context.book, context.book.arms.values()
    draws = Counter(fact.arm for fact in context.facts if fact.role == "draw")
    means = [arm["mean"] for arm in arms if "mean" in arm]
    are_outcomes = sum(means) == 1 and len(means) == len(book.history) == len(arms) > 1
    are_outcomes &= not context.has("pull", "select")
    roles = {fact.role for fact in context.facts}
    paid = [token for fact in context.facts if fact.role == "rewards" for token in fact.tokens]
    is_lottery = len(arms) == 1 and {"count", "mean", "failures"} <= roles and "pulls" not in roles
    epsilons = [here for here in spots_in(context.sentences, "epsilon") if not here.previous.is_mark("-")]
    levels = [fact for fact in context.facts if fact.role in MEANS]
    unnamed = [name for name, arm in book.arms.items() if name.startswith("unnamed") and arm]
    is_mixed = 0 < len(unnamed) < len(arms) and ("count" in roles or any(re.fullmatch("[aijk]", n) for n in book.arms))
    return {
        "It is not clear which draws belong together.": len({*draws.values()}) > 1,
        "It is not clear whether these are arms, or the outcomes of one arm.": are_outcomes or is_lottery,
        "It is not clear what the arms are.": is_mixed,
        "It is not clear whether the greedy arm is among those counted.": not any(arms)
        and any(_may_leave_out_greedy(here, len(arms)) for here in numbers_in(context.sentences)),
        "It is not clear what a success or a failure pays.": has(paid, "outcome")
        and any(each.value not in (0, 1) for each in paid),
        "A loop in code cannot be followed.": any("+=" in line.text for line in context.sentences)
        and book.has("prior", "posterior"),
        "It is not clear how often the choice is a random one.": context.method == "uniform"
        and any(line.has("best", "greedy") and says(line.tokens, "otherwise") for line in context.sentences),
        "It is not clear whether ε is the chance of exploring.": any(map(_is_of_exploiting, epsilons)),
        "It is not clear which numbers are percentages.": any(fact.tokens[0].has("percent") for fact in levels)
        and any(fact.tokens[0].text == "1" and fact.value == 1 for fact in levels),
        "It is not clear whether more or less is better.": not context.has("minimise")
        and any(
            says(here.before(4), "shortest", "quickest", "fastest") for here in spots_in(context.sentences, "best")
        ),
        "It is not clear which outcome is the success.": book.has("total")
        and any(map(_is_success_by_denial, spots_in(context.sentences))),
    }


def _may_leave_out_greedy(count: Spot, arms: int) -> bool:
    """As in "besides the greedy arm there are 4 arms" and "the greedy arm has three alternatives"."""
    is_owned = says(count.previous, "has") and count.near(-2).has("arm")
    is_apart = is_owned or has(count.tokens, "beside") or says(count.before(3), "or") or has(count.tail, "worse")
    is_apart |= has([count.previous, count.following], "other-arms")
    is_only = count.token.use is not None and count.token.value == arms
    return is_only and is_apart and has(count.tokens, "greedy", "best", "explore")


def _is_of_exploiting(here: Spot) -> bool:
    """As in "ε = 0.8 is the probability of exploiting"."""
    events = [each.near(2) for each in tagged_spots(here.after(7), "chance") if says(each.following, "of")]
    return has(events, "greedy") and says(here.after(3), "is", "denotes", "means")


def _is_success_by_denial(success: Spot) -> bool:
    """As in "A cast that does not fizzle is a success" and "counting a non-payment as the success"."""
    is_defining = says(success.token, "success") and says(success.near(-2), "is", "as", "counts as")
    return is_defining and any(word.has("denial") or word.text.endswith((" not", "n't")) for word in success.lead)
