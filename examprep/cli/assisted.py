"""The options by which a language model reads a question, for `solve` and `parse`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from examprep.cli.console import complain, tell
from examprep.cli.options import Command
from examprep.errors import InputError

if TYPE_CHECKING:
    from examprep.cli.inputs import Batch
    from examprep.solving.solution import Solution


@dataclass(frozen=True)
class Assistance:
    reply: str | None

    def read(self, sources: Sequence[str | Path], question: str | None, values: Mapping[str, str]) -> "Batch":
        from examprep.cli.inputs import read_all

        if self.reply:
            return _replied(self.reply, only(sources, "--reply"), question, values)
        return read_all(sources, question, values)


def model_options(command: Command) -> Command:
    """Add the options, which reach the command as `assistance: Assistance`."""

    @click.option(
        "--reply",
        type=click.Path(exists=True, dir_okay=False, allow_dash=True),
        help="Read INPUT by this chatbot's reply to `parse --prompt`; - is standard input.",
    )
    @wraps(command)
    def assisted(*args: Any, reply: str | None, **kwargs: Any) -> Any:
        return command(*args, assistance=Assistance(reply), **kwargs)

    return assisted


def only(sources: Sequence[str | Path], option: str) -> str | Path:
    if len(sources) != 1:
        raise click.UsageError(f"{option} takes one INPUT.")
    return sources[0]


def suggest_a_model(solutions: Sequence["Solution"]) -> None:
    if any(
        part.status in ("unsolved", "partial")
        and (part.part.doubts or part.part.unread or part.part.kind == "figure" or part.missing)
        for each in solutions
        if each.question.text and not each.question.read_by
        for part in each.parts
    ):
        tell(
            "A chatbot can read what the rules could not: give it the output of `examprep parse INPUT --prompt`, "
            "and paste its reply into `examprep solve -`."
        )


def _replied(reply: str, source: str | Path, question: str | None, values: Mapping[str, str]) -> "Batch":
    from examprep.api.assisted import REPLY, original_of
    from examprep.api.inputs import with_values
    from examprep.cli.inputs import Batch, as_source
    from examprep.files import read_text
    from examprep.reading.assisted.reply import read_reply

    if reply == source == "-":
        raise click.UsageError("Standard input cannot hold both the question and the reply.")
    original = original_of(as_source(str(source)), question)
    text = str(as_source("-")) if reply == "-" else read_text(Path(reply))
    batch = Batch()
    for found in read_reply(text, REPLY if reply == "-" else reply, original):
        if isinstance(found, InputError):
            complain(found)
            batch.errors.append((original.source, found))
        else:
            batch.questions.append(with_values(found, values))
    return batch
