"""Guided reading in a terminal: show the best reading, and ask only for what is missing or doubtful."""

import re
from itertools import zip_longest
from string import ascii_uppercase

import click

from examprep.cli.console import tell
from examprep.errors import InputError
from examprep.problem.question import Question
from examprep.problem.setup import given
from examprep.reading.guided import dialogue
from examprep.reading.guided.choices import Choice, choices
from examprep.reading.guided.dialogue import Need
from examprep.reading.guided.tasks import TASKS
from examprep.rendering.document import Document
from examprep.rendering.formats import render_document
from examprep.rendering.given import given_blocks

HELP = "At any prompt: KEY=VALUE corrects a value (gamma=0.9), `menu` changes what is asked, and Enter skips the part."


def guided(question: Question) -> Question:
    """The question with what the student supplies."""
    skipped: set[int] = set()
    shown: int | None = None
    offered = choices(question)
    while need := next((need for need in dialogue.needs(question) if need.part not in skipped), None):
        if shown is None:
            tell(f"This question could not be read in full. {HELP}")
        if need.part != shown or need.kind == "check":
            _show_reading(question, need)
        shown = need.part
        reply = _ask(need, offered)
        if reply == "menu":
            need = Need("task", need.part, [])
            reply = _ask(need, offered)
        try:
            if reply and not (need.kind == "check" and reply.lower() in ("n", "no")):
                question = _with_reply(question, need, reply, offered)
            else:
                skipped.add(need.part)
        except InputError as error:
            tell(str(error))
    tell("")
    return question


def _show_reading(question: Question, need: Need) -> None:
    part = question.parts[need.part]
    tell(f"\nPart {part.label}: {part.text}" if part.label else "")
    if blocks := given_blocks(given(dialogue.data_of(question, need.part))):
        tell(str(render_document(Document("Read so far", blocks), "text")).rstrip())
    if part.asks:
        tell(f"To find: {', '.join(ask.find for ask in part.asks)}")
    for reason in need.reasons:
        tell(reason)


def _ask(need: Need, offered: list[Choice]) -> str:
    if need.kind == "task":
        entries = [f"{number:>3} {task.title}" for number, task in enumerate(TASKS, 1)]
        half = (len(entries) + 1) // 2
        tell(
            "\n".join(f"{left:<40}{right}" for left, right in zip_longest(entries[:half], entries[half:], fillvalue=""))
        )
        prompt = "What is asked? Type its number"
    elif need.kind == "check":
        prompt = "Is this reading right? Type y, or correct it"
    elif need.example:
        tell(f"Type {need.what}.\nFor example: {need.example}")
        prompt = need.key
    else:
        offered = offered if need.takes_a_number else []
        for letter, choice in zip(ascii_uppercase, offered, strict=False):
            tell(f"  {letter}  {choice.value:<8} … {choice.words} …")
        prompt = f"Type {need.what}{', or its letter' if offered else ''} ({need.key})"
    return str(click.prompt(prompt, default="", show_default=False, err=True)).strip()


def _with_reply(question: Question, need: Need, reply: str, offered: list[Choice]) -> Question:
    if setting := re.fullmatch(r"([A-Za-z][^\s=]*)\s*=\s*(.+)", reply):
        return dialogue.with_value(question, need.part, setting[1], setting[2])
    if need.kind == "value":
        typed = _number(reply, offered) if need.takes_a_number else reply
        return dialogue.with_value(question, need.part, need.key, typed)
    if need.kind == "task" and reply.isdecimal() and 1 <= int(reply) <= len(TASKS):
        return dialogue.with_task(question, need.part, TASKS[int(reply) - 1])
    if need.kind == "check" and reply.lower() in ("y", "yes"):
        if not question.parts[need.part].doubts:
            raise InputError(
                "The data cannot be solved as it stands. Correct a value, or press Enter to skip the part."
            )
        return dialogue.accepted(question, need.part)
    raise InputError(HELP)


def _number(reply: str, offered: list[Choice]) -> str:
    lettered = {letter: choice.value for letter, choice in zip(ascii_uppercase, offered, strict=False)}
    return lettered.get(reply.upper(), reply)
