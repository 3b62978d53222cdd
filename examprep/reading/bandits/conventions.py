"""The conventions that a question fixes in words."""

from examprep.problem.asks import Ask
from examprep.reading.bandits.context import Context
from examprep.reading.bandits.hoeffding import sides
from examprep.reading.bandits.places import spots_in
from examprep.reading.sentences.paper import Doubt, Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import take


def conventions(context: Context, asks: list[Ask]) -> dict[str, str]:
    found = {}
    if _explores_others(context):
        found["exploration"] = "others"
        if any(ask.method == "uniform" for ask in asks):
            raise Doubt("It is not clear which arms share the rounds.")
    elif any(map(_explores_all, context.sentences)):
        found["exploration"] = "all"
    for here in spots_in(context.sentences, "pulls-so-far", "coming-round", "baseline"):
        if here.token.has("pulls-so-far", "coming-round") and any(word.text == "t" for word in here.before(4)):
            found["ucb-time"] = "pulls" if here.token.has("pulls-so-far") else "round"
        if here.token.has("baseline") and says([here.previous, *here.after(3)], "fixed", "constant"):
            found["baseline"] = "fixed"
    if context.stated("baseline") and len(context.book.history) == 1:
        found["baseline"] = "fixed"
    if any(passage.has("flat") for passage in context.passages) and not context.book.has("prior", "posterior"):
        found["prior"] = "uniform"
    if any(ask.quantity == "hoeffding" for ask in asks):
        found["hoeffding"] = sides(context.sentences)
    return found


def _explores_others(context: Context) -> bool:
    """Whether a sentence that tells how the agent explores leaves the greedy arm out."""
    for sentence in (line for passage in context.passages for line in passage.sentences):
        is_about = sentence.has("explore", "epsilon", "even") or says(sentence.tokens, "else", "otherwise")
        if _includes_greedy(sentence) or not is_about:
            continue
        places = [here for here in spots(sentence.tokens) if _leaves_out(here) and here.token.use != "what is asked"]
        places = [here for here in places if not sentence.is_request or has(here.before(5), "explore", "even")]
        if places:
            take([] if sentence.has("named-variant") else sentence.tagged("unknown-method", "except"), "the variant")
            take([here.token for here in places], "exploration leaves out the greedy arm")
            return True
    return False


def _includes_greedy(sentence: Sentence) -> bool:
    return "includ" in sentence.text and not sentence.has("denial", "except")


def _explores_all(sentence: Sentence) -> bool:
    """As in "it explores uniformly among all four arms"."""
    places = spots_in([sentence], "each")
    is_all = any(here.previous.has("out-of") and here.token.text.startswith("all") for here in places)
    return sentence.has("explore", "even") and (is_all or _includes_greedy(sentence))


def _leaves_out(here: Spot) -> bool:
    """ "The other arms" and "never the greedy one", but not "the rest of the time" or "on other days"."""
    word = here.token
    if word.has("except", "denial") or says(word, "skips", "avoids"):
        return has(here.after(5), "greedy", "best")
    is_verb = says(word, "remain", "remains", "remained")
    is_of_time = here.following.has("round", "pull", "chance", "percent") and not here.following.has("arm")
    return word.has("other-arms", "worse") and not is_verb and not is_of_time
