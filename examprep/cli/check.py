"""`examprep check`."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from examprep.cli.console import ask, is_interactive, tell, value_prompt
from examprep.cli.options import Output, output_options, paper_option, question_option, set_option, templates_option
from examprep.errors import InputError

if TYPE_CHECKING:
    from examprep.marking.quiz import Quiz
    from examprep.marking.scheme import Item, PartScheme


@click.command()
@click.argument("source", metavar="INPUT")
@click.argument("answers", required=False)
@question_option
@set_option
@click.option("--reveal", is_flag=True, help="Show the right answers too.")
@click.option("--hint", "hints", count=True, help="Give the next step of each part that is not right; repeat for more.")
@output_options("text", "markdown", "html", "pdf", "json")
@paper_option
@templates_option
def check(
    source: str,
    answers: str | None,
    question: str | None,
    values: dict[str, str],
    reveal: bool,
    hints: int,
    output: Output,
    paper: str,
    templates: Path | None,
) -> None:
    """Mark your own answers, and name your slips.

    ANSWERS is a text file with each part's label before its answer, - for standard input, or the answers in quotes.
    A quiz of several questions is marked as a whole, with labels such as 2a.
    Without it, each value is asked for in turn. The exit status is 1 if something could not be read or marked.

    \b
    Examples:
      examprep check exam.md answers.txt --question 8
      examprep check q8.yaml --hint
    """
    from examprep.api.checking import quiz_of
    from examprep.cli.inputs import as_source
    from examprep.marking.feedback import render_marks

    if source == "-" and answers in (None, "-"):
        raise click.UsageError("Standard input cannot hold both the question and the answers.")
    given = as_source(source)
    output.check([given, as_source(answers) if answers not in (None, "-", "") else None])
    quiz = quiz_of(given, question, values)
    marks = quiz.mark(_ask(quiz) if answers is None else _sheet(answers), reveal=reveal, hints=hints)
    output.write(render_marks(marks, output.format, templates=templates, paper=paper))
    is_solved = all(scheme.solution.complete for scheme in quiz.schemes)
    if not is_solved or any(item.verdict == "unreadable" for part in marks.parts for item in part.items):
        raise SystemExit(1)


def _sheet(argument: str) -> str:
    from examprep.cli.inputs import as_source
    from examprep.files import read_text

    sheet = as_source(argument) if argument else ""
    if isinstance(sheet, Path):
        return read_text(sheet)
    if argument != "-" and re.fullmatch(r"[^\n=]*\w\.[A-Za-z]{2,8}|[A-Za-z_./\\-]{6,}", sheet):
        raise InputError(
            f"{argument}: there is no such file. Check the name, or label the answer, as in '1. {argument}'."
        )
    return sheet


def _ask(quiz: Quiz) -> dict[str, list[str]]:
    from examprep.marking.hints import hints_for
    from examprep.practice.setting_out import question_blocks
    from examprep.rendering.document import Document
    from examprep.rendering.formats import render_document

    answers: dict[str, list[str]] = {}
    for scheme in quiz.schemes:
        if not (parts := {quiz.id_of(scheme, part): part for part in scheme.parts if part.items}):
            continue
        if answers:
            tell("")
        tell(str(render_document(Document(scheme.question.title, question_blocks(scheme.question)), "text")))
        tell("Type each value. Enter alone skips it, and ? gives a hint.")
        for id, part in parts.items():
            tell(f"\nPart {id}. {part.solution.part.text}".rstrip())
            hints = hints_for(part)
            answers[id] = [_ask_for(part, item, hints) for item in part.items]
    tell("")
    return answers


def _ask_for(part: PartScheme, item: Item, hints: list[str]) -> str:
    from examprep.marking.answers import at_a_prompt

    while True:
        typed = ask(value_prompt(item.prompt, item.options)).strip()
        if typed in ("?", "hint"):
            tell(f"    {hints.pop(0) if hints else 'There are no more hints.'}")
        elif (reason := at_a_prompt(part, item, typed).reason) and is_interactive():
            tell(f"    Not read: {reason}. Try again.")
        else:
            return typed
