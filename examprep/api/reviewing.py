"""One question on the student's desk: its solution part by part, and what each unsolved part needs."""

from dataclasses import dataclass
from functools import cached_property

from examprep.api.assisted import model_request
from examprep.api.solutions import solve
from examprep.errors import InputError
from examprep.marking.scheme import Scheme
from examprep.problem.question import Question
from examprep.reading.guided import dialogue
from examprep.reading.guided.choices import Choice, choices
from examprep.reading.guided.dialogue import Need
from examprep.reading.guided.tasks import TASKS
from examprep.rendering.document import Block, Panel
from examprep.rendering.solutions import marks_text, part_stages, question_title, standing
from examprep.rendering.working import Board
from examprep.solving.solution import PartSolution, Solution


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

    @property
    def title(self) -> str:
        return question_title(self.question)

    @cached_property
    def solution(self) -> Solution:
        return solve(self.question)

    @property
    def standing(self) -> str:
        return standing(self.solution)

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
        return [] if need.key.endswith(("action", "arm", "next", "start", "method")) else choices(self.question)

    def parts(self, full: bool = False) -> list[ShownPart]:
        """A part's need takes the place of the panel that says why it is not solved."""
        needs = {} if self.solution.complete else {need.part: need for need in dialogue.needs(self.question)}
        board, shown = Board(full), []
        assumed: set[str] = set()
        for index, part in enumerate(self.solution.parts):
            stages = part_stages(part, board, assumed)
            if index in needs:
                stages[-1] = [each for each in stages[-1] if not (isinstance(each, Panel) and each.style == "problem")]
            heading = f"Part {part.label or index + 1}" if part.label or len(self.solution.parts) > 1 else ""
            shown.append(ShownPart(part, heading, marks_text(part.part.marks), stages, needs.get(index)))
        return shown

    def guided(self, part: int, step: str, key: str, reply: str) -> Question:
        """The question after one step of guided reading: a `task` from the menu, a `value`, or a `check` passed."""
        if not 0 <= part < len(self.question.parts):
            raise InputError(f"There is no part {part + 1}.")
        if step == "check":
            return dialogue.accepted(self.question, part)
        if step == "value":
            if not key.strip() or not reply.strip():
                raise InputError(f"Type a value for {key}." if key.strip() else "Name the value, such as gamma.")
            return dialogue.with_value(self.question, part, key.strip(), reply.strip())
        if not (task := next((task for task in TASKS if task.title == reply), None)):
            raise InputError("Choose what is asked from the list.")
        return dialogue.with_task(self.question, part, task)
