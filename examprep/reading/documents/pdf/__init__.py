"""A PDF's text, rebuilt from where its glyphs stand. A viewer's plain text turns 10³ into 103 and ½ into 12."""

import io
import threading
from collections.abc import Iterable

import pypdfium2

from examprep.errors import InputError
from examprep.files import MAX_TEXT_BYTES
from examprep.reading.documents.pdf.glyphs import read_page
from examprep.reading.documents.pdf.pages import page_text

MAX_PAGES = 300

_PDFIUM = threading.Lock()  # the library serves one thread at a time


class Scanned(InputError):
    """A PDF whose pages are only pictures."""

    def __init__(self, name: str, pages: int) -> None:
        super().__init__(
            f"{name}: this PDF holds no text that can be read; it is probably a scan. Type the question into a text "
            "file, or copy its text with your phone's text recognition and check every number. A language model "
            "can read it too: see `examprep parse --help` on --prompt and --model."
        )
        self.pages = pages


def pdf_text(data: bytes, name: str) -> str:
    """The pages as plain text, with a form feed between them and tables aligned by spaces."""
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
            try:
                pages = _pages(document, name)
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise InputError(
                    f"{name}: this PDF is locked. Open it with its password and print it to a new PDF, "
                    "or copy the question's text and paste it."
                ) from None
            raise InputError(f"{name}: this PDF is damaged or incomplete. Download or export it again.") from None
    text = "\f".join(pages)
    if sum(map(str.isalpha, text)) <= text.count("\ufffd"):
        raise Scanned(name, len(pages))
    return text


def page_images(data: bytes, numbers: Iterable[int], pixels: int) -> list[bytes]:
    """These pages, counted from 0, as PNG files whose longer side has this many pixels."""
    images = []
    with _PDFIUM:
        document = pypdfium2.PdfDocument(data)
        try:
            for page in (document[number] for number in numbers):
                page.render(scale=pixels / max(page.get_size())).to_pil().save(image := io.BytesIO(), "PNG")
                images.append(image.getvalue())
        finally:
            document.close()
    return images


def _pages(document: pypdfium2.PdfDocument, name: str) -> list[str]:
    if len(document) > MAX_PAGES:
        raise InputError(
            f"{name}: {len(document)} pages, and the limit is {MAX_PAGES}. Print the pages you need to a new PDF."
        )
    pages = []
    length = 0
    for page in document:
        pages.append(page_text(read_page(page)))
        page.close()
        length += len(pages[-1])
        if length > MAX_TEXT_BYTES:
            break  # and is refused, as any text of that length is
    return pages
