"""`examprep practice`."""

from pathlib import Path

import click

from examprep.cli.console import tell
from examprep.cli.options import Output, output_options, paper_option, templates_option


@click.command()
@click.argument("kind", default="")
@click.option("--topic", default="", help="Practise this topic alone.")
@click.option("--cards/--no-cards", default=None, help="Only concept cards, or none. By default they are mixed in.")
@click.option("-n", "--count", type=click.IntRange(min=1), help="Stop after this many. A mock exam has 4.")
@click.option("--mock", is_flag=True, help="Sit a timed mock exam, or go on with the one that is open.")
@click.option("--minutes", type=float, help="The mock exam's time. The default is 7.5 for each question.")
@click.option("--seed", type=int, help="The same seed and record give the same questions.")
@click.option("--progress", "wants_progress", is_flag=True, help="Show your progress by topic, and stop.")
@output_options("text", "markdown", "html", "pdf", "json")
@paper_option
@templates_option
def practice(
    kind: str,
    topic: str,
    cards: bool | None,
    count: int | None,
    mock: bool,
    minutes: float | None,
    seed: int | None,
    wants_progress: bool,
    output: Output,
    paper: str,
    templates: Path | None,
) -> None:
    """Practise on fresh questions and concept cards. What you get wrong comes back.

    KIND is a kind of question, as `generate` takes it. Each answer is saved as you give it, so stop whenever you like.
    --format and -o apply to --progress.

    \b
    Examples:
      examprep practice
      examprep practice q-learning -n 3
      examprep practice --mock --topic bandits
      examprep practice --progress
    """
    if not wants_progress and (output.path or output.format != "text"):
        raise click.UsageError("--format and -o need --progress.")
    if minutes is not None and not mock:
        raise click.UsageError("--minutes needs --mock.")
    if wants_progress:
        _show_progress(output, paper, templates)
        return

    from examprep.cli.drilling import Terminal
    from examprep.practice.drill.session import Drill, Focus

    terminal, focus = Terminal(Drill(seed=seed), templates), Focus(topic, kind, cards)
    try:
        if mock:
            terminal.exam(focus, count, minutes)
        else:
            terminal.practise(focus, count)
    except (KeyboardInterrupt, EOFError):
        is_sitting = mock and terminal.drill.open_exam()
        going_on = "The clock runs on: `examprep practice --mock`" if is_sitting else "`examprep practice`"
        tell(f"\nYour answers are saved. {going_on} goes on from here.")


def _show_progress(output: Output, paper: str, templates: Path | None) -> None:
    from examprep.practice.progress.report import progress

    output.check()
    found = progress()
    if output.format == "json":
        output.write_json(found.to_data())
    else:
        output.write_document(found.document(), templates, paper)
