"""Rewards in words: one step's, a list of them, every step's, or those of a rule such as "entering G pays 10"."""

from itertools import pairwise

import sympy

from examprep.reading.learning.facts import END, Facts, Step
from examprep.reading.learning.prose.roles import Amount
from examprep.reading.learning.prose.story import Story
from examprep.reading.paper import Doubt, Sentence
from examprep.reading.spots import Spot, has, has_mark, is_strange, says, spots
from examprep.reading.tokens import Token, take
from examprep.reading.values.names import Names

USUAL, LAST = "usual reward", "last reward"


class Rewards:
    def __init__(self, story: Story, facts: Facts, names: Names, minimises: bool) -> None:
        self.story, self.facts, self.names, self.minimises = story, facts, names, minimises

    def signed(self, amount: Amount) -> list[sympy.Expr]:
        """Takes its numbers. A cost is a negative reward, unless all values are costs."""
        sentence, number = amount.mention.sentence, amount.mention.values[0]
        words = amount.words + amount.mention.tail[:3]
        if not has(words, "reward", "cost", "earns"):  # a parallel clause: "A costs 1 and B 2"
            shared = [token for token in sentence.tagged("cost") if token.use and token.start < number.start]
            if shared and any(
                token.kind == "word" and token.text.endswith(("s", "ed")) for token in amount.mention.lead
            ):
                raise Doubt(f"It is not clear whether {number.text} is gained or lost.")
            words += shared
        costs = [word.token for word in spots(words) if word.token.has("cost") and not word.following.has("nothing")]
        is_renamed = (
            costs and not number.has("signed") and has(amount.mention.before[-2:], "reward")
        )  # "fee (reward) 2"
        if is_renamed and not has(amount.mention.before[-2:], "cost"):
            raise Doubt(f"It is not clear whether {number.text} is gained or lost.")
        if not costs and number.value < 0:  # "pays a fee, reward -2"
            take((word for word in amount.mention.before[-4:] if word.has("cost")), "a cost")
        if not costs and (_may_be_paid(amount, words) or (self.minimises and has(words, "reward"))):
            raise Doubt(f"It is not clear whether {number.text} is gained or lost.")
        explained = [t for t in sentence.tagged("danger") if t.has("cost") or says(t, "minus", "negative")]
        take(costs + (explained if costs and sentence.has("reward") else []), "a cost")
        sign = -1 if costs and not self.minimises and not number.has("signed") else 1
        return [sign * value for value in take(amount.mention.values, "cost" if costs else "reward")]

    def read(self, amount: Amount) -> None:
        facts, sentence, values = self.facts, amount.mention.sentence, self.signed(amount)
        is_sole = sentence.has("reward") and any(_is_restriction(spot) for spot in spots(sentence.tokens))
        is_last = sentence.has("last") and not self._names_a_step(amount.words)
        if self.story.step.reward is not None and says(sentence.tokens, "would", "could") and not sentence.is_request:
            raise Doubt(f"It is not clear whether the reward {values[0]} is received.")
        is_restated = has_mark(amount.mention.before[-3:], "(") and len(amount.mention.before) < 7
        is_restated &= not any(self.names.either(t) or t is sentence.tokens[0] for t in amount.mention.before)
        if is_restated and values[0] in (self.story.step.reward, facts.numbers.get(USUAL)):
            return  # "loses 6 chips (reward -6)"
        if len(values) > 1 or (amount.place.text[0] == "[" and facts.lengths):
            facts.columns.setdefault("reward", []).extend(values)
            facts.lengths.append(len(values))
        elif self._is_usual(amount):
            self._set_usual(values[0], sentence)
        else:
            if is_last and (facts.episodes or USUAL in facts.numbers or is_sole):
                facts.numbers[LAST] = values[0]
            else:
                self.story.earn(values[0])
            if is_sole:
                facts.numbers.setdefault(USUAL, sympy.S.Zero)

    def read_numbered(self, amounts: list[Amount]) -> bool:
        """Reads "3 on the first move and 5 on the second", beside a path that is written out."""
        ordinals = [[word for word in amount.words if word.kind == "ordinal" or word.has("last")] for amount in amounts]
        if len(amounts) < 2 or len(self.facts.episodes) != 1 or any(len(found) != 1 for found in ordinals):
            return False
        places = [word.value or len(amounts) for [word] in ordinals]
        if places != list(range(1, len(amounts) + 1)) or any(
            has(amount.words, "visit", "episode") for amount in amounts
        ):
            return False
        take((word for [word] in ordinals), "a step")
        self.facts.columns["reward"] = [value for amount in amounts for value in self.signed(amount)]
        return True

    def read_nothing(self, spot: Spot, sentence: Sentence) -> None:
        """As in "earns nothing" and "no other reward"."""
        is_earned = has(spot.before(3), "earns", "reward", "cost") or says(spot.previous, "for")
        is_earned |= says(spot.token, "nothing else") and not has(spot.tail, "update", "outcome", "happens", "value")
        if says(spot.token, "nothing", "nothing else") and not is_earned:
            return
        take([spot.token, *(word for word in spot.before(1) if word.has("cost"))], "no reward")
        if "other" in spot.token.text or has(spot.clause, "per-step", "other"):
            self._set_usual(sympy.S.Zero, sentence)
        else:
            self.story.earn(sympy.S.Zero)

    def read_rules(self, sentence: Sentence, amounts: list[Amount]) -> bool:
        """Reads "every move costs 1, but entering G pays 7", if it is such. Each name goes to the nearest reward."""
        special = [amount for amount in amounts if not self._is_usual(amount)]
        nothing = [s for s in spots(sentence.tokens) if s.token.has("nothing") and has(s.clause, "per-step", "other")]
        has_usual = len(special) < len(amounts) or nothing
        if not (special and has_usual) or any(len(amount.mention.values) > 1 for amount in special):
            return False
        rules = {amount.place: Step() for amount in special}
        for spot in spots(sentence.tokens):
            self._add_to_rule(rules[min(rules, key=lambda place: abs(place.start - spot.token.start))], spot)
        if not all(rule.is_named for rule in rules.values()):
            if not sentence.has("last") and says(sentence.tokens, "when", "if", "whenever"):
                raise Doubt("It is not clear which steps earn which reward.")
            return False
        for amount in amounts:
            if amount.place in rules:
                [rules[amount.place].reward] = self.signed(amount)
            else:
                self.read(amount)
        for spot in nothing:
            self.read_nothing(spot, sentence)
        self.facts.rules += rules.values()
        if sentence.has("terminal"):
            self.story.terminal += [rule.next for rule in rules.values() if rule.next and len(rules) == 1]
        take((token for token in sentence.tokens if self.names.either(token)), "a name")
        return True

    def _add_to_rule(self, rule: Step, spot: Spot) -> None:
        token, before = spot.token, spot.before(4)
        if (state := self.names.state(token)) and (
            cues := [word for word in before if word.has("from", "to") or (word.has("at") and word in before[-2:])]
        ):
            field = "next" if cues[-1].has("to") else "state"
            if getattr(rule, field) not in (None, END, state):
                raise Doubt("It is not clear which steps earn which reward.")
            setattr(rule, field, state)
        elif token.has("terminal") and has(before, "to"):
            rule.next = rule.next or END
        elif not token.has("does") and (action := self.names.action(token)):
            rule.action = action

    def _is_usual(self, amount: Amount) -> bool:
        otherwise = [word for word in amount.mention.after[:1] if says(word, "otherwise")]
        words = amount.words + amount.mention.tail[:3] + otherwise
        return (
            has(words, "per-step", "other") or says(words, "each", "always", "all", "every")
        ) and not self._names_a_step(words)

    def _set_usual(self, value: sympy.Expr, sentence: Sentence) -> None:
        if self.facts.numbers.setdefault(USUAL, value) != value:
            raise Doubt(f"Two different rewards are given for every step: “{sentence.text}”.")
        take((token for token in sentence.tokens if says(token, "except", "apart from")), "an exception")

    def _names_a_step(self, words: list[Token]) -> bool:
        return any(map(self.names.either, words))


def _may_be_paid(amount: Amount, words: list[Token]) -> bool:
    """As in "she pays 3", "the agent moves on and pays 3" and "it burns 3 units"."""
    mention = amount.mention
    is_paying = any(who.has("payer") and says(verb, "pays", "pay") for who, verb in pairwise(words)) or (
        has(mention.sentence.tokens[:2], "payer") and [each.text for each in mention.before[-2:]] == ["and", "pays"]
    )
    is_paying |= [token.text for token in mention.before[-4:-2]] == ["pays", "a"] and is_strange(mention.before[-2])
    is_outlay = has([*mention.before[-1:], *mention.after[:1]], "outlay")
    is_cued = has(mention.before, "reward", "earns", "finds", "value") or says(mention.before[-1:], "for", "with", "(")
    is_outlay |= has(mention.after[:1], "currency") and not is_cued and any(map(is_strange, mention.lead[-2:]))
    return (is_paying or is_outlay) and not mention.values[0].has("signed")


def _is_restriction(spot: Spot) -> bool:
    """The "only" of "is rewarded only at the end", and not that of "the only episode"."""
    limits_noun = spot.following.has("episode", "step", "action", "state") or spot.following.is_value
    return spot.token.has("only") and not limits_noun
