"""What the text says that no fact or request has taken up, though it has no number for the audit to find."""

from collections.abc import Iterator

from examprep.reading.bandits.context import Context
from examprep.reading.bandits.facts import MEANS, OUTCOMES, WORDS
from examprep.reading.bandits.forms import is_plural, is_unknown, is_whole
from examprep.reading.bandits.names import Names
from examprep.reading.bandits.places import numbers_in, spots_in
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, descend
from examprep.reading.sentences.vocabulary import listed_at

UPSETS = ("upsets", "more-arms", "gaps-in-record", "counted-already", "changing-rule", "uneven-choice")


def overlooked(context: Context, names: Names) -> Iterator[str]:
    for line in context.sentences:
        if _is_skipped(line, names, context) or any(_is_overlooked(here, context) for here in numbers_in([line])):
            yield f"It is not clear what “{line.text}” changes."
        yield from (f"It is not clear whether “{word.text}” is an arm." for word in _fellows(line, names))
        upsets = (line.tokens[at] for kind in UPSETS for at in listed_at(line.tokens, kind))
        yield from (f"It is not clear how “{word.text}” changes the question." for word in upsets if not word.use)
    for here in spots_in(context.sentences, "method", "epsilon"):
        if here.following.hyphenated and not (here.following.tags or says(here.following, "based", "style")):
            yield f"“{here.token.text}-{here.following.text}” is not a method that examprep knows."
    yield from _about_policy(context, names)
    if names.is_resorted and any(_lists_namelessly(line, names, context) for line in context.sentences):
        yield "It is not clear in which order the arms are listed."
    named = (Spot(line.tokens, at) for line in context.sentences for at in names.among(line.tokens))
    are_players = any(says(here.near(2), "an") and says(here.near(3), "arm") for here in named)  # "Ann sees an arm"
    if names.are_guessed and (are_players or _are_unlike(context)):
        yield "It is not clear what the arms are."


def _is_skipped(line: Sentence, names: Names, context: Context) -> bool:
    """Whether nothing was read from a sentence that matters."""
    starts = {token.start for fact in context.facts for token in fact.tokens}
    words = (word for word in descend(line.tokens) if word.use != "an arm")
    if line.is_request or any(word.use or word.start in starts for word in words):
        return False
    is_after_data = any(start < line.tokens[0].start for start in starts)
    return (is_after_data and _tells_more(line, names, context)) or _changes_data(line)


def _about_policy(context: Context, names: Names) -> Iterator[str]:
    if context.method == "epsilon-greedy" and any(_explores_one(line, names) for line in context.sentences):
        yield "It is not clear whether exploring goes to one arm or to all of them."
    letters = [here.following for here in spots_in(context.sentences, "chance") if has(here.lead, "select")]
    if any(word.text in ("p", "q", "x") and not word.use for word in letters):
        yield "The chance with which an arm is played is given only as a letter."
    evenly = [line for line in context.sentences if line.has("even", "in-turn")]
    counts = [_named(line, names) for line in evenly if not line.has("greedy", "tie", "pay")]
    if any(1 < count < len(names.all) for count in counts) and context.method == "uniform":
        yield "It is not clear which arms share the rounds."


def _explores_one(line: Sentence, names: Names) -> bool:
    """As in "with probability ε it pulls arm 1"."""
    for here in spots_in([] if line.is_request else [line], "select"):
        is_habit = is_plural(here.token) and has(here.lead, "epsilon", "explore") and not has(here.tail, "pay", "prize")
        if is_habit and len(names.among(here.tail)) == 1 and not has(here.tail, "greedy", "best", "even", "each"):
            return True
    return False


def _named(line: Sentence, names: Names) -> int:
    return len({*names.among(line.tokens).values()})


def _lists_namelessly(line: Sentence, names: Names, context: Context) -> bool:
    owners = {fact.arm for fact in context.facts if fact.tokens[0] in line.tokens and not fact.tokens[0].subject}
    return len(owners & {*names.all}) > 1 and not _named(line, names)


def _are_unlike(context: Context) -> bool:
    """Whether nothing is known of any arm, or only some of those that were pulled have a record."""
    book = context.book
    tried = [arm for name, arm in book.arms.items() if book.count(name)]
    is_mixed = len({arm.keys().isdisjoint({*MEANS, "total", "failures", "rewards"}) for arm in tried}) > 1
    return is_mixed or not (any(book.arms.values()) or book.history)


def _tells_more(line: Sentence, names: Names, context: Context) -> bool:
    """Whether a sentence after the data singles out an arm, a reward or some rounds, or tells of a further outcome."""
    if says(line.tokens, "only") and line.has("round") and not line.has("method", "select", "revealed"):
        return True
    if line.has("claim", "opinion", "definition") or line.tokens[-1].is_mark(":"):
        return False
    has_words = sum(word.kind != "mark" and not word.has("name") for word in line.tokens) > (line.end == "\n")
    is_praise = line.has("best") and not line.has("twist", "denial", "true", "select")
    if (0 < _named(line, names) < len(names.all) and has_words and not is_praise) or _settles_exploring(line, context):
        return True
    nouns = [here.following for here in spots(line.tokens) if says(here.token, "first", "last", "final")]
    is_new = line not in context.piece.scope[0].sentences or any(word.kind == "formula" for word in line.tokens)
    is_event = line.has(*OUTCOMES) and not line.has("prior", "flat") and is_new
    return is_event or (has(nouns, "prize", "pull", "round", "precision") and line.has("datum"))


def _is_overlooked(here: Spot, context: Context) -> bool:
    return _amends_reward(here, context) or _is_some(here) or _recurs(here)


def _amends_reward(here: Spot, context: Context) -> bool:
    """As in "The 30 was a slip"."""
    paid = (token.text for fact in context.facts if fact.role == "rewards" for token in fact.tokens)
    return not here.token.use and says(here.previous, "the", "that") and here.token.text in paid


def _settles_exploring(line: Sentence, context: Context) -> bool:
    """As in "This step is an exploratory one", unlike a sentence on how the agent explores."""
    is_rule = line.has("even", "each", "leftover", "chance", "epsilon", "method", "greedy", "arm", "aside")
    return context.method == "epsilon-greedy" and line.has("explore") and not is_rule


def _fellows(line: Sentence, names: Names) -> list[Token]:
    """Words that are written like the arms' names and follow them, in a clause without a number."""
    places = list(names.among(line.tokens))
    if not names.are_guessed or len(places) < 2 or line.is_request or not all(map(str.istitle, names.all)):
        return []
    later = [here for here in spots(line.tokens) if here.at > places[-1] + 1 and here.token.text.istitle()]
    return [here.token for here in later if is_unknown(here.token) and not any(word.is_value for word in here.clause)]


def _is_some(here: Spot) -> bool:
    """A "last two" that was not read as a stretch of the rounds, nor as pulls whose rewards follow."""
    is_read = (here.token.use or "").startswith((WORDS["window"], "pulls of"))
    is_last = here.previous.has("recent") and is_whole(here.token)
    return is_last and not is_read and not any(word.is_value for word in here.after(11))


def _recurs(here: Spot) -> bool:
    """A count that comes round again: "3 times each day"."""
    step = 1 + here.following.has("pull", "times", "round", *OUTCOMES)
    word = here.near(step)
    is_count = is_whole(here.token) and (here.token.use or "").startswith(("pulls of", "total", "failures"))
    is_periodic = says(word, "each", "every", "per", "a") and here.near(step + 1).has("round")
    is_streak = says(word, "in a row") and has(here.lead, *OUTCOMES) and has(here.tokens[:1], "span")
    return is_count and (is_periodic or is_streak or word.has("per-round") or says(word, "daily", "weekly"))


def _changes_data(line: Sentence) -> bool:
    """As in "Lower is better" and "An extra unit is paid"."""
    has_amount = line.has("pay") or any(word.is_value for word in line.tokens)
    is_twisted = any(not word.has("failure") for word in line.tagged("twist")) and not line.has("opinion")
    return not line.is_title and (line.has("minimise", "reversed") or (is_twisted and has_amount))
