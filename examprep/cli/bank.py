"""`examprep bank`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from examprep.cli.console import complain, tell
from examprep.cli.options import Output, difficulty_option, output_options, paper_option, templates_option

if TYPE_CHECKING:
    from examprep.practice.bank import Entry
    from examprep.practice.cards import Card
    from examprep.rendering.document import Block


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--topic", help="List only this topic.")
@difficulty_option
@click.option("--search", metavar="WORDS", default="", help="List only what holds all these words.")
@click.option("--cards", "only_cards", is_flag=True, help="List the concept cards, not the questions.")
@click.option("--add", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Add a folder of your own.")
@click.option("--remove", type=click.Path(path_type=Path), help="Forget a folder. Its files stay.")
@output_options("text", "markdown", "html", "pdf", "json")
@paper_option
@templates_option
def bank(
    ids: tuple[str, ...],
    topic: str | None,
    difficulty: str | None,
    search: str,
    only_cards: bool,
    add: Path | None,
    remove: Path | None,
    output: Output,
    paper: str,
    templates: Path | None,
) -> None:
    """List the bank's questions and concept cards, or show those with these ids.

    \b
    Examples:
      examprep bank --topic bandits --difficulty easy
      examprep bank bandit-three-parts
      examprep bank --cards
      examprep bank --add past-papers
    """
    from examprep.practice import bank, cards
    from examprep.practice.topics import TOPICS, one_of
    from examprep.rendering.document import Document

    output.check()
    if add or remove:
        return _change_folders(add, remove)
    found: list[Entry] | list[Card] | list[Entry | Card]
    if ids:
        by_id = {card.id: card for card in cards.cards()}
        found = [by_id.get(id) or bank.entry(id) for id in ids]
    elif only_cards:
        found = cards.cards(topic and one_of(topic, TOPICS, "topic"), search)
    else:
        found = bank.entries(topic, difficulty, search, complain)
    if output.format == "json":
        listed = {
            key: [_data(each) for each in found if isinstance(each, type)]
            for key, type in (("questions", bank.Entry), ("cards", cards.Card))
        }
        output.write_json({"examprep": 1, **listed})
    elif found:
        blocks = [block for each in found for block in _shown(each)] if ids else _listed(list(map(_data, found)))
        document = Document("Concept cards" if only_cards else "Question bank", blocks)
        output.write_document(document, templates, paper)
    if not ids:
        tell(
            f"{len(found)} found. `examprep bank ID` shows one"
            + ("." if only_cards else ", and `examprep solve ID` solves it. --cards lists the concept cards.")
        )
    return None


def _change_folders(add: Path | None, remove: Path | None) -> None:
    from examprep.practice import bank, folders

    if remove:
        folders.remove_folder(remove)
    if add:
        folders.add_folder(add)
    count = len(bank.entries(complain=complain))
    tell(f"The bank has {count} questions. Your folders: {', '.join(map(str, folders.own_folders())) or 'none'}.")


def _data(found: "Entry | Card") -> dict[str, Any]:
    names = ("id", "topic", "difficulty", "marks", "title", "text", "question", "answer", "checklist")
    return {name: vars(found)[name] for name in names if name in found.__dataclass_fields__}


def _listed(rows: list[dict[str, Any]]) -> list["Block"]:
    from examprep.rendering.document import Table

    columns = [name for name in rows[0] if name not in ("text", "answer", "checklist")]
    cells = [
        [row[name] if name != "marks" else f"{row[name]:g}" if row[name] else "" for name in columns] for row in rows
    ]
    return [Table([name.capitalize() for name in columns], cells)]


def _shown(found: "Entry | Card") -> list["Block"]:
    from examprep.practice.cards import Card, card_blocks
    from examprep.practice.setting_out import question_blocks
    from examprep.rendering.document import Heading, Paragraph, Styled

    if isinstance(found, Card):
        return [Heading(found.question), *card_blocks(found)]
    about = ", ".join(filter(None, [found.id, found.topic, found.difficulty]))
    return [Heading(found.title), Paragraph(Styled("muted", about)), *question_blocks(found.question)]
