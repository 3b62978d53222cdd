"""The conventions that a question fixes in words."""

from examprep.problem.asks import Ask
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.hoeffding import sides
from examprep.reading.bandits.places import Line, Place
from examprep.reading.spots import has, says
from examprep.reading.tokens import take


def conventions(context: Context, asks: list[Ask]) -> dict[str, str]:
    found = {}
    if _explores_others(context):
        found["exploration"] = "others"
    elif any(
        here[0].has("all-arms")
        or (says(here[0], "all") and has(here.after(3), "arm") and has(here.before(5), "explore", "even"))
        for line in context.sentences
        for here in Line(line.tokens)
    ):
        found["exploration"] = "all"
    for here in (here for line in context.sentences for here in Line(line.tokens)):
        if here[0].has("pulls-so-far", "coming-round") and any(word.text == "t" for word in here.before(4)):
            found["ucb-time"] = "pulls" if here[0].has("pulls-so-far") else "round"
        if here[0].has("baseline") and any(says(word, "fixed", "constant") for word in [here[-1], *here.after(3)]):
            found["baseline"] = "fixed"
    if any(ask.quantity == "hoeffding" for ask in asks):
        found["hoeffding"] = sides(context.sentences)
    return found


def _explores_others(context: Context) -> bool:
    """Whether a sentence that tells how the agent explores leaves the greedy arm out."""
    for sentence in (line for passage in context.passages for line in passage.sentences):
        if not sentence.has("explore", "epsilon", "even") or any(
            word.text.startswith("including") or word.text.endswith("included") for word in sentence.tokens
        ):
            continue
        places = [here for here in Line(sentence.tokens) if _leaves_out(here) and here[0].use != "what is asked"]
        places = [here for here in places if not sentence.is_request or has(here.before(5), "explore", "even")]
        if places:
            take([here[0] for here in places], "exploration leaves out the greedy arm")
            return True
    return False


def _leaves_out(here: Place) -> bool:
    """ "The other arms" and "never the greedy one", but not "the rest of the time" or "on other days"."""
    word = here[0]
    if word.has("except", "denial"):
        return has(here.after(5), "greedy", "best")
    return word.has("other-arms") and not here[1].has("round", "chance") and not here[1].has("percent")
