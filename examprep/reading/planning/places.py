"""The names in running text, as amounts: a `source`, an `action`, a `next` state, or `all` moves at once."""

from itertools import takewhile

from examprep.reading.amounts import Amount, lists, of_role
from examprep.reading.chances import CHANCES
from examprep.reading.clauses import (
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
    says,
    strength,
    tagged,
    token_at,
    word_at,
)
from examprep.reading.paper import Doubt
from examprep.reading.planning.facts import ANY, END, OTHER, RELATIVE, SAME
from examprep.reading.planning.names import Names
from examprep.reading.planning.syntax import ACTION, STATE, VERBS, governor, is_arrival, is_content


def places(tokens: Tokens, names: Names, found: list[Amount]) -> list[Amount]:
    """Besides the names, a `lost` amount marks a landing that is none of the states that we know."""
    chances = {each.at for each in of_role(found, *CHANCES)}
    told: list[Amount] = []
    for at, token in enumerate(tokens):
        if (token.use is None or token.kind == "label") and not _is_included(tokens, at):
            told += _state(tokens, at, names, told, chances) if token.has(STATE) else _other(tokens, at, names, told)
    return told


def _state(tokens: Tokens, at: int, names: Names, told: list[Amount], chances: set[int]) -> list[Amount]:
    name, last = names(tokens[at]), told[-1] if told else None
    if not _is_landing(tokens, at, last, chances):
        return [Amount("source", name, at)]
    is_named = last and last.value in RELATIVE and _is_near(tokens, last.at, at)
    staying = (
        told.pop().tokens if is_named and last and last.value == SAME else told.pop().tokens[:0] if is_named else []
    )
    onward = [Amount("source", name, at)] if word_at(tokens, at + 1) == "→" else []
    return [Amount("next", name, at, staying), *onward]


def _other(tokens: Tokens, at: int, names: Names, told: list[Amount]) -> list[Amount]:
    token, last = tokens[at], token_at(tokens, at - 1)
    if token.has(ACTION):
        return [Amount("action", names(token), at)]
    is_either = token.text == "either" and last.has("arrives") and not tagged(following(tokens, at, 3), STATE)
    if is_either or (token.text == "either way" and last.has("moves") and not last.has("step")):
        return [Amount("next", SAME, at), Amount("next", OTHER, at), Amount("even", None, at)]
    if token.has("every", "any") and last.has("arrives") and tagged(following(tokens, at, 4), "state-noun"):
        return [Amount("next", state, at) for state in names.states if state not in names.weak]
    if _opens_rule(tokens, at):
        return [Amount("all", ANY, at)]
    if token.has("stays") and token.text.startswith("same") and says([last], "that", "this", "those"):
        raise Doubt(f"It is not clear which state “{last.text} {token.text}” is.")
    if token.has("continues") and len(tagged(around(tokens, at, STOP), "chance", "rest", "ending")) == 1:
        end = clause(tokens, at).stop  # what does not go on, ends
        return [Amount("next", SAME, at, [token]), Amount("rest", None, end), Amount("next", END, end)]
    if landing := _unnamed_landing(tokens, at):
        is_repeat = (
            told and told[-1].role == "next" and _is_near(tokens, told[-1].at, at) and landing in (told[-1].value, END)
        )
        is_repeat = is_repeat or (told and told[-1].role == "next" and token.text == "back and forth")
        return [] if is_repeat else [Amount("next", landing, at, [token])]
    is_unknown = (
        is_content(token)
        and not token_at(tokens, at + 1).has(STATE)
        and last.text != "either"
        and not token.has(*VERBS, "direction", "tie")
        and not token.text.endswith(("ly", "ed"))
    )
    is_reached = is_unknown and is_arrival(tokens, at) and _follows_move(tokens, governor(tokens, at))
    return [Amount("lost", token.text, at)] if is_reached else []


def _follows_move(tokens: Tokens, place: int) -> bool:
    return word_at(tokens, place) != "to" or token_at(tokens, place - 1).has("moves")


def _is_included(tokens: Tokens, at: int) -> bool:
    """The words of "including the move into the exit" add nothing."""
    return says(takewhile(lambda token: not strength(token), reversed(preceding(tokens, at, 10))), "including")


def _is_near(tokens: Tokens, first: int, second: int) -> bool:
    between = tokens[first : min(second, first + 7)]
    is_parted = (
        is_divided(between, 0, len(between), SEMICOLON) or tagged(between, "rest", "chance") or says(between, "or")
    )
    return second - first < 7 and not is_parted


def _unnamed_landing(tokens: Tokens, at: int) -> str | None:
    token = tokens[at]
    if token.has("continues") and token_at(tokens, at + 1).has("forever"):
        return None
    is_noun = token.has("way-noun") and token_at(tokens, at - 1).has("every", "determiner")  # "both loops"
    if token.has("stays") and not (token.has("in-place") or is_noun or token_at(tokens, at + 1).has(ACTION)):
        return SAME
    if (token.has("switches") and not token.text.endswith("states")) or says(tokens[at - 2 : at + 1 : 2], "to") & (
        token.text == "other"
    ):
        return OTHER
    is_place = word_at(tokens, at + 1) in ("in", "up", "at", "on") or (
        token.text == "stop" and token_at(tokens, at - 1).has("determiner")
    )
    is_end = token.has("ending") and not is_place and token.text != "episodic"
    return END if is_end or (token.has("quits") and token.text.endswith("s")) else None


def _opens_rule(tokens: Tokens, at: int) -> bool:
    """As "every move", "all other rewards", "both" and "the step reward" do at the start of a clause."""
    word, ahead = word_at(tokens, at), following(tokens, at, 3)
    if word in ("step", "living"):
        is_general = bool(tagged(ahead[:1], "prize", "cost"))
    else:
        nouns = tagged(ahead, "step", "prize", "action-noun", "way-noun", "state-noun", "cost")
        is_general = word == "both" or (word in ("every", "each", "all", "any", "either", "other") and bool(nouns))
    lead = tokens[clause(tokens, at).start : at] if is_general else []
    is_first = all(each.has("owner") or says([each], "the", "a") for each in lead)
    return is_general and is_first and not tagged(around(tokens, at), "later", "forever")


def _is_landing(tokens: Tokens, at: int, last: Amount | None, chances: set[int]) -> bool:
    after, word = token_at(tokens, at + 1), token_at(tokens, governor(tokens, at))
    if is_arrival(tokens, at):
        return True
    is_subject = after.text in ("→", "to", "is", "has") or (
        (after.has(*VERBS) or after.text == "always") and not after.has("prize")
    )
    if word.has("puts") and after.text == "with" and token_at(tokens, at + 2).has("chance"):
        return True  # "leaves the level high with probability 0.7"
    if last is None or is_subject or word.has("leaves"):
        return False
    if last.role == "next" and (is_listed(tokens, last.at, at) or word.text == "or"):
        return True
    if (
        word_at(tokens, at + 1) == ","
        and token_at(tokens, at + 2).has("worth")
        and tagged(around(tokens, at, STOP), "chance")
    ):
        return True  # "running, worth 100, with probability 0.8"
    if (
        word.has("rest")
        or says([word], "goes", "go", "gets")
        or after.has("rest")
        or (word.text == "then" and last.role != "source")
    ):
        return True
    if strength(word) in (COMMA, AND) and any(
        place in chances for place in range(clause(tokens, at, SEMICOLON).start, at)
    ):
        return (
            after.is_mark("(") or at + 3 in chances or not tagged(around(tokens, at), *VERBS)
        )  # one more in a list of outcomes
    own = clause(tokens, at, AND)
    is_weighed = any(place in chances for place in range(at + 1, min(at + 7, own.stop + 1)))
    is_weighed &= (after.text in ("with", "(", ":", "w.p.") or after.is_value) and not says([word], "in", "at", "when")
    return is_weighed or (
        (last.role == "next" or not says([word], "in", "at"))
        and any(place in chances and not is_divided(tokens, place, at) for place in range(at - 4, at))
    )


def with_ratios(tokens: Tokens, told: list[Amount]) -> list[Amount]:
    """The chances that "left three times as often as right" comes to, when those are the only two."""
    for at in (
        at for at, token in enumerate(tokens) if token.has("ratio") and token_at(tokens, at - 1).kind == "number"
    ):
        named = [each for each in of_role(told, "source", "next", "action") if each.at in clause(tokens, at, STOP)]
        first, second = [each for each in named if each.at < at][-1:], [each for each in named if each.at > at][:1]
        if (
            not first
            or not second
            or of_role(told, *CHANCES)
            or (first[0].role == "action") != (second[0].role == "action")
        ):
            continue
        role, times = "action" if first[0].role == "action" else "next", tokens[at - 1].value
        earlier = [each for each in named if each.role == role and each.value in (first[0].value, second[0].value)]
        told = [each for each in told if each not in (*earlier, *first, *second) and each.at != at - 1]
        for name, share in ((first[0], times / (times + 1)), (second[0], 1 / (times + 1))):
            told += [Amount(role, name.value, name.at), Amount("chance", share, name.at, list(tokens[at - 1 : at + 1]))]
    return sorted(told, key=lambda each: each.at)


def terminals(tokens: Tokens, told: list[Amount]) -> list[str]:
    """The states said to be terminal. The word that says so is then no landing, and is removed from `told`."""
    states = [each for each in of_role(told, "source", "next") if each.value not in RELATIVE]
    found = []
    for at in (at for at, token in enumerate(tokens) if token.has("ending")):
        if owner := _ended(tokens, at, states, told):
            is_plural = word_at(tokens, at).endswith("states") or says(around(tokens, at), "are", "states", "both")
            sources = lists(tokens, of_role(states, "source")) if is_plural else []
            found += [each.value for each in next((run for run in sources if owner in run), [owner])]
            told[:] = [each for each in told if not (each.value == END and each.at == at)]
    return found


def _ended(tokens: Tokens, at: int, states: list[Amount], told: list[Amount]) -> Amount | None:
    """The state of "terminal state T", "T is terminal" or "to T, and the episode ends"."""
    near = [each for each in states if abs(each.at - at) < 7 and _is_near(tokens, min(each.at, at), max(each.at, at))]
    earlier, later = [each for each in near if each.at < at][-1:], [each for each in near if each.at > at][:1]
    is_adjective = word_at(tokens, at).startswith(("terminal", "absorbing"))
    if is_adjective and later and (later[0].at - at < 3 or not earlier):
        return later[0]
    for each in earlier:
        between = tokens[each.at : at]
        is_left = (
            says(between, "→", "to", "into") or tagged(between, "arrives", ACTION) or token_at(tokens, at - 1).is_value
        )
        if not is_left and (each.role == "next" or (is_adjective and len(between) < 5)):
            return each
    return None
