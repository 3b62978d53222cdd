"""Words that the audit would misjudge: some only look dangerous, and some are so only in a certain place."""

import re
from itertools import takewhile

from examprep.reading.facts.values.entries import CHANCES
from examprep.reading.facts.values.names import Names
from examprep.reading.learning.parts.requests import YES_OR_NO
from examprep.reading.sentences.paper import Doubt, Passage, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, first, has, has_mark, is_strange, says, spots
from examprep.reading.sentences.tokens import Token, descend, joined, take

_EMPTY_ITEM = re.compile(r"[(\[,:] *,|: *[}\]]")
_WIDEST_SPACE = 3  # more stands for a blank, as in "V(A) = ___ V(B) = 3"
_ADJECTIVE = re.compile(r"(ous|ive|ic|al|ed|y|less|ful|[ae]nt|ish|ar|ile|ble|st|ate)$")
_CORRIDOR = re.compile(r"[A-Z](-[A-Z]){2,}")
LEARNING = ("value", "method", "update", "gamma", "alpha", "terminal", "step", "unknown-method")
NEGATIONS = ("not", "neither", "nor", "don't", "doesn't", "isn't", "aren't", "cannot", "skip", "except", "never")


def take_legend(line: Sentence) -> None:
    """An example of the notation is no data: A+3 → B means a step from A to B that pays 3."""
    verb = first(line.tagged("explains"))
    example = [token for token in line.tokens if token.start < verb.start]
    is_notation = has_mark(example, "→") or any(len(token.items) > 2 for token in example)
    if is_notation and any(token.is_value for token in descend(example)):
        take(descend(line.tokens), "an example of the notation")


def take_background(passage: Passage) -> None:
    """Sentences that say nothing of how the agent learns, nor of what is done to the numbers."""
    for line in passage.sentences:
        words = [word for word in line.tagged("danger") if not (word.has("cost") or says(word, *NEGATIONS, "negative"))]
        if not (words or line.has(*LEARNING)):
            take((token for token in descend(line.tokens) if token.use is None), "background")


def refuse_gaps(line: Sentence) -> None:
    """A place where a number has gone missing: "α = ,", "rewards 1, , 3", "a reward of and"."""
    if sum(token.kind == "label" and token.has("episode") for token in line.tokens) * 2 == len(line.tokens) > 2:
        raise Doubt("The episodes stand side by side. List them one below the other.")
    gives_values = any(token.is_value and token.subject for token in line.tokens)
    for spot in spots(line.tokens):
        if spot.token.kind == "word" and not spot.token.has("equals"):
            continue
        token, following = spot.token, spot.following
        is_empty = following is EDGE or following.is_mark(",;)") or says(following, "and", "respectively")
        if token.kind in ("group", "call"):
            is_gap = bool(_EMPTY_ITEM.search(token.text))
        elif token.is_mark("=") or says(token, "of"):
            is_reward = spot.previous.means("reward") and (token.kind == "word" or not line.is_request)
            is_datum = is_reward or spot.previous.has("gamma", "alpha", "lambda", "epsilon")
            is_gap = is_empty and (is_datum or (token.is_mark("=") and gives_values and not line.is_request))
        elif says(token, "is", "was") and spot.previous.has("trace", "value", "reward") and not line.is_request:
            is_gap = following.start - token.end > _WIDEST_SPACE and says(following, "on", "at", "before", "and", ",")
        else:
            is_lone_sign = token.is_mark("+-") and following.is_mark(",)") and spot.previous.is_mark("(,")
            is_gap = is_lone_sign or (token.is_mark(",") and following.is_mark(","))
        if is_gap:
            raise Doubt(f"A number seems to be missing after “{joined([*spot.before(2), token], 'word').text[:60]}”.")


def refuse_guesses(line: Sentence) -> None:
    """The number in "is V(A) 4 now?" is asked about, and so is no estimate to start from."""
    is_asked = False
    for spot in spots(line.tokens):
        token, before = spot.token, spot.previous
        opens = line.is_request and (before is EDGE or before.has("opener", "and") or before.is_mark(",:;-"))
        if says(token, "whether") or (opens and says(token, *YES_OR_NO, "shouldn't", "wouldn't", "isn't")):
            is_asked = True
        elif says(token, ":", "if", "when", "given", "with", "where", "from", "assuming"):
            is_asked = False
        elif is_asked and token.is_value and (token.use or "").startswith(("value of", "trace of")):
            raise Doubt(f"It is not clear whether {token.text} is given, or is a guess at the answer.")


def refuse_swapped_policies(line: Sentence, names: Names) -> None:
    """π is read as the target, and b or μ as the behaviour, so the words beside them must not say otherwise."""
    for spot in (at for at in spots(line.tokens) if at.token.symbol & {*CHANCES} and not names.either(at.token)):
        after = spot.tail[:3] if says(spot.following, "is", "as", "be") else []
        near = takewhile(lambda word: word.symbol.isdisjoint(CHANCES), after or spot.lead[:-4:-1])
        if (role := next(filter(None, map(_policy_role, near)), None)) and role not in spot.token.symbol:
            raise Doubt(f"Call the target policy π and the behaviour policy b, unlike in “{line.text}”.")


def _policy_role(word: Token) -> str | None:
    if word.has("behaviour", "gathers") or says(word, "follow", "follows", "followed", "according to"):
        return "behaviour"
    return "policy" if word.text.casefold().startswith(("target", "evaluat")) else None


def weigh_words(line: Sentence, names: Names) -> None:
    """Call it when all else has been read."""
    for spot in (spot for spot in spots(line.tokens) if spot.token.kind != "mark"):
        token = spot.token
        if says(token, "squared") or (says(token, "back") and spot.previous.has("and") and not spot.tail):
            token.tags |= {"danger"}  # "and back" is a step of which nothing more is told
        elif _leaves_open(spot, line, names):
            token.tags, token.use = token.tags | {"danger", "data"}, None
        elif (token.has("other-method") and line.is_request) or _is_variant(spot):
            token.tags |= {"unknown-method"}
        elif token.use is None and (_is_idle(spot, names) or _is_harmless(spot, line, names)):
            token.take("no data")
    _flag_changes(line, names)
    explains = [t for t in line.tokens if t.text.casefold().startswith("normali") or says(t, "sum of", "divided by")]
    take(explains if line.has("importance") and line.has("weighted") else [], "weighted importance sampling")


def _leaves_open(word: Spot, line: Sentence, names: Names) -> bool:
    """As in "it tries to move from A to B", "x, y or z" and a state "followed by the time"."""
    token = word.token
    if says(token, "tries", "tried", "attempts") and says(word.following, "to") and not line.has("loop"):
        return sum(each.use == "state" for each in word.tail) == sum(each.use == "state" for each in line.tokens) > 1
    if says(token, "followed") and word.near(-2).has("state") and says(word.near(-3), "each", "every"):
        return not has(word.tail, "reward", "cost", "action", "earns")
    is_listed_last = says(word.previous, "or") and not word.tail and says(line.tokens, "can")
    return is_listed_last and bool(names.action(word.near(-2))) and not (token.use or names.action(token))


def _flag_changes(line: Sentence, names: Names) -> None:
    """In a sentence without figures, what is said of a name or an estimate may change it: "B is frozen"."""
    owners = [token for token in line.tokens if names.either(token) or (token.kind == "call" and token.means("value"))]
    if owners and not line.is_request and not any(token.is_value for token in line.tokens):
        for token in line.tagged("danger", "twist"):
            if token.use is None and (token.has("offline") or (token.has("danger") and not says(token, *NEGATIONS))):
                token.tags |= {"danger", "data"}
    if any(token.is_value and token.use for token in descend(line.tokens)):
        return
    if not line.is_request:
        for token in (spot.token for spot in spots(line.tokens) if _bends_the_rule(spot, bool(owners))):
            token.tags |= {"danger", "data"}
    if not line.has("wh"):
        for token in (spot.token for spot in spots(line.tokens) if _recasts_the_data(spot)):
            token.tags |= {"danger", "data"}
            token.use = None


def _recasts_the_data(spot: Spot) -> bool:
    """As in "use the best of them" and "these include the initial estimate"."""
    token = spot.token
    if token.has("best") or says(token, "middle", "better", "larger", "higher"):
        is_of_them = says(spot.following, "of") and says(spot.near(2), "them", "these", "those")
        is_of_data = has(spot.after(3), "return", "episode") or says(spot.following, "one", "ones")
        return is_of_them or (is_of_data and has(spot.before(3), "selects", "does"))
    is_among = token.has("includes") or (says(token, "is") and says(spot.before(3), "them", "these", "those"))
    return is_among and has(spot.tokens, "initial", "present") and has(spot.tokens, "value")


def _bends_the_rule(spot: Spot, has_owner: bool) -> bool:
    """As in "it bootstraps from C", "only A is updated" and "the step size applies to the old value"."""
    token, clause = spot.token, spot.clause
    if token.has("bootstrap"):
        return has_owner or has(clause, "twist", "drop", "terminal") or says(clause, "no", "without", "off", "out")
    if token.has("only"):
        return has_owner and has(clause, "update") and not has(clause, "step", "episode")
    return says(token, "applies", "applied", "multiplies") and has(spot.lead, "alpha", "gamma")


def _is_variant(spot: Spot) -> bool:
    """As in "a lazy version" and "Cautious Q-learning", whose adjective the audit would take for a verb."""
    if spot.token.has("version"):
        return is_strange(spot.previous)
    return is_strange(spot.token) and spot.token.text.endswith(("ous", "less")) and spot.following.has("method")


def _is_idle(spot: Spot, names: Names) -> bool:
    """Numbers that are none: "12 floors", a state's coordinates, a set of states."""
    token = spot.token
    if token.kind == "group":
        return bool(names.state(token)) or (token.text[0] == "{" and names.knows("state", "".join(token.names[:1])))
    is_verb = token.text.endswith("ing") and spot.following.has("method")  # "practising SARSA" names no variant
    is_label = token.text.isdecimal() and says(spot.previous, "no.", "#")
    is_measure = token.kind == "number" and spot.following.has("measure") and not token.subject
    return is_verb or _is_subject_line(spot) or is_label or is_measure or bool(_CORRIDOR.fullmatch(token.text))


def _is_subject_line(word: Spot) -> bool:
    """The noun of a note that opens "tractor sarsa:", which unlike an adjective names no variant."""
    text = word.token.text
    is_noun = text.islower() and not _ADJECTIVE.search(text) and not word.token.has("adjective", "data")
    is_closed = word.near(2) is EDGE or word.near(2).is_mark(",:") or word.following.text.endswith("learner")
    return word.at < 3 and is_noun and word.following.has("method") and is_closed


def _is_harmless(spot: Spot, line: Sentence, names: Names) -> bool:
    """A word that looks dangerous, but is a name or a noun, or only says what the reading has found."""
    token = spot.token
    if not token.has("danger", "twist"):
        return False
    is_noun = token.has("state", "step") and token.has("danger") and not token.text.endswith("ed")
    if is_noun or names.either(token) or names.inflected_action(token) or _is_borne_out(spot, line):
        return True
    if says(token, "actually"):
        return spot.at > 0 or spot.following.use == "given"
    if says(token, "thereafter", "from then on"):
        is_last = (says(token, "thereafter") and spot.following is EDGE) or line.has("greedy", "best-action")
        return line.has("terminal", "next-state") or (line.is_request and is_last and not line.has("reward"))
    if says(token, "log of", "logs of"):  # a record, unless it is of a number
        return not has(spot.after(3), "reward", "value", "return", "ratio")
    data = [each for each in line.tokens if each.is_value and each.use and not has(each.subjects, "alpha", "gamma")]
    if data or line.has("terminal", "best") or any(map(names.either, line.tokens)):
        return False
    if token.has("mistaken") or says(token, "negative"):
        return says(line.tokens, "i", "my", "me", "i'm")
    is_about_model = line.has("unknown", "model", "reward-model") or says(spot.lead, "mdp")
    return is_about_model and says(token, *NEGATIONS, "unavailable")


def _is_borne_out(spot: Spot, line: Sentence) -> bool:
    """As in "all are 0 except V(A) = 2"."""
    token = spot.token
    if says(token, "except", "apart from") and any(each.use == "every value" for each in line.tokens):
        return any((each.use or "").startswith("value of") for each in spot.after(12))
    if says(token, "negative") and says(spot.lead, "all"):
        return {each.value < 0 for each in descend(line.tokens) if each.kind == "number" and each.use} == {True}
    if says(token, "reset", "undo"):  # which `history` takes for a fresh start
        return line.has("apart") or (spot.at == 0 and line.is_request and not has(spot.after(3), "last", "method"))
    if says(token, "multiplied", "scaled by") and line.is_request and line.has("ratio"):
        return True
    is_decay = line.has("trace") and any(re.fullmatch("γ.?λ|λ.?γ", word.text) for word in spot.after(2))
    return is_decay and says(token, "shrink", "shrinks", "decay by", "decays by", "decayed by", "multiplied")
