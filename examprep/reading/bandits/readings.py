"""A number, or a list of them, in its sentence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from examprep.reading.bandits.facts import OUTCOMES
from examprep.reading.bandits.forms import as_number, is_whole
from examprep.reading.bandits.places import Clauses, clause_at, tagged_spots
from examprep.reading.facts.candidates import Mention, mentions
from examprep.reading.sentences.paper import Doubt, Passage, Sentence
from examprep.reading.sentences.spots import Spot, has, says
from examprep.reading.sentences.tokens import Token

MOST_IN_A_SENTENCE = 300


@dataclass(eq=False)
class Reading:
    """Its role is one of a Fact's, or empty for a number that is not ours, or one of these.

    `things` counts what may be the arms, `exploit` is 1 - ε, `failure-rate` is 1 less a mean, `inverse` is 1 over a
    temperature, and `ratio` is successes over pulls.
    """

    mention: Mention
    passage: Passage
    clauses: Clauses
    at: int
    last: int
    role: str = ""

    @cached_property
    def here(self) -> Spot:
        return Spot(self.clauses.tokens, self.at)

    @property
    def number(self) -> int:
        """That of its clause."""
        return self.clauses.numbers[self.at]

    @property
    def clause(self) -> list[Token]:
        return self.clauses.by_number[self.number]

    @property
    def sentence(self) -> Sentence:
        return self.mention.sentence

    @property
    def values(self) -> list[Token]:
        return self.mention.values

    @property
    def first(self) -> Token:
        return self.mention.values[0]

    @property
    def is_one(self) -> bool:
        return len(self.values) == 1

    @property
    def is_whole(self) -> bool:
        return all(map(is_whole, self.values))

    def near(self, offset: int) -> Token:
        """The token so far before its first value, or after its last."""
        return self.here.near(offset if offset < 0 else self.last - self.at + offset)


def readings_of(sentence: Sentence, passage: Passage) -> list[Reading]:
    """Its free numbers. The words before each reach back past any number that is taken."""
    clauses = Clauses(sentence.tokens)
    _untried_as_zero(sentence)
    places = {token: at for at, token in enumerate(sentence.tokens)}
    places |= {each: at for token, at in places.items() for item in token.items for each in item}
    found: list[Reading] = []
    for mention in mentions(sentence):
        at = places[mention.values[0]]
        start = found[-1].last + 1 if found else 0
        mention.before = [token for token in sentence.tokens[start:at] if not token.is_value]
        found += _split(Reading(mention, passage, clauses, at, places[mention.values[-1]]))
    if len(found) > MOST_IN_A_SENTENCE:
        raise Doubt(f"A sentence holds more than {MOST_IN_A_SENTENCE} separate numbers. Give them as a table.")
    return found


def _untried_as_zero(sentence: Sentence) -> None:
    """ "Never shown" is a count of 0, in a clause that gives no other number."""
    for here in tagged_spots(sentence.tokens, "untried") if not sentence.is_request else []:
        if here.token.use or here.token.is_value:
            continue
        if any(says(word, "if", "when", "whenever", "that", "an", "any", "until") for word in clause_at(here)):
            here.token.take("untried arms come first")
            continue
        clause = clause_at(here)
        is_complete = not says(here.token, "never", "not been") or has(clause, "pull") or clause[-1] is here.token
        if is_complete and not any(word.kind == "number" for word in clause_at(here)):
            as_number(here.token, 0, "untried", "spelt")


def _split(reading: Reading) -> Iterator[Reading]:
    """ "From 20, 0.6" and "24, and 19 germinate" are no lists."""
    mention, (first, *others) = reading.mention, reading.values
    is_count = is_whole(first) and first.value > 1 and reading.near(-1).has("out-of", "count")
    last = mention.values[-1]
    is_apart = reading.last - reading.at == 3 or says(last, "none") or is_count
    are_unlike = (is_count and not is_whole(last)) or (is_apart and reading.near(1).has(*OUTCOMES))
    if len(others) != 1 or reading.at == reading.last or not are_unlike:
        yield reading
        return
    between = reading.sentence.tokens[reading.at + 1 : reading.last]
    yield replace(reading, mention=replace(mention, values=[first], after=between), last=reading.at)
    yield replace(reading, mention=replace(mention, values=others, before=between, subjects=[]), at=reading.last)
