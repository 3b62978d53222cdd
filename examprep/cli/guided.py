"""Guided reading in a terminal: show the best reading, and ask only for what is missing or doubtful."""

import re
from itertools import zip_longest
from string import ascii_uppercase

import click

from examprep.cli.console import tell
from examprep.errors import InputError
from examprep.problem.question import Question
from examprep.problem.setup import Setup, given
from examprep.reading.guided import dialogue
from examprep.reading.guided.choices import Choice, choices
from examprep.reading.guided.dialogue import Need
from examprep.reading.guided.tasks import GROUPS, TASKS
from examprep.rendering.document import Document
from examprep.rendering.formats import render_document
from examprep.rendering.given import given_blocks

YES = ("y", "yes")
HELP = """At any prompt:
  gamma=0.9   corrects a value         drop alpha  removes one
  menu        changes what is asked    find=V(A)   names it
  n           drops the whole reading  undo        takes back a reply
  Enter       skips the part           quit        skips all that are left"""


def guided(question: Question) -> Question:
    """The question with what the student supplies."""
    skipped: set[int] = set()
    earlier: list[Question] = []
    shown: int | None = None
    has_numbers = bool(choices(question))
    while need := next((need for need in _needs(question, has_numbers) if need.part not in skipped), None):
        if shown is None:
            tell(f"This question could not be read in full. {HELP}")
        if need.part != shown or need.kind == "check":
            _show_reading(question, need)
        shown = need.part
        need, reply = _turn(question, need)
        if _is_farewell(question, need, reply):
            break
        if not reply:
            skipped.add(need.part)
        elif reply.lower() == "undo":
            question, shown = earlier.pop() if earlier else question, -1
        else:
            try:
                question, before = _with_reply(question, need, reply), question
                earlier.append(before)
            except InputError as error:
                tell(str(error))
    tell("")
    return question


def _is_farewell(question: Question, need: Need, reply: str) -> bool:
    """Unless a name is wanted, and the question has an action that is called so."""
    wants_a_name = need.kind == "value" and not need.example and not need.takes_a_number
    return reply.lower() in ("quit", "exit") and not (wants_a_name and reply.lower() in question.text.lower())


def _needs(question: Question, has_numbers: bool) -> list[Need]:
    """A question that has numbers, and seems to be all essay, may have been misjudged."""
    if has_numbers and question.parts and all(part.kind == "essay" for part in question.parts):
        return [Need("task", 0, ["This seems to ask for an explanation. If so, press Enter."])]
    return dialogue.needs(question)


def _turn(question: Question, need: Need) -> tuple[Need, str]:
    """A reply, and the prompt that it answers: `menu`, or the name of some data, leads to another prompt."""
    keys = dialogue.keys_of(question, need.part)
    while True:
        offered = choices(question, need.key) if need.kind == "value" and need.takes_a_number else []
        reply = _ask(need, offered, keys)
        if reply.lower() in ("help", "?"):
            tell(HELP)
        elif reply.lower() == "menu":
            need = Need("task", need.part, [])
        elif need.kind == "check" and reply in keys:
            need = dialogue.need_of(question, need.part, reply)
        else:
            return need, _number(reply, offered)


def _show_reading(question: Question, need: Need) -> None:
    part = question.parts[need.part]
    tell(f"\nPart {part.label}: {part.text}" if part.label else "")
    _show_data("Read so far", dialogue.data_of(question, need.part))
    for ask in part.asks:
        _show_data(f"For {ask.find}", ask)
    if part.continues:
        tell("It starts from where the part before ended.")
    if part.asks:
        tell(f"To find: {', '.join(ask.find for ask in part.asks)}")
    for line in need.reasons + (dialogue.alternatives(question, need.part) if need.kind == "check" else []):
        tell(line)


def _show_data(title: str, data: Setup) -> None:
    if blocks := given_blocks(given(data)):
        tell(str(render_document(Document(title, blocks), "text")).rstrip())


def _show_menu() -> None:
    for title, tasks in GROUPS.items():
        entries = [f"{TASKS.index(task) + 1:>3} {task.title}" for task in tasks]
        half = (len(entries) + 1) // 2
        pairs = zip_longest(entries[:half], entries[half:], fillvalue="")
        tell("\n".join([title, *(f"{left:<39}{right}" for left, right in pairs)]))


def _ask(need: Need, offered: list[Choice], keys: list[str]) -> str:
    if need.kind == "task":
        _show_menu()
        prompt = "What is asked? Type its number, or several"
    elif need.kind == "check":
        tell(f"To type a piece afresh, name it: {', '.join(keys)}.")
        prompt = "Is this reading right? Type y, n, or correct it"
        prompt = prompt if need.is_solvable else "This cannot be solved as it is. Correct it, or type n to start again"
    elif need.example:
        tell(f"Type {need.what}.\nFor example: {need.example}")
        prompt = f"{need.key} (or menu)"
    else:
        for letter, choice in zip(ascii_uppercase, offered, strict=False):
            tell(f"  {letter}  {choice.value:<8} … {choice.words} …")
        if need.key == "gamma":
            tell("To keep it a symbol, type gamma.")
        prompt = f"Type {need.what}{', or its letter' if offered else ''} ({need.key})"
    return str(click.prompt(prompt, default="", show_default=False, err=True)).strip()


def _with_reply(question: Question, need: Need, reply: str) -> Question:
    if reply.lower() in ("n", "no"):
        return dialogue.cleared(question, need.part)
    if dropped := re.fullmatch(r"drop (\w+)", reply):
        return dialogue.without_value(question, need.part, dropped[1])
    if setting := re.fullmatch(r"([VQ]\([^=]*\)|[^\W\d][^\s=]*)\s*=\s*(.+)", reply):
        return dialogue.with_value(question, need.part, setting[1], setting[2])
    if need.kind == "value":
        if reply.lower() in YES and (need.example or need.takes_a_number):
            raise InputError(f"There is nothing to confirm yet. Type {need.what}.")
        return dialogue.with_value(question, need.part, need.key, reply)
    if need.kind == "task":
        return _with_tasks(question, need.part, reply.replace(",", " ").split())
    if reply.lower() not in YES:
        raise InputError(HELP)
    if not need.is_solvable:
        raise InputError("The data cannot be solved as it stands. Correct a value, or press Enter to skip the part.")
    return dialogue.accepted(question, need.part)


def _with_tasks(question: Question, index: int, numbers: list[str]) -> Question:
    numbered = {str(number): task for number, task in enumerate(TASKS, 1)}
    if not numbers or not set(numbers) <= numbered.keys():
        raise InputError(f"Type a number from 1 to {len(TASKS)}. {HELP}")
    question = dialogue.with_task(question, index, numbered[numbers[0]])
    for at, number in enumerate(numbers[1:], index):
        question = dialogue.with_further_task(question, at, numbered[number])
    return question


def _number(reply: str, offered: list[Choice]) -> str:
    lettered = {letter: choice.value for letter, choice in zip(ascii_uppercase, offered, strict=False)}
    return lettered.get(reply.upper(), reply)
