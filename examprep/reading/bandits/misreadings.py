"""Signs that a fact was read from words that mean something else. Each is a reason to refuse, never to guess again."""

from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile

from examprep.reading.bandits.context import Context
from examprep.reading.bandits.cues import CUES
from examprep.reading.bandits.facts import MEANS, OPEN, OUTCOMES, TALLIES, Fact
from examprep.reading.bandits.forms import is_unknown
from examprep.reading.bandits.names import EVERY, REST
from examprep.reading.bandits.places import STOPS, spots_in, tagged_spots
from examprep.reading.sentences.spots import Spot, first, has, says, spots
from examprep.reading.sentences.tokens import Token, stem
from examprep.reading.sentences.vocabulary import holds_listed, is_listed

ADDING = ("more", "another", "further", "additional", "extra", "next", "then", "new", "again")
STANDING = ("has", "have", "are", "tally", "totals", "stands", "stands at")


def misreadings(context: Context) -> Iterator[str]:
    for fact in context.facts:
        here = context.spot(fact)
        if here and any(fact.role in roles and sign(fact, here, context) for sign, roles in SIGNS.items()):
            yield f"It is not clear what {fact.quoted} is for."
        if here and fact.role in ("total", "failures") and _may_be_a_rivals(here, context):
            yield f"It is not clear whether {fact.quoted} counts successes or failures."
        if _is_impossible_chance(fact, context):
            yield f"{fact.quoted} cannot be a probability, which lies between 0 and 1."


def _own_words(here: Spot) -> list[Token]:
    """Those before it in its clause, back to the last number."""
    words = takewhile(lambda word: word.kind != "number", reversed(here.lead))
    return [word for word in words if not word.has("name")][::-1]


def _is_other_measure(amount: Fact, here: Spot, context: Context) -> bool:
    """As in "a standard error of 0.2", "a median reward of 4" and "0.8 of the old estimate"."""
    is_part = says(here.following, "of") and says(here.after(3), "old", "previous")
    return is_part or holds_listed(_own_words(here)[-5:], "other-measures")


def _has_strange_noun(level: Fact, here: Spot, context: Context) -> bool:
    """As in "has a risk of 0.6", where no word of ours says what the number is."""
    noun = Spot(here.tokens, here.at - 1 - says(here.previous, "of"))
    is_named = says(noun.previous, "has", "have", "a", "an") and " " not in noun.token.text
    return is_named and not (noun.token.has("name", "link", "owner", "arm", *CUES) or here.token.has("spelt"))


def _is_inexact(record: Fact, here: Spot, context: Context) -> bool:
    """As in "it needs 6 wins", "over 6 wins", "the same plus 1" and "some of its rewards were"."""
    is_bound = says(here.previous, "up to", "needs", "requires", "same")
    is_over = says(here.previous, "over", "under") and here.following.has("success")
    return is_bound or is_over or holds_listed(_own_words(here), "inexact")


def _is_grade(count: Fact, here: Spot, context: Context) -> bool:
    return says(here.following, "star", "stars") and not has(here.clause, "sum")


def _is_avoided(count: Fact, here: Spot, context: Context) -> bool:
    """As in "it was avoided 70 times" and "in all but 3 rounds"."""
    is_excepted = says(here.previous, "all but") or here.previous.has("exception")
    return is_excepted or holds_listed(_own_words(here)[-3:], "passing-over")


def _is_open_list(rewards: Fact, here: Spot, context: Context) -> bool:
    """As in "2, 4 or 9", "between 2 and 9", "2, 4, 9, …" and "2, 4, x and 9"."""
    last = next((each for each in spots(here.tokens) if each.token is rewards.tokens[-1]), here)
    are_choices = says(here.previous, "between", "either") or says(last.previous, "or")
    is_blank = last.token.kind != "group" and last.following.is_mark(",") and says(last.near(2), "x", "y", "z", "?")
    return len(rewards.tokens) > 1 and (are_choices or is_blank or holds_listed(last.after(4), "and-so-on"))


def _is_scaled(fact: Fact, here: Spot, context: Context) -> bool:
    """As in "8 and 5 per thousand", and the 10 of "10 and 30 thousand times"."""
    after = first(word for word in here.after(12) if not (word.is_value or says(word, ",", "and", "per")))
    return says(after, "hundred", "thousand", "million")


def _is_other_count(count: Fact, here: Spot, context: Context) -> bool:
    """As in "the previous one was 4" and "3 stay away and the rest come", where either may be the success."""
    is_earlier = not here.token.use and here.previous.has("equals") and has(here.lead, "earlier", "pronoun")
    is_split = has(here.after(9), "leftover") and not has(here.tokens, *OUTCOMES, "pay", "select")
    return is_earlier or is_split


def _is_repeated(pull: Fact, here: Spot, context: Context) -> bool:
    return has(here.tokens[here.at :], "repeating")


def _is_joint(count: Fact, here: Spot, context: Context) -> bool:
    """Whether it counts the pulls of several arms together."""
    arms = len(context.book.arms)
    if count.arm != EVERY and not (count.arm == REST and arms > 2):
        return arms > 1 and says(here.before(2), "together")
    is_summed = has(here.clause, "sum") or says(here.clause, "together", "between them", "between")
    return arms > 1 and is_summed and not says(here.clause, "each", "every", "apiece")


def _is_aside(reward: Fact, here: Spot, context: Context) -> bool:
    """As in "pulled 9 times, the last paying 4", "the other pulls gave 0" and "35% of the time"."""
    is_last = has(here.lead, "recent") and says(here.previous, "paying", "being") and context.book.has("pulls")
    is_other = says(here.near(-2), "pulls", "plays") and here.near(-3).has("leftover")
    return is_last or is_other or here.following.has("of-the-time")


def _is_anothers(amount: Fact, here: Spot, context: Context) -> bool:
    others = ("another arm", "different arm", "another action", "different action")
    return len(context.book.arms) == 1 and says(here.lead, *others)


def _is_loss(level: Fact, here: Spot, context: Context) -> bool:
    """As in "expected losses of 0.3 and 0.5" and "chances of being late of 0.1 and 0.3"."""
    is_loss = any(word.has("failure", "regret") and not word.use for word in here.lead[-4:])
    return is_loss and not context.has("minimise")


def _is_misnamed(fact: Fact, here: Spot, context: Context) -> bool:
    """Whether its symbol says one thing and its words another: "means Δ = (0, 0.2)", "a total reward Q = 3"."""
    words = _own_words(here)[-6:]
    if fact.role == "gap":
        return has(words, "average") and not has(here.tokens, "gap", "best", "relative", "regret")
    is_sum = has(words, "sum") or (has(here.after(3), "equals") and says(here.after(5), "sum", "sum of"))
    return is_sum and bool(here.token.subject) and not has(words + here.after(6), "average", "estimate", "pull")


def _is_of_mishaps(mean: Fact, here: Spot, context: Context) -> bool:
    """As in "miss probabilities μ = (0.2, 0.4)" and "scrap rates", where the highest would be taken for the best."""
    kinds = [word for word, noun in pairwise(here.before(12)) if noun.has("rate", "chance") and not word.use]
    is_bad = any(word.has("failure") or is_listed(word.text, "burdens") for word in kinds if not word.has("name"))
    return is_bad and mean.value == mean.tokens[0].value and len(context.book.arms) > 1 and not context.has("minimise")


def _is_unreal(fact: Fact, here: Spot, context: Context) -> bool:
    """The 9 of "A pays 6, whereas B would have paid 9"."""
    twins = [other for other in context.facts if other.role == fact.role and other.tokens[0] in here.tokens]
    return len(twins) > 1 and holds_listed(here.lead, "unreal")


def _is_result(estimate: Fact, here: Spot, context: Context) -> bool:
    """As in "the new estimate is 6" and "the estimate after the update is 6"."""
    is_given = estimate.passage is context.piece.scope[0] and context.book.has_rewards
    return is_given and holds_listed(here.lead[-5:], "results")


def _holds_outcomes(belief: Fact, here: Spot, context: Context) -> bool:
    """Whether it may hold them already: "after 3 wins it is at Beta(7, 6)", "Beta(7, 6) after 3 wins"."""
    if says(here.following, "after") and has(here.after(6), *OUTCOMES):
        return context.book.has_rewards and not has(here.after(6), "afterwards")
    is_after = says(here.before(here.at), "after") and has(here.before(here.at), *OUTCOMES)
    return belief.role == "beta" and is_after and here.previous.has("equals") and context.book.has("prior")


def _is_impossible_chance(fact: Fact, context: Context) -> bool:
    """A draw from a Beta outside [0, 1], or such a mean where rewards are 0 or 1 or only chances are spoken of."""
    if fact.role not in (*MEANS, "draw") or not fact.value.is_number or 0 <= fact.value <= 1:
        return False
    told = [word for passage in context.piece.scope for word in passage.tokens]
    if fact.role == "draw":
        return context.book.has("prior", "posterior")
    asked = {word for line in context.piece.requests for word in line.tokens}
    words = [word for word in told if word not in asked and not word.has(*OUTCOMES)]
    has_amounts = has(words, "average", "expected", "level", "prize", "pay", "currency", "explore", "estimate")
    is_chance = has(words, "chance") and has(told, "success") and not has_amounts
    return says(told, "bernoulli", "0/1") or (is_chance and fact.role != "estimate")


def _may_be_a_rivals(count: Spot, context: Context) -> bool:
    """One side's success is the other's failure: "she takes 20 penalties and the keeper saves 8"."""
    tries = [here for fact in context.facts if fact.role == "pulls" and (here := context.spot(fact))]
    tries = [here for here in tries if here.token.start < count.token.start][-1:]
    is_named = holds_listed(count.clause[:3], "opponents")
    return is_named or any(_has_new_doer(count, here) for here in tries) or _is_other_feat(count, context)


def _has_new_doer(count: Spot, tries: Spot) -> bool:
    """Whether the verb before the count has a subject that took no part in the tries."""
    verb = next((at for at, word in enumerate(count.lead) if word.has(*OUTCOMES)), 0)
    subject, known = count.lead[:verb], {stem(word.text) for word in tries.clause}
    if tries.token in count.clause or len(subject) < 2 or has(subject, "name", "arm", "doer", "pull", "equals"):
        return False
    is_new = all(word.kind == "word" and word.text != "it" and stem(word.text) not in known for word in subject[1:])
    return subject[0].has("determiner") and is_new and (count.previous.has(*OUTCOMES) or says(count.previous, "only"))


def _is_other_feat(count: Spot, context: Context) -> bool:
    """Whether it counts one feat and the belief is about another: "8 are saved; the chance of scoring?"."""
    feats = {stem(word.text) for word in count.clause if word.has("verdict") and is_listed(word.text, "success")}
    beliefs = spots_in(context.sentences, "chance", "rate", "posterior") if feats else []
    words = [word for here in beliefs for word in (here.previous, *here.tail[:5])]
    named = {stem(word.text) for word in words if is_listed(word.text, "success")}
    return bool(named) and named.isdisjoint(feats)


def _is_only_total(count: Fact, here: Spot, context: Context) -> bool:
    """The two of "What are the two parameters?" is no number of successes."""
    is_asked = says(here.previous, "the") and here.token in context.asked
    is_total = any(arm.get("total") == count.value for arm in context.book.arms.values())
    return is_asked and is_total and all(other.role != "total" for other in context.facts)


def _is_one_of_two_outcomes(count: Fact, here: Spot, context: Context) -> bool:
    """Whether it may not count all the pulls: "9 jobs come out clean and 3 are smudged", "3 wins and 8 empty pulls"."""
    roles = {fact.tokens[0]: fact.role for fact in context.facts if fact.role in ("total", "failures")}
    if not count.is_loose:
        return False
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
    """As in "its mean is 2 and it pays 8, which makes 4 pulls" and "4 pulls, counting the new one"."""
    roles = [fact.role for fact in context.facts if fact.arm == count.arm and fact.start < count.start]
    if roles in (["average", "rewards"], ["estimate", "rewards"]) and context.book.has("pulls"):
        return not (count.is_later or here.token.subject or has(here.clause, "earlier"))
    is_raised = says(here.before(2), "raised", "rises", "incremented", "becomes") and context.book.has_rewards
    is_including = says(here.after(4), "counting", "including", "includes")
    return is_raised or (is_including and has(here.after(7), "afterwards", "recent"))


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


def _may_be_added(count: Fact, here: Spot, context: Context) -> bool:
    """A part's plain "A is pulled 8 times" or "it now has 5 wins" may replace a count in the stem, or add to it."""
    counts = [fact for fact in context.facts if (fact.role, fact.arm) == (count.role, count.arm)]
    is_redone = any(has(line.tokens[:2], "redo") for line in count.passage.sentences)
    if count in context.book.totals and says(here.previous, "another", "further"):
        return context.book.has("pulls") and not context.book.history and not context.book.has("remainder")
    is_plain = not (count.is_later or count.is_loose or is_redone or count.passage.has("instead", "supposition"))
    owners = {fact.arm for fact in context.facts if fact.passage is count.passage and fact.role == count.role}
    arms = context.book.arms
    is_whole = count.role == "pulls" and (count.arm not in arms or len(owners) > 1 or len(arms) == 1)
    is_standing = count.is_later and says(here.before(7), *STANDING) and not says(here.tokens, *ADDING)
    is_summed = count.is_later and len(counts) > 1 and has(here.tail, "sum") and not says(here.clause, *ADDING[:5])
    return is_summed or ((is_standing or (is_plain and not is_whole)) and counts[0].passage is not count.passage)


# Each sign, and the roles of the numbers beside which it is looked for
SIGNS: dict[Callable[[Fact, Spot, Context], bool], tuple[str, ...]] = {
    **dict.fromkeys((_is_other_measure, _is_scaled), (*MEANS, *OPEN, "rewards", "total", "pays", "pulls")),
    **dict.fromkeys((_is_inexact, _is_unreal), ("rewards", *TALLIES)),
    **dict.fromkeys((_is_open_list, _is_aside, _is_told_late, _is_cut_short, _is_in_record), ("rewards",)),
    **dict.fromkeys((_is_joint, _is_one_of_two_outcomes, _may_count_new_reward), ("pulls",)),
    **dict.fromkeys((_is_only_total, _is_other_count), ("count",)),
    **dict.fromkeys((_has_strange_noun, _is_loss), ("level",)),
    _is_misnamed: ("gap", "estimate", "average"),
    _is_of_mishaps: MEANS,
    _may_be_added: TALLIES,
    _is_grade: ("total", "failures"),
    _is_avoided: ("pulls", "chance"),
    _is_repeated: ("pull",),
    _is_anothers: ("rewards", "total", *MEANS),
    _is_result: ("average", "estimate"),
    _holds_outcomes: ("posterior", "beta"),
}
