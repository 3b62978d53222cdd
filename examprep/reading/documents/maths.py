"""The plain form of formulas: fractions, matrices, labelled arrows, spacing."""

import re

from examprep.reading.documents.text import Text, join

_ATOM = r"[^\W_]+(?:\.\d+)?[\u0300-\u036f]?(?>(?:[_^](?:[^\W_]+|\*|\{[^{}]*\}))*)'*(?:\([^()]*\))?|√?\([^()]*\)|\.\d+"


def fraction(top: Text, bottom: Text) -> Text:
    return join((_bracketed(top, "-?"), "/", _bracketed(bottom, "")))


def _bracketed(text: Text, sign: str) -> Text:
    text = text.strip()
    product = re.match(r"[\d.]+[^\d.^]", text.chars)
    return text if re.fullmatch(f"{sign}(?:{_ATOM})", text.chars) and not product else join(("(", text, ")"))


def matrix(rows: list[list[Text]]) -> Text:
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        return join(("[", join((cell for row in rows for cell in row), ", "), "]"))
    return join(("[", join((join(("[", join(row, ", "), "]")) for row in rows), ", "), "]"))


def unspaced(maths: Text) -> Text:
    """OCR sets a space between all the tokens of a formula, even within a number or a word."""
    maths = maths.sub(r"(?<=[^\s\\]) (?=[_^])", "")
    if not re.search(r"\d \. \d|[_^] \{ |= \d \d|^[A-Z](?: [a-z]){2,}$", maths.chars):
        return maths
    spaced_out = r"(?<![\w\\.])(?:\d(?: \d)*(?: \. \d(?: \d)*)?|[A-Za-z](?: [a-z]){2,})(?![\w])"
    return maths.sub(spaced_out, lambda match: maths.group(match).sub(" ", ""))


def tidy(maths: Text) -> Text:
    maths = maths.strip()
    if " " not in maths.chars:
        return maths
    return maths.sub(" {2,}", " ").sub(r"(?<=[(\[]) | (?=[)\],])|(?<=\b[A-Zπ]) (?=\()", "")


def arrow(head: str, *labels: Text) -> Text:
    return join((f" {head}(", join((tidy(label) for label in labels if label), ", "), ") "))


def is_money(chars: str, opening: int, closing: int) -> bool:
    """Whether two dollar signs belong to amounts, rather than enclose a formula."""
    before, body, after = (
        chars[max(opening - 2, 0) : opening],
        chars[opening + 1 : closing],
        chars[closing + 1 : closing + 2],
    )
    if re.search(r"\\[a-zA-Z]|[_^]", body) and not re.match(r"[\d.,]+ [a-z]+ [a-z]+ ", body):
        return False
    if re.match(r"[-+]?\.?\d", body):
        return after.isdigit() or body[-1] in " (\n" or bool(re.search(r"[A-Za-z]{2} [A-Za-z]{2}|\|", body))
    prose = body[:1] in " )" and len(body) > 8 and ("=" not in body or before.strip()[-1:].isdigit())
    return before[-1:].isdigit() or prose
