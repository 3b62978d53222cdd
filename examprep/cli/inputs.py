"""A command's INPUT arguments: files, folders, bank ids, `-` and questions in quotes."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import click

from examprep.api.inputs import (
    PASTED,
    Reading,
    as_path,
    is_text,
    numbered,
    question_files,
    read_content,
    readings,
    with_values,
)
from examprep.api.solutions import solved
from examprep.cli.console import complain, tell, with_progress
from examprep.errors import InputError, our_fault
from examprep.files import MAX_TEXT_BYTES, decode
from examprep.problem.question import Question
from examprep.solving.solution import Solution

STANDARD_INPUT = "standard input"
LOOSE_WORDS = 3  # this many among the inputs are a question typed without its quotes


@dataclass
class Batch:
    """The questions that were read, and each error with the input that it came from."""

    questions: list[Question] = field(default_factory=list)
    errors: list[tuple[str, InputError]] = field(default_factory=list)


def as_source(argument: str) -> str | Path:
    """One argument as the API takes it: a path if it names one, and otherwise text."""
    if argument == "-":
        return decode(_standard_input(), STANDARD_INPUT)
    return as_path(argument) or argument


def files_of(arguments: Sequence[str]) -> list[str | Path]:
    """The arguments with each folder replaced by its files. An empty folder stays, to be reported in its turn."""
    sources: list[str | Path] = []
    for argument in arguments:
        path = None if argument == "-" else as_path(argument)
        try:
            sources += question_files(path) if path and path.is_dir() else [path or argument]
        except InputError:
            sources.append(Path(argument))
    return sources


def read_all(sources: Sequence[str | Path], question: str | None, values: Mapping[str, str]) -> Batch:
    """Read every source, reporting each bad one and going on."""
    found = [
        (_name(source), each) for source in with_progress(sources, "Reading") for each in _readings(source, question)
    ]
    batch = Batch(errors=[(name, each) for name, each in found if isinstance(each, InputError)])
    questions = [each for _, each in found if isinstance(each, Question)]
    try:
        chosen = numbered([each for _, each in found], question) if question and questions else questions
        batch.questions = [with_values(each, values) for each in chosen]
    except InputError as error:
        if not any(error is known for _, known in batch.errors):
            batch.errors.append((questions[0].source, error))
    if sum(name.isalpha() for name, _ in batch.errors if name in sources) >= LOOSE_WORDS:
        raise click.UsageError("These words are not files or bank ids. Put the whole question in quotes.")
    for _, problem in batch.errors:
        complain(problem)
    return batch


def solve_all(batch: Batch) -> list[Solution]:
    solutions = []
    for question in with_progress(batch.questions, "Solving"):
        try:
            solutions.append(solved(question))
        except Exception as error:
            batch.errors.append((question.source, our_fault(f"{question.source} {question.title}".strip(), error)))
            complain(batch.errors[-1][1])
    return solutions


def _readings(source: str | Path, wanted: str | None) -> list[Reading]:
    try:
        if source == "-":
            return read_content(_standard_input(), STANDARD_INPUT, wanted, all_cores=True)
        return readings(source, wanted, all_cores=True)
    except InputError as error:
        return [error]
    except Exception as error:
        return [our_fault(_name(source), error)]


def _name(source: str | Path) -> str:
    return STANDARD_INPUT if source == "-" else PASTED if isinstance(source, str) and is_text(source) else str(source)


def _standard_input() -> bytes:
    if sys.stdin.isatty():
        tell(f"Paste the question, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'} on a new line.")
    data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"{STANDARD_INPUT}: larger than the limit of {MAX_TEXT_BYTES / 1e6:g} MB. Split it.")
    return data
