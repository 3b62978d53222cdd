"""Make the README's pictures: `python docs/make_pictures.py`."""

from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageOps

import examprep

FOLDER = Path(__file__).parent / "pictures"
SCALE, MARGIN, GREYS = 1.7, 28, 16


def save(pdf: bytes, name: str) -> None:
    """The first two pages side by side, trimmed and framed."""
    pages = [page.render(scale=SCALE).to_pil().convert("L") for page in list(pypdfium2.PdfDocument(pdf))[:2]]
    pages = [page.crop(ImageChops.invert(page).getbbox()) for page in pages]
    width, height = max(page.width for page in pages) + 2 * MARGIN, max(page.height for page in pages) + 2 * MARGIN
    picture = Image.new("L", (len(pages) * (width + 1) - 1, height), "grey")
    for place, page in enumerate(pages):
        paper = Image.new("L", (width, height), "white")
        paper.paste(page, (MARGIN, MARGIN))
        picture.paste(paper, (place * (width + 1), 0))
    ImageOps.expand(picture, 1, "grey").quantize(GREYS).save(FOLDER / name, optimize=True)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    save(examprep.render(examprep.solve("bandit-three-parts"), "pdf"), "solution.png")
    save(examprep.sheet(), "revision.png")
