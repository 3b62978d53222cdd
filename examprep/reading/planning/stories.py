"""Dynamics told in sentences. A state or an action opens a scope, and what follows it are that scope's outcomes."""

from dataclasses import dataclass, field
from itertools import takewhile

from examprep.problem.model import Plan
from examprep.reading.amounts import STOPS, Amount, clause, is_listed, strength, token_at
from examprep.reading.chances import CHANCES, branches
from examprep.reading.paper import Doubt
from examprep.reading.planning.facts import ANY, END, OTHER, SAME, Facts, Key, Row
from examprep.reading.planning.names import ACTION, STATE, Names, before, is_arrival
from examprep.reading.streams import stream
from examprep.reading.tokens import Token, take

DATA = ("next", "reward", "worth", "chance")


def places(tokens: list[Token], names: Names, found: list[Amount]) -> list[Amount]:
    """Each mention of a state as a `source` or a `next`, of an action, and of the end, as amounts with names."""
    chances = {each.at for each in found if each.role in CHANCES}
    told: list[Amount] = []
    for at, token in enumerate(tokens):
        last = told[-1] if told else None
        if (token.use is not None and token.kind != "label") or _is_included(tokens, at):
            continue
        if token.has(STATE):
            role = "next" if _is_landing(tokens, at, last, chances) else "source"
            if role == "next" and last and last.value in (SAME, OTHER, END) and _is_near(tokens, last.at, at):
                names.stayed += [names(token)] if told.pop().value == SAME else []  # "stays in A"
            told.append(Amount(role, names(token), at))
            if role == "next" and token_at(tokens, at + 1).is_mark("→"):
                told.append(Amount("source", names(token), at))
        elif token.has(ACTION):
            told.append(Amount("action", names(token), at))
        elif _is_unknown_place(tokens, at):
            told.append(Amount("lost", token.text, at))
        elif token.text == "either way" and token_at(tokens, at - 1).has("moves") and token_at(tokens, at - 1).text != "step":
            told += [Amount("next", SAME, at), Amount("next", OTHER, at), Amount("even", None, at)]
        elif _opens_rule(tokens, at):
            told.append(Amount("all", ANY, at))
        elif landing := _unnamed_landing(tokens, at):
            if not (last and last.role == "next" and _is_near(tokens, last.at, at) and landing in (last.value, END)):
                told.append(Amount("next", landing, at, [token]))
    return told


def _is_included(tokens: list[Token], at: int) -> bool:
    """The words of "including the move into the exit" add nothing."""
    lead = takewhile(lambda token: not strength(token), reversed(tokens[max(at - 10, 0) : at]))
    return any(token.text == "including" for token in lead)


def _is_unknown_place(tokens: list[Token], at: int) -> bool:
    """A word after an arrow that is no state that we know."""
    token = tokens[at]
    return token.kind == "word" and token_at(tokens, at - 1).is_mark("→") and token_at(tokens, at - 2).has(STATE) and not token.has("ending", "stays", "moves", "arrives", "pay", "cost", "chance", "worth", "function", "state-noun") and not token.symbol


def _is_near(tokens: list[Token], first: int, second: int) -> bool:
    return second - first < 7 and not any(strength(token) > 3 or token.has("rest", "chance") or token.text == "or" for token in tokens[first:second])


def _unnamed_landing(tokens: list[Token], at: int) -> str | None:
    token = tokens[at]
    if token.has("stays") and not token.has("in-place") and not (token.has("way-noun") and token_at(tokens, at - 1).has("every", "determiner")) and not token_at(tokens, at + 1).has(ACTION):
        return SAME
    if (token.has("switches") and not token.text.endswith("states")) or (token.text == "other" and token_at(tokens, at - 2).text == "to"):
        return OTHER
    is_end = token.has("ending") and token_at(tokens, at + 1).text not in ("in", "up", "at", "on")
    return END if is_end and token.text not in ("episodic",) or token.has("quits") and token.text.endswith("s") else None


def _opens_rule(tokens: list[Token], at: int) -> bool:
    """As "every move", "all other rewards" and "both actions" do at the start of a clause."""
    token = tokens[at]
    if token.text.casefold() not in ("every", "each", "all", "any", "both", "either", "other", "living", "step"):
        return False
    words = [tokens[place] for place in clause(tokens, at)]
    lead = words[: words.index(token)]
    nouns = ("step", "prize", "action-noun", "way-noun", "state-noun", "cost")
    is_general = any(each.has(*nouns) for each in tokens[at + 1 : at + 4]) or token.text.casefold() == "both"
    is_general &= token.text.casefold() != "step" or token_at(tokens, at + 1).has("prize", "cost")
    is_later = any(each.has("later", "forever") for each in words)
    return is_general and not is_later and all(each.has("owner") or each.text.casefold() in ("the", "a") for each in lead)


def _is_landing(tokens: list[Token], at: int, last: Amount | None, chances: set[int]) -> bool:
    following, word = token_at(tokens, at + 1), token_at(tokens, before(tokens, at))
    if is_arrival(tokens, at):
        return True
    if word.has("leaves") or following.is_mark("→") or following.text in ("to", "is", "has"):
        return False
    if following.has("moves", "stays", "pay", "cost", "switches", "arrives", "sure") and not following.has("prize"):
        return False
    if last and last.role == "next" and is_listed(tokens, last.at, at):
        return True
    if word.has("rest") or word.text == "then" or (word.text == "or" and last and last.role == "next") or following.has("rest"):
        return True
    is_weighed = following.text in ("with", "(", ":", "w.p.") or following.is_value
    is_weighed &= any(place in chances for place in range(at + 1, at + 5))
    is_after_chance = any(place in chances for place in range(at - 4, at) if not any(map(strength, tokens[place:at])))
    return last is not None and (is_after_chance or (is_weighed and word.text.casefold() not in ("in", "at", "when")))


@dataclass
class Scope:
    state: str | None
    action: str | None
    start: int
    told: list[Amount] = field(default_factory=list)
    came_from: "Scope | None" = None  # the scope that "..., from which" set out from
    is_link: bool = False  # one move of a chain, whatever counts follow it
    also: list[Key] = field(default_factory=list)  # those listed before it, as in "A and B both pay 1"

    def of(self, *roles: str) -> list[Amount]:
        return [each for each in self.told if each.role in roles]


class Story:
    """Walks through one passage's amounts and names, in order."""

    def __init__(self, tokens: list[Token], told: list[Amount], facts: Facts, names: Names) -> None:
        self.tokens, self.facts, self.names = tokens, facts, names
        self.scopes = [Scope(None, None, 0)]
        self._action_leads = False  # whether the action was named first, and so holds for the states that follow
        told = _fronted(tokens, sorted(told, key=lambda each: each.at))
        for number, each in enumerate(told):
            self._meet(each, told[max(number - 1, 0) : number], told[number + 1 : number + 8])

    def read(self) -> None:
        stops = [scope.start for scope in self.scopes[1:]] + [len(self.tokens)]
        self._deal_along_chain()
        for scope, stop in zip(self.scopes, stops, strict=True):
            if scope.also:
                self.facts.rows += [row for each in _dealt(scope) if each.of(*DATA) for row in self._rows(each)]
            elif plan := self._plan(scope, stop):
                self.facts.plans[scope.state, scope.action] = plan
            elif scope.of("next", "reward", "worth", "chance"):
                self.facts.rows += self._rows(scope)

    def _deal_along_chain(self) -> None:
        """In "A → B → C pays 1 and 2" each link gets one of the rewards."""
        links = [scope for scope in self.scopes if len(scope.of("next")) == 1 and not scope.of(*CHANCES)]
        paid = [scope for scope in self.scopes if scope.of("reward")]
        if len(paid) == 1 and len(rewards := paid[0].of("reward")) == len(links) > 1:
            paid[0].told = [each for each in paid[0].told if each.role != "reward"]
            for link, reward in zip(links, rewards, strict=True):
                link.told.append(reward)
                link.is_link = True

    def _open(self, state: str | None, action: str | None, at: int) -> None:
        self.scopes.append(Scope(state, action, at))

    def _same_sentence(self, first: int, second: int, firmness: int = 5) -> bool:
        return not any(strength(token) >= firmness for token in self.tokens[min(first, second) : max(first, second)])

    def _meet(self, told: Amount, earlier: list[Amount], later: list[Amount]) -> None:
        scope = self.scopes[-1]
        if told.role == "lost":
            raise Doubt(f"It is not clear what “{told.value}” is.")
        is_fresh = not scope.of("next", "reward", "worth", "chance")
        is_close = self._same_sentence(scope.start, told.at)
        if earlier and told.role == earlier[0].role in ("source", "action") and is_fresh and not told.tokens and is_listed(self.tokens, earlier[0].at, told.at):
            scope.also.append((scope.state, scope.action))
            setattr(scope, "state" if told.role == "source" else "action", told.value)
            return
        if scope.also and is_fresh and (not is_close or told.role == "all"):  # they were only being introduced
            state, action = scope.also[0]
            self._open(state if state == scope.state else None, action if action == scope.action else None, told.at)
            scope = self.scopes[-1]
        if told.role == "source":
            self._action_leads = bool(scope.action) and (self._action_leads or (is_fresh and scope.state is None and is_close))
            keeps = self._action_leads or (is_fresh and is_close) or bool(told.tokens) or told.value == scope.state and is_close
            if told.value != scope.state or not keeps:
                self._open(told.value, scope.action if keeps else None, told.at)
        elif told.role == "action" and scope.action is None and not is_fresh and self._is_afterthought(told):
            scope.action = told.value
        elif told.role == "action":
            if told.value != scope.action or not is_close:
                keeps = (is_fresh and is_close) or not self._action_leads or self._has_one_state()
                self._action_leads &= not (is_fresh and is_close)
                scope = scope if is_fresh else scope.came_from or scope
                self._open(scope.state if keeps and scope.state != ANY or is_fresh else None, told.value, told.at)
        elif told.role == "all":
            is_states = any(token.has("state-noun") for token in self.tokens[told.at + 1 : told.at + 3])
            if is_states:
                self._open(ANY, scope.action if is_fresh and is_close else None, told.at)
            elif not (is_fresh and is_close and scope.state) and not (scope.action and self._same_sentence(scope.start, told.at, 4) and not scope.of("reward")):
                self._open(ANY, None, told.at)
                self.scopes[-1].came_from = scope.came_from or scope
        else:
            if scope.state == ANY and scope.came_from and not is_close and told.role != "reward":
                self._open(scope.came_from.state, None, told.at)
            self._turn(told, earlier, later)
            self.scopes[-1].told.append(told)

    def _is_afterthought(self, action: Amount) -> bool:
        """As in "from A to B under action go"."""
        lead = self.tokens[max(action.at - 2, 0) : action.at]
        is_tied = any(token.text in ("under", "via", "by", "using", "(") for token in lead)
        return is_tied and self._same_sentence(self.scopes[-1].told[-1].at, action.at, 2)

    def _has_one_state(self) -> bool:
        return len({scope.state for scope in self.scopes} - {None, ANY}) == 1

    def _turn(self, told: Amount, earlier: list[Amount], later: list[Amount]) -> None:
        """Open a scope where the words move on without naming one: "to B, which pays 1", "reaching C pays 5"."""
        scope, tokens = self.scopes[-1], self.tokens
        if not earlier:
            return
        last = earlier[0]
        between = tokens[last.at + 1 : told.at]
        landed = [each for each in scope.of("next") if each.value not in (SAME, OTHER, END)]
        sentence = [told, *(each for each in later if self._same_sentence(told.at, each.at, 4))]
        roles = {each.role for each in sentence}
        is_onward = any(token.text.casefold() in ("which", "where", "there", "whence") for token in between) and len(between) < 10
        is_chain = told.role == "next" and not scope.of(*CHANCES) and not roles & set(CHANCES) and told.value != END
        is_chain &= not is_listed(tokens, last.at, told.at) and any(t.is_mark("→") or t.text.endswith("then") for t in between)
        goes_on = "next" in roles or any(tokens[at].has("forever") for at in clause(tokens, told.at, 4))
        if len(landed) == 1 and self._same_sentence(last.at, told.at) and (is_chain or (is_onward and goes_on)):
            self._open(landed[0].value, None, last.at + 1)
            self.scopes[-1].came_from = scope.came_from or scope
        elif self._is_prize(told, sentence, last):
            self._open(ANY, None, told.at)
            self.scopes[-1].came_from = scope.came_from or scope

    def _is_prize(self, told: Amount, sentence: list[Amount], last: Amount) -> bool:
        """A clause that says only what arriving somewhere pays, or what any step pays."""
        opens = not self._same_sentence(last.at, told.at, 4) or self.scopes[-1].state == ANY and len(self.scopes[-1].told) > 1 and not self._same_sentence(last.at, told.at, 2)
        roles = [each.role for each in sentence]
        words = [self.tokens[at] for at in clause(self.tokens, told.at, 4)]
        if not opens or "reward" not in roles[:2] or not set(roles) <= {"next", "reward", "all"}:
            return False
        if roles[:2] == ["reward"] or roles[:2] == ["reward", "all"]:
            is_general = any(token.has("every") for token in words) and not any(t.has("later", "forever", "either-way") for t in words)
            return is_general or (not any(scope.of("reward") for scope in self.scopes) and sum(bool(s.told) for s in self.scopes) > 1)
        landed = {each.value for scope in self.scopes for each in scope.of("next")}
        is_gerund = any(token.has("arrives", "moves") and token.text.endswith("ing") for token in words[:2])
        is_gerund |= any(a.has("determiner") and b.has("step") and c.text in ("into", "to", "onto") for a, b, c in zip(words[:3], words[1:], words[2:], strict=False))
        return "next" in roles[:2] and (is_gerund or any(each.value in landed for each in sentence[:2] if each.role == "next"))

    def _plan(self, scope: Scope, stop: int) -> Plan | None:
        """The scope as a stream, if its rewards come one after another."""
        rewards, landings = scope.of("reward"), {each.value for each in scope.of("next")}
        words = self.tokens[scope.start : stop]
        is_endless = any(token.has("forever") for token in words) and not landings - {END}
        near = {at for each in rewards for at in clause(self.tokens, each.at)}
        is_long = rewards[1:] or any(e.value > 1 and e.at in near and self.tokens[e.at - 1].text != "its" for e in scope.of("count")) or any(self.tokens[at].kind == "ordinal" for at in near)
        if not rewards or scope.is_link or scope.of("chance", "worth") or not (is_long or is_endless) or scope.state == ANY:
            return None
        if not landings <= {END, SAME, scope.state} or scope.of("rest") or (scope.of("even") and rewards[1:]):
            return None
        shifted = [Amount(e.role, e.value, e.at - scope.start, e.tokens) for e in scope.of("reward", "count")]
        return stream(words, shifted, loops=bool(landings - {END})) if min(e.at for e in shifted) >= 0 else None

    def _is_restated(self, told: Amount, last: Amount | None) -> bool:
        """As in "costs 3 (a reward of -3)"."""
        if last and last.is_cost and told.value == last.value and self.tokens[told.at].has("signed"):
            last.tokens += told.tokens
            return True
        return False

    def _rows(self, scope: Scope) -> list[Row]:
        told = scope.of("next", "reward", "worth", *CHANCES)
        words = [self.tokens[at] for at in clause(self.tokens, told[0].at, 3)]
        is_fallback = scope.state == ANY and not scope.of("next") and any(token.has("others", "rest") for token in words)
        exceptions = [self.tokens[at] for at in clause(self.tokens, told[0].at, 4) if at > told[0].at and self.tokens[at].has("except")]
        if scope.state == ANY and not scope.of("next") and exceptions:
            is_fallback = bool(take(exceptions, "an exception"))
        told = [each for each in told if not (is_fallback and each.role == "rest")]
        told = [each for last, each in zip([None, *told], told, strict=False) if not self._is_restated(each, last)]
        rows = []
        rewards = [each for each in told if each.role == "reward"]
        additions = [self.tokens[at] for each in rewards for at in clause(self.tokens, each.at, 5) if self.tokens[at].has("added") and (self.tokens[at].text != "also" or each.is_cost)]
        is_added = len(rewards) == 1 and bool(take(additions, "a reward on top of the others")) if not scope.of(*CHANCES) and len(rewards) == 1 else False
        chances = scope.of(*CHANCES)
        if chances and len(rewards) == len(chances) + 1 > 2 and rewards[0].is_cost and rewards[0].at < chances[0].at:
            told.remove(fee := rewards[0])  # "it costs 2 to play, and wins 10 or nothing"
            rows.append(Row(scope.state, scope.action, reward=fee.take(), is_added=True))
        for branch in branches(self.tokens, told):
            landing = branch["next"].value if "next" in branch else None
            if "worth" in branch:
                if landing is None:
                    landing = self.names.invented()
                elif landing in (SAME, OTHER) or (landing == END and branch["worth"].value != 0):
                    raise Doubt(f"It is not clear which state is worth {branch['worth'].value}.")
                if landing != END:
                    self.facts.set_value(landing, branch["worth"].value)
            chance, reward = (branch[role].value if role in branch else None for role in ("chance", "reward"))
            rows.append(Row(scope.state, scope.action, landing, chance, reward, "chance" in branch and chance is None, is_added, is_fallback))
        for each in told + [count for count in scope.of("count") if count.value == 1]:
            each.take("where it leads" if each.role == "next" else "")
        return rows


def _dealt(scope: Scope) -> list[Scope]:
    """Listed states or actions share what is said once, and take in order what is said for each."""
    keys = [*scope.also, (scope.state, scope.action)]
    dealt = [Scope(*key, scope.start) for key in keys]
    for role in {each.role for each in scope.told}:
        group = scope.of(role)
        is_listed = len(group) == len(keys) and (role == "chance" and not scope.of("next") or not scope.of(*CHANCES))
        for at, each in enumerate(dealt):
            each.told += [group[at]] if is_listed else group
    for each in dealt:
        each.told.sort(key=lambda amount: amount.at)
    return dealt


def _fronted(tokens: list[Token], told: list[Amount]) -> list[Amount]:
    """Put a name before the amount that it follows in "1 in x" and "with probability 0.3 it goes left"."""
    for at in range(1, len(told)):
        amount, name = told[at - 1], told[at]
        if name.role not in ("source", "action") or amount.role not in ("reward", "chance") or name.at < amount.at:
            continue
        between = tokens[amount.at + 1 : name.at]
        is_tied = len(between) < 5 and not any(strength(token) or token.is_mark(":(") for token in between)
        if is_tied and (amount.role == "reward" and any(t.has("owner") or t.text in ("when", "if", "while") for t in between) or (amount.role == "chance" and name.role == "action")):
            told[at - 1 : at + 1] = [Amount(name.role, name.value, amount.at, [tokens[name.at]]), amount]
    return told


def terminals(tokens: list[Token], told: list[Amount]) -> list[str]:
    """The states said to be terminal. Those in a sentence that says no more are removed from `told`."""
    found = []
    for at, word in enumerate(tokens):
        if not word.has("ending"):
            continue
        near = [each for each in told if each.role in ("source", "next") and each.value not in (END, SAME, OTHER) and _is_near(tokens, *sorted((each.at, at)))]
        is_adjective = word.text.casefold().startswith(("terminal", "absorbing"))
        near = [each for each in near if not any(e.role in ("action", "source") and each.at < e.at < at for e in told)]
        earlier, later = [e for e in near if e.at < at], [e for e in near if e.at > at]
        if is_adjective and later and (later[0].at - at < 3 or not earlier):
            run = later[:1]
        else:
            run = [each for each in earlier[-1:] if each.role == "next" or (is_adjective and at - each.at < 5)]
            run = [each for each in run if not any(t.is_mark("→") or t.text in ("to", "into") or t.has("arrives") for t in tokens[each.at : at])]
        for each in told if run and run[0].role == "source" else ():
            run += [each] if each not in run and each.role == "source" and any(is_listed(tokens, *sorted((each.at, e.at))) for e in run) else []
        found += [each.value for each in run]
        if run:
            told[:] = [each for each in told if not (each.value == END and each.at == at)]
    return found
