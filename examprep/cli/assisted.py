"""The options by which a language model reads a question, for `solve` and `parse`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from examprep.cli.console import complain, tell
from examprep.cli.options import Command
from examprep.errors import InputError
from examprep.reading.assisted.endpoint import KEY_VARIABLE, TIMEOUT, Endpoint

if TYPE_CHECKING:
    from examprep.cli.inputs import Batch
    from examprep.problem.question import Question
    from examprep.solving.solution import Solution

Sources = Sequence[str | Path]


@dataclass(frozen=True)
class Assistance:
    reply: str | None
    endpoint: Endpoint | None

    def read(self, sources: Sources, question: str | None, values: Mapping[str, str]) -> Batch:
        from examprep.cli.inputs import read_all

        if self.reply:
            return _replied(self.reply, only(sources, "--reply"), question, values)
        if self.endpoint:
            return _consulted(self.endpoint, sources, question, values)
        return read_all(sources, question, values)


def model_options(command: Command) -> Command:
    """Add the options, which reach the command as `assistance: Assistance`."""

    @click.option(
        "--reply",
        type=click.Path(exists=True, dir_okay=False, allow_dash=True),
        help="Read INPUT by a chatbot's reply to `parse --prompt`; - is standard input.",
    )
    @click.option("--model", metavar="NAME", help="Send what the rules leave unsolved to this language model.")
    @click.option(
        "--base-url",
        metavar="URL",
        envvar="EXAMPREP_BASE_URL",
        help=f"The model's OpenAI-style endpoint, or set EXAMPREP_BASE_URL. Any key goes in {KEY_VARIABLE}.",
    )
    @click.option(
        "--timeout",
        metavar="SECONDS",
        type=click.FloatRange(0, 86_400, min_open=True),
        default=TIMEOUT,
        help=f"How long to wait for the model. The default is {TIMEOUT:g}.",
    )
    @wraps(command)
    def assisted(*args: Any, reply: str | None, model: str | None, base_url: str, timeout: float, **kwargs: Any) -> Any:
        if model and reply:
            raise click.UsageError("Give --model or --reply, not both.")
        if model and not base_url:
            raise click.UsageError("--model needs --base-url, such as http://localhost:11434/v1 for Ollama.")
        endpoint = Endpoint(model, base_url, timeout) if model else None
        return command(*args, assistance=Assistance(reply, endpoint), **kwargs)

    return assisted


def only(sources: Sources, option: str) -> str | Path:
    if len(sources) != 1:
        raise click.UsageError(f"{option} takes one INPUT.")
    return sources[0]


def suggest_a_model(solutions: Sequence[Solution]) -> None:
    if any(each.question.text and not each.question.read_by and not each.settled for each in solutions):
        tell(
            "A chatbot may read what the rules could not: give it the output of `examprep parse INPUT --prompt`, "
            "and paste its reply into `examprep solve -`."
        )


def _replied(reply: str, source: str | Path, question: str | None, values: Mapping[str, str]) -> Batch:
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


def _consulted(endpoint: Endpoint, sources: Sources, question: str | None, values: Mapping[str, str]) -> Batch:
    from examprep.api.assisted import ModelReader
    from examprep.cli.inputs import Batch, as_source, read_all

    batch, reader = Batch(), ModelReader(endpoint, tell)

    def by_rules(source: str | Path) -> list[Question]:
        read = read_all([source], question, values)
        batch.errors += read.errors
        return read.questions

    for argument in sources:
        try:
            source = as_source(str(argument))
            batch.questions += reader.read(source, partial(by_rules, source), question, values)
        except InputError as error:
            complain(error)
            batch.errors.append((str(argument), error))
    return batch
