"""`examprep sheet`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from examprep.cli.options import (
    Output,
    count_option,
    difficulty_option,
    output_options,
    paper_option,
    question_option,
    seed_option,
    templates_option,
    topics_option,
)
from examprep.errors import InputError


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@topics_option
@click.option("--bank", is_flag=True, help="Set the bank's questions, narrowed by --topic and --difficulty.")
@difficulty_option
@click.option("--weak", is_flag=True, help="Make a revision sheet of what you get wrong in `practice`.")
@click.option(
    "--solutions",
    type=click.Choice(["none", "inline", "back", "key"], case_sensitive=False),
    default="none",
    help="Leave them out, or put them after each question, at the back, or in a second file, NAME-key.",
)
@click.option("--handouts", is_flag=True, help="Give each question its own page, with its variant's name.")
@click.option("--title", default="", help="The title at the top.")
@count_option
@seed_option
@question_option
@output_options("text", "markdown", "html", "pdf")
@paper_option
@templates_option
def sheet(
    inputs: tuple[str, ...],
    topics: tuple[str, ...],
    bank: bool,
    difficulty: str | None,
    weak: bool,
    solutions: Any,
    handouts: bool,
    title: str,
    count: int,
    seed: int | None,
    question: str | None,
    output: Output,
    paper: Any,
    templates: Path | None,
) -> None:
    """Make the revision sheet or, given questions, a practice paper.

    An INPUT is a file, a folder, a bank id, a question in quotes, or a kind, which gives -n fresh variants.

    \b
    Examples:
      examprep sheet -o revision.pdf
      examprep sheet --topic bandits -o bandits.pdf
      examprep sheet --weak -o weak.pdf
      examprep sheet --bank --topic control --solutions back -o paper.pdf
      examprep sheet ucb q-learning -n 2 --seed 7 --solutions key -o test.pdf
    """
    from examprep.api import practising
    from examprep.cli.gathering import from_bank, gathered
    from examprep.cli.inputs import files_of

    _check_usage(bool(inputs), bank, bool(topics), difficulty, solutions != "none" or handouts)
    if weak:
        if inputs or bank or topics:
            raise click.UsageError("--weak chooses its own topics: leave out questions, --bank and --topic.")
        _weak_points(output, title, paper, templates)
        return
    outputs = [(output, "none" if solutions == "key" else solutions)]
    if solutions == "key":
        if output.path is None:
            raise click.UsageError("A separate key needs a file: add -o NAME.pdf.")
        outputs.append((replace(output, path=output.path.with_stem(f"{output.path.stem}-key")), "only"))
    sources = files_of(inputs)
    for each, _ in outputs:
        each.check(sources)
    batch = gathered(sources, question, count, seed, templates)
    questions = batch.questions + (from_bank(topics, difficulty) if bank else [])
    if (inputs or bank) and not questions:
        raise InputError("There is no question to print, so nothing was written.")
    for each, placed in outputs:
        options: dict[str, Any] = {"topics": topics, "solutions": placed, "title": title, "handouts": handouts}
        each.write(practising.sheet(questions, each.format, templates=templates, paper=paper, **options))
    if batch.errors:
        raise SystemExit(1)


def _weak_points(output: Output, title: str, paper: str, templates: Path | None) -> None:
    from examprep.practice.progress.report import weak_points_sheet

    output.check()
    document = weak_points_sheet()
    document.title = title or document.title
    output.write_document(document, templates, paper)


def _check_usage(has_inputs: bool, bank: bool, has_topics: bool, difficulty: str | None, is_for_paper: bool) -> None:
    if not bank and (difficulty or (has_topics and has_inputs)):
        raise click.UsageError("--topic and --difficulty pick a paper's questions from the bank: add --bank.")
    if is_for_paper and not (has_inputs or bank):
        raise click.UsageError("--solutions and --handouts are for a practice paper: give questions, or add --bank.")
