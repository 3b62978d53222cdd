"""Running text as pieces of a document: our own remarks, and questions as people write them."""

import re
from itertools import groupby

from examprep.notation.names import GREEK, name_latex, symbol_latex
from examprep.rendering.columns import aligned_tables
from examprep.rendering.document import Block, Bullets, Equation, Maths, Paragraph, Styled, Table, Text
from examprep.rendering.maths import mathml

_SYMBOL = r"(?<!\w)[A-Za-zΑ-ω][\u0302-\u0304]?(?:[_^](?:\{[\w+\-, ]{1,20}\}|\d+|[^\W_](?!\w)|\*))+"
_REMARK = re.compile(rf"`{{1,3}}(?P<code>[^`\n]{{1,200}})`{{1,3}}|(?P<symbol>{_SYMBOL})")
# Maths that is typed without dollars: γ = 0.9, Q(s, left), μ1, -2
_NAMED = re.compile(r"([αβγδελμπρτθ]|[VQPRH](?=\d?\*?\()|b(?=\())(\d?)(\*?)(?:\(([\w ,|']{1,30})\))?")
_SIGNED = r"-?\d+(?:\.\d+)?(?![\w/^%]|[.,]\d)"
_BARE = rf"(?<![\w\\^(-])(?:{_NAMED.pattern}(?![\w^(-])(?: = {_SIGNED})?|(?<![^\s])(?=-){_SIGNED})"
_MARKUP = re.compile(
    r"\$\$(?P<display>[^$]{1,1000})\$\$|\\\[(?P<bracketed>.{1,1000}?)\\\]"
    r"|(?<!\\)\$(?P<maths>[^\s$](?:[^$]{0,500}[^\s$\\])?)\$(?!\d)|\\\((?P<inline>.{1,500}?)\\\)"
    r"|(?<![\w*])\*\*(?P<strong>[^\s*][^*]{0,200})\*\*|" + _REMARK.pattern + f"|(?P<bare>{_BARE})",
    re.S,
)
_SIGNS = GREEK | {
    "varepsilon": "ε", "Delta": "Δ", "leftarrow": "←", "gets": "←", "to": "→", "rightarrow": "→", "times": "×",
    "cdot": "·", "approx": "≈", "simeq": "≈", "sim": "~", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥",
    "in": "∈", "infty": "∞", "sum": "Σ", "sqrt": "√", "mid": "|", "dots": "…", "ldots": "…", "max": "max",
    "min": "min", "ln": " ln", "log": " log", "left": "", "right": "", "quad": " ", ",": " ", ";": " ", " ": " ",
}  # fmt: skip
_BULLET = re.compile(r"\s*[-*•] +")
_RULED_ROW = re.compile(r"[\s|:-]*")


def remark_text(text: str) -> Text:
    """One of our sentences, with `code` and symbols such as V_k set as they should be."""
    return _marked(text, _REMARK)


def prose_text(text: str) -> Text:
    """A line as people write it, with $maths$, **bold** and `code`. Anything else stays as it was typed."""
    return _marked(text, _MARKUP)


def prose_blocks(text: str) -> list[Block]:
    """A question's text: its paragraphs, bullets, display maths and tables with | between the cells."""
    blocks: list[Block] = []
    for shape, group in groupby(text.splitlines(), _shape):
        lines = list(group)
        if shape == "table":
            blocks.append(_table(lines))
        elif shape == "bullets":
            blocks.append(Bullets([prose_text(_BULLET.sub("", line, count=1)) for line in lines]))
        elif shape == "paragraph":
            blocks.append(_paragraph(lines))
    return blocks


def quoted_blocks(text: str) -> list[Block]:
    """As `prose_blocks`, for a text as it came, which may line its tables up with spaces."""
    blocks: list[Block] = []
    end = 0
    for table in aligned_tables(text):
        rows = [[prose_text(text[slice(*cell)].strip()) for cell in row] for row in table.rows]
        blocks += [*prose_blocks(text[end : table.start]), Table([], rows)]
        end = table.end
    return blocks + prose_blocks(text[end:])


def without_leaders(text: str) -> str:
    """Without the dots that lead to a paper's margin."""
    return re.sub(r"(?: ?\.){8,}", "", text)


def _marked(text: str, pattern: re.Pattern[str]) -> Text:
    pieces: list[Text] = []
    end = 0
    for found in pattern.finditer(text):
        kind = found.lastgroup or ""
        pieces += [text[end : found.start()], _piece(kind, found[kind])]
        end = found.end()
    return [*pieces, text[end:]] if pieces else text


def _piece(kind: str, content: str) -> Text:
    if kind == "code":
        return Styled("code", content)
    if kind == "bare":
        return Maths(content, _NAMED.sub(_named_latex, content, count=1))
    if kind == "strong":
        return Styled("strong", prose_text(content))
    return Maths(content, symbol_latex(content)) if kind == "symbol" else typed_maths(content)


def _named_latex(found: re.Match[str]) -> str:
    letter, index, star, names = found.groups()
    listed = re.sub(r"[^,| ](?:[^,|]*[^,| ])?", lambda name: name_latex(name[0]), names or "").replace("|", r"\mid ")
    return letter + f"_{index}" * bool(index) + "^*" * bool(star) + f"({listed})" * bool(names)


def typed_maths(latex: str) -> Maths:
    """LaTeX that a user wrote, made easier to read in a terminal. What cannot be converted keeps its source."""
    if mathml(latex) is None:
        return Maths(latex, latex)
    text = re.sub(r"\\(?:text|mathrm|mathbb|mathcal|mathbf|operatorname)\{([^{}]*)\}", r"\1", latex)
    text = re.sub(r"\\[dt]?frac\{([^{}]+)\}\{([^{}]+)\}", lambda found: "/".join(map(_term, found.groups())), text)
    text = re.sub(r"\\sqrt\{([^{}]+)\}", r"√(\1)", text).replace("\\{", "{").replace("\\}", "}")
    return Maths(re.sub(r"\\([A-Za-z]+|[,; ])", lambda command: _SIGNS.get(command[1], command[0]), text), latex)


def _term(text: str) -> str:
    return text if re.fullmatch(r"[\w.]+", text) else f"({text})"


def _shape(line: str) -> str:
    if line.lstrip().startswith("|") and line.rstrip().endswith("|") and line.count("|") > 2:
        return "table"
    return "bullets" if _BULLET.match(line) else "paragraph" if line.strip() else ""


def _table(lines: list[str]) -> Table:
    cells = [line.strip()[1:-1].split("|") for line in lines if not ("-" * 2 in line and _RULED_ROW.fullmatch(line))]
    width = max(map(len, cells), default=0)
    rows = [[prose_text(cell.strip()) for cell in row + [""] * (width - len(row))] for row in cells]
    return Table(rows[0], rows[1:]) if 1 < len(rows) < len(lines) else Table([], rows)


def _paragraph(lines: list[str]) -> Block:
    # A long line that runs on in lower case was only wrapped; any other break was meant
    text = re.sub(r"(?<=.{60})(?<![.:?])\n(?=[a-z]{2}|[a-z] )", " ", "\n".join(line.strip() for line in lines))
    found = _MARKUP.fullmatch(text)
    if found and found.lastgroup in ("display", "bracketed"):
        return Equation(typed_maths(found[found.lastgroup].strip()))
    return Paragraph(prose_text(text))
