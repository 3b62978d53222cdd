"""Dynamics told in sentences. A state or an action opens a scope, and what follows it are that scope's outcomes."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import pairwise

import sympy

from examprep.problem.model import Plan
from examprep.reading.amounts import Amount, of_role
from examprep.reading.chances import CHANCES, branches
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
    tagged,
)
from examprep.reading.paper import Doubt
from examprep.reading.planning.facts import ANY, END, OTHER, RELATIVE, SAME, Facts, Key, Row
from examprep.reading.planning.names import Names
from examprep.reading.planning.syntax import is_gerund
from examprep.reading.streams import stream
from examprep.reading.tokens import take

DATA = ("next", "reward", "worth", "chance")


@dataclass
class Scope:
    state: str | None
    action: str | None
    start: int
    told: list[Amount] = field(default_factory=list)
    also: list[Key] = field(default_factory=list)  # those listed before it, as in "A and B both pay 1"
    home: Scope | None = None  # what it is a digression from, as after "from which" or "every move"
    is_link: bool = False  # one move of a chain, whatever counts follow it

    def of(self, *roles: str) -> list[Amount]:
        return of_role(self.told, *roles)


def read_story(tokens: Tokens, told: list[Amount], names: Names, facts: Facts) -> None:
    scopes = _Walk(tokens, _fronted(tokens, sorted(told, key=lambda each: each.at))).scopes
    _deal_along_chain(tokens, scopes)
    for scope, stop in zip(scopes, [*(scope.start for scope in scopes[1:]), len(tokens)], strict=True):
        if not scope.also and (plan := _plan(tokens, scope, stop)):
            facts.plans[scope.state, scope.action] = plan
        else:
            facts.rows += [row for each in _dealt(scope) if each.of(*DATA) for row in _rows(tokens, each, names, facts)]
    if facts.plans:
        _check_sure_rivals(tokens, scopes, facts)


def _check_sure_rivals(tokens: Tokens, scopes: list[Scope], facts: Facts) -> None:
    """Beside a stream, a rival with no end in sight may well go on too."""
    are_loops = any(
        scope.of("next") and facts.plans.get((scope.state, scope.action), Plan()).forever for scope in scopes
    )
    for scope in (scope for scope in scopes if are_loops and scope.of("reward") and not scope.of("next")):
        if scope.action and not facts.plans.get((scope.state, scope.action), Plan()).forever:
            raise Doubt(f"It is not clear whether {scope.action} ends the episode or comes round again.")
    for scope in (scope for scope in scopes if scope.action and (scope.state, scope.action) not in facts.plans):
        for reward in scope.of("reward") if not scope.of("next", "worth") else ():
            if len(tagged(around(tokens, reward.at), "every", "step")) > 1:
                raise Doubt(f"It is not clear for how long {scope.action} goes on paying {reward.value}.")


def _fronted(tokens: Tokens, told: list[Amount]) -> list[Amount]:
    """Put a name before the amount that it follows in "1 in x" and "with probability 0.3 it goes left"."""
    for at in range(1, len(told)):
        amount, name = told[at - 1 : at + 1]
        between = tokens[amount.at + 1 : min(name.at, amount.at + 9)]
        is_tied = (
            amount.at < name.at < amount.at + 7
            and not is_divided(tokens, amount.at, name.at)
            and not says(between, ":", "(")
        )
        is_owner = amount.role == "reward" and (tagged(between, "owner") or says(between, "when", "if", "while"))
        if (
            is_tied
            and name.role in ("source", "action")
            and (is_owner or (amount.role, name.role) == ("chance", "action"))
        ):
            told[at - 1 : at + 1] = [Amount(name.role, name.value, amount.at, [tokens[name.at]]), amount]
    return told


class _Walk:
    """Goes through one passage's amounts and names in order, and sorts them into scopes."""

    def __init__(self, tokens: Tokens, told: list[Amount]) -> None:
        self.tokens = tokens
        self.scopes = [Scope(None, None, 0)]
        self._action_leads = False  # whether the action was named first, and so holds for the states that follow
        self._landed: set[str] = set()
        for number, each in enumerate(told):
            last = told[number - 1] if number else None
            if not self._goes_on_listing(each, last):
                self._meet(each, last, told[number : number + 8])

    def _open(self, state: str | None, action: str | None, at: int, is_digression: bool = False) -> None:
        scope = self.scopes[-1]
        self.scopes.append(Scope(state, action, at, home=scope.home or scope if is_digression else None))

    def _is_close(self, at: int, firmness: int = STOP) -> bool:
        return not is_divided(self.tokens, max(self.scopes[-1].start, at - 200), at, firmness)

    def _goes_on_listing(self, told: Amount, last: Amount | None) -> bool:
        scope = self.scopes[-1]
        if scope.of(*DATA):
            return False
        if (
            last
            and told.role == last.role in ("source", "action")
            and not told.tokens
            and is_listed(self.tokens, last.at, told.at)
        ):
            scope.also.append((scope.state, scope.action))
            setattr(scope, "state" if told.role == "source" else "action", told.value)
            return True
        if scope.also and (told.role == "all" or not self._is_close(told.at)):  # they were only being introduced
            state, action = scope.also[0]
            self._open(state if state == scope.state else None, action if action == scope.action else None, told.at)
        return False

    def _meet(self, told: Amount, last: Amount | None, ahead: list[Amount]) -> None:
        scope = self.scopes[-1]
        is_heading = not scope.of(*DATA) and self._is_close(told.at)  # as "In A" is for the action that follows
        if told.role == "source":
            self._meet_state(told, scope, is_heading)
        elif told.role == "action":
            self._meet_action(told, scope, is_heading)
        elif told.role == "all":
            self._meet_rule(told, scope, is_heading)
        else:
            if scope.state == ANY and scope.home and told.role != "reward" and not self._is_close(told.at):
                self._open(scope.home.state, None, told.at)
            elif (
                told.role == "next"
                and told.tokens
                and told.value not in (*RELATIVE, scope.state)
                and scope.state
                and not self._is_close(told.at)
            ):
                self._open(told.value, None, told.at)  # "the chance of staying in A" sets out from A
            elif last:
                self._turn(
                    told, last, [each for each in ahead if not is_divided(self.tokens, told.at, each.at, SEMICOLON)]
                )
            self.scopes[-1].told.append(told)
            self._landed |= {told.value} if told.role == "next" else set()

    def _meet_state(self, told: Amount, scope: Scope, is_heading: bool) -> None:
        self._action_leads = bool(scope.action) and (self._action_leads or (is_heading and scope.state is None))
        is_fronted = bool(told.tokens)
        keeps_action = (
            self._action_leads or is_heading or is_fronted or (told.value == scope.state and self._is_close(told.at))
        )
        if told.value != scope.state or not keeps_action:
            self._open(told.value, scope.action if keeps_action else None, told.at)

    def _meet_action(self, told: Amount, scope: Scope, is_heading: bool) -> None:
        is_tied = says(preceding(self.tokens, told.at, 2), "under", "via", "by", "using", "(")
        if (
            scope.action is None
            and scope.of(*DATA)
            and is_tied
            and not is_divided(self.tokens, scope.told[-1].at, told.at)
        ):
            scope.action = told.value  # "from A to B under action go"
        elif (
            scope.action
            and scope.of("reward")
            and not scope.of(*CHANCES, "next")
            and says(preceding(self.tokens, told.at, 1), "then", "and then")
        ):
            return  # "wait, and then sell for 24" is one plan
        elif told.value != scope.action or not self._is_close(told.at):
            has_one_state = len({each.state for each in self.scopes[-20:]} - {None, ANY}) == 1
            keeps_state = not self._action_leads or has_one_state
            self._action_leads &= not is_heading
            if not self._is_close(told.at) and self._is_shared(scope, told.value):
                keeps_state = False
            state = (scope.home or scope).state if keeps_state else None
            self._open((None if state == ANY else state) if scope.of(*DATA) else scope.state, told.value, told.at)

    def _is_shared(self, scope: Scope, action: str) -> bool:
        """After one action has been told for each state in turn, a new one in a new sentence holds for them all."""
        told = [each for each in self.scopes if each.of(*DATA) and each.state != ANY]
        return len({each.state for each in told}) > 1 and {each.action for each in told} == {scope.action} - {
            action,
            None,
        }

    def _meet_rule(self, told: Amount, scope: Scope, is_heading: bool) -> None:
        if tagged(following(self.tokens, told.at, 2), "state-noun"):
            self._open(ANY, scope.action if is_heading else None, told.at)
            return
        is_of_action = scope.action and not scope.of("reward") and self._is_close(told.at, SEMICOLON)
        if not (is_heading and scope.state) and not is_of_action:
            self._open(ANY, None, told.at, is_digression=True)

    def _turn(self, told: Amount, last: Amount, ahead: list[Amount]) -> None:
        """Open a scope where the words move on without naming one: "to B, which pays 1", "reaching C pays 5"."""
        scope, tokens = self.scopes[-1], self.tokens
        between = tokens[last.at + 1 : min(told.at, last.at + 11)]
        landed = [each for each in scope.of("next") if each.value not in RELATIVE]
        goes_on = of_role(ahead, "next") or tagged(around(tokens, told.at, SEMICOLON), "forever")
        is_onward = says(between, "which", "where", "there", "whence") and len(between) < 10 and goes_on
        is_sure = told.role == "next" and told.value != END and not of_role([*scope.told, *ahead], *CHANCES)
        is_chain = is_sure and (
            says(between, "→", "then", "and then") or (last.role == "next" and says(between[:1], "to"))
        )
        if len(landed) == 1 and (is_chain or is_onward) and not is_divided(tokens, last.at, told.at, STOP):
            self._open(landed[0].value, None, last.at + 1, is_digression=True)
        elif is_divided(tokens, last.at, told.at, COMMA if scope.state == ANY and scope.told[1:] else SEMICOLON):
            if self._is_rule(ahead):
                self._open(ANY, None, told.at, is_digression=True)

    def _is_rule(self, ahead: list[Amount]) -> bool:
        """Whether a clause says only what arriving somewhere pays, or what any step pays."""
        words = around(self.tokens, ahead[0].at, SEMICOLON)
        if not of_role(ahead[:2], "reward") or ahead != of_role(ahead, "next", "reward", "all"):
            return False
        if landings := of_role(ahead[:2], "next"):
            is_move = any(is_gerund(word) and word.has("arrives", "moves") for word in words[:2]) or any(
                noun.has("step") and says([link], "into", "to", "onto")
                for noun, link in zip(words[1:4], words[2:], strict=False)
            )
            return is_move or landings[0].value in self._landed
        is_general = tagged(words, "every") and not tagged(words, "later", "forever", "either-way")
        is_first = (
            not any(scope.of("reward") for scope in self.scopes) and sum(bool(each.told) for each in self.scopes) > 1
        )
        return len(of_role(ahead, "reward")) == 1 and bool(is_general or is_first)


def _deal_along_chain(tokens: Tokens, scopes: list[Scope]) -> None:
    """In "A → B → C pays 1 and 2" each link gets one of the rewards."""
    links = [scope for scope in scopes if len(scope.of("next")) == 1 and not scope.of(*CHANCES)]
    paid = [scope for scope in scopes if scope.of("reward")]
    if (
        len(paid) != 1
        or len(links) < 2
        or not paid[0].of("reward")[1:]
        or paid[0].of(*CHANCES)
        or any(link.action for link in links)
    ):
        return
    told = paid[0].of("reward", "count")
    is_path = all(link.of("next")[0].value == after.state for link, after in pairwise(links))
    rewards = [each.take() for each in paid[0].of("reward")]
    if len(rewards) != len(links) and is_path:
        start = clause(tokens, told[0].at, STOP).start
        plan = stream(tokens[start : clause(tokens, told[-1].at, STOP).stop], _shifted(told, start), steps=len(links))
        rewards = plan.rewards if plan and not plan.forever else []
    if len(rewards) != len(links):
        raise Doubt(f"There are {len(links)} moves, but it is not clear what each of them pays.")
    paid[0].told = [each for each in paid[0].told if each not in told]
    for link, reward in zip(links, rewards, strict=True):
        link.told.append(Amount("reward", reward, link.told[-1].at))
        link.is_link = True


def _shifted(told: list[Amount], start: int) -> list[Amount]:
    return [replace(each, at=each.at - start) for each in told if each.at >= start]


def _dealt(scope: Scope) -> list[Scope]:
    """Listed states or actions share what is said once, and take in order what is said for each."""
    keys = [*scope.also, (scope.state, scope.action)]
    by_role = {each.role: scope.of(each.role) for each in scope.told}
    are_chosen = not scope.of("next") or not scope.of(*CHANCES)  # any chances are those of the actions
    spread = [
        group
        for group in by_role.values()
        if len(group) == len(keys) and are_chosen and (group[0].role == "chance" or not scope.of(*CHANCES))
    ]
    return [
        Scope(
            *key,
            scope.start,
            [each for each in scope.told if not any(each in group and each is not group[at] for group in spread)],
        )
        for at, key in enumerate(keys)
    ]


def _plan(tokens: Tokens, scope: Scope, stop: int) -> Plan | None:
    """The scope as a stream, if its rewards come one after another."""
    rewards, words = scope.of("reward"), tokens[scope.start : stop]
    landings = {each.value for each in scope.of("next")} - {END}
    if not rewards or scope.is_link or scope.state == ANY or scope.of(*CHANCES, "worth", "lost"):
        return None
    near = {at for each in rewards for at in clause(tokens, each.at)}
    is_timed = any(each.value > 1 and each.at in near for each in scope.of("count")) or any(
        tokens[at].kind == "ordinal" for at in near
    )
    is_endless = tagged(words, "forever") and not landings
    if not (rewards[1:] or is_timed or is_endless) or not landings <= {SAME, scope.state}:
        return None
    return stream(words, _shifted(scope.of("reward", "count"), scope.start), loops=bool(landings))


def _rows(tokens: Tokens, scope: Scope, names: Names, facts: Facts) -> list[Row]:
    if (lost := scope.of("lost")) and not scope.of("worth") and scope.of("reward", "chance"):
        raise Doubt(f"It is not clear whether “{lost[0].value}” is a state.")
    told = _without_restatements(tokens, scope.of(*DATA, *CHANCES))
    blank = Row(scope.state, scope.action, is_added=_is_added(tokens, told), is_fallback=_is_fallback(tokens, scope))
    told = [each for each in told if not (blank.is_fallback and each.role == "rest")]
    rows = []
    if not scope.of(*CHANCES) and any(each.value not in RELATIVE for each in of_role(told, "next")):
        told = [each for each in told if each.value != OTHER]  # "back and forth" adds nothing to a named landing
    if any(says(around(tokens, each.at, STOP)[:1], "only") for each in of_role(told, "reward")):
        rows.append(Row(ANY, reward=sympy.S.Zero, is_fallback=True))  # "only the move to C pays"
    rewards, chances = of_role(told, "reward"), of_role(told, *CHANCES)
    if len(rewards) == len(chances) + 1 > 2 and rewards[0].is_cost and rewards[0].at < chances[0].at:
        told.remove(rewards[0])  # "it costs 2 to play, and wins 10 or nothing"
        rows.append(replace(blank, reward=rewards[0].take(), is_added=True))
    elif len(rewards) == len(chances) == 1 and of_role(told, "next") and rewards[0].at < chances[0].at:
        if is_divided(tokens, rewards[0].at, chances[0].at):
            told.remove(rewards[0])  # "it earns 2 and stays with probability 0.7" earns it either way
            rows.append(replace(blank, reward=rewards[0].take()))
    for branch in branches(tokens, told):
        landing, chance, reward = (
            branch[role].value if role in branch else None for role in ("next", "chance", "reward")
        )
        if "worth" in branch:
            landing = _valued_landing(landing, branch["worth"], names, facts)
        rows.append(
            replace(blank, next=landing, chance=chance, reward=reward, is_rest="chance" in branch and chance is None)
        )
    for each in told + [count for count in scope.of("count") if count.value == 1]:
        each.take("where it leads" if each.role == "next" else "")
    return rows


def _valued_landing(landing: str | None, worth: Amount, names: Names, facts: Facts) -> str:
    if landing == END and worth.value == 0:
        return END
    if landing in RELATIVE:
        raise Doubt(f"It is not clear which state is worth {worth.value}.")
    facts.set_value(landing := landing or names.invented(), worth.value)
    return landing


def _without_restatements(tokens: Tokens, told: list[Amount]) -> list[Amount]:
    """Drop the second of "costs 3 (a reward of -3)" and of "to A, so we remain in A"."""
    kept: list[Amount] = []
    for each in told:
        is_same = bool(kept) and (each.role, each.value) == (kept[-1].role, kept[-1].value)
        is_signed = is_same and kept[-1].is_cost and tokens[each.at].has("signed")
        if is_signed or (is_same and each.role == "next" and not is_divided(tokens, kept[-1].at, each.at, SEMICOLON)):
            kept[-1].tokens += each.tokens
        else:
            kept.append(each)
    return kept


def _is_added(tokens: Tokens, told: list[Amount]) -> bool:
    """As in "each attempt also costs 2"."""
    if len(told) > 2 or len(rewards := of_role(told, "reward")) != 1 or of_role(told, *CHANCES):
        return False
    words = tagged(around(tokens, rewards[0].at, STOP), "added")
    return bool(
        take((word for word in words if word.text != "also" or rewards[0].is_cost), "a reward on top of others")
    )


def _is_fallback(tokens: Tokens, scope: Scope) -> bool:
    """As in "all other moves pay 0" and "every move pays 0, except ..."."""
    if scope.state != ANY or scope.of("next") or not (rewards := scope.of("reward")):
        return False
    at = rewards[0].at
    exceptions = tagged(tokens[at : clause(tokens, at, SEMICOLON).stop], "except")
    return bool(take(exceptions, "an exception") or tagged(around(tokens, at, AND), "others", "rest"))
