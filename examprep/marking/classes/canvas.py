"""How Canvas writes an answer into its cell."""

import re
from html import unescape


def canvas_text(cell: str) -> str:
    """An essay in New Quizzes is HTML."""
    if not re.match(r"<(?:p|div|span|img|ul|ol)\b", cell):
        return cell
    text = re.sub(r"<img\b[^<>]*>", _image_text, cell)
    return unescape(re.sub(r"<[^<>]*>", "", re.sub(r"</(?:p|div|li)>|<br ?/?>", "\n", text))).strip()


def _image_text(image: re.Match[str]) -> str:
    """The equation editor keeps its LaTeX. A photo is for a person to look at."""
    equation = re.search(r'data-equation-content="([^"]*)"', image[0])
    return f" {equation[1]} " if equation else "\nsee the picture\n"


def blanks_of(text: str) -> list[str]:
    return [blank.replace("\\,", ",") for blank in re.split(r"(?<!\\),", text)]


def blanks_apart(text: str) -> str:
    """One part's blanks, where a comma that the student typed is escaped. In LaTeX the same escape is a space."""
    return "; ".join(blanks_of(text)) if "\\," in text and not re.search(r"\\[a-zA-Z]|,\\,", text) else text
