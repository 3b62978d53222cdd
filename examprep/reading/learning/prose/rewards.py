"""Rewards in words: one step's, a list of them, or every step's."""

from itertools import pairwise

import sympy

from examprep.reading.facts.values.names import Names
from examprep.reading.learning.facts import Episode, Facts, can_stop, steps_in, stop
from examprep.reading.learning.problem.scene import ahead
from examprep.reading.learning.prose.roles import Amount
from examprep.reading.learning.prose.story import Story
from examprep.reading.sentences.paper import Doubt, Sentence
from examprep.reading.sentences.spots import Spot, first, has, has_mark, is_strange, says, spots
from examprep.reading.sentences.tokens import Token, take

USUAL, LAST = "usual reward", "last reward"
NO_REWARDS = ("update", "outcome", "happens", "value", "unknown", "ask", "plain")  # after "nothing else"
PAYING = (["and", "pays"], [",", "paying"])


class Rewards:
    def __init__(self, story: Story, facts: Facts, names: Names, minimises: bool) -> None:
        self.story, self.facts, self.names, self.minimises = story, facts, names, minimises
        self.named: list[tuple[list[str], sympy.Expr]] = []  # as in R(A, x) = 5

    def signed(self, amount: Amount) -> list[sympy.Expr]:
        """Takes its numbers. A cost is a negative reward, unless all values are costs."""
        sentence, number = amount.mention.sentence, amount.mention.values[0]
        words = amount.words + amount.mention.tail[:3]
        if not has(words, "reward", "cost", "earns"):  # a parallel clause: "A costs 1 and B 2"
            shared = [token for token in sentence.tagged("cost") if token.use and token.start < number.start]
            if shared and any(token.text.endswith(("s", "ed")) for token in amount.mention.lead):
                raise Doubt(f"It is not clear whether {number.text} is gained or lost.")
            words += shared
        costs = [word.token for word in spots(words) if word.token.has("cost") and not word.following.has("nothing")]
        is_renamed = costs and not number.has("signed") and has(amount.mention.before[-2:], "reward")  # fee (reward) 2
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
        is_last = sentence.has("last") and not any(map(self.names.either, amount.words))
        is_ruled = sentence.has("per-step", "other") and says(amount.words + amount.mention.tail, "if", "whenever")
        is_unreal = self.story.step.reward is not None and says(sentence.tokens, "would", "could")
        if (is_ruled or is_unreal) and not sentence.is_request:
            raise Doubt(f"It is not clear whether the reward {values[0]} is received.")
        is_new = any(self.names.either(token) or token is sentence.tokens[0] for token in amount.mention.before)
        is_restated = has_mark(amount.mention.before, "(") and len(amount.mention.before) < 9 and not is_new
        if is_restated and values[0] in (self.story.step.reward, facts.numbers.get(USUAL)):
            return  # "loses 6 chips (reward -6)"
        if len(key := first(amount.mention.subjects).names) > 1 and all(ahead(name, "s") is None for name in key):
            self.named += [(list(key), value) for value in values]
        elif self._is_by_name(amount):
            raise Doubt(f"It is not clear which step earns {values[0]}. Write each reward with its step.")
        elif len(values) > 1 or (amount.place.text[0] == "[" and facts.lengths):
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

    def place_named(self) -> None:
        """A reward such as R(A, x) = 5 is that of the story's only step, if the names are that step's."""
        steps = [] if self.facts.episodes or self.facts.columns or self.facts.numbers else steps_in(self.facts.story)
        for key, value in self.named:
            names = [name for step in steps for name in (step.state, step.action, step.next) if name]
            if len(steps) != 1 or key != names[: len(key)] or steps[0].reward not in (None, value):
                raise Doubt(f"It is not clear which step earns {value}. Write each reward with its step.")
            steps[0].reward = value

    def read_nothing(self, spot: Spot, sentence: Sentence) -> None:
        """As in "earns nothing" and "no other reward"."""
        is_earned = has(spot.before(3), "earns", "reward", "cost") or says(spot.previous, "for")
        is_earned |= says(spot.token, "nothing else") and not has(spot.tail, *NO_REWARDS)
        if says(spot.token, "nothing", "nothing else") and not is_earned:
            return
        take([spot.token, *(word for word in spot.before(1) if word.has("cost"))], "no reward")
        if "other" in spot.token.text or has(spot.clause, "per-step", "other"):
            self._set_usual(sympy.S.Zero, sentence)
        else:
            self.story.earn(sympy.S.Zero)

    def _is_by_name(self, amount: Amount) -> bool:
        """As in "the rewards in A and B are 1 and 2" and "1, for leaving B", which go by a state and not by order."""
        is_owned = any(one.has("reward") and says(two, "in", "for", "at") for one, two in pairwise(amount.words))
        owners = list(filter(self.names.state, amount.words)) if is_owned else []
        is_listed = len(owners) > 1 and len(amount.mention.values) > 1 and bool(self.facts.episodes)
        left = [self.names.state(two) for one, two in pairwise(amount.mention.after) if says(one, "leaving")]
        return is_listed or (self.story.step.next in set(left) - {None} and self.story.step.reward is None)

    def _is_usual(self, amount: Amount) -> bool:
        otherwise = [word for word in amount.mention.after[:1] if says(word, "otherwise")]
        words = amount.words + amount.mention.tail[:3] + otherwise
        is_total = [word.text for word in amount.mention.tail] == ["in", "all"]
        is_each = has(words, "per-step", "other") or says(words, "each", "always", "all", "every")
        return is_each and not is_total and not any(map(self.names.either, words))

    def _set_usual(self, value: sympy.Expr, sentence: Sentence) -> None:
        if self.facts.numbers.setdefault(USUAL, value) != value:
            raise Doubt(f"Two different rewards are given for every step: “{sentence.text}”.")
        take((token for token in sentence.tokens if says(token, "except", "apart from")), "an exception")


def _may_be_paid(amount: Amount, words: list[Token]) -> bool:
    """As in "she pays 3", "the agent moves on and pays 3" and "it burns 3 units"."""
    mention = amount.mention
    is_paying = any(who.has("payer") and says(verb, "pays", "pay") for who, verb in pairwise(words))
    is_paying |= has(mention.sentence.tokens[:2], "payer") and [t.text for t in mention.before[-2:]] in PAYING
    is_paying |= says(mention.before[-1:], "of") and any(map(is_strange, mention.before[-2:-1]))  # "a levy of 3"
    is_paying |= says(mention.before[-1:], "gives", "pays") and [t.text for t in mention.after[:2]] == ["to", "the"]
    is_paying |= [word.text for word in mention.before[-3:]] == ["and", "pays", "out"]
    is_outlay = has([*mention.before[-1:], *mention.after[:1]], "outlay")
    is_outlay |= says(mention.before[-1:], "for") and has(mention.lead, "outlay")
    is_cued = has(mention.before, "reward", "earns", "finds", "value") or says(mention.before[-1:], "for", "with", "(")
    is_outlay |= has(mention.after[:1], "currency") and not is_cued and any(map(is_strange, mention.lead[-2:]))
    return (is_paying or is_outlay) and not mention.values[0].has("signed")


def _is_restriction(spot: Spot) -> bool:
    """The "only" of "is rewarded only at the end", and not that of "the only episode"."""
    limits_noun = spot.following.has("episode", "step", "action", "state") or spot.following.is_value
    return spot.token.has("only") and not limits_noun


def fill_rewards(episode: Episode, numbers: dict[str, sympy.Expr]) -> None:
    """From the usual reward. A last step that still has none is where the data stop."""
    if can_stop(episode) and {USUAL, LAST} & set(numbers) and (episode[-1].action is None or LAST not in numbers):
        stop(episode)
    if LAST in numbers:
        if episode[-1].reward not in (None, numbers[LAST]):
            raise Doubt("It is not clear what the last reward is.")
        episode[-1].reward = numbers[LAST]
    if numbers.get(USUAL) and not any(step.reward in (None, numbers[USUAL]) for step in episode):
        raise Doubt(f"It is not clear how the reward {numbers[USUAL]} of every step goes with {episode[0].reward}.")
    for step in (step for step in episode if step.reward is None):
        step.reward = numbers.get(USUAL)
    if can_stop(episode) and episode[-2].reward is not None:
        stop(episode)
