"""Reading by a language model, which happens only when the user asks for it."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from examprep.api.inputs import (
    PASTED,
    Reading,
    all_read,
    is_problem_text,
    is_text,
    numbered,
    parse,
    read_content,
    with_values,
)
from examprep.errors import InputError
from examprep.files import read_bytes
from examprep.problem.asks import QUANTITIES
from examprep.problem.question import Question
from examprep.reading.assisted.endpoint import TIMEOUT, Endpoint, EndpointError, Rejected, Unavailable, user_message
from examprep.reading.assisted.merging import merged, settled
from examprep.reading.assisted.originals import Input, words_only
from examprep.reading.assisted.reply import Original, read_reply
from examprep.reading.assisted.request import records
from examprep.reading.assisted.verification import numbers_in, stamp
from examprep.reading.documents import MAX_PDF_BYTES
from examprep.rendering.formats import render_template
from examprep.solving.engine import rerun
from examprep.solving.learning.targets import ONE_STEP

REPLY = "the reply"


def model_request(source: str | Path | Question, *, question: str | int | None = None) -> str:
    """The request to paste into any chatbot, which then writes the problem file. Nothing is sent.

    Args:
        source: the question's text, a `Path` to a document or a screenshot, or a question from `parse`.
        question: take only the question with this number.
    """
    return _request(original_of(source, question))


def parse_reply(
    reply: str, source: str | Path | Question | None = None, *, question: str | int | None = None
) -> list[Question]:
    """The questions in a chatbot's reply to `model_request`, each with its `read_by` and its `unverified` numbers.

    Args:
        reply: the reply as copied, with any code fence and chatter.
        source: what the request was made from, with its `question`. Without it, the reply's stamp gives the numbers.
    """
    return all_read(read_reply(reply, REPLY, None if source is None else original_of(source, question)))


def parse_with_model(
    source: str | Path,
    model: str,
    base_url: str,
    *,
    question: str | int | None = None,
    values: Mapping[str, object] | None = None,
    timeout: float = TIMEOUT,
) -> list[Question]:
    """Like `parse`, for a text or one file, but what the rules leave unsolved is sent to the model at `base_url`.

    Where the model fails, a warning says why, and the question keeps the rules' reading.
    """
    reader = ModelReader(Endpoint(model, base_url, timeout), warnings.warn)
    return reader.read(source, lambda: parse(source, question=question, values=values), question, values or {})


def original_of(source: str | Path | Question, question: str | int | None = None) -> Original:
    """The words, or the images, that a request is about."""
    if isinstance(source, Question):
        return words_only(source.source, source.text)
    given = _input(source)
    if given is None:
        raise InputError(f"{source}: there is no such file. Check the name, or put a whole question in quotes.")
    if question is None:
        return given.whole()
    chosen = numbered(read_content(given.content, given.name), str(question))
    return words_only(given.name, "\n\n".join(given.excerpt(each.text).text for each in chosen))


@dataclass
class ModelReader:
    """Has the model at an endpoint read what the rules cannot. `warn` is told of each setback."""

    endpoint: Endpoint
    warn: Callable[[str], object]
    is_available: bool = True
    sees_images: bool = True

    def read(
        self,
        source: str | Path,
        by_rules: Callable[[], list[Question]],
        question: str | int | None,
        values: Mapping[str, object],
    ) -> list[Question]:
        given = _input(source)
        if given is None:
            return by_rules()
        if picture := given.picture():
            found = self._reading(picture, ())
            return [with_values(each, values) for each in (numbered(found, str(question)) if question else found)]
        return [self._completed(each, given, values) for each in by_rules()]

    def _completed(self, ours: Question, given: Input, values: Mapping[str, object]) -> Question:
        stands = settled(rerun(ours))
        if all(stands) or not self.is_available or is_problem_text(given.content, given.name):
            return ours
        labels = [part.label for part, is_kept in zip(ours.parts, stands, strict=True) if any(stands) and not is_kept]
        try:
            original = given.excerpt(ours.text, with_pages=self.sees_images)
            return with_values(merged(ours, stands, self._reading(original, labels, single=True)[0]), values)
        except InputError as error:
            self.warn(f"{ours.title or ours.source}: {error}")
            return ours

    def _reading(self, original: Original, labels: Sequence[str], single: bool = False) -> list[Question]:
        if not self.is_available:
            raise Unavailable(f"{original.source}: it was not sent, since {self.endpoint.base_url} has just failed.")
        try:
            return self._conversation(original, labels, single)
        except Unavailable:
            self.is_available = False
            raise
        except Rejected as error:
            if not (original.images and original.text):
                raise
            self.warn(f"{error} Asking again without the page images.")
            self.sees_images = False
            return self._reading(replace(original, images=()), labels, single)

    def _conversation(self, original: Original, labels: Sequence[str], single: bool) -> list[Question]:
        """A reply with a fault goes back once."""
        messages = [user_message(_request(original, labels), original.images)]
        reply = self.endpoint.ask(messages)
        first = self._checked(reply, original, single)
        if not (faults := _faults(first)):
            return all_read(first)
        retry = render_template("assisted/retry.txt", faults=faults)
        reply = self.endpoint.ask([*messages, {"role": "assistant", "content": reply}, user_message(retry)])
        second = self._checked(reply, original, single)
        for found in (second, first):
            if all(isinstance(each, Question) for each in found):
                return all_read(found)
        raise EndpointError(f"{self.endpoint.model} twice wrote no valid problem file. In {_faults(second)[0]}")

    def _checked(self, reply: str, original: Original, single: bool) -> list[Reading]:
        try:
            found = read_reply(reply, REPLY, original, self.endpoint.model)
        except InputError as error:
            return [error]
        if single and len(found) > 1:
            return [InputError(f"{REPLY}: it has several questions. Write one, with all the parts.")]
        return found


def _faults(found: list[Reading]) -> list[str]:
    """What the model got wrong. A missing value is not among them, lest the model make one up."""
    faults = [str(each) for each in found if isinstance(each, InputError)]
    parts = [part for each in found if isinstance(each, Question) for part in rerun(each).parts]
    return faults + [
        f"Part {part.label}: {part.reason}" if part.label else part.reason
        for part in parts
        if part.setups and len(part.problems) > len(part.missing) + len(part.divergences) + len(part.part.unread)
    ]


def _request(original: Original, labels: Sequence[str] = ()) -> str:
    return render_template(
        "assisted/request.txt",
        stamp=stamp(numbers_in(original.text)),
        records=records(),
        quantities=QUANTITIES,
        one_step_methods=list(ONE_STEP),
        labels=labels,
        pictured=bool(original.images) or original.source.lower().endswith(".pdf"),
        text=original.text.replace("\f", "\n").strip("\r\n"),
    )


def _input(source: str | Path) -> Input | None:
    """None for a bank id."""
    if isinstance(source, Path):
        return Input(read_bytes(source, MAX_PDF_BYTES), str(source))
    return Input(source, PASTED) if is_text(source) else None
