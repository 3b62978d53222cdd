"""`examprep parse`."""

import json

import click

from examprep.cli.options import Output, output_options, question_option, set_option


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@question_option
@set_option
@output_options("yaml", "json")
def parse(inputs: tuple[str, ...], question: str | None, values: dict[str, str], output: Output) -> None:
    """Show what was read, as a problem file that you can edit and give to `solve`.

    \b
    Examples:
      examprep parse exam.md --question 8 -o q8.yaml
    """
    from examprep.cli.inputs import files_of, read_all
    from examprep.problem.file import dump, to_data

    sources = files_of(inputs)
    output.check(sources)
    batch = read_all(sources, question, values)
    if output.format == "json":
        output.write(json.dumps({"questions": [to_data(each) for each in batch.questions]}, indent=1) + "\n")
    elif batch.questions:
        output.write(dump(batch.questions))
    if batch.errors:
        raise SystemExit(1)
