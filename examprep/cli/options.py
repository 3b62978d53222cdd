"""The options that mean the same in every command."""

import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from examprep.cli.console import show, tell
from examprep.errors import InputError
from examprep.files import write_whole

if TYPE_CHECKING:
    from examprep.rendering.document import Document

Command = Callable[..., Any]

SUFFIXES = {
    ".txt": "text", ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".yml": "yaml",
}  # fmt: skip
PROGRAMS = {"xml": "moodle", "text": "anki", "tsv": "anki"}  # that import files of these kinds


@dataclass(frozen=True)
class Output:
    """Where a command's result goes, and in which format."""

    format: str
    path: Path | None
    force: bool
    folder: Path | None = None  # in place of `path`, for a command that can write many files

    def check(self, inputs: Iterable[object] = ()) -> None:
        """Call this before the work: it refuses to replace an input, or any other file without --force."""
        if self.path is None or not self.path.exists():
            return
        if any(isinstance(each, Path) and each.exists() and self.path.samefile(each) for each in inputs):
            raise InputError(f"{self.path}: this is an input, so it is not overwritten. Choose another name after -o.")
        if not self.force:
            raise InputError(f"{self.path}: it exists already. Add --force to replace it, or choose another name.")

    def write(self, content: str | bytes) -> None:
        if self.path is not None:
            write_whole(self.path, content)
            tell(f"Wrote {self.path}")
        elif isinstance(content, bytes):
            click.echo(content, nl=False)
        elif self.format == "text" or sys.stdout.isatty():
            show(content)
        else:
            click.echo(content.encode(), nl=False)  # a document is UTF-8, whatever the console is

    def write_json(self, data: object) -> None:
        self.write(json.dumps(data, indent=1) + "\n")

    def write_document(self, document: "Document", templates: Path | None, paper: str) -> None:
        from examprep.rendering.formats import render_document

        self.write(render_document(document, self.format, templates=templates, paper=paper))


def output_options(*formats: str, folder: bool = False) -> Callable[[Command], Command]:
    """Add --format, -o and --force, which reach the command as `output: Output`. The first format is the default.

    With `folder`, a name without a suffix after -o is a folder.
    """

    def decorate(command: Command) -> Command:
        @click.option(
            "-f",
            "--format",
            type=click.Choice(formats, case_sensitive=False),
            help=f"The default is {formats[0]}, or what the suffix after -o says.",
        )
        @click.option(
            "-o",
            "--output",
            type=click.Path(dir_okay=folder, path_type=Path),
            help=f"Write to this file{' or folder' * folder}.",
        )
        @click.option("--force", is_flag=True, help="Replace that file if it exists.")
        @wraps(command)
        def with_output(*args: Any, format: str | None, output: Path | None, force: bool, **kwargs: Any) -> Any:
            if folder and output and (output.is_dir() or not output.suffix):
                return command(*args, output=Output(format or formats[0], None, force, output), **kwargs)
            return command(*args, output=Output(_format(formats, format, output), output, force), **kwargs)

        return with_output

    return decorate


def _format(formats: tuple[str, ...], asked: str | None, path: Path | None) -> str:
    if path is None:
        if asked == "pdf" and sys.stdout.isatty():
            raise click.UsageError("A PDF needs a file: add -o NAME.pdf.")
        return asked or formats[0]
    implied = SUFFIXES.get(path.suffix.lower(), path.suffix.lower().removeprefix("."))
    implied = implied if implied in formats else PROGRAMS.get(implied, implied)
    if implied not in formats and not asked:
        raise click.UsageError(f"The name {path.name!r} does not tell the format. Add --format {'|'.join(formats)}.")
    if implied in formats and asked not in (None, implied):
        raise click.UsageError(f"--format {asked} disagrees with the name {path.name!r}. Change one of them.")
    return asked or implied


def pairs_option(*names: str, metavar: str, example: str, help: str) -> Callable[[Command], Command]:
    """An option that may be given several times, as KEY=VALUE, and reaches the command as a dict."""

    def as_dict(ctx: click.Context, param: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
        pairs = [setting.partition("=") for setting in settings]
        for key, _, value in pairs:
            if not key.strip() or not value.strip():
                raise click.BadParameter(f"write {key!r} as {metavar}, such as {example}.")
        return {key.strip(): value.strip() for key, _, value in pairs}

    return click.option(*names, metavar=metavar, multiple=True, callback=as_dict, help=help)


set_option = pairs_option(
    "--set", "values", metavar="KEY=VALUE", example="gamma=0.9", help="Supply or override a value."
)
question_option = click.option("-q", "--question", metavar="NUMBER", help="Take only this question of a paper.")
count_option = click.option(
    "-n", "--count", type=click.IntRange(1, 1000), default=1, metavar="N", help="How many variants, up to 1,000."
)
seed_option = click.option("--seed", type=int, help="The same seed gives the same variants.")
topics_option = click.option("--topic", "topics", multiple=True, help="Only this topic. It may be given several times.")
difficulty_option = click.option(
    "--difficulty", type=click.Choice(["easy", "medium", "hard"], case_sensitive=False), help="Only these questions."
)
full_option = click.option("--full", is_flag=True, help="Show every step, however long the working.")
paper_option = click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", help="A PDF's paper size."
)
templates_option = click.option(
    "--templates",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of templates that replace the shipped ones.",
)
