"""`examprep generate`."""

from pathlib import Path

import click

from examprep.cli.console import tell
from examprep.cli.options import (
    Output,
    count_option,
    output_options,
    paper_option,
    question_option,
    seed_option,
    set_option,
    templates_option,
)


@click.command()
@click.argument("source", metavar="KIND-OR-INPUT", required=False)
@click.option("--list", "lists", is_flag=True, help="List the kinds.")
@count_option
@seed_option
@question_option
@set_option
@output_options("text", "markdown", "html", "pdf", "json", folder=True)
@paper_option
@templates_option
def generate(
    source: str | None,
    lists: bool,
    count: int,
    seed: int | None,
    question: str | None,
    values: dict[str, str],
    output: Output,
    paper: str,
    templates: Path | None,
) -> None:
    """Make fresh, vetted questions of a KIND, or give the question in INPUT new numbers.

    With -o FOLDER, each is saved as a problem file, which `sheet` prints and `grade` marks.

    \b
    Examples:
      examprep generate --list
      examprep generate ucb -n 30 --seed 7 -o variants
      examprep generate homework.txt -n 5
    """
    from examprep.api import practising
    from examprep.cli.gathering import drawn
    from examprep.cli.inputs import as_source
    from examprep.problem.file import dump

    if lists:
        return _list_kinds(output, templates, paper)
    if source is None:
        raise click.UsageError("Give a kind or a question. `examprep generate --list` shows the kinds.")
    origin = source if practising.is_kind(source) else as_source(source)
    output.check([origin])
    found = drawn(origin, count, seed, question=question, values=values, templates=templates)
    made = len({each.source for each in found})
    if made < len(found) and not output.folder:
        raise click.UsageError("The variants of a whole quiz need -o FOLDER. Or pick one question with --question.")
    if output.folder:
        others = practising.save_variants(found, output.folder, output.force)
        tell(
            f"Wrote {made} problem files to {output.folder}."
            + f" {len(others)} older ones are still there." * bool(others)
        )
        folder = f'"{output.folder}"' if " " in str(output.folder) else output.folder
        tell(f"To print them: examprep sheet {folder} --handouts --solutions key -o handouts.pdf")
    if output.format == "json":
        listed = [{"id": each.source, "title": each.title, "text": each.text or dump([each])} for each in found]
        output.write_json({"examprep": 1, "questions": listed})
    elif not output.folder and output.format in ("text", "markdown"):
        worded = "\n".join(f"## Question {each.number}\n\n{each.text.strip()}\n" for each in found)
        output.write(worded if found[0].text else dump(found))
    elif not output.folder:
        output.write(practising.sheet(found, output.format, templates=templates, paper=paper))  # type: ignore[arg-type]
    if made < count:
        raise SystemExit(1)
    return None


def _list_kinds(output: Output, templates: Path | None, paper: str) -> None:
    from examprep.practice.variants import KINDS
    from examprep.rendering.document import Document, Table

    output.check()
    rows = [[kind.name, kind.topic, kind.title] for kind in KINDS.values()]
    if output.format == "json":
        kinds = [dict(zip(("kind", "topic", "title"), row, strict=True)) for row in rows]
        output.write_json({"examprep": 1, "kinds": kinds})
    else:
        output.write_document(Document("Kinds", [Table(["Kind", "Topic", "Title"], rows)]), templates, paper)
