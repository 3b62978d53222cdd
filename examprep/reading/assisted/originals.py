"""What a model is shown of the user's input: a question's words, and for a screenshot or a PDF its images."""

import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from examprep.errors import InputError
from examprep.reading.assisted.reply import Original
from examprep.reading.documents import Document, open_document
from examprep.reading.documents.text import Text
from examprep.reading.layout import questions
from examprep.reading.layout.blocks import Block, Figure, Paragraph, Section
from examprep.reading.reader import MAX_QUESTION

MAX_IMAGE_BYTES = 20_000_000
MAX_PAGES = 6  # sent with one question
PAGE_PIXELS = 1600  # along the longer side

_SIGNATURES = {"png": rb"\x89PNG", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8[79]a", "webp": rb"RIFF....WEBP"}


@dataclass
class Input:
    """A pasted text, or a file's bytes."""

    content: str | bytes
    name: str

    @cached_property
    def document(self) -> Document:
        return open_document(self.content, self.name)

    def picture(self) -> Original | None:
        """The input as images alone, if it is a screenshot or a scan."""
        if isinstance(self.content, str):
            return None
        for kind, signature in _SIGNATURES.items():
            if re.match(signature, self.content, re.S):
                if len(self.content) > MAX_IMAGE_BYTES:
                    raise InputError(f"{self.name}: an image may be up to {MAX_IMAGE_BYTES / 1e6:g} MB. Crop it.")
                return Original(self.name, "", (_address(self.content, kind),))
        if self._is_pdf:
            from examprep.reading.documents.pdf import Scanned

            try:
                self.document  # noqa: B018
            except Scanned as scan:
                return Original(self.name, "", self._images(range(scan.pages)))
        return None

    def whole(self) -> Original:
        return self.picture() or words_only(self.name, self.document.source_text)

    def excerpt(self, text: str, with_pages: bool = False) -> Original:
        """The question that has this text, with the tables and the setting that it cites from elsewhere."""
        source = self.document.source_text
        start = source.find(text)
        end = start + len(text)
        own = [section for section in self._sections if start <= section.start < end]
        cited = {
            place: _words(block)
            for each in own
            for block in each.blocks
            if not start <= (place := _place(block, start)) < end
        }
        words = words_only(self.name, "\n\n".join([*cited.values(), text])).text
        if not (with_pages and self._is_pdf):
            return Original(self.name, words)
        first, last, *others = (source.count("\f", 0, at) for at in (start, start + len(text.rstrip()), *cited))
        return Original(self.name, words, self._images(sorted({*range(first, last + 1), *others})))

    @cached_property
    def _sections(self) -> list[Section]:
        return questions(self.document)

    @property
    def _is_pdf(self) -> bool:
        return isinstance(self.content, bytes) and self.content.lstrip().startswith(b"%PDF-")

    def _images(self, pages: Sequence[int]) -> tuple[str, ...]:
        from examprep.reading.documents.pdf import page_images

        if len(pages) > MAX_PAGES:
            raise InputError(
                f"{self.name}: a model is shown up to {MAX_PAGES} pages at once, and this takes {len(pages)}. "
                "Print the pages you need to a new PDF."
            )
        assert isinstance(self.content, bytes)
        return tuple(_address(image, "png") for image in page_images(self.content, pages, PAGE_PIXELS))


def words_only(name: str, text: str) -> Original:
    if not text.strip():
        raise InputError(f"{name}: it holds none of the question's words, so there is nothing for a model to read.")
    if len(text) > MAX_QUESTION:
        raise InputError(f"{name}: one request takes up to 50 KB. Pick a question with --question NUMBER.")
    return Original(name, text)


def _address(image: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{b64encode(image).decode()}"


def _texts(block: Block) -> list[list[Text]]:
    return (
        [[block.text]]
        if isinstance(block, Paragraph)
        else [[block.caption]]
        if isinstance(block, Figure)
        else block.rows
    )


def _words(block: Block) -> str:
    return "\n".join(" | ".join(cell.chars for cell in row) for row in _texts(block))


def _place(block: Block, default: int) -> int:
    return next((cell.place() for row in _texts(block) for cell in row if cell), default)
