"""`examprep grade`."""

from pathlib import Path
from typing import Any

import click

from examprep.cli.console import show, tell, with_progress
from examprep.cli.options import pairs_option, paper_option, question_option, set_option, templates_option


@click.command()
@click.argument("source", metavar="INPUT")
@click.argument("responses", type=click.Path(path_type=Path))
@click.option("-o", "--output", required=True, metavar="DIR", type=click.Path(path_type=Path), help="Write here.")
@pairs_option(
    "--column",
    "columns",
    metavar="PART=COLUMN",
    example="2=F or id=Email",
    help="Correct the mapping, by heading or letter. PART may also be id, name, variant or all.",
)
@click.option("--attempt", type=click.Choice(["last", "first", "best"]), default="last", help="Which attempt counts.")
@click.option("--reveal", is_flag=True, help="Put the right answers on the feedback pages.")
@click.option("--pdf", is_flag=True, help="Write each student's feedback as a PDF too.")
@click.option("--title", default="", help="The assignment's name in the gradebook.")
@click.option("--force", is_flag=True, help="Replace files in DIR that were edited, or that grade did not write.")
@question_option
@set_option
@paper_option
@templates_option
def grade(source: str, responses: Path, output: Path, **options: Any) -> None:
    """Mark a class, and write marks, gradebook files, feedback pages, a report and a review file.

    INPUT is a question, a quiz of several, or a folder of variants. RESPONSES is a CSV or XLSX table, a Moodle, Canvas
    or Google Forms export, or a folder of answer files. Fill in review.csv or overrides.csv and run it again to settle
    marks. The exit status is 1 while any mark is pending.

    \b
    Examples:
      examprep grade q8.yaml responses.csv -o marked
      examprep grade variants quiz.xlsx -o marked --column id="Email address" --attempt best
    """
    from examprep.api import grading
    from examprep.cli.inputs import as_source

    graded = grading.grade(
        as_source(source), responses, output, progress=lambda students: with_progress(students, "Marking"), **options
    )
    width = max(len(what) for what, _ in graded.mapping)
    show("\n".join(f"{what:<{width}}  ←  {where}" for what, where in graded.mapping))
    show("\n".join(["", *graded.notes]))
    for message in (*graded.problems, *graded.warnings[:10]):
        tell(f"Warning: {message}")
    tell(f"Wrote {output / 'marks.csv'}, the gradebook files, feedback pages and {output / 'report.html'}")
    if not graded.complete:
        raise SystemExit(1)
