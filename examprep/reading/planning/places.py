"""The names in running text, as amounts: a `source`, an `action`, a `next` state, or `all` moves at once."""

from examprep.reading.facts.amounts import Amount, is_share, lists, of_role
from examprep.reading.facts.chances import CHANCES
from examprep.reading.planning.facts import ANY, END, OTHER, RELATIVE, SAME
from examprep.reading.planning.names import Names
from examprep.reading.planning.syntax import ACTION, STATE, VERBS, governor, is_arrival
from examprep.reading.sentences.clauses import (
    AND,
    COMMA,
    SEMICOLON,
    STOP,
    Tokens,
    around,
    clause,
    following,
    is_divided,
    is_listed,
    preceding,
    strength,
    tagged,
    token_at,
    word_at,
)
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.spots import says


def places(tokens: Tokens, names: Names, found: list[Amount]) -> list[Amount]:
    chances = {each.at for each in of_role(found, *CHANCES)}
    chances |= {each.at + 2 for each in of_role(found, "chance") if word_at(tokens, each.at + 1) == "in"}  # "1 in 4"
    told: list[Amount] = []
    is_aside = False  # "including the move into the exit" adds nothing
    for at, token in enumerate(tokens):
        is_aside = token.text == "including" or (is_aside and not strength(token))
        if not is_aside and (token.kind == "label" or (token.kind == "word" and token.use is None)):
            told += _state(tokens, at, names, told, chances) if token.has(STATE) else _other(tokens, at, names, told)
    return told


def _state(tokens: Tokens, at: int, names: Names, told: list[Amount], chances: set[int]) -> list[Amount]:
    """A landing takes the place of a word such as "stays" just before it, and keeps that word as its token."""
    name, last = names(tokens[at]), told[-1] if told else None
    if not _is_landing(tokens, at, last, chances):
        return [Amount("source", name, at)]
    landing = Amount("next", name, at)
    if last and last.value in RELATIVE and _is_near(tokens, last.at, at):
        told.pop()
        landing.tokens = last.tokens if last.value == SAME else []
    return [landing, Amount("source", name, at)] if word_at(tokens, at + 1) == "→" else [landing]


def _other(tokens: Tokens, at: int, names: Names, told: list[Amount]) -> list[Amount]:
    token = tokens[at]
    if token.has(ACTION):
        return [Amount("action", names(token), at)]
    is_either = token.text == "either" and token_at(tokens, at - 1).has("arrives")
    if is_either and not tagged(following(tokens, at, 3), STATE):
        return [Amount("next", SAME, at), Amount("next", OTHER, at), Amount("even", None, at)]  # "reaches either state"
    if token.has("general") and _opens_rule(tokens, at):
        return [Amount("all", ANY, at)]
    if landing := _unnamed_landing(tokens, at):
        last = told[-1] if told and told[-1].role == "next" else None
        is_near = last and (_is_near(tokens, last.at, at) or (last.value == END and token.text.startswith("ending")))
        is_repeat = last and is_near and landing in (last.value, END)
        return [] if is_repeat else [Amount("next", landing, at, [token])]
    return []


def _is_near(tokens: Tokens, first: int, second: int) -> bool:
    between = tokens[first : min(second, first + 7)]
    is_parted = is_divided(between, 0, len(between), SEMICOLON) or says(between, "or")
    return second - first < 7 and not (is_parted or tagged(between, "rest", "chance") or any(map(is_share, between)))


def _unnamed_landing(tokens: Tokens, at: int) -> str | None:
    token, before, after = tokens[at], token_at(tokens, at - 1), token_at(tokens, at + 1)
    if not token.has("stays", "goes-on", "switches", "ending", "quits") or _is_no_move(tokens, at):
        return None
    if token.has("stays") and token.text.startswith("same") and says(before, "that", "this"):
        raise Doubt(f"It is not clear which state “{before.text} {token.text}” is.")
    if token.has("stays"):
        is_left_over = token.text == "remaining" and (before.text == "the" or strength(after) == STOP)
        return None if is_left_over or token.has("in-place") or after.has(ACTION) else SAME
    is_outcome = after.has("rest") or before.has("rest") or tagged(around(tokens, at), "chance")
    if token.has("goes-on") and is_outcome and tagged(around(tokens, at, STOP), "ending"):
        return SAME
    if (before.text, token.text) == ("is", "absorbing") and token_at(tokens, at - 2).has(STATE, "grammar"):
        return SAME
    if token.has("switches"):
        return None if says(following(tokens, at, 2), "fair coin") else OTHER
    is_end = token.has("ending") and after.text not in ("in", "up", "at", "on") and token.text != "episodic"
    return END if is_end or (token.has("quits") and (token.text.endswith("s") or before.text == "→")) else None


def _is_no_move(tokens: Tokens, at: int) -> bool:
    """As in "may stay", "A, B and a terminal state", "both loops" and "a stop"."""
    before, after = token_at(tokens, at - 1), token_at(tokens, at + 1)
    is_listed = word_at(tokens, at - 2) == "and" and says(before, "a", "one") and strength(after) == STOP
    is_noun = tokens[at].has("way-noun", "quits") and before.has("every", "determiner", "spelt")
    return is_listed or is_noun or says(before, "may", "might", "can", "could", "sometimes", "usually")


def _opens_rule(tokens: Tokens, at: int) -> bool:
    """As "every move", "all other rewards", "both" and "the step reward" do at the start of a clause."""
    word, ahead = word_at(tokens, at), following(tokens, at, 3)
    if word in ("step", "living"):
        is_general = bool(tagged(ahead[:1], "prize", "cost"))
    else:
        nouns = tagged(ahead, "step", "prize", "action-noun", "way-noun", "state-noun", "cost")
        is_general = word in ("both", "everything else") or bool(nouns)
    lead = tokens[clause(tokens, at).start : at] if is_general else []
    is_first = all(each.has("owner") or says(each, "the", "a") for each in lead)
    return is_general and is_first and not tagged(around(tokens, at), "later", "forever")


def _is_landing(tokens: Tokens, at: int, last: Amount | None, chances: set[int]) -> bool:
    after, word = token_at(tokens, at + 1), token_at(tokens, governor(tokens, at))
    if is_arrival(tokens, at):
        return True
    if after.text in ("→", "to", "by", "is", "has", "always") or (after.has(*VERBS) and not after.has("prize")):
        return False  # it is the subject
    if last is None or word.has("leaves"):
        return word.text == ":" and at - 2 in chances  # "95%: live"
    if last.role == "next" and (is_listed(tokens, last.at, at) or word.text == "or"):
        return True
    if word.text == "then" and (last.role != "source" or any(each.is_value for each in tokens[last.at : at])):
        return True
    is_led = word.has("rest") or after.has("rest") or after.text == "again" or says(word, "goes", "go", "gets", "get")
    is_bare = 0 < strength(word) < STOP and (after.has("sure") or after.text == "\n" or tokens[at - 1].has("sure"))
    return is_led or (is_bare and last.role == "action") or _is_weighed(tokens, at, last, chances)


def _is_weighed(tokens: Tokens, at: int, last: Amount, chances: set[int]) -> bool:
    """Whether a chance beside it makes it an outcome: "B with probability 0.3", "0.3 B", "B, worth 5, with ..."."""
    after, word = token_at(tokens, at + 1), token_at(tokens, governor(tokens, at))
    if after.is_mark(",") and token_at(tokens, at + 2).has("worth") and tagged(around(tokens, at, STOP), "chance"):
        return True
    if strength(word) in (COMMA, AND) and chances.intersection(range(clause(tokens, at, SEMICOLON).start, at)):
        return after.is_mark("(") or bool({at + 1, at + 3} & chances) or not tagged(around(tokens, at), *VERBS)
    line = around(tokens, at, STOP) if after.is_mark(":") else []
    if says(line, "→") or tagged(line, "stays", "moves-to"):
        return False  # the line of a state, not of an outcome
    is_placed = says(word, "in", "at", "when")
    comes_after = chances.intersection(range(at + 1, min(at + 7, clause(tokens, at, AND).stop + 1)))
    if comes_after and not is_placed and (after.text in ("with", "(", ":", "w.p.") or after.is_value):
        return True
    comes_before = any(not is_divided(tokens, place, at) for place in chances.intersection(range(at - 4, at)))
    return comes_before and (last.role == "next" or not is_placed)


def with_ratios(tokens: Tokens, told: list[Amount]) -> list[Amount]:
    """In order, with the chances that "left three times as often as right" comes to, if there are no others."""
    told = sorted(told, key=lambda each: each.at)
    ratios = (at for at, word in enumerate(tokens) if word.has("ratio") and token_at(tokens, at - 1).kind == "number")
    at = next(ratios, None)
    if at is None or of_role(told, *CHANCES):
        return told
    named = [each for each in of_role(told, "source", "next", "action") if each.at in clause(tokens, at, STOP)]
    before, after = [each for each in named if each.at < at], [each for each in named if each.at > at]
    is_split = word_at(tokens, at + 1) == "to" and len(after) > 1  # "twice as likely to go left as right"
    is_split = is_split and token_at(tokens, at + 2).has("choose", "moves", "arrives", ACTION)
    pair = after[:2] if is_split and says(tokens[after[0].at : after[1].at], "as", "than") else before[-1:] + after[:1]
    if len(pair) < 2 or len(of_role(pair, "action")) == 1:
        return told
    role, times = "action" if of_role(pair, "action") else "next", tokens[at - 1].value
    mentions = [each for each in of_role(named, role) if each.value in (pair[0].value, pair[1].value)]
    told = [each for each in told if each not in mentions + pair and each.at != at - 1]
    for name, share in zip(pair, (times / (times + 1), 1 / (times + 1)), strict=True):
        told += [Amount(role, name.value, name.at), Amount("chance", share, name.at, list(tokens[at - 1 : at + 1]))]
    return sorted(told, key=lambda each: each.at)


def terminals(tokens: Tokens, told: list[Amount]) -> list[str]:
    """The states said to be terminal. The word that says so is then no landing, and is removed from `told`."""
    states = [each for each in of_role(told, "source", "next") if each.value not in RELATIVE]
    found = []
    for at in (at for at, token in enumerate(tokens) if token.has("ending")):
        if owner := _ended(tokens, at, states):
            is_plural = says(around(tokens, at), "are", "states", "both")
            sources = lists(tokens, of_role(states, "source")) if is_plural else []
            found += [each.value for each in next((run for run in sources if owner in run), [owner])]
            told[:] = [each for each in told if not (each.value in RELATIVE and each.at == at)]
        elif [word.text for word in preceding(tokens, at, 3)] == [";", "both", "are"]:
            found += [each.value for each in of_role(states, "next") if each.at in clause(tokens, at, STOP)][-2:]
    return found


def _ended(tokens: Tokens, at: int, states: list[Amount]) -> Amount | None:
    """The state of "terminal state T", "T is terminal" or "to T, and the episode ends"."""
    near = [each for each in states if _is_near(tokens, min(each.at, at), max(each.at, at))]
    earlier, later = [each for each in near if each.at < at][-1:], [each for each in near if each.at > at][:1]
    is_adjective = word_at(tokens, at).startswith(("terminal", "absorbing"))
    is_whole = bool(tagged(preceding(tokens, at, 2), "episode")) or word_at(tokens, at).startswith(("episode", "game"))
    is_place = is_whole and bool(tagged(following(tokens, at, 1), "upon"))  # "the episode stops at C"
    if later and (is_place or (is_adjective and (later[0].at - at < 3 or not earlier))):
        return later[0]
    if not earlier:
        return None
    [state], between = earlier, tokens[earlier[0].at : at]
    if says(between, "→", "to", "into") or tagged(between, "arrives", ACTION):
        return None  # the words have moved on from it
    closes_list = any(run[1:] and state is run[-1] for run in lists(tokens, states))
    is_next_in_list = closes_list and says(between[1:2], ",") and not says(between, "last", "latter")
    if is_next_in_list or (is_adjective and says(between[-2:-1], "and")):
        return None  # "A, B, terminal", "B and a terminal state"
    is_described = is_adjective and (len(between) < 5 or says(between[-1:], "(", "being"))
    return state if state.role == "next" or is_described else None
