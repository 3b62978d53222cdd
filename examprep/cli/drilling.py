"""Practice as a conversation in a terminal."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count as endless
from pathlib import Path

from examprep.cli.console import ask, is_interactive, show, tell, value_prompt
from examprep.errors import InputError
from examprep.marking.feedback import render_marks
from examprep.marking.marks import Marks, share_text, total
from examprep.notation.names import counted
from examprep.practice.drill.script import Script, Slot
from examprep.practice.drill.session import EXAM_QUESTIONS, Drill, Focus, card_of, is_running
from examprep.practice.progress.store import Exam, Exercise
from examprep.practice.setting_out import question_blocks
from examprep.practice.topics import TOPICS
from examprep.rendering.document import Block, Document, Panel, Paragraph
from examprep.rendering.formats import render_document
from examprep.rendering.prose import prose_blocks, prose_text

HELP = "Type each value. ? gives a hint, ! the solution, `skip` another question, and `quit` or Ctrl-C stops."
EXAM_HELP = "Type each value, or press Enter to leave it. You can go back to any question before you hand in."


@dataclass
class Terminal:
    drill: Drill
    templates: Path | None

    def practise(self, focus: Focus, count: int | None) -> None:
        left = self.drill.unfinished(focus)
        exercise = self.drill.store.take_over(left) if left else self.drill.next(focus)
        tell(f"{HELP}\nGoing on with the one that you left. Enter keeps a value in [brackets]." if left else HELP)
        for done in endless(1):
            is_last = done == count
            if exercise.problem:
                self.question(exercise, is_last)
            else:
                self.card(exercise)
            if is_last:
                break
            exercise = self.drill.next(focus, after=exercise)

    def question(self, exercise: Exercise, is_last: bool) -> None:
        question = self.drill.script(exercise).scheme.question
        self.print(question.title, question_blocks(question), self.about(exercise))
        while (ending := self.answer(exercise)) != "skip":
            typed = self.drill.script(exercise).typed
            try:
                marks = self.drill.submit(exercise, typed, giving_up=ending == "!")
            except InputError as error:
                tell(str(error))
                continue
            if ending != "!":
                self.print_marks(marks)
                onward = "Enter: finish" if is_last else "Enter: next question"
                ending = _prompt(f"{onward}   r: try again   s: solution   q: quit > ").lower()
            if ending in ("!", "s"):
                self.print_solution(exercise)
                ending = "" if is_last else _prompt("Enter: next question   q: quit > ").lower()
            if ending == "q":
                raise EOFError
            if ending != "r":
                return
        self.drill.store.close(exercise.id)

    def answer(self, exercise: Exercise, exam: Exam | None = None) -> str:
        """Ask for each value, and save it. It returns the command that cut this short, if one did."""
        script = self.drill.script(exercise)
        for index, (part, slots) in enumerate(zip(script.scheme.parts, script.slots, strict=True)):
            if slots and len(script.slots) > 1:
                tell(f"Part {part.id}")
            for hint in script.hints(index):
                tell(f"    {hint}")
            for slot in slots:
                if command := self.value(exercise, script, index, slot, exam):
                    return command
        return ""

    def value(self, exercise: Exercise, script: Script, part: int, slot: Slot, exam: Exam | None) -> str:
        while True:
            typed = _prompt(value_prompt(slot.item.prompt, slot.item.options, script.typed.get(slot.place, "")))
            if typed in ("!", "skip") and typed not in slot.item.options and not exam:
                return typed
            if typed in ("?", "hint"):
                tell(f"    {'There are no hints in an exam.' if exam else self.hint(exercise, part)}")
            elif exam and not is_running(exam):
                return "time"
            elif not typed:
                return ""
            elif fault := replace(script, typed={slot.place: typed}).echo(slot.place).fault:
                tell(f"    Not read: {fault}. Try again.")
            else:
                self.drill.save(exercise, {slot.place: typed})
                return ""

    def hint(self, exercise: Exercise, part: int) -> str:
        if not self.drill.script(exercise).has_more_hints(part):
            return "There are no more hints."
        self.drill.store.take_hint(exercise.id, part)
        return self.drill.script(exercise).hints(part)[-1]

    def card(self, exercise: Exercise) -> None:
        card = card_of(exercise)
        self.print("Concept card", [Paragraph(prose_text(card.question))], self.about(exercise))
        if earlier := self.drill.store.draft(exercise.id).get(0):
            tell(f"You wrote: {earlier}")
        typed = _prompt("Answer here or on paper, then press Enter > ")
        if typed == "skip":
            self.drill.store.close(exercise.id)
            return
        self.drill.save(exercise, {0: typed} if typed else {})
        points = [Paragraph([f"{at}. ", prose_text(point)]) for at, point in enumerate(card.checklist, 1)]
        self.print("Model answer", [*prose_blocks(card.answer), Panel("given", "A full answer has", points)])
        while (ticked := _ticks(_prompt("Which did you have? Their numbers, `all` or `none` > "), len(points))) is None:
            tell(f"Type numbers from 1 to {len(points)}, such as 1 2, or `all` or `none`.")
        attempt = self.drill.mark_card(exercise, ticked)
        show(f"{attempt.score:g} of {attempt.out_of:g}." + ("" if attempt.is_clean else " This card will come back."))

    def exam(self, focus: Focus, count: int | None, minutes: float | None) -> None:
        if exam := self.drill.open_exam():
            tell("Going on with the mock exam that you began.")
        exam = exam or self.drill.start_exam(focus, count or EXAM_QUESTIONS, minutes)
        exercises = dict(enumerate(self.drill.store.exercises_of(exam.id), 1))
        tell(EXAM_HELP)
        waiting = [number for number, each in exercises.items() if not self.drill.script(each).is_complete]
        while is_running(exam):
            if waiting:
                exercise = exercises[number := waiting.pop(0)]
                question = self.drill.script(exercise).scheme.question
                self.print(f"Question {number} of {len(exercises)}", question_blocks(question), _time_left(exam))
                self.answer(exercise, exam)
            elif (
                reply := _prompt(f"{_time_left(exam)}. A question's number goes back, and `done` hands in > ")
            ) == "done":
                break
            else:
                waiting = [number for number in exercises if str(number) == reply]
        else:
            tell("Time is up. What you gave in time is marked.")
        self.results(exercises, self.drill.hand_in(exam))

    def results(self, exercises: dict[int, Exercise], marked: Sequence[Marks]) -> None:
        for number, marks in zip(exercises, marked, strict=True):
            self.print_marks(replace(marks, title=f"Question {number}: {marks.title}"))
        score, out_of = total(marks.score for marks in marked), total(marks.out_of for marks in marked)
        show(f"Mock exam: {share_text(score, out_of)}")
        while is_interactive() and (reply := _prompt("A question's number shows its solution, and Enter ends > ")):
            if reply in map(str, exercises):
                self.print_solution(exercises[int(reply)])

    def about(self, exercise: Exercise) -> str:
        return TOPICS.get(exercise.topic, "") + ", back for another try" * self.drill.is_a_return(exercise)

    def print_marks(self, marks: Marks) -> None:
        show(f"\n{render_marks(marks, templates=self.templates)!s}\n")

    def print_solution(self, exercise: Exercise) -> None:
        self.print("Solution", self.drill.script(exercise).working())

    def print(self, title: str, blocks: Sequence[Block], subtitle: str = "") -> None:
        show(f"\n{render_document(Document(title, blocks, subtitle), 'text', templates=self.templates)!s}\n")


def _prompt(words: str) -> str:
    line = ask(words)
    if not line or line.strip().lower() in ("quit", "exit"):
        raise EOFError
    return line.strip()


def _ticks(typed: str, points: int) -> list[int] | None:
    """The points that were ticked, counted from 0, or None if that is not clear."""
    words = re.findall(r"[^\s,]+", typed.lower())
    if words in (["all"], ["none"]):
        return list(range(points if words == ["all"] else 0))
    numbers = [str(number) for number in range(1, points + 1)]
    return [numbers.index(word) for word in words] if words and set(words) <= set(numbers) else None


def _time_left(exam: Exam) -> str:
    return f"{counted(math.ceil(exam.seconds_left / 60), 'minute')} left"
