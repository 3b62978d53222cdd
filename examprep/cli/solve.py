"""`examprep solve`."""

from pathlib import Path

import click

from examprep.cli.assisted import Assistance, model_options, suggest_a_model
from examprep.cli.console import is_interactive
from examprep.cli.options import (
    Output,
    full_option,
    output_options,
    paper_option,
    question_option,
    set_option,
    templates_option,
)


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@question_option
@set_option
@click.option("--accept", is_flag=True, help="Solve a doubtful reading as it is shown. Check it first.")
@click.option("--no-input", is_flag=True, help="Never prompt for what is missing or doubtful.")
@model_options
@full_option
@output_options("text", "markdown", "html", "pdf", "json")
@paper_option
@templates_option
def solve(
    inputs: tuple[str, ...],
    question: str | None,
    values: dict[str, str],
    accept: bool,
    no_input: bool,
    assistance: Assistance,
    full: bool,
    output: Output,
    paper: str,
    templates: Path | None,
) -> None:
    """Show the worked solution of each question.

    An INPUT is a file (text, Markdown, LaTeX, PDF or a problem file), a folder, a bank id, - for standard input, or the
    question itself in quotes. The exit status is 1 if anything could not be read or solved.

    \b
    Examples:
      examprep solve "The rewards are 1, 2 and 3, and gamma = 0.5. Find the return."
      examprep solve exam.pdf --question 8 --set gamma=0.9
      examprep solve past-papers -o solutions.pdf
    """
    from examprep.api.solutions import solved
    from examprep.cli.inputs import files_of, solve_all
    from examprep.rendering.solutions import render_solutions

    sources = files_of(inputs)
    output.check([*sources, Path(assistance.reply or "-")])
    batch = assistance.read(sources, question, values)
    if accept:
        from examprep.reading.guided.dialogue import accepted

        batch.questions = list(map(accepted, batch.questions))
    solutions = solve_all(batch)
    is_open = len(solutions) == 1 and not (solutions[0].settled and any(part.answers for part in solutions[0].parts))
    if is_open and is_interactive() and not no_input:
        from examprep.cli.guided import guided

        solutions = [solved(guided(solutions[0].question))]
    if solutions or output.format == "json":
        output.write(
            render_solutions(solutions, output.format, errors=batch.errors, full=full, templates=templates, paper=paper)
        )
    if batch.errors or not all(solution.settled for solution in solutions):
        suggest_a_model(solutions)
        raise SystemExit(1)
