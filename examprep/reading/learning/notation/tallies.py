"""Experience told by its counts: "push was tried ten times in dock: seven led to aisle, and three to ramp"."""

from dataclasses import dataclass, field, replace

import sympy

from examprep.reading.facts.candidates import cell_value
from examprep.reading.facts.values.names import Names, is_pair, name_of
from examprep.reading.facts.values.symbols import key_of, model_key
from examprep.reading.learning.facts import ELSEWHERE, Facts, Step, has_rewards
from examprep.reading.learning.notation.layouts import FIELDS, SORT_OF
from examprep.reading.learning.notation.logs import roles_of
from examprep.reading.sentences.paper import Doubt, Passage, Sentence, Sheet
from examprep.reading.sentences.spots import EDGE, Spot, first, has, is_plural, is_whole, says, spots
from examprep.reading.sentences.tokens import Token, take

MAX_COUNT = 2000
REST = ("other", "others", "rest", "the rest", "otherwise", "remaining", "remainder")


def read_tallies(passage: Passage, facts: Facts, names: Names) -> None:
    """For an estimated model, where the order of the steps does not matter."""
    tally = _Tally(names)
    for item in passage.items:
        if isinstance(item, Sheet):
            tally.read_table(item)
            tally.read_table(item.transposed)
        elif not item.is_request and not facts.episodes:
            tally.read_symbols(item)
            tally.read_sentence(item)
    if tally.steps:
        tally.add_rest()
        tally.check_totals()
        facts.episodes.append(tally.steps)
        facts.is_tally = True


def _is_count(token: Token) -> bool:
    return is_whole(token) and token.use is None and token.value <= MAX_COUNT


@dataclass
class _Tally:
    names: Names
    source: Step = field(default_factory=Step)  # the state and action last spoken of
    steps: list[Step] = field(default_factory=list)
    totals: list[tuple[Token, Step]] = field(default_factory=list)
    rest: list[Step] = field(default_factory=list)  # outcomes without a count of their own

    def add(self, step: Step, count: Token) -> None:
        self.steps += [replace(step) for _ in range(count.take("how often"))]

    def add_rest(self) -> None:
        """As in "on all other occasions": what the total leaves over."""
        for outcome in self.rest:
            totals = [number.value for number, source in self.totals if source.fits(outcome)]
            if len(totals) != 1 or len(self.rest) > 1:
                raise Doubt("It is not clear how often the remaining outcome occurs.")
            told = sum(map(replace(outcome, next=None).fits, self.steps))
            self.steps += [replace(outcome) for _ in range(totals[0] - told)]

    def check_totals(self) -> None:
        if not self.totals and len({(step.state, step.action, step.next, step.reward) for step in self.steps}) == 1:
            raise Doubt("Only one outcome is counted, and it is not said how often the action was tried.")
        for number, source in self.totals:
            told = [step for step in self.steps if source.fits(step)]
            if len({step.next for step in told}) == 1 and not has_rewards([told]):  # "it reached B in 6 of them"
                self.steps += [replace(told[0], next=ELSEWHERE) for _ in range(number.value - len(told))]
            if number.take("how often it was tried") != sum(map(source.fits, self.steps)):
                raise Doubt(f"The outcomes that are listed do not come to {number.text}.")

    def read_symbols(self, sentence: Sentence) -> None:
        """As in N(s, a, t) = 7."""
        for count in filter(_is_count, sentence.tokens):
            symbol = count.subject or EDGE
            if symbol.base in ("N", "n") and len(symbol.items) == 3 and (key := model_key(symbol, self.names)):
                self.add(Step(key[0], key[1], next=key[2]), count)

    def read_table(self, sheet: Sheet) -> None:
        rows, roles = sheet.rows[1:], [role or "" for role in roles_of(sheet)]
        if "count" not in roles or not {"n", "r"} & set(roles) or not set(roles) <= {"count", *"sanr"}:
            return
        for cells in (dict(zip(roles, row, strict=True)) for row in rows):
            count, reward = cell_value(cells["count"]) or EDGE, cell_value(cells["r"]) if "r" in cells else None
            if _is_count(count):
                named = {role: cells[role].tokens for role in "san" if role in cells and cells[role].tokens}
                told = {FIELDS[role]: self.names.add(SORT_OF[role], name_of(words)) for role, words in named.items()}
                take((token for words in named.values() for token in words), "a name")
                self.add(replace(self.source, reward=reward.take("reward") if reward else None, **told), count)  # type: ignore[arg-type]

    def read_sentence(self, sentence: Sentence) -> None:
        """The counts go with the outcomes in order. If there is one more, the first is the total."""
        outcomes: list[Step] = []
        counts: list[Token] = []
        rewards: list[Token] = []
        for spot in spots(sentence.tokens):
            token = spot.token
            self._mend_once(spot)
            if landing := self._landing(spot, bool(outcomes)):
                outcomes.append(replace(self.source, next=landing))
            elif is_pair(token) and (key := key_of(token, self.names)):
                self.source.state, self.source.action = key
            elif (state := self.names.state(token)) and not spot.previous.text.endswith("'s"):
                self.source.state = state
            elif action := self.names.action(token) or (is_plural(token) and self.names.inflected_action(token)):
                self.source.action = action
            elif _is_reward(spot):
                if not outcomes or outcomes[-1].reward is not None:
                    return
                outcomes[-1].reward = token.value
                rewards.append(token)
            elif _is_count(token) and not says(spot.following, "as"):
                counts.append(token)
        is_tally = sentence.has("tally", "times", "step", "episode")
        has_rest = says(sentence.tokens[-7:], *REST) and not any(map(_is_count, sentence.tokens[-5:]))
        if len(outcomes) > 1 and has_rest:
            self.rest.append(outcomes.pop())
            take((token for token in sentence.tokens if self.names.state(token)), "state")
        is_told_singly = all(each.reward is not None for each in outcomes) and len(counts) != len(outcomes) > 0
        if is_told_singly and len(counts) + len(self.totals) == 1 and self.source.action:
            self.totals += [(count, replace(self.source)) for count in counts]
            self.steps += outcomes
            take(rewards, "reward")
            return
        if len(counts) == len(outcomes) + 1 and self.source.action and (is_tally or len(outcomes) > 1):
            self.totals.append((counts.pop(0), replace(self.source)))
        is_one_step = [count.text.casefold() for count in counts] == ["one"] and not self.totals
        if len(counts) == len(outcomes) and (is_tally or len(counts) > 1) and not is_one_step:
            take(rewards, "reward")
            for outcome, count in zip(outcomes, counts, strict=True):
                self.add(outcome, count)

    def _mend_once(self, spot: Spot) -> None:
        """The count of "once it ended in A"."""
        token, is_opening = spot.token, spot.at == 0 or spot.previous.text in (",", "and")
        if says(token, "once") and self.source.action and (is_opening or self.names.state(spot.previous)):
            token.kind, token.value, token.tags = "number", sympy.S.One, frozenset({"spelt", "times"})

    def _landing(self, spot: Spot, is_in_list: bool) -> str | None:
        names, token = self.names, spot.token
        before = [word for word in spot.before(4) if not word.is_value]
        before = [word for word in before if word.has("next-state") or not word.has("state", "determiner", "times")]
        word = first(before[-1:])
        is_arrival = word.has("to", "next-state") or says(word, "→", "saw", "observed") or has(before[-2:], "loop")
        is_by_action = any(map(names.action, spot.before(3) + spot.after(2)))
        is_listed = is_in_list and (word.is_mark(",") or word.has("and", "at")) and not is_by_action
        is_closed = spot.following is EDGE or spot.following.is_mark(",;(") or spot.following.is_value
        is_closed |= spot.following.has("and", "determiner", "other")
        is_ours = token.has("pronoun", "determiner", "state", "does", "reward") or names.action(token)
        is_led_to = word.has("to", "copula") or (is_listed and token.text.istitle())
        if is_led_to and is_closed and token.kind == "word" and not is_ours and self.source.action:
            return names.add("state", token.name)
        return names.state(token) if is_arrival or is_listed else None


def _is_reward(spot: Spot) -> bool:
    is_free = spot.token.kind == "number" and spot.token.use is None and not spot.token.has("times")
    return is_free and any(word.means("reward", "earns") for word in spot.before(2)) and not spot.following.has("tally")


def read_counted_returns(sentence: Sentence, facts: Facts, names: Names) -> None:
    """As in "of 10 episodes, 6 had return 1 and 4 had return 0"."""
    numbers = [spot for spot in spots(sentence.tokens) if spot.token.kind == "number" and spot.token.use is None]
    total = numbers.pop(0).token if len(numbers) % 2 else None
    counts, returns = numbers[::2], numbers[1::2]
    are_returns = len(returns) > 1 and all(has(each.before(2), "return") for each in returns)
    is_plain = not sentence.is_request and any(count.token.value != 1 for count in counts)
    if not (are_returns and is_plain and all(map(_opens_tally, counts))):
        return
    if len(set(filter(None, map(names.either, sentence.tokens)))) > 1:
        raise Doubt("It is not clear which state or action each of the returns follows.")
    if total and total.take("how many episodes") != sum(count.token.value for count in counts):
        raise Doubt(f"The episodes that are listed do not come to {total.text}.")
    for count, each in zip(counts, returns, strict=True):
        facts.columns.setdefault("return", []).extend([each.token.take("return")] * count.token.take("how often"))
    take((word for word in sentence.tokens if word.has("result")), "an episode's result")


def _opens_tally(count: Spot) -> bool:
    opens = count.previous is EDGE or says(count.previous, ",", ":", "and") or count.previous.has("result")
    return _is_count(count.token) and opens and not count.following.is_mark(":)=") and not count.following.has("step")
