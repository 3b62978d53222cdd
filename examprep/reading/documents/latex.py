"""LaTeX to plain text, wherever it stands: in a .tex file, or between the dollars of a pasted page."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

from examprep.reading.documents import latex_words as words
from examprep.reading.documents.characters import script
from examprep.reading.documents.maths import fraction, matrix, tidy, unspaced
from examprep.reading.documents.numbering import label_style, nth_label
from examprep.reading.documents.signs import CELL, FIGURE, FRESH, HEADING, HIDE, NEXT_ROW, ROW
from examprep.reading.documents.text import Text, join, placed

MAX_DEPTH = 30
MAX_EXPANSION = 1_000_000  # characters that an author's macros may add

_PROSE_TOKEN = re.compile(r"\\(?:[A-Za-z]+|.|\n)|\$\$?|[&~]|\{(?=\\[a-zA-Z]|,\}|\})|[_^](?=\{|\\[a-zA-Z])|``|''")
_MATHS_TOKEN = re.compile(r"\\(?:[A-Za-z]+|.|\n)|[&~{$\n]|[_^]")
_PAIRED = re.compile(r"\\(begin|end) ?\{([A-Za-z]+)\*?\}|\\.|[{}]")
_OPTION = re.compile(r" ?\[((?:[^\[\]\n]|\[[^\[\]\n]*\]){0,200})\]")
_ARGUMENT = re.compile(r"\s{0,20}(\\[A-Za-z]+|\\.|[^\s}])")
_CLOSERS = {"$": r"(?<!\\)\$|\n[ \t]*\n", "$$": r"\$\$", "\\(": r"\\[()]", "\\[": r"(?<!\\)\\[\[\]]"}


@dataclass
class _List:
    first_label: str
    count: int = 0


@dataclass
class _State:
    """What one part of a document leaves for the next."""

    is_latex: bool
    lists: list[_List] = field(default_factory=list)
    last_count: int = 0
    questions: int = 0
    macros: dict[str, tuple[int, Text]] = field(default_factory=dict)
    expanded: int = 0


def repair(text: Text, *, is_latex: bool) -> Text:
    state = _State(is_latex)
    if is_latex:
        text = text.sub(r"(?m)^[ \t]*%.*\n?|(?<![\\\d])(?<!\d )%.*", "")
        if (start := text.chars.find("\\begin{document}")) >= 0:
            _Reader(text[:start], state).read()  # for its macros
            text = text[start : text.chars.find("\\end{document}") % (len(text) + 1)]
    text = _Reader(text, state).read()
    text = text.sub(rf"(?<!\s)\s++(?={FRESH} +•)", "\n")
    return text.sub(rf"{NEXT_ROW}[ \t]*\n?", "\n" + FRESH)


class _Reader:
    """Reads one stretch of LaTeX from left to right. Arguments and environments get readers of their own."""

    def __init__(self, text: Text, state: _State, maths: bool = False, depth: int = 0, aligned: bool = False) -> None:
        self.text, self.state, self.maths, self.depth, self.aligned = text, state, maths, depth, aligned
        self.at = 0
        self.last = ""  # the last character written

    def read(self) -> Text:
        tokens = _MATHS_TOKEN if self.maths else _PROSE_TOKEN
        pieces = []
        while token := tokens.search(self.text.chars, self.at):
            before = self.text[self.at : token.start()]
            self.at, self.last = token.end(), before.chars[-1:] or self.last
            piece = placed(self.token(token[0]), self.text.places[token.start()])
            self.last = piece.chars[-1:] or self.last
            pieces += before, piece
        return join([*pieces, self.text[self.at :]]) if pieces else self.text

    def inner(self, text: Text, maths: bool | None = None, aligned: bool = False) -> Text:
        if self.depth >= MAX_DEPTH:
            return text
        return _Reader(text, self.state, self.maths if maths is None else maths, self.depth + 1, aligned).read()

    @cached_property
    def closings(self) -> dict[int, tuple[int, int]]:
        """For the end of each `{` and `\\begin{...}`, the span of what closes it."""
        found = {}
        open_ends: dict[str, list[int]] = {}
        for match in _PAIRED.finditer(self.text.chars):
            stack = open_ends.setdefault(match[2] or "", [])
            if match[0] == "{" or match[1] == "begin":
                stack.append(match.end())
            elif (match[0] == "}" or match[1]) and stack:
                found[stack.pop()] = match.span()
        return found

    @property
    def next(self) -> str:
        return self.text.chars[self.at : self.at + 1]

    def skip(self, pattern: str) -> re.Match[str] | None:
        if match := re.compile(pattern).match(self.text.chars, self.at):
            self.at = match.end()
        return match

    def enclosed(self) -> Text:
        """All up to the end of the group or environment that has just opened; nothing if it never ends."""
        start = self.at
        end, self.at = self.closings.get(start, (start, start))
        return self.text[start:end]

    def raw_argument(self) -> Text:
        match = _ARGUMENT.match(self.text.chars, self.at)
        if not match:
            return Text()
        self.at = match.end()
        return self.enclosed() if match[1] == "{" else self.text.group(match, 1)

    def argument(self, maths: bool | None = None, after: int = 0) -> Text:
        self.pass_over(after)
        return self.inner(self.raw_argument(), maths)

    def option(self) -> Text:
        match = _OPTION.match(self.text.chars, self.at)
        if not match:
            return Text()
        self.at = match.end()
        return self.text.group(match, 1)

    def pass_over(self, arguments: int) -> None:
        for _ in range(arguments):
            self.option()
            self.raw_argument()

    def token(self, token: str) -> Text | str:
        if token in _CLOSERS:
            return "" if self.maths else self.formula(token)
        if token[0] == "\\":
            return self.command(token[1:]) if token[1].isalpha() else self.escape(token[1])
        if token in "_^":
            return self.script(token)
        if token == "{":
            return self.inner(self.enclosed())
        if token == "&":
            return CELL if self.aligned else "" if self.maths else token
        if token == "\n" or (token == "~" and (self.maths or self.state.is_latex)):
            return " "
        return '"' if self.state.is_latex and not re.match(r"[(,)]", self.next) else token

    def escape(self, char: str) -> str:
        if char == "\\":
            self.skip(r"\*?\[-?[\d.]+ ?[a-z]{2}\]")
            return NEXT_ROW
        if char == "\n":
            return " " if self.maths else "\n" + FRESH
        if char in ",;: ":
            thousands = (
                char == "," and self.last.isdigit() and re.match(r"\d{3}(?!\d)", self.text.chars[self.at : self.at + 4])
            )
            return "" if thousands else " "
        if char in words.SPELLING_ACCENTS and self.state.is_latex:
            return unicodedata.normalize("NFC", self.raw_argument().chars + words.SPELLING_ACCENTS[char])
        if char in "!/" or (char == "-" and self.state.is_latex):
            return ""
        return char.translate(HIDE)

    def formula(self, opener: str) -> Text | str:
        chars = self.text.chars
        closer = re.compile(_CLOSERS[opener]).search(chars, self.at)
        if not closer or closer[0].isspace() or (opener[0] == "\\" and closer[0] == opener):
            return opener.lstrip("\\")
        body = self.text[self.at : closer.start()]
        if opener == "$" and _is_money(
            chars[max(self.at - 3, 0) : self.at - 1], body.chars, chars[closer.end() : closer.end() + 1]
        ):
            return opener
        self.at = closer.end()
        maths = tidy(self.inner(unspaced(body), maths=True)).translate(HIDE)
        if ROW in maths.chars:
            return join(("\n", maths, "\n"))
        if opener == "\\[" and not self.state.is_latex and not re.search(r"[\\=_^]", body.chars):
            return join(("[", maths, "]"))  # Markdown's escaped brackets
        if opener == "\\[" or (opener == "$$" and (self.last in ("", "\n") or self.state.is_latex)):
            return self.displayed(maths)
        return maths + " " if maths.chars[-1:].isdigit() and self.next.isdigit() else maths

    def displayed(self, maths: Text) -> Text:
        self.skip(r"[ \t]*\n?")
        after = "\n" if self.next in ("", "\n") else "\n" + FRESH
        return join((FRESH if self.last == "\n" else "\n" + FRESH, maths, after))

    def script(self, sign: str) -> Text | str:
        # `T_10` is a slip for `T_{10}`, and `V_opt` for `V_{opt}`.
        word = self.skip(r"\d+(?:\.\d+)?|[a-z]{3,}")
        body = self.text.group(word) if word else self.argument(maths=True)
        if not word and self.skip(r"(?=\{)") and not body:
            body = self.argument(maths=True)
        self.skip(r" (?=\()")
        apart = body.chars[-1:].isalnum() and re.match(
            r"[^\W_]|\\(?!right|[bB]ig|[^a-zA-Z])", self.text.chars[self.at : self.at + 6]
        )
        return script(sign, tidy(body)) + (" " if apart else "")

    def command(self, name: str) -> Text | str:
        if name in self.state.macros:
            return self.expand(*self.state.macros[name])
        if name in words.SYMBOLS:
            return words.SYMBOLS[name]
        if name in words.FUNCTIONS:
            before = (
                " " if self.last.isalnum() and not self.text.chars.endswith("arg", 0, self.at - len(name) - 1) else ""
            )
            return before + name + (" " if name != "arg" and (self.next.isalnum() or self.next in "\\{") else "")
        if name in words.SPACES:
            return words.SPACES[name]
        self.skip(r"\*")
        if name in words.SILENT:
            self.skip(r"\." if name in ("left", "right") else r"\([lr]+\)" if words.SILENT[name] else " ?")
            self.pass_over(words.SILENT[name])
            return ""
        if name in words.PROSE:
            self.option()
            return self.argument(maths=False).sub(NEXT_ROW, " ")
        if name in words.STYLES:
            return self.argument(after=words.STYLES[name])
        return self.notation(name) or self.structure(name)

    def notation(self, name: str) -> Text | None:
        if name in words.ACCENTS:
            body = self.argument(maths=True).strip()
            return join((body[:1], words.ACCENTS[name], body[1:]))
        if name in words.FRACTIONS:
            before = self.last
            quotient = fraction(tidy(self.argument(maths=True)), tidy(self.argument(maths=True)))
            after = re.match(
                r"[\w(^/]|\\(?:[dt]?frac|sqrt|ln|log|left|sum|max)", self.text.chars[self.at : self.at + 8]
            )
            greek = re.match(r"\\([a-zA-Z]+)", self.text.chars[self.at : self.at + 12])
            touches = (
                after
                or before.isalnum()
                or before in ("/", "^")
                or (greek and words.SYMBOLS.get(greek[1], "").isalpha())
            )
            return join(("(", quotient, ")")) if touches else quotient
        if name == "sqrt":
            degree, body = self.option(), tidy(self.argument(maths=True))
            return join(("(", body, ")^{1/", degree, "}") if degree else ("√(", body, ")"))
        if name in ("xrightarrow", "xleftarrow"):
            below, above = self.inner(self.option(), maths=True), self.argument(maths=True)
            return _arrow("→" if name == "xrightarrow" else "←", above, below)
        if name in ("overset", "stackrel", "underset"):
            note, base = self.argument(maths=True), self.argument(maths=True).strip()
            if base.chars in ("→", "←"):
                return _arrow(base.chars, note)
            return base + script("_", note) + " " if name == "underset" else base
        if name == "binom":
            return join(("C(", self.argument(), ", ", self.argument(), ")"))
        return None

    def structure(self, name: str) -> Text | str:
        if name in ("begin", "end") and (match := self.skip(r" ?\{([A-Za-z]+)\*?\}")):
            return self.begin(match[1]) if name == "begin" else self.end(match[1])
        if name in words.HEADINGS:
            self.option()
            return _heading(words.HEADINGS[name], self.argument().sub(r"\s+", " ").strip())
        if name in ("question", "titledquestion", "problem", "exercise"):
            title = self.argument() if self.next == "{" else Text()
            return self.question(title + self.marks())
        if name in words.ITEMS:
            return self.item(name)
        if name in words.DEFINITIONS:
            return self.define()
        if name == "multicolumn":
            span = self.raw_argument().chars
            return self.argument(after=1) + CELL * (int(span) - 1 if re.fullmatch(r"\d\d?", span) else 0)
        if name in ("diagbox", "backslashbox"):
            return join((self.argument(), " / ", self.argument()))
        if name == "includegraphics":
            self.pass_over(1)
            return f"\n{FIGURE}\n"
        if name == "caption":
            self.option()
            return join(("\n\nCaption: ", self.argument().sub(r"\s+", " "), "\n\n"))
        if name == "footnote":
            return join((" (", self.argument(), ")"))
        if name in ("points", "marks", "pts") and self.next == "{":
            return join(("[", self.argument(), " marks]"))
        if name == "hspace":
            self.pass_over(1)
            return " "
        if name == "verb" and (match := self.skip(r"(\S)(.{0,200}?)\1")):
            return self.text.group(match, 2).translate(HIDE)
        # An unknown command keeps its name, which may be all that it means: \Beta, \sarsa.
        before = " " if self.last.isalnum() else ""
        return join((before + name, "(", self.argument(), ")")) if self.next == "{" else before + name

    def define(self) -> str:
        name = self.raw_argument().chars.strip().lstrip("\\")
        count = self.skip(r"\[(\d)\]|(?:#(\d))+")
        self.option()
        body = self.raw_argument()
        if name not in words.SILENT and name not in words.ITEMS:
            self.state.macros[name] = int(count[1] or count[2]) if count else 0, body
        return ""

    def expand(self, count: int, body: Text) -> Text:
        here = self.text.place(self.at - 1)
        arguments = {f"#{index + 1}": self.raw_argument() for index in range(count)}
        self.state.expanded += 20 + len(body) + body.chars.count("#") * max(map(len, arguments.values()), default=0)
        if self.state.expanded > MAX_EXPANSION:
            return join(("…", *arguments.values()), " ", here)
        return self.inner(placed(body.chars, here).sub(r"#\d", lambda match: arguments.get(match[0], "")))

    def marks(self) -> Text:
        points = self.option().sub(r"\\half", ".5")
        return join((" [", points, " marks]")) if points else points

    def question(self, title: Text) -> Text:
        self.state.questions += 1
        self.state.lists.clear()
        return _heading(2, join((f"Question {self.state.questions}. ", title), "", self.text.place(self.at - 1)))

    def item(self, name: str) -> Text:
        lists = self.state.lists
        if not lists and name != "item":
            lists.append(_List(words.LISTS.get(name.lower().removeprefix("correct") + "s", "(a)")))
        label = self.inner(self.option()).strip() if name == "item" else Text()
        if not label and lists:
            lists[-1].count += 1
            label = placed(nth_label(lists[-1].first_label, lists[-1].count), self.text.place(self.at - 1))
        elif label.chars.isalnum() and len(label) == 1:
            label += ")"
        marks = Text() if name == "item" else self.marks()
        self.skip(r"\s*")
        return join(("\n" + FRESH + "  " * min(len(lists), 6), label, marks, " "), "", self.text.place(self.at - 1))

    def begin(self, name: str) -> Text | str:
        if name.lower() in words.UNSEEN:
            return "\n\n" if self.enclosed() else "\nSolution:\n"
        if name in words.DRAWINGS:
            self.enclosed()
            return f"\n{FIGURE}\n"
        if name in words.TABLES or name in words.MATRICES or name in words.EQUATIONS:
            return self.grid(name)
        option = self.option()
        if name in words.LISTS:
            self.open_list(name, option.chars)
            return "\n"
        if name.lower() in words.QUESTIONS:
            return self.question(self.inner(option) or (self.argument() if self.next == "{" else Text()))
        self.pass_over(words.BOXES.get(name, 0))
        return "\n\n"

    def open_list(self, name: str, option: str) -> None:
        depth = sum(1 for outer in self.state.lists if outer.first_label not in ("•", "○"))
        label = words.LISTS[name] or label_style(option) or words.ENUMERATE[depth % 4]
        start = re.search(r"start ?= ?(\d{1,3})", option)
        count = self.state.last_count if "resume" in option else int(start[1]) - 1 if start else 0
        self.state.lists = [*self.state.lists[-MAX_DEPTH:], _List(label, count)]

    def end(self, name: str) -> str:
        if name in words.LISTS and self.state.lists:
            self.state.last_count = self.state.lists.pop().count
        return "" if self.maths else "\n\n"

    def grid(self, name: str) -> Text | str:
        """An environment of rows and cells: a table, a matrix or aligned equations."""
        body = _Reader(self.enclosed(), self.state)
        body.pass_over(words.TABLES.get(name, int(name == "alignat")))
        raw, maths = body.text[body.at :], name == "array" or name not in words.TABLES
        cells = self.inner(unspaced(raw) if maths else raw, maths, aligned=True).sub(f"[\n{FRESH}{ROW}]", " ")
        rows = [[tidy(cell) for cell in row.split(CELL)] for row in cells.split(NEXT_ROW) if row.chars.strip()]
        if not rows:
            return ""
        before = self.text.chars[max(self.at - len(body.text) - 40, 0) : self.at - len(body.text)]
        bracketed = name == "array" and re.search(r"[(\[]\s*\\begin", before)
        if name in words.MATRICES or bracketed:
            return matrix(rows)[1:-1] if bracketed else matrix(rows)
        if name in words.TABLES and (not maths or (len(rows) > 1 and "=" not in cells.chars)):
            return join(("\n\n", join((join((ROW, join(row, CELL))) for row in rows), "\n"), "\n\n"))
        lines = join((tidy(join(row, " ")) for row in rows), "; " if "cases" in name else NEXT_ROW)
        return lines if self.maths else self.displayed(lines.translate(HIDE))


def _heading(level: int, title: Text) -> Text:
    return join(("\n\n" + HEADING * level, title, "\n"))


def _arrow(head: str, *labels: Text) -> Text:
    return join((f" {head}(", join((tidy(label) for label in labels if label), ", "), ") "))


def _is_money(before: str, body: str, after: str) -> bool:
    """Whether a dollar sign, and the next one, belong to amounts rather than enclose a formula."""
    if re.search(r"\\[a-zA-Z]|[_^]", body) and not re.match(r"[\d.,]+ [a-z]+ [a-z]+ ", body):
        return False
    if re.match(r"[-+]?\.?\d", body):
        return after.isdigit() or body[-1] in " (\n" or bool(re.search(r"[A-Za-z]{2} [A-Za-z]{2}|\|", body))
    return before[-1:].isdigit() or (
        body[:1] in " )" and (before.strip()[-1:].isdigit() or "=" not in body) and len(body) > 8
    )
