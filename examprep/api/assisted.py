"""Reading by a language model, which happens only when the user asks for it."""

from collections.abc import Sequence
from pathlib import Path

from examprep.api.inputs import PASTED, is_text, numbered, read_content
from examprep.errors import InputError
from examprep.files import read_bytes
from examprep.problem.asks import QUANTITIES
from examprep.problem.question import Question
from examprep.reading.assisted.pictures import image_address
from examprep.reading.assisted.reply import Original, read_reply
from examprep.reading.assisted.request import records
from examprep.reading.assisted.verification import numbers_in, stamp
from examprep.reading.documents import MAX_PDF_BYTES, open_document
from examprep.reading.reader import MAX_QUESTION
from examprep.rendering.formats import render_template

REPLY = "the reply"


def model_request(source: str | Path | Question, *, question: str | int | None = None) -> str:
    """The request to paste into any chatbot, which then writes the problem file. Nothing is sent.

    Args:
        source: the question's text, a `Path` to a document or a screenshot, or a question from `parse`.
        question: take only the question with this number.
    """
    return request_for(original_of(source, question))


def parse_reply(
    reply: str, source: str | Path | Question | None = None, *, question: str | int | None = None
) -> list[Question]:
    """The questions in a chatbot's reply to `model_request`, each with its `read_by` and its `unverified` numbers.

    Args:
        reply: the reply as copied, with any code fence and chatter.
        source: what the request was made from, with its `question`. Without it, the reply's stamp gives the numbers.
    """
    questions = []
    for found in read_reply(reply, REPLY, None if source is None else original_of(source, question)):
        if isinstance(found, InputError):
            raise found
        questions.append(found)
    return questions


def request_for(original: Original, labels: Sequence[str] = ()) -> str:
    return render_template(
        "assisted/request.txt",
        stamp=stamp(numbers_in(original.text)),
        records=records(),
        quantities=QUANTITIES,
        labels=labels,
        pictured=bool(original.images) or original.source.lower().endswith(".pdf"),
        text=original.text.replace("\f", "\n").strip("\r\n"),
    )


def original_of(source: str | Path | Question, question: str | int | None = None) -> Original:
    """The words, or the image, that a model is to read."""
    if isinstance(source, Question):
        name, text = source.source, source.text
    elif isinstance(source, Path):
        name, data = str(source), read_bytes(source, MAX_PDF_BYTES)
        if image := image_address(data, name):
            return Original(name, "", (image,))
        text = _words(data, name, question)
    elif is_text(source):
        name, text = PASTED, _words(source, PASTED, question)
    else:
        raise InputError(f"{source}: there is no such file. Check the name, or put a whole question in quotes.")
    if not text.strip():
        raise InputError(f"{name}: it holds none of the question's words, so there is nothing for a model to read.")
    if len(text) > MAX_QUESTION:
        raise InputError(f"{name}: one request takes up to 50 KB. Pick a question with --question NUMBER.")
    return Original(name, text)


def _words(content: str | bytes, name: str, question: str | int | None) -> str:
    if question is None:
        return open_document(content, name).source_text
    found = [each for each in read_content(content, name) if isinstance(each, Question)]
    return "\n\n".join(each.text for each in numbered(found, str(question)))
