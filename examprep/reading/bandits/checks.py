"""Reasons not to answer a part that the solver would take: it would fill in what the text leaves unsaid."""

from collections.abc import Iterator

from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.places import Line, says
from examprep.reading.bandits.settings import uses_ucb
from examprep.reading.tokens import take
from examprep.solving.engine import rerun

NEEDS_ORDER = {"exploratory", "possibly-exploratory", "preference", "baseline"}
NEEDS_PRIOR = {"posterior", "posterior-mean", "posterior-mode", "posterior-variance"}


def doubts(part: Part, context: Context) -> Iterator[str]:
    book, asks = context.book, part.asks
    quantities = {ask.quantity for ask in asks}
    words = [word for line in context.sentences for word in line.tokens if word.use is None]
    for count in context.cases("arms"):
        if count not in (1, len(book.arms)) and len(book.arms) > 1:
            yield f"There are said to be {count} arms, but {len(book.arms)} are described."
    is_stepped = part.alpha is not None and "estimate" in quantities
    if (quantities & NEEDS_ORDER and (book.has("rewards") or not book.is_ordered)) or (is_stepped and len(book.arms) == 1 and not book.is_ordered):
        yield "The order of the pulls is not clear."
    has_prior = book.has("prior", "posterior") or context.has("flat", "even") and not context.has("not-flat")
    if (quantities & NEEDS_PRIOR or any(ask.method == "thompson" for ask in asks)) and not has_prior and not book.has("draw"):
        yield from ["The prior is spoken of, but not given."] * context.has("prior", "not-flat")
    if uses_ucb(asks) and not context.stated("c") and not context.stated("bonus"):
        yield from ["The exploration constant c is not given."] * any(word.has("constant") or word.text == "c" for word in words)
    if uses_ucb(asks) and part.alpha is not None and not (book.history or book.has("rewards")):
        yield "It is not clear what α has to do with the UCB index."
    if "estimate" in quantities and part.alpha is None and not any(ask.alpha is not None for ask in asks) and not context.averaged:
        yield from ["The step size α is not given."] * (context.has("alpha", "weighting") and not context.has("averaging"))
    if _is_tie_broken(part, context):
        yield "Arms tie here, and the question's own rule for ties cannot be applied."


def _is_tie_broken(part: Part, context: Context) -> bool:
    """We give every tied arm. A rule that breaks ties otherwise than at random is harmless only if none arises."""
    ties = [here for line in context.sentences for here in Line(line.tokens) if here[0].has("tie")]
    rule = [
        word
        for here in ties
        for word in here.after(11)
        if word.has("danger", "best", "recent", "tie-rule") or word.kind == "ordinal" or says(word, "lower", "smaller")
    ]
    take(rule, "how ties are broken")
    if not rule or any("exploratory" in ask.quantity for ask in part.asks):
        return bool(rule)
    choices = [changed(ask, find="choice", method=ask.method or "ucb") for ask in part.asks if ask.method or ask.find == "ucb"]
    answers = rerun(Question(parts=[changed(part, ask=[*choices])])).parts[0].answers
    return any(answer.quantity == "choice" and len(answer.value) > 1 for answer in answers)
