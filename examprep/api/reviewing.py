"""One question on the student's desk: its solution part by part, and what each unsolved part needs."""

import re
from dataclasses import dataclass
from functools import cached_property
from textwrap import shorten

from examprep.api.assisted import model_request
from examprep.api.inputs import Reading
from examprep.api.solutions import solve
from examprep.errors import InputError, our_fault
from examprep.marking.scheme import Scheme
from examprep.problem.question import Question
from examprep.reading.guided import dialogue
from examprep.reading.guided.choices import Choice, choices
from examprep.reading.guided.dialogue import Need
from examprep.reading.guided.replies import with_reply
from examprep.reading.guided.tasks import TASKS
from examprep.rendering.document import Block, Panel
from examprep.rendering.parts import part_stages
from examprep.rendering.solutions import marks_label, standing
from examprep.rendering.working import ALL_IN_FULL, Board
from examprep.solving.solution import PartSolution, Solution

PREVIEW = 150  # characters


@dataclass(frozen=True)
class ShownPart:
    solved: PartSolution
    heading: str
    marks: str
    stages: list[list[Block]]
    need: Need | None


@dataclass
class Review:
    question: Question
    is_corrected: bool = False  # so that its data may differ from its text

    @property
    def title(self) -> str:
        return self.question.heading

    @property
    def preview(self) -> str:
        """Its first words, without the heading and the dots that lead to the marks."""
        words = re.sub(r"(?:[._] ?){4,}", " ", self.question.text[:1000]).replace(self.title, "", 1)
        return shorten(words.lstrip("#*:. \n"), PREVIEW, placeholder=" …")

    @cached_property
    def solution(self) -> Solution:
        return solve(self.question)

    @property
    def standing(self) -> str:
        return standing(self.solution)

    @property
    def is_long(self) -> bool:
        """Whether some of its working may be shortened."""
        return any(len(part.working) > ALL_IN_FULL for part in self.solution.parts)

    @cached_property
    def scheme(self) -> Scheme:
        return Scheme(self.question)

    @cached_property
    def request(self) -> str:
        """What to paste into a chatbot. It is empty if there are no words to read, or too many."""
        try:
            return model_request(self.question)
        except InputError:
            return ""

    def offers(self, need: Need) -> list[Choice]:
        """The text's own numbers, if it is a number that is needed."""
        return choices(self.question, need.key) if need.takes_a_number else []

    def parts(self, full: bool = False) -> list[ShownPart]:
        """A part's need takes the place of the panel that says why it is not solved."""
        needs = {} if self.solution.settled else {need.part: need for need in dialogue.needs(self.question)}
        board, shown = Board(full), []
        assumed: set[str] = set()
        for index, part in enumerate(self.solution.parts):
            stages = part_stages(part, board, assumed)
            if index in needs:
                stages[-1] = [each for each in stages[-1] if not (isinstance(each, Panel) and each.style == "problem")]
            heading = f"Part {part.label or index + 1}" if part.label or len(self.solution.parts) > 1 else ""
            shown.append(ShownPart(part, heading, marks_label(part.part.marks), stages, needs.get(index)))
        return shown

    def guided(self, part: int, step: str, key: str, reply: str) -> Question:
        """The question after one step of guided reading: a `task`, a `value`, a `check` passed, or a `clear`."""
        if not 0 <= part < len(self.question.parts):
            raise InputError(f"There is no part {part + 1}.")
        if step == "check":
            return dialogue.accepted(self.question, part)
        if step == "clear":
            return dialogue.cleared(self.question, part)
        if step == "value":
            if not key.strip() or not reply.strip():
                raise InputError(f"Type a value for {key}." if key.strip() else "Name the value, such as gamma.")
            return with_reply(self.question, dialogue.need_of(self.question, part, key.strip()), reply.strip())
        if not (task := next((task for task in TASKS if task.title == reply), None)):
            raise InputError("Choose what is asked from the list.")
        return dialogue.with_task(self.question, part, task)


def reviewed(reading: Reading) -> Review | InputError:
    """A question of a paper, solved, or the error in its place."""
    if isinstance(reading, InputError):
        return reading
    review = Review(reading)
    try:
        _ = review.solution
    except Exception as error:
        return our_fault(review.title or reading.source, error)
    return review
