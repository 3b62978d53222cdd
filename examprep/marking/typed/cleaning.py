"""Taking the markup off a typed answer."""

import re
import unicodedata
from collections.abc import Iterator

from examprep.notation.lexer import MINUS_SIGNS

SEVERAL = "it offers more than one answer"
UNCOMPUTED = "#UNCOMPUTED"  # stands before a formula whose value a workbook does not store


class Unreadable(Exception):
    """The text does not commit to one answer that we can read. The message says why."""


_BLANK = re.compile(
    r"[-?_.…/\s]*|(?:n/?a|idk|skip(?:ped)?|(?:left )?blank|(?:i have )?no (?:idea|answer|clue)"
    r"|(?:i )?(?:(?:don'?t|do not) know|give up))\W*",
    re.IGNORECASE,
)
_CELL_ERROR = re.compile(r"#(?:N/A|[A-Z][A-Z/0]{2,}[!?])")
_CHARACTERS = str.maketrans(
    {
        **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFF01, 0xFF5F)},  # full width
        **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0x1D400, 0x1D800)},  # maths italic
        **dict.fromkeys(MINUS_SIGNS, "-"),
        **dict.fromkeys("\u00a0\u2009\u202f\u3000\t$&", " "),
        **dict.fromkeys('\u200b\u200e\u200f\u2060\ufeff\r`"“”✓✔✅👍🙂😊∎□■€£¥₹\ufe0f', ""),
        **dict.fromkeys("≃≅≒≐", "≈"),
        **dict.fromkeys("⇒⟹⟶∴➡➔", "→"),
        **dict.fromkeys("✗✘❌", " wrong "),
        "⬅": "←", "⬆": "↑", "⬇": "↓", "٫": ".", "٪": "%",
        "’": "'", "‘": "'", "…": "...", "∼": "~", "µ": "μ", "∆": "Δ", "。": ".",
    }
)  # fmt: skip
_COMMANDS = {
    **dict.fromkeys(["approx", "simeq", "cong", "doteq"], "≈"),
    **dict.fromkeys(["to", "rightarrow", "Rightarrow", "implies", "therefore", "longrightarrow"], "→"),
    **dict.fromkeys(["leftarrow", "gets"], "←"),
    **dict.fromkeys(["left", "right", "big", "Big", "bigl", "bigr", "displaystyle"], ""),
    **dict.fromkeys(["quad", "qquad"], " "),
    **dict.fromkeys(["dots", "ldots", "cdots"], "..."),
    "not": " not ", "uparrow": "↑", "downarrow": "↓", "sim": "~", "mid": "|", "alpha": "α", "beta": "β", "theta": "θ",
}  # fmt: skip
# A terminal's colours, HTML emphasis, a bullet, and whatever is struck out
_DECORATION = re.compile(r"\x1b\[[\d;]*m|</?(?:[biup]|em|strong)>|^\s*•|~~[^~]+~~|(?<!\w)__(?=\w)|(?<=\d)__(?!\w)")
_WRAPPER = re.compile(r"\\(?:text(?:bf|it|rm)?|math(?:rm|bf|it|cal|sf|tt)|operatorname|mbox|boxed|fbox|underline)\s*\{")


def is_blank(text: str) -> bool:
    return _BLANK.fullmatch(text) is not None


def lost_in_a_spreadsheet(text: str) -> str:
    """Why the text is not what was typed into its cell, if it is not."""
    if UNCOMPUTED in text:
        return "it is a formula whose value the workbook may not store; recalculate and save it in a spreadsheet"
    error = _CELL_ERROR.search(text)
    return f"a spreadsheet took it for a formula, and left the error {error[0]}" if error else ""


def clean(text: str) -> str:
    """The answer without LaTeX wrappers, Markdown emphasis, quotes or a spreadsheet's guarding apostrophe."""
    text = re.sub(r"(?<=[a-z]{3}) — (?=[-−]?\d)", ": ", _DECORATION.sub("", text))  # a long dash there is no minus
    text = re.sub(r"(?<=\D):- ", ": ", text)
    text = text.translate(_CHARACTERS).replace(" \\ ", " ").strip()
    if "\\" in text:
        text = _without_latex(text)
    text = re.sub(r"(?<![\w)*])(\*\*|^\*)(?=\S)([^*]+)\1(?![\w(])", r"\2", text)
    text = re.sub(r"^'(.*?)'?$", r"\1", text, flags=re.DOTALL)
    return re.sub(r"-+>|=+>", "→", text).replace("<-", "←").strip()


def closing_bracket(text: str, opening: int) -> int:
    depth = 0
    for bracket in re.finditer(r"[(\[{]|([)\]}])", text[opening:]):
        depth += -1 if bracket[1] else 1
        if depth == 0:
            return opening + bracket.start()
    raise Unreadable("a bracket is not closed")


def outside_brackets(pattern: str, text: str) -> Iterator[re.Match[str]]:
    depth = 0
    for found in re.finditer(rf"(?P<open>[(\[{{])|(?P<close>[)\]}}])|{pattern}", text):
        if found["open"] or found["close"]:
            depth = depth + 1 if found["open"] else max(depth - 1, 0)
        elif depth == 0:
            yield found


def split_outside_brackets(text: str, separator: str) -> list[str]:
    edges = [0, *(edge for found in outside_brackets(separator, text) for edge in found.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _without_latex(text: str) -> str:
    text = text.replace("\\\\", "\n").replace("{,}", ",")
    text = re.sub(r"\{([^{}]*)\\over\b([^{}]*)\}", r"((\1)/(\2))", text)
    text = re.sub(r"\\(?:begin|end)\{\w+\*?\}|\\[()\[\]!]", "", text)
    text = re.sub(r"\\[,;: ]", " ", re.sub(r"\\([%{}])", r"\1", text))
    text = re.sub(r"\\([a-zA-Z]+)", lambda command: _COMMANDS.get(command[1], command[0]), text)
    while wrapper := _WRAPPER.search(text):
        try:
            end = closing_bracket(text, wrapper.end() - 1)
        except Unreadable:
            break
        before, inside = text[: wrapper.start()], text[wrapper.end() : end]
        if "box" in wrapper[0] and re.search(r"[-*/^]\s*$", before):
            inside = f"({inside})"
        text = before + inside + text[end + 1 :]
    return text
