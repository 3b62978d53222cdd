"""`examprep parse`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from examprep.cli.assisted import Assistance, model_options, only
from examprep.cli.console import tell
from examprep.cli.options import Output, output_options, question_option, set_option

if TYPE_CHECKING:
    from examprep.problem.question import Question


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@question_option
@set_option
@click.option("--trace", is_flag=True, help="List where in the text each value was read.")
@click.option("--schema", is_flag=True, help="Print the problem file's JSON Schema.")
@click.option("--prompt", is_flag=True, help="Print a request that has any chatbot write the problem file.")
@model_options
@output_options("yaml", "json", "text")
def parse(
    inputs: tuple[str, ...],
    question: str | None,
    values: dict[str, str],
    trace: bool,
    schema: bool,
    prompt: bool,
    assistance: Assistance,
    output: Output,
) -> None:
    """Show what was read, as a problem file that you can edit and give to `solve`.

    A value that is needed but was not found is written as `key: ?`, and the exit status is then 1.

    \b
    Examples:
      examprep parse exam.md --question 8 -o q8.yaml
      examprep parse exam.md --trace
      examprep parse exam.pdf --question 8 --prompt
    """
    from examprep.api.reports import lacking
    from examprep.cli.inputs import as_source, files_of
    from examprep.problem import file

    if bool(inputs) == schema:
        raise click.UsageError("Give an INPUT, or --schema alone.")
    sources = files_of(inputs)
    output.check([*sources, Path(assistance.reply or "-")])
    if schema:
        output.write_json(file.schema())
        return
    if prompt:
        from examprep.api.assisted import model_request

        if values or trace or assistance.reply or assistance.endpoint:
            raise click.UsageError("--prompt goes only with --question and -o.")
        output.write(model_request(as_source(str(only(sources, "--prompt"))), question=question))
        return
    batch = assistance.read(sources, question, values)
    gaps = [lacking(each) for each in batch.questions]
    if output.format == "json":
        output.write_json({"questions": _entries(batch.questions, gaps, trace)})
    elif batch.questions:
        output.write(_traced(batch.questions) if trace else file.dump(batch.questions, gaps))
    for each, keys in zip(batch.questions, gaps, strict=True):
        if keys:
            tell(f"{each.title or each.source}: not given: {', '.join(keys)}")
    has_doubts = any(part.doubts and not part.kind for each in batch.questions for part in each.parts)
    if batch.errors or has_doubts or any(gaps):
        raise SystemExit(1)


def _entries(questions: list["Question"], gaps: list[list[str]], traced: bool) -> list[dict[str, object]]:
    from examprep.api.reports import trace
    from examprep.problem.file import to_data

    return [
        {"source": each.source, "problem": to_data(each), "lacking": keys} | ({"trace": trace(each)} if traced else {})
        for each, keys in zip(questions, gaps, strict=True)
    ]


def _traced(questions: list["Question"]) -> str | bytes:
    from examprep.api.reports import trace_blocks
    from examprep.rendering.document import Document
    from examprep.rendering.formats import render_document

    return render_document(Document("", [block for each in questions for block in trace_blocks(each)]), "text")
