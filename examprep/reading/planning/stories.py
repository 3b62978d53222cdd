"""Dynamics told in sentences: each scope as a stream of rewards or as rows of a model."""

from dataclasses import replace
from itertools import pairwise, takewhile

import sympy

from examprep.problem.model import Plan
from examprep.reading.facts.amounts import Amount, lists, of_role
from examprep.reading.facts.chances import CHANCES, Branch, branches
from examprep.reading.facts.streams import stream
from examprep.reading.planning.facts import ANY, END, OTHER, RELATIVE, SAME, Facts, Row
from examprep.reading.planning.names import Names
from examprep.reading.planning.scopes import DATA, Scope, scopes_of
from examprep.reading.sentences.clauses import (
    AND,
    SEMICOLON,
    STOP,
    Tokens,
    around,
    clause,
    following,
    is_divided,
    preceding,
    tagged,
    word_at,
)
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import take


def read_story(tokens: Tokens, told: list[Amount], names: Names, facts: Facts) -> None:
    scopes = scopes_of(tokens, told)
    _deal_along_chain(tokens, scopes)
    for scope, stop in zip(scopes, [*(scope.start for scope in scopes[1:]), len(tokens)], strict=True):
        if scope.also and not scope.action:
            scope.told = [each for each in scope.told if not _closes_list(tokens, scope.start, each)]
        if not scope.also and (plan := _plan(tokens, scope, stop)):
            facts.plans[scope.state, scope.action] = plan
        else:
            facts.rows += [row for each in _dealt(scope) if each.of(*DATA) for row in _rows(tokens, each, names, facts)]
    if facts.plans:
        _check_sure_rivals(tokens, scopes, facts)


def _closes_list(tokens: Tokens, start: int, landing: Amount) -> bool:
    """Not every state leads to the end of "A, B, C in a row, and then the exit" or of "A, B, exit (terminal)"."""
    is_bare = word_at(tokens, landing.at).startswith("terminal") and not tagged(
        tokens[start : landing.at], "moves", "arrives"
    )
    return landing.role == "next" and (is_bare or bool(tagged(around(tokens, start, STOP), "in-a-row")))


def _check_sure_rivals(tokens: Tokens, scopes: list[Scope], facts: Facts) -> None:
    """Beside a stream, a rival with no end in sight may well go on too."""
    endless = {key for key, plan in facts.plans.items() if plan.forever}
    for scope in (scope for scope in scopes if (scope.state, scope.action) in endless and tagged(tokens, "at-once")):
        words = [word for reward in scope.of("reward") for word in around(tokens, reward.at)]
        if len(scope.of("reward")) == 1 and says(words, "next", "after that") and not tagged(words, "at-once"):
            raise Doubt(f"It is not clear when {scope.action} first pays.")
    are_loops = any(scope.of("next") and (scope.state, scope.action) in endless for scope in scopes)
    for scope in (scope for scope in scopes if are_loops and scope.of("reward") and not scope.of("next")):
        if scope.action and (scope.state, scope.action) not in endless:
            raise Doubt(f"It is not clear whether {scope.action} ends the episode or comes round again.")
    for scope in (scope for scope in scopes if scope.action and (scope.state, scope.action) not in facts.plans):
        for reward in scope.of("reward") if not scope.of("next", "worth") else ():
            if len(tagged(around(tokens, reward.at), "every", "step")) > 1:
                raise Doubt(f"It is not clear for how long {scope.action} goes on paying {reward.value}.")


def _deal_along_chain(tokens: Tokens, scopes: list[Scope]) -> None:
    """In "A → B → C pays 1 and 2" each link gets one of the rewards."""
    scopes = [scope for scope in scopes if [each.value for each in scope.of("next")] != [SAME]]  # a loop pays its own
    links = [scope for scope in scopes if scope.state != ANY and len(scope.of("next")) == 1 and not scope.of(*CHANCES)]
    paid = [scope for scope in scopes if scope.of("reward")]
    if len(paid) != 1 or len(links) < 2 or paid[0].of(*CHANCES) or paid[0].also or any(link.action for link in links):
        return
    opening = around(tokens, paid[0].of("reward")[0].at, STOP)[:4]
    is_sole = says(opening[:1], "only") and tagged(opening, "last")  # "only the last move pays"
    if not (paid[0].of("reward")[1:] or is_sole):
        return
    told = paid[0].of("reward", "count")
    take((tokens[each.at] for each in paid[0].of("count") if each.value == len(links)), "the number of moves")
    is_path = all(link.of("next")[0].value == after.state for link, after in pairwise(links))
    rewards = [each.take() for each in paid[0].of("reward")]
    if len(rewards) == len(links) and not _are_in_turn(tokens, paid[0].of("reward"), is_path):
        raise Doubt("It is not clear which move pays which reward.")
    if is_sole and is_path and not rewards[1:] and take(opening[:1], "the only reward"):
        rewards = [sympy.S.Zero] * (len(links) - 1) + rewards
    if len(rewards) != len(links) and is_path and (paid[0] in links or paid[0].state in (None, ANY)):
        start = clause(tokens, told[0].at, STOP).start
        plan = stream(tokens[start : clause(tokens, told[-1].at, STOP).stop], _shifted(told, start), steps=len(links))
        rewards = plan.rewards if plan and not plan.forever else []
    if len(rewards) != len(links):
        raise Doubt(f"There are {len(links)} moves, but it is not clear what each of them pays.")
    for number, reward in enumerate(paid[0].of("reward"), 1):
        take((word for word in around(tokens, reward.at) if word.kind == "ordinal" and word.value == number), "a move")
    paid[0].told = [each for each in paid[0].told if each not in told]
    for link, reward in zip(links, rewards, strict=True):
        link.told.append(Amount("reward", reward, link.told[-1].at))
        link.is_link = True


def _are_in_turn(tokens: Tokens, rewards: list[Amount], is_path: bool) -> bool:
    """Unlike those of "the last move pays 10 and the other 2" or "each step costs 1 and the goal pays 10"."""
    lead = tokens[clause(tokens, rewards[0].at).start : rewards[0].at]
    if tagged(lead, "last", "exit-noun") and not says(lead, "→"):
        return False
    if len(lists(tokens, rewards)) == 1:
        return is_path or not says(around(tokens, rewards[0].at, STOP), "along", "path", "route")
    return not any(tagged(around(tokens, each.at), "every") for each in rewards)


def _shifted(told: list[Amount], start: int) -> list[Amount]:
    return [replace(each, at=each.at - start) for each in told if each.at >= start]


def _dealt(scope: Scope) -> list[Scope]:
    """Listed states or actions share what is said once, and take in order what is said for each."""
    keys = [*scope.also, (scope.state, scope.action)]
    roles = {"chance"} if scope.of(*CHANCES) else {each.role for each in scope.told}
    if scope.of(*CHANCES) and scope.of("next"):
        roles = set()  # the chances are those of the outcomes, not of the actions
    owners = {each: at for role in roles if len(scope.of(role)) == len(keys) for at, each in enumerate(scope.of(role))}
    return [
        Scope(*key, scope.start, [each for each in scope.told if owners.get(each, at) == at])
        for at, key in enumerate(keys)
    ]


def _plan(tokens: Tokens, scope: Scope, stop: int) -> Plan | None:
    """The scope as a stream, if its rewards come one after another."""
    rewards, words = scope.of("reward"), tokens[scope.start : stop]
    landings = {each.value for each in scope.of("next")} - {END}
    if not rewards or scope.is_link or scope.state == ANY or scope.of(*CHANCES, "worth"):
        return None
    near = {at for each in rewards for at in clause(tokens, each.at)}
    is_timed = any(not _is_one_move(tokens, each) and each.at in near for each in scope.of("count"))
    is_timed |= any(tokens[at].kind == "ordinal" for at in near)
    is_endless = tagged(around(tokens, rewards[-1].at, STOP) if scope.of("next") else words, "forever") and not landings
    if not (rewards[1:] or is_timed or is_endless) or not landings <= {SAME, scope.state}:
        return None
    return stream(words, _shifted(scope.of("reward", "count"), scope.start), loops=bool(landings))


def _rows(tokens: Tokens, scope: Scope, names: Names, facts: Facts) -> list[Row]:
    told = _without_restatements(tokens, scope.of(*DATA, *CHANCES))
    blank = Row(scope.state, scope.action, is_added=_is_added(tokens, told), is_fallback=_is_fallback(tokens, scope))
    told = [each for each in told if not (blank.is_fallback and each.role == "rest")]
    if not of_role(told, *CHANCES) and any(_is_hedged(tokens, each.at) for each in of_role(told, "next")):
        raise Doubt(f"It is not clear how likely {scope.action or 'the move'} is to lead there.")
    rows = _common_rewards(tokens, told, blank)
    for branch in branches(tokens, told):
        values = {role: each.value for role, each in branch.items()}
        landing, chance = values.get("next"), values.get("chance")
        if "worth" in branch:
            landing = _valued_landing(tokens, landing, branch, names, facts)
        is_rest = "chance" in branch and chance is None
        rows.append(replace(blank, next=landing, chance=chance, reward=values.get("reward"), is_rest=is_rest))
    for each in told + [count for count in scope.of("count") if _is_one_move(tokens, count)]:
        each.take("where it leads" if each.role == "next" else "")
    return rows


def _is_hedged(tokens: Tokens, landing: int) -> bool:
    lead = preceding(tokens, landing, 3)
    return says(lead, "may", "might", "could") and says(lead, "lead", "end up", "land")


def _is_one_move(tokens: Tokens, count: Amount) -> bool:
    return count.value == 1 and not tagged(following(tokens, count.at, 2), "delay")


def _common_rewards(tokens: Tokens, told: list[Amount], blank: Row) -> list[Row]:
    """The rewards that hold whatever the outcome, which are removed from `told`."""
    rewards, chances = of_role(told, "reward"), of_role(told, *CHANCES)
    if not rewards:
        return []
    first = rewards[0]
    if blank.key == (ANY, None) and not (of_role(told, "next") or blank.is_fallback):
        words = takewhile(lambda word: word.text != "including", around(tokens, first.at, SEMICOLON)[:5])
        if any(word.has("last") or word.kind == "ordinal" or says(word, "only") for word in words):
            raise Doubt(f"It is not clear which move pays {first.value}.")
    if says(around(tokens, first.at, AND)[:1], "only") or says(around(tokens, first.at, STOP)[:1], "only"):
        return [Row(ANY, reward=sympy.S.Zero, is_fallback=True)]  # "only the move to C pays"
    if fee := _fee(tokens, rewards, chances):
        told.remove(fee)
        return [replace(blank, reward=fee.take(), is_added=True)]
    if not chances or not is_divided(tokens, first.at, max(first.at, chances[0].at)):
        return []
    if rewards[1:] and _is_paid_throughout(around(tokens, first.at)):
        raise Doubt(f"It is not clear whether {first.value} is paid whatever happens next.")
    if rewards[1:] or chances[1:] or not of_role(told, "next"):
        return []
    told.remove(first)  # "it earns 2, and stays with probability 0.7"
    return [replace(blank, reward=first.take())]


def _fee(tokens: Tokens, rewards: list[Amount], chances: list[Amount]) -> Amount | None:
    """The cost of "It costs 2, and wins 10 or nothing", or of a closing "It costs 2 either way"."""
    fee = rewards[-1] if tagged(around(tokens, rewards[-1].at), "either-way") else rewards[0]
    is_extra = len(rewards) == len(chances) + 1 > 2 and fee.is_cost
    return fee if is_extra and (fee is rewards[-1] or fee.at < chances[0].at) else None


def _is_paid_throughout(words: Tokens) -> bool:
    is_rate = any((word.has("every") or word.text in ("/", "a")) and noun.has("step") for word, noun in pairwise(words))
    return is_rate or bool(tagged(words, "either-way"))


def _valued_landing(tokens: Tokens, landing: str | None, branch: Branch, names: Names, facts: Facts) -> str:
    worth = branch["worth"]
    if landing == END and worth.value == 0:
        return END
    is_own = not (landing or "chance" in branch) and _is_own_value(preceding(tokens, worth.at, 12))
    if is_own or landing in (END, OTHER) or (landing == SAME and word_at(tokens, worth.at + 1) != ")"):
        raise Doubt(f"It is not clear which state is worth {worth.value}.")
    landing = landing if landing and landing != SAME else names.invented()
    facts.set_value(landing, worth.value)
    return landing


def _is_own_value(lead: Tokens) -> bool:
    """Whether the words speak of "the state", and not of one that something moves to."""
    is_definite = any(word.text in ("the", "this") and noun.has("state-noun") for word, noun in pairwise(lead))
    return is_definite and not tagged(lead, "moves", "arrives", "sequel", "later", "state-like", "puts")


def _without_restatements(tokens: Tokens, told: list[Amount]) -> list[Amount]:
    """Beside a sure landing that has a name, "back and forth" and "loops for ever" add nothing."""
    if of_role(told, *CHANCES) or all(each.value in RELATIVE for each in of_role(told, "next")):
        return told
    return [each for each in told if each.value != OTHER and not (each.value == SAME and tokens[each.at].has("cycle"))]


def _is_added(tokens: Tokens, told: list[Amount]) -> bool:
    """As in "each attempt also costs 2"."""
    if len(told) > 2 or len(rewards := of_role(told, "reward")) != 1 or of_role(told, *CHANCES):
        return False
    words = tagged(around(tokens, rewards[0].at, STOP), "added")
    words = [word for word in words if word.text != "also" or rewards[0].is_cost]
    words = [word for word in words if word.text != "plus" or word.start < tokens[rewards[0].at].start]
    return bool(take(words, "a reward on top of others"))


def _is_fallback(tokens: Tokens, scope: Scope) -> bool:
    """As in "all other moves pay 0" and "every move pays 0, except ..."."""
    if scope.state != ANY or scope.of("next") or not (rewards := scope.of("reward")):
        return False
    at = rewards[0].at
    exceptions = tagged(tokens[at : clause(tokens, at, SEMICOLON).stop], "except")
    return bool(take(exceptions, "an exception") or tagged(around(tokens, at, AND), "others", "rest"))
