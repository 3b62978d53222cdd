"""All that is known when one part is read."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from examprep.problem.asks import Ask
from examprep.problem.question import Part
from examprep.reading.bandits.facts import WORDS, Fact
from examprep.reading.bandits.ledger import Ledger
from examprep.reading.bandits.places import spots_in
from examprep.reading.bandits.requests import method_in
from examprep.reading.facts.candidates import vector
from examprep.reading.sentences.paper import Doubt, Passage, Piece, Sentence
from examprep.reading.sentences.spots import Spot
from examprep.reading.sentences.tokens import Token


@dataclass
class Context:
    piece: Piece
    facts: list[Fact]
    book: Ledger
    given: Part  # the parameters that all families share
    averaged: list[Ask] = field(default_factory=list)  # asks for a sample average in so many words

    @cached_property
    def passages(self) -> list[Passage]:
        """Nearest first."""
        return [*reversed(self.piece.scope), *(other.own for other in reversed(self.piece.earlier))]

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [line for passage in self.piece.scope for line in passage.sentences]

    @property
    def asked(self) -> list[Token]:
        """The words of the part's requests."""
        return [word for line in self.piece.requests for word in line.tokens]

    def has(self, *tags: str) -> bool:
        return self.piece.has(*tags)

    def nearest(self, facts: list[Fact]) -> list[Fact]:
        """Those of the nearest passage that has any."""
        return next(filter(None, ([fact for fact in facts if fact.passage is each] for each in self.passages)), [])

    def stated(self, role: str) -> list[Fact]:
        return self.nearest([fact for fact in self.facts if fact.role == role])

    def cases(self, role: str) -> list[Any]:
        return list(dict.fromkeys(fact.value for fact in self.stated(role)))

    def one(self, role: str) -> Any:
        values = self.cases(role)
        if len(values) > 1:
            raise Doubt(f"The {WORDS[role]} is given as both {values[0]} and {values[1]}.")
        return values[0] if values else None

    @cached_property
    def _spots(self) -> dict[Token, Spot]:
        return {token: here for here in spots_in(self.sentences) for token in (here.token, *vector(here.token))}

    def spot(self, fact: Fact) -> Spot | None:
        """Where a sentence of this part, or above it, tells the fact."""
        return self._spots.get(fact.tokens[0])

    @property
    def has_beliefs(self) -> bool:
        is_told = any(each.has("posterior", "prior", "flat") for each in self.passages)
        return is_told or self.book.has("prior", "posterior")

    @property
    def method(self) -> str | None:
        """The one that the nearest passage names, or that the data belong to."""
        passage = next((each for each in self.passages if each.has("method")), None)
        if passage and (named := method_in(list(passage.tokens))):
            return named
        signs = {
            "fixed": self.book.has("chance"),
            "thompson": self.book.has("draw", "posterior"),
            "ucb": self.stated("c") or self.stated("bonus"),
            "epsilon-greedy": self.given.epsilon is not None or self.stated("epsilon"),
            "softmax": self.stated("temperature"),
            "gradient": self.book.has("preference"),
            "uniform": any(map(_plays_evenly, self.sentences)),
            "greedy": self.has("greedy"),
        }
        return next((name for name, sign in signs.items() if sign), None)


def _plays_evenly(line: Sentence) -> bool:
    is_of_others = line.has("prior", "tie", "greedy") or (line.has("other-arms") and line.has("even"))
    is_of_others |= line.has("prize") and not line.has("select")
    return line.has("in-turn", "even") and line.has("select", "policy", "in-turn", "learner") and not is_of_others
