"""Reasons not to answer a part that the solver would take: it would fill in what the text leaves unsaid."""

from collections.abc import Iterator

from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import MEANS
from examprep.reading.bandits.formulas import C
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.places import Line, has, says
from examprep.reading.bandits.settings import BY_ESTIMATES, uses_ucb
from examprep.reading.paper import Sentence
from examprep.reading.tokens import Token, descend, take
from examprep.solving.engine import rerun

NEEDS_ORDER = {"exploratory", "possibly-exploratory", "preference", "baseline"}
NEEDS_PRIOR = {"thompson", "posterior", "posterior-mean", "posterior-mode", "posterior-variance"}


def doubts(part: Part, context: Context) -> Iterator[str]:
    book, asks = context.book, part.asks
    quantities = {ask.quantity for ask in asks}
    words = [word for line in context.sentences for word in line.tokens if word.use is None]
    for count in context.cases("arms"):
        if count not in (1, len(book.arms)) and len(book.arms) > 1:
            yield f"There are said to be {count} arms, but {len(book.arms)} are described."
    is_stepped = part.alpha is not None and "estimate" in quantities
    if (quantities & NEEDS_ORDER and (book.has("rewards") or not book.is_ordered)) or (
        is_stepped and len(book.arms) == 1 and not book.is_ordered
    ):
        yield "The order of the pulls is not clear."
    has_prior = book.has("prior", "posterior") or (context.has("flat", "even") and not context.has("not-flat"))
    if (
        (quantities & NEEDS_PRIOR or any(ask.method == "thompson" for ask in asks))
        and not has_prior
        and not book.has("draw")
    ):
        yield from ["The prior is spoken of, but not given."] * context.has("prior", "not-flat")
    if len({"prior" in arm or "posterior" in arm for arm in book.arms.values()}) > 1 and not context.has(
        "flat", "even"
    ):
        yield from ["A prior is given for only some of the arms."] * book.has("prior")
    if uses_ucb(asks) and not context.stated("c") and not context.stated("bonus"):
        yield from ["The exploration constant c is not given."] * any(
            word.has("constant") or word.text == "c" for word in words
        )
    if (
        uses_ucb(asks)
        and part.bonus is not None
        and part.bonus.has(C)
        and not context.stated("c")
        and not context.has("in-symbols")
    ):
        yield "The exploration constant c is not given."
    if uses_ucb(asks) and len(book.arms) == 1 and part.t is not None and part.t == book.played:
        yield "It is not clear how often the arm has been pulled."
    if len(book.arms) == 1 and "expected-reward" in quantities and any(ask.method for ask in asks):
        yield "Only one arm was found, but the policy chooses among several."
    if (
        any({"mean", "estimate"} <= arm.keys() and arm["mean"] != arm["estimate"] for arm in book.arms.values())
        and not book.has_counts
        and not context.has("estimate", "observed")
    ):
        yield "An arm is given two different means."
    if uses_ucb(asks) and part.alpha is not None and not (book.history or book.has("rewards")):
        yield "It is not clear what α has to do with the UCB index."
    if (
        ("estimate" in quantities or (book.has_rewards and any(ask.method in BY_ESTIMATES for ask in asks)))
        and part.alpha is None
        and not any(ask.alpha is not None for ask in asks)
        and not context.averaged
    ):
        yield from ["The step size α is not given."] * (
            context.has("alpha", "weighting") and not context.has("averaging")
        )
    means = {fact.tokens[0] for fact in context.facts if fact.role in MEANS}
    are_times = any(
        here[0] in means and here[1].has("minutes") for line in context.sentences for here in Line(line.tokens)
    )
    if are_times and not context.has("minimise", "prize-only") and quantities - {"estimate", "mean"}:
        yield "The means are times, and it is not said whether more or less is better."
    told = {fact.passage for fact in context.facts if fact.role in ("rewards", "pull")}
    is_carried = bool(told - {*context.piece.scope})
    if is_carried and (
        context.piece.own.has("restart") or (context.piece.own.has("alpha") and context.piece.own in told)
    ):
        yield "It is not clear whether this part goes on from the one before or starts again."
    estimates = {name: arm["estimate"] for name, arm in book.arms.items() if "estimate" in arm and not book.history}
    if any("greedy" in book.arms[name] and value != max(estimates.values()) for name, value in estimates.items()):
        yield "The arm that is called greedy does not have the highest estimate."
    if _is_tie_broken(part, context):
        yield "Arms tie here, and the question's own rule for ties cannot be applied."


def overlooked(context: Context, names: Names) -> Iterator[str]:
    """What the text says that no fact or request has taken up, though it has no number for the audit to find."""
    starts = {token.start for fact in context.facts for token in fact.tokens}
    for line in context.sentences:
        is_read = any(token.use or token.start in starts for token in descend(line.tokens) if token.use != "an arm")
        is_after = any(start < line.tokens[0].start for start in starts)
        if any(token.use == "what is asked" for token in line.tokens):
            yield from (f"It is not clear how “{word.text}” changes what is asked." for word in _twists(line))
        elif (
            not is_read
            and is_after
            and not line.is_request
            and not line.has("claim", "opinion", "definition")
            and not line.tokens[-1].is_mark(":")
        ):
            is_of_some = 0 < len({*names.among(line.tokens).values()}) < len(names.all)
            is_event = line.has("success", "failure") and line not in context.piece.scope[0].sentences
            yield from [f"It is not clear what “{line.text}” changes."] * (is_of_some or is_event)
    tried = [arm for name, arm in context.book.arms.items() if context.book.count(name)]
    if (
        names.are_guessed
        and len({arm.keys().isdisjoint({*MEANS, "total", "failures", "rewards"}) for arm in tried}) > 1
    ):
        yield "It is not clear what the arms are."


def _twists(request: Sentence) -> Iterator[Token]:
    """Also a condition without a number ("given that it explores"), and a failure as what is asked about."""
    for here in Line(request.tokens):
        word = here[0]
        is_condition = (
            word.has("explore", "greedy")
            and has(here.before(4), "supposition")
            and not any(each.is_value for each in here.clause)
        )
        is_condition &= request.has("chance", "likely", "expected") and not has(
            here.clause, "even", "each", "leftover", "policy"
        )
        is_compared = word.has("compared") and here[1].is_value and not here[1].has("drawn") and not here[2].has("unit")
        if word.use is None and word.kind == "word" and (word.has("twist", "failure") or is_condition or is_compared):
            yield word


def _is_tie_broken(part: Part, context: Context) -> bool:
    """We give every tied arm. A rule that breaks ties otherwise than at random is harmless only if none arises."""
    ties = [here for line in context.sentences for here in Line(line.tokens) if here[0].has("tie")]
    ties = [here for here in ties if not has(here.after(7), "even")]
    rule = [
        word
        for here in ties
        for word in here.after(11)
        if word.has("danger", "best", "recent", "tie-rule") or word.kind == "ordinal" or says(word, "lower", "smaller")
    ]
    take(rule, "how ties are broken")
    if not rule or any("exploratory" in ask.quantity for ask in part.asks):
        return bool(rule)
    choices = [
        changed(ask, find="choice", method=ask.method or "ucb") for ask in part.asks if ask.method or ask.find == "ucb"
    ]
    answers = rerun(Question(parts=[changed(part, ask=[*choices])])).parts[0].answers
    return any(answer.quantity == "choice" and len(answer.value) > 1 for answer in answers)
