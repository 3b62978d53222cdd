"""Concept cards: a question in words, its model answer, and a checklist to mark oneself by."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache

from examprep.files import read_text, shipped
from examprep.notation.names import GREEK
from examprep.practice.bank import mentions
from examprep.practice.topics import TOPICS, one_of
from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.rendering.document import Block
from examprep.rendering.parts import model_answer_blocks
from examprep.solving.solution import ModelAnswer, Solution

_SAME = {
    r"^\W*(?:(?:question|exercise|problem|q) ?\d+|\d+(?=[.)] ))|[\d.]+ ?(?:mark|point|pt)s?\b": "",
    r"monte[ -]?carlo": "mc",
    r"temporal[ -]difference|\btd ?\( ?0 ?\)": "td",
    r"\bq[ -]?learning": "qlearning",
    r"thompson(?:'s)?(?: sampling)?": "thompson",
    r"reinforcement[ -]learning": "rl",
    r"dynamic[ -]programming": "dp",
    r"\bucb-?1": "ucb",
    r"\bmodel[ -]free": "modelfree",
    r"\b(on|off)[ -]policy": r"\1policy",
    r"\b(?:differ(?:s|ences?)?|contrast|comparison|distinguish|versus|vs)\b": "compare",
    r"\bmaxim(?:um|i[sz]ation)": "max",
}
# Words that do not change what is asked. "Why", "when", "not" and "this" do.
_FILLER = """a an the is are be it its of in to for and or with as between that what how do does you your we can please
briefly shortly short own word describe explain state define definition give write down outline discuss show
mean meant by main key""".split()  # noqa: SIM905


@dataclass(frozen=True)
class Card:
    id: str
    topic: str
    question: str
    answer: str
    checklist: list[str]
    trap: str = ""  # the mistake that it corrects, in one line for the revision sheet
    table: str = ""  # the title under which the revision sheet prints its table
    asks: list[str] = field(default_factory=list)  # each is the words that must all occur; a|b is either
    allows: str = ""  # the other words that may occur

    @property
    def model_answer(self) -> ModelAnswer:
        return ModelAnswer(self.question, self.answer, tuple(self.checklist))

    def answers(self, words: set[str]) -> bool:
        """Whether these words ask this card's question, and nothing besides."""
        if not words <= _stems([*_FILLER, *re.split(r"[ |]", " ".join([*self.asks, self.allows]))]):
            return False
        return any(all(words & _stems(needed.split("|")) for needed in ask.split()) for ask in self.asks)


def cards(topic: str | None = None, search: str = "") -> list[Card]:
    return [
        each
        for each in _all().values()
        if topic in (None, "", each.topic) and mentions(f"{each.id} {each.question} {each.answer}", search)
    ]


def card(id: str) -> Card:
    return _all()[one_of(id, _all(), "card")]


def card_blocks(card: Card) -> list[Block]:
    """Its answer and its checklist."""
    return model_answer_blocks(card.model_answer)


def card_for(part: Part) -> Card | None:
    """The card that an essay part plainly asks for. One word that the card does not expect rules it out."""
    if part.kind != "essay" or part.options:
        return None
    words = _words(part.text)
    matching = [each for each in _all().values() if words == _words(each.question)]
    matching = matching or [each for each in _all().values() if each.answers(words)]
    return matching[0] if len(matching) == 1 else None


def with_model_answers(solution: Solution) -> Solution:
    for part in solution.parts:
        is_whole = len(solution.parts) == 1 and not part.part.text
        if found := card_for(changed(part.part, text=_untitled(solution.question)) if is_whole else part.part):
            part.model_answer = found.model_answer
    return solution


def _untitled(question: Question) -> str:
    first, _, rest = question.text.strip().partition("\n")
    return rest if rest.strip() and question.title and question.title in first else question.text


def _words(text: str) -> set[str]:
    text = text.casefold().replace("’", "'").translate({ord(letter): f" {name} " for name, letter in GREEK.items()})
    for pattern, word in _SAME.items():
        text = re.sub(pattern, word, text)
    return _stems(re.findall(r"[^\W_]+", text))


def _stems(words: list[str]) -> set[str]:
    return {word.removesuffix("s") if len(word) > 3 else word for word in words}


@cache
def _all() -> dict[str, Card]:
    folder = shipped("question_bank") / "cards"
    files = {topic: tomllib.loads(read_text(folder / f"{topic}.toml")) for topic in TOPICS}
    return {fields["id"]: Card(topic=topic, **fields) for topic, file in files.items() for fields in file["card"]}
