"""The names in a sentence that tell of no step: what is asked about, lists of names, and the owners of estimates."""

from collections.abc import Iterator

from examprep.reading.facts.candidates import name_runs
from examprep.reading.facts.values.names import Names
from examprep.reading.learning.parts.requests import is_order, is_question_word
from examprep.reading.learning.prose import estimates
from examprep.reading.learning.prose.roles import Amount
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import has, says, spots
from examprep.reading.sentences.tokens import Token

MOTION = ("does", "to", "from", "next-action", "terminal", "next-state")


def quiet_tokens(sentence: Sentence, amounts: list[Amount], names: Names) -> set[Token]:
    has_reward = any(amount.role == "reward" for amount in amounts)
    quiet = {*_listed(sentence, names), *_unvisited(sentence)}
    quiet.update(token for amount in amounts if amount.role in estimates.ROLES for token in _owners(amount, names))
    loose = set(_asked_about(sentence, has_reward) if sentence.is_request else ())
    loose.update(() if has_reward else _described(sentence, names))
    return {token for token in quiet | loose if not token.subject}


def _listed(sentence: Sentence, names: Names) -> Iterator[Token]:
    """As in "between A and B", unlike "goes to B, and B is"."""
    words = [token for token in sentence.tokens if not names.is_article(token)]
    for run in (*name_runs(words, names.state), *name_runs(sentence.tokens, names.action)):
        if len({token.text for token in run}) == len(run) > 1 and not any(token.subject for token in run):
            yield from run


def _unvisited(sentence: Sentence) -> Iterator[Token]:
    """As in "and never passes through A again", which tells of no visit; likewise "left is not allowed"."""
    for spot in spots(sentence.tokens):
        yield from spot.clause if spot.token.has("unavailable") else ()
        is_denied = spot.token.has("negation") and has(spot.clause, "once-more", "visit", "comes-back")
        if (spot.token.has("elsewhere") or is_denied) and not (says(spot.tail, "count") or has(spot.lead, "chance")):
            spot.token.tags |= {"elsewhere"}
            spot.token.take("no second visit")
            yield from spot.clause if spot.at < 3 else spot.tail


def _owners(amount: Amount, names: Names) -> Iterator[Token]:
    """But a name before a bracket, or after "from" or "to", also tells of a step: "from A (worth 3) to B"."""
    words, number = amount.words, amount.mention.values[0]
    has_list = len(amount.mention.values) > 1 or has(words, "all") or says(words, "are")
    openers = "(" if has_list else "(,"
    bracket = max((at for at, t in enumerate(words) if t.is_mark(openers) and t.start < number.start), default=0)
    sentence = amount.mention.sentence
    has_route = sentence.has("reward", "earns", "cost", "does") or (sentence.has("from") and sentence.has("to"))
    is_moving = False
    for token in words[bracket:]:
        is_cue = token.has("to", "from", "next-state") and not token.has("equals", "initial")
        is_direction = (is_cue or says(token, "to")) and (has_route or not says(token, "to", "from"))
        is_moving = is_direction or (is_moving and (token.has("state", "determiner") or bool(names.state(token))))
        yield from [] if is_moving and amount.role != "chance" else [token]


def _asked_about(request: Sentence, has_reward: bool) -> Iterator[Token]:
    """A request may also tell a story, after "if" or "given" or in clauses of its own."""
    deeds = [word for word in request.tagged("does") if not word.has("step") and not says(word, "applied", "used")]
    acts = bool(deeds) or request.has("next-action")
    is_asking = not has_reward and (not acts or request.has("chance", "model", "reward-model"))
    for spot in spots(request.tokens):
        token = spot.token
        opens = is_question_word(token) or token.has("explain") or (spot.at == 0 and says(token, "where"))
        opens_story = has_reward and (token.has("aside", "step") or token.is_mark(",;:"))
        if opens_story or says(token, "if", "suppose", "assuming", "had"):
            is_asking = False
        elif opens or (is_order(spot) and not (has_reward and token.has("does", "earns"))):
            is_asking = True
        is_stated = token.has("terminal") and spot.previous.has("equals") and spot.near(-2).has("next-state")
        yield from [token] if is_asking and not is_stated else []


def _described(sentence: Sentence, names: Names) -> Iterator[Token]:
    """A sentence about values or policies in which nothing moves, but for "is in A" and a last "and she rests"."""
    tokens = sentence.tokens[sentence.tokens[0].has("ask") or says(sentence.tokens[0], "take", "use") :]
    moves = any(token.has(*MOTION) and not token.has("initial", "equals") for token in tokens)
    is_placed = any(map(names.state, tokens)) or sentence.has("from", "next-state", "next-action")
    is_policy = sentence.has("policy", "behaviour") and sentence.has("sure", "uniform") and not is_placed
    if is_policy or (sentence.has("value", "policy", "trace") and not moves):
        verbs = [s for s in spots(tokens) if says(s.token, "is", "are", "am") and says(s.following, "in", "at", "on")]
        present = {token for verb in verbs for token in verb.after(3)}
        subjects = [s for s in spots(tokens) if says(s.token, "he", "she", "it") and says(s.previous, "and", "then")]
        present.update(token for each in subjects if not any(t.is_value for t in each.after(30)) for token in each.tail)
        yield from (token for token in tokens if token not in present)
