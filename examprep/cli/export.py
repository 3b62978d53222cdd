"""`examprep export`."""

from pathlib import Path

import click

from examprep.cli.console import tell
from examprep.cli.options import (
    Output,
    count_option,
    difficulty_option,
    output_options,
    question_option,
    seed_option,
    templates_option,
    topics_option,
)
from examprep.errors import InputError


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@topics_option
@difficulty_option
@click.option("--name", default="examprep", help="The name of the Moodle category, or of the Anki deck.")
@count_option
@seed_option
@question_option
@output_options("moodle", "anki")
@templates_option
def export(
    inputs: tuple[str, ...],
    topics: tuple[str, ...],
    difficulty: str | None,
    name: str,
    count: int,
    seed: int | None,
    question: str | None,
    output: Output,
    templates: Path | None,
) -> None:
    """Write questions as Moodle XML (-o NAME.xml) or as an Anki deck (-o NAME.txt).

    An INPUT is as for `sheet`. Without one, the bank is exported, and for Anki its concept cards too.

    \b
    Examples:
      examprep export ucb -n 30 --seed 7 -o quiz.xml
      examprep export --topic bandits -o deck.txt
    """
    from examprep.api import practising
    from examprep.cli.gathering import from_bank, gathered
    from examprep.cli.inputs import files_of
    from examprep.practice.cards import cards

    if inputs and (topics or difficulty):
        raise click.UsageError("--topic and --difficulty pick from the bank, so they take no INPUT.")
    sources = files_of(inputs)
    output.check(sources)
    batch = gathered(sources, question, count, seed, templates)
    questions = batch.questions if inputs else from_bank(topics, difficulty)
    has_cards = output.format == "anki" and not inputs and not difficulty
    concepts = [card for card in cards() if has_cards and (not topics or card.topic in map(str.casefold, topics))]
    exported = practising.export(questions, output.format, cards=concepts, name=name, templates=templates)  # type: ignore[arg-type]
    for reason in exported.left_out:
        tell(f"Left out {reason}")
    if not exported.count:
        raise InputError("There is no question to export, so nothing was written.")
    output.write(exported.content)
    if batch.errors or (inputs and exported.left_out):
        raise SystemExit(1)
