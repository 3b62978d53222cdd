"""Guided reading in a terminal: show the best reading, and ask only for what is missing or doubtful."""

import re
from collections.abc import Sequence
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
from examprep.reading.guided.replies import with_reply
from examprep.reading.guided.shorthand import SHORTHANDS
from examprep.reading.guided.tasks import GROUPS, TASKS, Task, groups_for, matching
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
    again: Need | None = None  # the prompt whose reply was refused
    while need := again or next((need for need in _needs(question, has_numbers) if need.part not in skipped), None):
        if shown is None:
            tell(f"This question could not be read in full. {HELP}")
        if need.part != shown or (need.kind == "check" and not again):
            _show_reading(question, need)
        shown, again = need.part, None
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
                again = need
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
    listed = None
    while True:
        if need.kind == "task":
            _show_menu(listed or groups_for(question.text)[0].tasks)
        offered = choices(question, need.key) if need.kind == "value" and need.takes_a_number else []
        reply = _ask(need, offered, keys)
        if reply.lower() in ("help", "?"):
            tell(HELP)
        elif reply.lower() in ("menu", "method"):
            need = Need("task", need.part, [])
        elif need.kind == "task" and (listed := _listed(reply)):
            if len(listed) == 1:
                return need, str(TASKS.index(listed[0]) + 1)
        elif reply in keys and reply not in ("n", need.key) and (need.kind == "check" or _is_data(reply, need)):
            need = dialogue.need_of(question, need.part, reply)
        else:
            return need, _number(reply, offered)


def _is_data(reply: str, need: Need) -> bool:
    """At a prompt for a value, `gamma` is a symbol and `start` may be a state, but `rewards` names a piece of data."""
    return reply in SHORTHANDS and bool(need.example or need.takes_a_number)


def _listed(reply: str) -> Sequence[Task]:
    """The tasks that a word at the menu calls up."""
    if reply.lower() in ("all", "more"):
        return TASKS
    if group := next((each for each in GROUPS if reply.lower() in (each.word, each.word.rstrip("s"))), None):
        return group.tasks
    is_search = len(reply) > 1 and re.search(r"[^\W\d]", reply) and reply.lower() not in ("no", "undo", "quit", "exit")
    return matching(reply) if is_search else ()


def _show_reading(question: Question, need: Need) -> None:
    part = question.parts[need.part]
    tell(f"\nPart {part.label}: {part.text}" if part.label else "")
    _show_data("Read so far", dialogue.data_of(question, need.part))
    for ask in part.asks:
        _show_data(f"For {ask.find}", ask)
    if part.continues:
        tell("It starts from where the part before ended.")
    if part.asks and (need.kind != "task" or part.unread):
        tell(f"To find: {dialogue.sought(part)}")
    for line in need.reasons + (dialogue.alternatives(question, need.part) if need.kind == "check" else []):
        tell(line)


def _show_data(title: str, data: Setup) -> None:
    if blocks := given_blocks(given(data)):
        tell(str(render_document(Document(title, blocks), "text")).rstrip())


def _show_menu(tasks: Sequence[Task]) -> None:
    for group in GROUPS:
        entries = [f"{TASKS.index(task) + 1:>3} {task.title}" for task in group.tasks if task in tasks]
        half = (len(entries) + 1) // 2
        pairs = zip_longest(entries[:half], entries[half:], fillvalue="")
        if entries:
            tell("\n".join([group.title, *(f"{left:<41}{right}".rstrip() for left, right in pairs)]))
    if others := [group.word for group in GROUPS if any(task not in tasks for task in group.tasks)]:
        tell(f"For others, type {', '.join(others)}, all, or a word to look for.")


def _ask(need: Need, offered: list[Choice], keys: list[str]) -> str:
    if need.kind == "task":
        prompt = "What is asked? Type its number, or several, or Enter if none fits"
    elif need.kind == "check":
        tell(f"To type a piece afresh, name it: {', '.join(keys)}. To find something else, type menu.")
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
    if need.kind == "value" and reply.lower() in YES and (need.example or need.takes_a_number):
        raise InputError(f"There is nothing to confirm yet. Type {need.what}.")
    if (supplied := with_reply(question, need, reply)) is not question:
        return supplied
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
        raise InputError(f"Type a number from 1 to {len(TASKS)}, or help.")
    question = dialogue.with_task(question, index, numbered[numbers[0]])
    for at, number in enumerate(numbers[1:], index):
        question = dialogue.with_further_task(question, at, numbered[number])
    return question


def _number(reply: str, offered: list[Choice]) -> str:
    lettered = {letter: choice.value for letter, choice in zip(ascii_uppercase, offered, strict=False)}
    return lettered.get(reply.upper(), reply)
