"""What each number of the prose is: a reward, an estimate, a chance, a return... by its symbol, unit or cue."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from examprep.reading.facts.candidates import Mention, mentions, vector
from examprep.reading.facts.values.names import Names, is_pair
from examprep.reading.facts.values.prose import own_words, pieces
from examprep.reading.facts.values.symbols import is_relative
from examprep.reading.learning.counts import counted
from examprep.reading.learning.prose.mending import heading_of
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import EDGE, Spot, first, has, has_mark, is_strange, says, spots
from examprep.reading.sentences.tokens import Token, descend
from examprep.reading.sentences.vocabulary import is_listed

FOREIGN = "not ours"  # the role of a number that has a symbol or a cue, but none that we know
# By tag, in the order in which they win when one word has several
CUES = {
    "lambda-return": FOREIGN,
    "td-error": "td_error",
    "ratio": "ratio",
    "return": "return",
    "trace": "trace",
    "chance": "chance",
    "behaviour": "chance",
    "policy": "chance",
    "target": "td_target",
    "weight": FOREIGN,
    "feature": FOREIGN,
    "reward": "reward",
    "cost": "reward",
    "value": "value",
}
PARAMETERS = ("gamma", "alpha", "epsilon", "lambda", "temperature")
FUNCTION_WORDS = ("owner", "boundary", "and", "plain", "to", "link", "onward", "per-step", "every")
STEP_FIELDS, EMPTY_WORDS = ("time", "next-state", "next-action"), ("equals", "link", "plain", "sure")
FAR = 14  # tokens from a cue in an earlier clause to its number


@dataclass
class Amount:
    role: str
    mention: Mention
    words: list[Token]  # that say whose it is
    place: Token  # the token of the sentence that is or holds its first number


def amounts(sentence: Sentence, names: Names) -> list[Amount]:
    """The numbers that have a role, in order. Counts and names have none."""
    found: list[Amount] = []
    role = None
    for mention, place in _mentions(sentence, names):
        evidence = _Evidence(mention, own_words(mention, names), names)
        if own := evidence.role(role):
            found.append(Amount(own, mention, evidence.words, place))
        is_aside = has_mark(mention.before[-3:], "(") and has_mark(mention.after[:1], ")") and role == "return"
        role = role if is_aside else own  # "6 (ratio 3), 20 (ratio 0)"
    return found


def _mentions(sentence: Sentence, names: Names) -> Iterator[tuple[Mention, Token]]:
    """Each mention that is neither a count nor a name, with the words up to the next such."""
    tokens = sentence.tokens
    spot_of = {inner: spot for spot in spots(tokens) for inner in descend([spot.token])}
    found = mentions(sentence)
    words = {spot_of[m.values[0]].token for m in found if len(m.values) == 1 and counted(spot_of[m.values[0]])}
    words |= {spot.token for spot in spots(tokens) if says(spot.token, "one") and has(spot.after(2), "value")}
    words |= {token for token in tokens if names.state(token) and not token.subject}

    def edge(at: int, step: int) -> int:
        while 0 <= at < len(tokens) and (tokens[at] in words or not (tokens[at].is_value or vector(tokens[at]))):
            at += step
        return at

    for mention in found:
        start, end = spot_of[mention.values[0]], spot_of[mention.values[-1]].at + 1
        if start.token not in words:
            mention.before, mention.after = tokens[edge(start.at - 1, -1) + 1 : start.at], tokens[end : edge(end, 1)]
            yield mention, start.token


@dataclass
class _Evidence:
    mention: Mention
    words: list[Token]
    names: Names

    def role(self, earlier: str | None) -> str | None:
        """`earlier` is the role of the number before it in the sentence, which a parallel clause shares."""
        values = [token.value for token in self.mention.values]
        last = self.mention.values[-1]
        ends_in_count = last.has("times") or (last.has("spelt") and not self.number.has("spelt") and self.has_noun)
        if None in values or (ends_in_count and len(values) > 1) or self._is_no_amount():
            return None
        role = self._as_claim() or self._by_symbol() or self._by_unit() or self._by_cue()
        role = role or self._as_parallel(earlier) or self._by_heading() or self._by_form()
        if role not in ("chance", "claim") and is_relative(self.mention.values[-1], self.following):
            return None
        if role == "reward" and (self.number.has("percent") or has(self.mention.lead[-3:], "best", "formerly")):
            return None
        if role == "chance":
            return role if all(not value.is_number or 0 <= value <= 1 for value in values) else None
        return role if role != FOREIGN and all(token.kind == "number" for token in self.mention.values) else None

    @property
    def number(self) -> Token:
        return self.mention.values[0]

    @property
    def following(self) -> Token:
        return first(self.mention.after)

    @property
    def has_noun(self) -> bool:
        return self.following.kind == "word" and not self.following.has(*FUNCTION_WORDS)

    @property
    def has_owner(self) -> bool:
        return any(self.names.either(token) or is_pair(token) for token in self.words)

    def _is_no_amount(self) -> bool:
        """The pronoun "one", "two of them", "three boxes", "goes up by 2"."""
        number, before = self.number, self.mention.before[-1:]
        if says(before, "by") and any(is_listed(word.text, "changing") for word in self.mention.before[-2:]):
            return True
        if says(number, "one", "ones"):
            is_cued = has(before, "equals", "reward", "earns", "cost", "every")
            return self.has_noun or says(self.following, "of") or not is_cued
        is_counting = number.has("spelt") and not (number.has("signed") or number.value == 0 or self.mention.values[1:])
        has_other_unit = self.has_noun and number.value.is_Integer and not self.following.has("currency", "reward")
        is_cued = has(self.mention.before[-2:], "equals", "reward", "earns", "cost", "value", "chance", "does")
        is_cued |= has_mark(before, "=:(") or self.following.has("currency", "reward")
        is_adrift = self.mention.sentence.is_request and not is_cued
        return is_counting and (has_other_unit or is_adrift or says(self.following, "of"))

    def _as_claim(self) -> str | None:
        """No data: an example of how to write an answer, a value that is replaced, someone's result."""
        mention, before = self.mention, self.mention.before
        is_example = any("answer" in token.text for token in before) and has(before, "example")
        is_replaced = has(before[-1:], "rather-than") and (not says(before[-1], "not") or has_mark(before[-2:], "(,"))
        is_mine = says(before[-2:-1], "i") and says(before[-1:], "get", "got")
        is_claimed = is_mine and says(mention.after[:1], "but") and not mention.sentence.has("to", "from")
        return "claim" if is_claimed or is_example or is_replaced else None

    def _by_symbol(self) -> str | None:
        for symbol in reversed(self.mention.subjects):
            is_owner = symbol.base in ("s", "a") and says(self.mention.before[-3:-2], "of", "for", "in")  # "of s is"
            if is_owner or is_pair(symbol) or (self.names.either(symbol) and symbol.text not in ("r", "R", "T")):
                return None
            if re.fullmatch(r"G(_\w)?\^\{?\(?\d+\)?\}?|G\(\d\)|G_\{.*[:(].*\}", symbol.text):
                return "n-step"
            if symbol.kind == "call" and symbol.symbol and not symbol.means("reward", "visit", "ratio", "return"):
                return FOREIGN
            if symbol.has("policy", "behaviour") and has(self.mention.before, "return", "value", "reward"):
                return None  # "returns under the behaviour policy: 5, 9"
            if role := next((role for tag, role in CUES.items() if symbol.means(tag)), None):
                return role
            if symbol.base == "N" or (symbol.base == "n" and symbol.kind == "call") or says(symbol, "count", "visits"):
                return FOREIGN if has(self.mention.after, "includes") else "visits"
            if symbol.text.casefold().startswith(("max", "best")) or {"q", "v", "value", "val"} & pieces(symbol):
                return "value"
            is_letter = symbol.text == "a" or not symbol.tags or symbol.has(*PARAMETERS, *STEP_FIELDS)
            if is_letter and not has_mark(self.mention.before[-1:], ":"):
                return FOREIGN
        return None

    def _by_unit(self) -> str | None:
        """From what follows: "3 points", "a 0.3 chance", "0 as the starting value"."""
        mention, tail = self.mention, self.mention.tail
        if self.number.has("percent") and "time" in self.number.text:
            return "chance"
        if says(tail[:1], "as") and has(tail, "value", "initial"):
            return "value"
        if self.number.has("money") or has(tail[:1], "currency"):
            return None if has(mention.before, "value", "return", "target") else "reward"
        noun = first(token for token in tail[:4] if not says(token, "of", "as", "the", "a", "its"))
        has_own_number = tail == mention.after and len(tail) < 4 and tail[-1:] != mention.sentence.tokens[-1:]
        if has_own_number or noun.kind != "word" or noun.text.endswith(("ed", "ing")):
            return None
        return next((CUES[tag] for tag in ("reward", "cost", "chance") if noun.has(tag)), None)

    def _cue(self, token: Token) -> str | None:
        if self.names.either(token) or token.kind not in ("word", "call"):
            return None
        is_symbol = token.base in ("V", "Q", "v", "q", "r", "R") or token.text in ("G", "e")
        return next((role for tag, role in CUES.items() if token.has(tag) or (is_symbol and tag in token.symbol)), None)

    def _by_cue(self) -> str | None:
        """From the nearest telling word before it: in its clause, or further off if that has only "is" and the like."""
        before, lead = self.mention.before, [token for token in self.words if token.start < self.number.start]
        is_empty = all(token.kind not in ("word", "call") or token.has(*EMPTY_WORDS) for token in lead)
        if is_empty and says(before[:1], "for") and says(self.following, "for"):
            return None  # the words of "0.5 for the first return and 0.25 for the second" are the other number's
        if is_empty and (before[:1] == self.mention.sentence.tokens[:1] or len(lead) < len(before) - 2):
            lead = before[-FAR:]
        for at in reversed(range(len(lead))):
            if role := self._told_by(Spot(lead, at)):
                return role
        is_value = has(lead, "best") or any(t.text.casefold().startswith(("initiali", "everything")) for t in lead)
        is_value |= has(lead, "next-state") and has(lead, "action") and len(self.mention.values) > 1
        return "value" if is_value else None

    def _told_by(self, spot: Spot) -> str | None:
        token, role, before = spot.token, self._cue(spot.token), spot.before(FAR)
        if token.has(*PARAMETERS) and token.use is None and not token.text.endswith("ed"):
            return FOREIGN
        if says(token, "worth") and spot.previous.has("currency"):  # "2 coins worth 5 each"
            return FOREIGN
        is_mean = says(spot.before(5), "average", "mean") or says(spot.following, "average")
        if token.has("return") and is_mean and not (self.mention.values[1:] or spot.previous.has("onward", "and")):
            return "value"
        if token.has("puts") and says(self.mention.before[-1:], "at") and not has(spot.after(1), "pronoun"):
            return "value"
        if role == "value":
            if spot.previous.has("trace", "target", "return", "td-error"):
                return None
            return "reward" if self._is_prize(spot) else role
        if role == "chance" and not token.has("chance") and {"value", "return"} & set(map(self._cue, before)):
            return None  # "its value under the policy is"
        if role is None and token.has("earns") and not self.names.either(token):  # unless "the table gives 4"
            nouns = [cue for word in before if (cue := self._cue(word)) in ("value", "chance", "return")]
            is_of_noun = has(before[-2:], "policy", "behaviour") or not has(before, "to", "from", "does", "update")
            return nouns[-1] if nouns and is_of_noun else "reward"
        return role

    def _is_prize(self, word: Spot) -> bool:
        """As in "scores 5", "a fare worth 20" and "finds a crumb worth 2", where the thing is no state."""
        if says(word.token, "scores", "scored", "scoring"):
            return word.following is EDGE and not has(word.tokens, "best", "wh", "action")
        is_named = any(map(self.names.either, word.before(3)))
        is_thing = says(word.token, "worth") and is_strange(word.previous) and not is_named
        is_passed = self.mention.sentence.has("to", "from") and not has(word.before(4), "to")
        is_on_the_way = is_passed or has(word.before(5), "earns", "finds")
        is_reward = says(word.token, "worth", "value") and has(word.before(2), "reward", "cost")
        return is_reward or (is_thing and is_on_the_way)

    def _as_parallel(self, earlier: str | None) -> str | None:
        mention = self.mention
        is_owned = self.has_owner or has(self.words, "other", "best", "next-state", "next-action")
        is_owned |= earlier == "value" and has(self.words, "ahead")
        if is_owned and (earlier != "reward" or not mention.sentence.has("value")):
            return earlier
        word = first(mention.lead[-1:])
        is_bare = len(mention.before) < 8 and not (is_strange(word) or says(word, "step", "time") or self.has_noun)
        return earlier if earlier in ("chance", "reward", "return") and is_bare else None

    def _by_heading(self) -> str | None:
        """From further off: earlier in the sentence, or the line that opens its list."""
        sentence = self.mention.sentence
        moves = any(t.has("to", "from", "does") and not (t.has("equals") or self.names.either(t)) for t in self.words)
        if moves or not (self.has_owner or len(self.mention.values) > 1):
            return None
        heading = heading_of(sentence)
        earlier = [token for token in sentence.tokens[:200] if token.start < self.number.start]
        earlier = heading.tokens + earlier if heading else earlier
        return next(filter(None, map(self._cue, reversed(earlier))), "value" if any(map(is_pair, self.words)) else None)

    def _by_form(self) -> str | None:
        """A number without any cue: zeros are a table's start, a percentage is a chance, and +2 is a reward."""
        number, mention, lead = self.number, self.mention, self.mention.lead
        around, opening = mention.before[-8:] + mention.tail, mention.sentence.tokens[:3]
        if number.value == 0 and has(around, "initial") and has(around + opening, "trace", "replacing"):
            return "trace"
        is_start = says(number, "zeros", "zeroes") or (has(lead, "initial") and has(mention.before, "every", "value"))
        if has(lead[-1:], "initial") and has(lead, "all") and (self.has_owner or has(lead, "state")):
            return "value"
        if number.value == 0 and (is_start or (has(lead, "terminal") and not has(lead, "to", "reward"))):
            return "value"
        if number.has("percent"):
            return "chance"
        is_price = says(mention.before[-1:], "for", "with") and not self.has_noun
        moves = mention.sentence.has("to", "from", "does", "terminal") or has_mark(mention.before, "→")
        is_paid = moves and not mention.sentence.has("value") and (number.has("signed") or is_price)
        return "reward" if is_paid else None
