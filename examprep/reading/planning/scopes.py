"""Whose each amount is. A state or an action opens a scope, and what follows it belongs to that scope."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise

from examprep.reading.facts.amounts import Amount, of_role
from examprep.reading.facts.chances import CHANCES
from examprep.reading.planning.facts import ANY, END, RELATIVE, Key
from examprep.reading.planning.syntax import is_gerund
from examprep.reading.sentences.clauses import (
    COMMA,
    SEMICOLON,
    STOP,
    Tokens,
    around,
    following,
    is_divided,
    is_listed,
    preceding,
    tagged,
)
from examprep.reading.sentences.paper import Doubt
from examprep.reading.sentences.spots import says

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


def scopes_of(tokens: Tokens, told: list[Amount]) -> list[Scope]:
    return _Walk(tokens, _fronted(tokens, sorted(told, key=lambda each: each.at))).scopes


def _fronted(tokens: Tokens, told: list[Amount]) -> list[Amount]:
    """Put a name before what it follows in "1 in x", "to B for 2 under go" and "with probability 0.3 it goes left"."""
    for at in range(1, len(told)):
        amount, name = told[at - 1 : at + 1]
        is_last = at + 1 == len(told) or is_divided(tokens, name.at, min(told[at + 1].at, name.at + 20))
        if name.role in ("source", "action") and _belongs_to(tokens, amount, name, is_last):
            landed = [each.at for each in of_role(told[max(at - 2, 0) : at - 1], "next") if each.value == name.value]
            if landed and not any(token.kind == "mark" for token in tokens[landed[0] : name.at]):
                raise Doubt(f"It is not clear whether {amount.value} is paid on reaching or leaving {name.value}.")
            has_landing = at > 1 and told[at - 2].role == "next" and not is_divided(tokens, told[at - 2].at, name.at)
            first = at - 1 - (has_landing and (amount.role, name.role) == ("reward", "action"))
            told[first : at + 1] = [Amount(name.role, name.value, told[first].at, [tokens[name.at]]), *told[first:at]]
    return told


def _belongs_to(tokens: Tokens, amount: Amount, name: Amount, is_last: bool) -> bool:
    """A state that ends the clause of a reward has nothing else to own."""
    if not amount.at < name.at < amount.at + 9 or is_divided(tokens, amount.at, name.at):
        return False
    between, roles = tokens[amount.at + 1 : name.at], (amount.role, name.role)
    if (roles == ("reward", "source") and is_last) or (
        roles == ("next", "action") and says(between[:1], "under", "via")
    ):
        return True
    if says(between, ":", "("):
        return roles == ("next", "action") and says(between[:1], "(") and len(between) < 3
    is_owner = tagged(between, "owner", "leaves") or says(between, "when", "if", "while")
    return len(between) < 6 and (roles == ("chance", "action") or (amount.role == "reward" and bool(is_owner)))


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
        is_alike = last is not None and told.role == last.role and is_listed(self.tokens, last.at, told.at)
        if is_alike and told.role in ("source", "action") and not told.tokens:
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
        meet = {"source": self._meet_state, "action": self._meet_action, "all": self._meet_rule}.get(told.role)
        if meet:
            meet(told, scope, is_heading)
            return
        is_new_sentence = not self._is_close(told.at)
        stays_elsewhere = told.role == "next" and told.tokens and told.value not in (*RELATIVE, scope.state)
        has_reached = [each.value for each in scope.of("next") + of_role(scope.told + ahead, *CHANCES)] == [told.value]
        if is_new_sentence and scope.state == ANY and scope.home and told.role != "reward":
            self._open(scope.home.state, None, told.at)
            if not scope.home.of("next", "reward", "worth"):  # its chances are still waiting for their outcomes
                self.scopes[-1].told, scope.home.told = scope.home.told, []
        elif scope.state and stays_elsewhere and (is_new_sentence or has_reached):
            self._open(told.value, None, told.at)  # "the chance of staying in A" sets out from A
        elif last:
            self._turn(told, last, [each for each in ahead if not is_divided(self.tokens, told.at, each.at, SEMICOLON)])
        self.scopes[-1].told.append(told)
        self._landed |= {told.value} if told.role == "next" else set()

    def _meet_state(self, told: Amount, scope: Scope, is_heading: bool) -> None:
        self._action_leads = bool(scope.action) and (self._action_leads or (is_heading and scope.state is None))
        is_fronted = bool(told.tokens)
        is_repeated = told.value == scope.state and self._is_close(told.at)
        keeps_action = self._action_leads or is_heading or is_fronted or is_repeated
        if told.value != scope.state or not keeps_action:
            self._open(told.value, scope.action if keeps_action else None, told.at)

    def _meet_action(self, told: Amount, scope: Scope, is_heading: bool) -> None:
        lead, is_close = preceding(self.tokens, told.at, 2), self._is_close(told.at)
        is_stream = scope.action and scope.of("reward") and not scope.of(*CHANCES, "next")
        if (is_stream and says(lead[-1:], "then", "and then")) or (told.value == scope.action and is_close):
            return  # "wait, and then sell for 24" is one plan
        has_one_state = len({each.state for each in self.scopes[-20:]} - {None, ANY}) == 1
        keeps_state = (has_one_state or not self._action_leads) and (is_close or not self._is_shared(told.value))
        self._action_leads &= not is_heading
        home = (scope.home or scope).state
        state = home if keeps_state and home != ANY else None
        self._open(state if scope.of(*DATA) else scope.state, told.value, told.at)

    def _is_shared(self, action: str) -> bool:
        """After one action has been told for each state in turn, a new one in a new sentence holds for them all."""
        told = [each for each in self.scopes[-20:] if each.of(*DATA) and each.state != ANY]
        actions = {each.action for each in told}
        return len({each.state for each in told}) > 1 and len(actions) == 1 and actions.isdisjoint((action, None))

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
        is_onward = says(between, "which", "where", "there", "whence") and len(between) < 10 and bool(goes_on)
        is_onward = is_onward and told.role != "rest" and not any(word.means("worth") for word in between)
        is_sure = told.role == "next" and not of_role([*scope.told, *ahead], *CHANCES)
        is_linked = says(between, "→", "then", "and then") and told.value != END
        is_chain = is_sure and (is_linked or (last.role == "next" and says(between[:1], "to")))
        firmness = COMMA if scope.state == ANY and scope.told[1:] else SEMICOLON
        if len(landed) == 1 and (is_chain or is_onward) and not is_divided(tokens, last.at, told.at, STOP):
            self._open(landed[0].value, None, last.at + 1, is_digression=True)
        elif is_divided(tokens, last.at, told.at, firmness) and self._is_rule(ahead):
            self._open(ANY, None, told.at, is_digression=True)

    def _is_rule(self, ahead: list[Amount]) -> bool:
        """Whether a clause says only what arriving somewhere pays, or what any step pays."""
        words = around(self.tokens, ahead[0].at, SEMICOLON)
        if not of_role(ahead[:2], "reward") or ahead != of_role(ahead, "next", "reward", "all"):
            return False
        if landings := of_role(ahead[:2], "next"):
            is_move = any(is_gerund(word) and word.has("arrives", "moves") for word in words[:2])
            is_move |= any(noun.has("step") and says(link, "into", "to", "onto") for noun, link in pairwise(words[1:5]))
            return is_move or landings[0].value in self._landed
        is_general = tagged(words, "every") and not tagged(words, "later", "forever", "either-way")
        spoken = [scope for scope in self.scopes if scope.told]
        is_first = spoken[1:] and not any(scope.of("reward") for scope in spoken)
        return len(of_role(ahead, "reward")) == 1 and bool(is_general or is_first)
