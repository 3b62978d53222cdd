"""Reasons not to answer a part that the solver would take: it would fill in what the text leaves unsaid."""

from collections import Counter
from collections.abc import Iterator

from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import EVERY, MEANS, OUTCOMES, WORDS, Fact
from examprep.reading.bandits.formulas import C
from examprep.reading.bandits.misreadings import misreadings
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.places import clause_at, is_past, is_plural, is_unknown, is_whole, numbers_in, spots_in
from examprep.reading.bandits.settings import BY_ESTIMATES, uses_ucb
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, descend, stem, take
from examprep.reading.sentences.vocabulary import key, vocabulary
from examprep.solving.engine import rerun

NEEDS_ORDER = {"exploratory", "possibly-exploratory", "preference", "baseline"}
ESTIMATING = ("average", "estimate", "arm-only", "method", "alpha", "weighting", "rate", "of-the-way", "score")
NEEDS_PRIOR = {"thompson", "posterior", "posterior-mean", "posterior-mode", "posterior-variance"}


def doubts(part: Part, context: Context) -> Iterator[str]:
    for check in (_about_arms, _about_order, _about_priors, _about_ucb, _about_means):
        yield from (reason for reason, applies in check(part, context).items() if applies)
    yield from misreadings(context)


def _quantities(part: Part) -> set[str]:
    return {ask.quantity for ask in part.asks}


def _about_arms(part: Part, context: Context) -> dict[str, bool]:
    arms = context.book.arms
    counts = [count for count in context.cases("arms") if count not in context.cases("tied")]
    played = len(context.book.history) if len(arms) in counts else 1  # "k = 3, and six actions were tried"
    stated = next((count for count in counts if count not in (1, len(arms), played)), None)
    has_policy = "expected-reward" in _quantities(part) and any(ask.method for ask in part.asks)
    is_each = any(fact.arm == EVERY and fact.role in ("pulls", "count") for fact in context.facts)
    return {
        "It is not clear whether the pulls are each arm's or are shared among the arms.": is_each
        and context.has("split")
        and not context.book.totals,
        f"There are said to be {stated} arms, but {len(arms)} are described.": stated is not None and len(arms) > 1,
        "An arm is given a total, but no number of pulls.": context.book.has_truth
        and any("total" in arm and context.book.count(name) is None for name, arm in arms.items()),
        "It is not clear which count is the arm's.": len(arms) == 1
        and part.horizon is not None
        and not uses_ucb(part.asks)
        and context.book.played not in (None, part.horizon)
        and context.book.has("estimate", "total", "failures"),
        "It is not clear whether a name that is given a number is an arm.": any(map(_is_keyed, context.book.totals)),
        "It is not clear whether one player or all of them are asked about.": _are_players_summed(context),
        "The rounds cannot be shared equally among arms that are taken by turns.": _is_uneven_rota(part, context),
        "Only one arm was found, but the policy chooses among several.": has_policy and len(arms) == 1,
        "Arms tie here, and the question's own rule for ties cannot be applied.": _is_tie_broken(part, context),
    }


def _is_keyed(count: Fact) -> bool:
    """The 0 of "fold = 0" is no number of rounds."""
    key = count.tokens[0].subject
    return key is not None and key.kind == "word" and not (key.symbol or key.has("unit", "horizon", "count", "sum"))


def _is_uneven_rota(part: Part, context: Context) -> bool:
    is_rota = context.has("in-turn") and not context.has("explore") and not context.book.has_counts
    return is_rota and part.horizon is not None and part.horizon % len(context.book.arms) != 0


def _are_players_summed(context: Context) -> bool:
    places = spots_in(context.sentences, "person")
    are_several = any(has([here.previous, here.following], "each") for here in places)
    return are_several and any(
        says(line.tokens, "their", "they", "combined", "together") for line in context.piece.requests
    )


def _about_order(part: Part, context: Context) -> dict[str, bool]:
    book, own = context.book, context.piece.own
    needs_order = bool(_quantities(part) & NEEDS_ORDER)
    is_stepped = part.alpha is not None and "estimate" in _quantities(part) and len(book.arms) == 1
    is_unordered = (needs_order and book.has("rewards")) or ((needs_order or is_stepped) and not book.is_ordered)
    told = {fact.passage for fact in context.facts if fact.role in ("rewards", "pull")}
    may_restart = bool(told - {*context.piece.scope}) and (own.has("restart") or (own.has("alpha") and own in told))
    return {
        "The order of the pulls is not clear.": is_unordered,
        "The rounds that are spoken of are not all listed.": book.has("start")
        and len(book.arms) > 1
        and part.horizon not in (None, len(book.history)),
        "It is not clear whether this part goes on from the one before or starts again.": may_restart,
    }


def _about_priors(part: Part, context: Context) -> dict[str, bool]:
    book = context.book
    is_needed = bool(_quantities(part) & NEEDS_PRIOR) or any(ask.method == "thompson" for ask in part.asks)
    is_flat = context.has("flat", "even") and not context.has("not-flat")
    is_lacking = is_needed and not is_flat and not book.has("prior", "posterior", "draw")
    is_unmoved = not (book.has_rewards or book.has("posterior", "draw", "estimate", "average"))
    is_unmoved &= any("posterior" in line.text.casefold() for line in context.piece.requests)
    are_periods = all("period" in vocabulary("bandits").phrases.get((stem(name),), ()) for name in book.arms)
    are_periods &= not context.has("thompson")
    events = [[here.previous, *here.tail[:7]] for here in spots_in(context.sentences, "chance", "rate")]
    is_of_failure = any(has(words, "failure") and not has(words, "success") for words in events)
    is_drawn = any(ask.find == "choice" and ask.method == "thompson" for ask in part.asks)
    is_drawn &= not any(
        line.has("likely", "chance", "best", "expected", "comparative") for line in context.sentences if line.is_request
    )
    is_uneven = any(arm.keys().isdisjoint({"prior", "posterior"}) for arm in book.arms.values())
    return {
        "The values that Thompson sampling drew are not given.": is_drawn and not book.has("draw"),
        "It is not clear whether the greedy arm goes by the priors too.": book.has("prior")
        and _is_plainly_greedy(part, context),
        "The prior is spoken of, but not given.": is_lacking and context.has("prior", "not-flat"),
        "No outcomes were found to update the prior with.": is_needed and is_unmoved,
        "It is not clear whether these are arms, or periods in which one arm was seen.": are_periods
        and (is_needed or part.alpha is not None),
        "It is not clear whether the belief is about successes or about failures.": is_needed and is_of_failure,
        "A prior is given for only some of the arms.": book.has("prior") and is_uneven and not is_flat,
    }


def _is_plainly_greedy(part: Part, context: Context) -> bool:
    is_told = any(line.has("observed", "estimate") for line in context.piece.requests)
    return any(ask.method == "greedy" for ask in part.asks) and not is_told


def _about_ucb(part: Part, context: Context) -> dict[str, bool]:
    if not uses_ucb(part.asks):
        return {}
    book = context.book
    words = (word for line in context.sentences for word in line.tokens if word.use is None)
    is_named = not context.stated("bonus") and any(
        word.has("constant") or (word.text == "c" and word.symbol) for word in words
    )
    is_used = part.bonus is not None and part.bonus.has(C) and not context.has("in-symbols")
    is_idle = part.alpha is not None and not (book.history or book.has("rewards"))
    return {
        "The exploration constant c is not given.": (is_named or is_used) and not context.stated("c"),
        "It is not clear how often the arm has been pulled.": len(book.arms) == 1 and part.t == (book.played or 0),
        "It is not clear what δ has to do with the UCB index.": part.risk is not None and part.bonus is None,
        "It is not clear what α has to do with the UCB index.": is_idle,
    }


def _about_means(part: Part, context: Context) -> dict[str, bool]:
    book, arms = context.book, context.book.arms.values()
    is_estimated = book.has_rewards and any(
        ask.find.startswith("estimate") or ask.method in BY_ESTIMATES for ask in part.asks
    )
    is_stepped = context.has("alpha", "weighting") and not context.has("averaging")
    lacks_step = is_estimated and is_stepped and all(each.alpha is None for each in (part, *part.asks))
    is_optimistic = bool(part.initial) and part.alpha is None and is_estimated and not context.has("average")
    has_two = any({"mean", "estimate"} <= arm.keys() and arm["mean"] != arm["estimate"] for arm in arms)
    has_two &= not book.has_counts and not context.has("estimate", "observed")
    means = {fact.tokens[0] for fact in context.facts if fact.role in MEANS}
    are_times = any(here.token in means and here.following.has("minutes") for here in numbers_in(context.sentences))
    are_times &= not context.has("minimise", "prize-only") and not _quantities(part) <= {"estimate", "mean"}
    is_given = not book.has("pays", "gap") and not context.has("chance", "drawn", "rate", "of-the-time", "success")
    is_given |= len(book.arms) == 1 and (
        book.has("pulls", "rewards") or any(fact.role == "average" for fact in context.facts)
    )
    estimates = [arm["estimate"] for arm in arms if "estimate" in arm and not book.history]
    is_beaten = any(
        "greedy" in arm and "estimate" in arm and arm["estimate"] != max(estimates) for arm in arms if estimates
    )
    return {
        "The step size α is not given.": lacks_step or (is_optimistic and not any(ask.alpha for ask in part.asks)),
        "A step size needs the rewards one by one.": part.alpha is not None
        and "estimate" in _quantities(part)
        and book.has("estimate", "total")
        and not (book.history or book.has("rewards")),
        "It is not clear whether the best arm or the dearest is wanted.": bool(part.minimise)
        and any(line.has("highest") for line in context.piece.requests),
        "An arm is given two different means.": has_two,
        "It is not clear whether the regret of one round or of all is wanted.": _quantities(part)
        == {"regret-per-round"}
        and any(says(here.following, "over") for here in spots_in(context.sentences, "regret"))
        and not any(word.text.startswith(("per", "average")) for line in context.sentences for word in line.tokens),
        "It is not clear that an average is asked for.": _quantities(part) == {"estimate"}
        and not any(passage.has(*ESTIMATING) for passage in context.passages)
        and not book.has("estimate", "start"),
        "It is not clear what the temperature is for.": any(
            fact.passage is context.piece.own for fact in context.stated("temperature")
        )
        and all(ask.method == "epsilon-greedy" for ask in part.asks),
        "The pulls that seem to be asked for are given.": _quantities(part) == {"pulls"}
        and all("pulls" in arm for arm in arms)
        and not book.history,
        "What seems to be asked for is given already.": is_given and _quantities(part) == {"mean"},
        "It is not clear which arms the greedy player pulls.": not (book.has_counts or book.history)
        and any(ask.quantity == "regret" and (ask.method or part.method) == "greedy" for ask in part.asks),
        "The means are times, and it is not said whether more or less is better.": are_times,
        "The arm that is called greedy does not have the highest estimate.": is_beaten,
    }


def overlooked(context: Context, names: Names) -> Iterator[str]:
    """What the text says that no fact or request has taken up, though it has no number for the audit to find."""
    starts = {token.start for fact in context.facts for token in fact.tokens}
    seen = Counter(key(token) for passage in context.piece.scope for token in passage.tokens)
    first = min(starts, default=float("inf"))
    for line in context.sentences:
        is_read = any(token.use or token.start in starts for token in descend(line.tokens) if token.use != "an arm")
        is_after = first < line.tokens[0].start
        if any(map(_is_some, spots_in([line], "recent"))) or any(map(_recurs, numbers_in([line]))):
            yield f"It is not clear what “{line.text}” changes."
        elif any(token.use == "what is asked" for token in line.tokens):
            yield from (f"It is not clear how “{word.text}” changes what is asked." for word in _twists(line, seen))
        elif not is_read and not line.is_request and not line.is_title and _changes_data(line):
            yield f"It is not clear what “{line.text}” changes."
        elif (
            not is_read
            and is_after
            and not line.is_request
            and not line.has("claim", "opinion", "definition")
            and not line.tokens[-1].is_mark(":")
        ):
            is_of_some = 0 < len({*names.among(line.tokens).values()}) < len(names.all)
            is_of_some &= sum(word.kind != "mark" and not word.has("name") for word in line.tokens) > (line.end == "\n")
            is_of_some &= not line.has("best") or line.has("twist", "denial", "true", "select")
            is_event = line.has(*OUTCOMES) and not line.has("prior", "flat")
            is_event &= line not in context.piece.scope[0].sentences
            is_of_some |= any(
                says(here.token, "first", "last", "final") and here.following.has("prize", "pull", "round")
                for here in spots(line.tokens)
            ) and line.has("datum")
            if is_of_some or is_event:
                yield f"It is not clear what “{line.text}” changes."
        yield from (f"It is not clear whether “{word.text}” is an arm." for word in _fellows(line, names))
    evenly = [
        line for line in context.sentences if line.has("even", "in-turn") and not line.has("greedy", "tie", "pay")
    ]
    if context.method == "uniform" and any(
        1 < len({*names.among(line.tokens).values()}) < len(names.all) for line in evenly
    ):
        yield "It is not clear which arms share the rounds."
    if names.are_guessed and not any(context.book.arms.values()) and not context.book.history:
        yield "It is not clear what the arms are."
    tried = [arm for name, arm in context.book.arms.items() if context.book.count(name)]
    if (
        names.are_guessed
        and len({arm.keys().isdisjoint({*MEANS, "total", "failures", "rewards"}) for arm in tried}) > 1
    ):
        yield "It is not clear what the arms are."


def _fellows(line: Sentence, names: Names) -> list[Token]:
    """Words that are written like the arms' names and follow them, in a clause without a number."""
    places = list(names.among(line.tokens))
    if not names.are_guessed or len(places) == 1 or line.is_request or not all(map(str.istitle, names.all)):
        return []
    later = [here for here in spots(line.tokens) if places and here.at > places[-1] + 1]
    if not places and line.previous and 0 in names.among(line.previous.tokens) and has(line.tokens[1:2], "filler"):
        later = [Spot(line.tokens, 0)]
    later = [here for here in later if here.token.text.istitle()]
    return [here.token for here in later if is_unknown(here.token) and not any(word.is_value for word in here.clause)]


def _is_some(here: Spot) -> bool:
    """A "last two" that was not read as a stretch of the rounds, nor as pulls whose rewards follow."""
    is_count = is_whole(here.following) and here.following.use != WORDS["window"]
    is_count &= not (here.following.use or "").startswith("pulls of")
    return is_count and not any(word.is_value for word in here.after(12)[1:])


def _recurs(here: Spot) -> bool:
    """A count that comes round again: "3 times each day"."""
    step = 1 + here.following.has("pull", "times", *OUTCOMES)
    is_count = is_whole(here.token) and (here.token.use or "").startswith(("pulls of", "total", "failures"))
    is_periodic = says(here.near(step), "each", "every", "per", "a") and here.near(step + 1).has("round")
    is_periodic |= says(here.near(step), "in a row") and has(here.lead, *OUTCOMES) and has(here.tokens[:1], "span")
    return is_count and (is_periodic or here.near(step).has("per-round") or says(here.near(step), "daily", "weekly"))


def _changes_data(line: Sentence) -> bool:
    """As in "Lower is better" and "An extra unit is paid"."""
    has_amount = line.has("pay") or any(word.is_value for word in line.tokens)
    return line.has("minimise", "reversed") or (
        any(not word.has("failure") for word in line.tagged("twist")) and has_amount and not line.has("opinion")
    )


def _twists(request: Sentence, seen: Counter[str]) -> Iterator[Token]:
    """Also a condition without a number ("given that it explores"), a failure, and a new word: "geometric mean"."""
    for here in spots(request.tokens):
        word = here.token
        is_supposed = has(here.lead if word.has("explore") else here.before(4), "supposition") and word.has(
            "explore", "greedy"
        )
        is_condition = is_supposed and not any(each.is_value for each in clause_at(here))
        is_condition &= request.has("chance", "likely", "expected") and not has(
            clause_at(here), "even", "each", "leftover", "policy"
        )
        is_qualifier = here.following.use == "what is asked" and here.following.has(
            "average", "regret", "posterior", "index"
        )
        is_qualifier |= says(here.previous, "more", "most") and request.has("wh") and not here.following.has("chance")
        is_qualifier |= (
            here.previous.has("expected", "posterior", "sum")
            and not is_plural(here.previous)
            and not word.text.endswith("ing")
        )
        is_strange = (
            is_qualifier and is_unknown(word) and seen[key(word)] == 1 and not word.text.endswith(("s", "ed", "ly"))
        )
        is_number = here.following.is_value and not here.following.has("drawn") and not here.near(2).has("unit")
        is_other = word.has("other-ask", "failure") and not (says(word, "alone") and here.previous.has("bonus"))
        is_other &= not (word.has("earlier") and here.following.use)
        is_other |= word.has("compared") and is_number
        if word.kind == "call" and "[" in word.text and word.names[0].isdecimal():
            yield word  # code counts from 0
        if word.use is None and word.kind == "word" and (is_strange or is_condition or is_other):
            yield word


def _is_tie_broken(part: Part, context: Context) -> bool:
    """We give every tied arm. A rule that breaks ties otherwise than at random is harmless only if none arises."""
    ties = spots_in(context.sentences, "tie")
    ties = [
        here
        for here in ties
        if not is_past(here.token) and not has(here.after(7), "even") and not says(here.after(11), "any", "arbitrarily")
    ]
    words = [word for here in ties for word in here.after(11)]
    rule = [word for word in words if word.has("danger", "best", "recent", "tie-rule") or word.kind == "ordinal"]
    take(rule, "how ties are broken")
    if not rule or any("exploratory" in ask.quantity for ask in part.asks):
        return bool(rule)
    choices = [
        changed(ask, find="choice", method=ask.method or "ucb") for ask in part.asks if ask.method or ask.find == "ucb"
    ]
    answers = rerun(Question(parts=[changed(part, ask=[*choices])])).parts[0].answers
    return any(answer.quantity == "choice" and len(answer.value) > 1 for answer in answers)
