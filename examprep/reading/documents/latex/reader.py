"""Reading a stretch of LaTeX from left to right, and writing each command in its plain form."""

import re
import unicodedata

from examprep.reading.documents.characters import script
from examprep.reading.documents.latex import words
from examprep.reading.documents.latex.cursor import Cursor
from examprep.reading.documents.latex.state import State
from examprep.reading.documents.maths import arrow, fraction, is_money, matrix, tidy, unspaced
from examprep.reading.documents.signs import CELL, FIGURE, FRESH, HEADING, HIDE, NEXT_ROW, ROW
from examprep.reading.documents.text import Text, join, placed

MAX_DEPTH = 30
MAX_EXPANSION = 1_000_000  # characters that an author's macros may add

_PROSE_TOKEN = re.compile(r"\\(?:[A-Za-z]+|.|\n)|\$\$?|[&~]|\{(?=\\[a-zA-Z]|,\}|\})|[_^](?=\{|\\[a-zA-Z])|``|''")
_MATHS_TOKEN = re.compile(r"\\(?:[A-Za-z]+|.|\n)|[&~{$\n]|[_^]")
_CLOSERS = {"$": r"(?<!\\)\$|\n[ \t]*\n", "$$": r"\$\$", "\\(": r"\\[()]", "\\[": r"(?<!\\)\\[\[\]]"}


class Reader(Cursor):
    """Arguments and environments get readers of their own. In an `aligned` one, & ends a cell."""

    def __init__(self, text: Text, state: State, maths: bool = False, depth: int = 0, aligned: bool = False) -> None:
        super().__init__(text)
        self.state, self.maths, self.depth, self.aligned = state, maths, depth, aligned
        self.last = ""  # the last character written

    def read(self) -> Text:
        tokens = _MATHS_TOKEN if self.maths else _PROSE_TOKEN
        pieces: list[Text] = []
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
        return Reader(text, self.state, self.maths if maths is None else maths, self.depth + 1, aligned).read()

    def argument(self, maths: bool | None = None, after: int = 0) -> Text:
        self.pass_over(after)
        return self.inner(self.raw_argument(), maths)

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
        if char == " " and not (self.maths or self.state.is_latex):
            return "/ "  # a table's corner: from \ to
        if char in ",;: ":
            return "" if char == "," and self.last.isdigit() and self.sees(r"\d{3}(?!\d)") else " "
        if char in words.SPELLING_ACCENTS and self.state.is_latex:
            return unicodedata.normalize("NFC", self.raw_argument().chars + words.SPELLING_ACCENTS[char])
        return "" if char in "!/" or (char == "-" and self.state.is_latex) else char.translate(HIDE)

    def formula(self, opener: str) -> Text | str:
        closer = re.compile(_CLOSERS[opener]).search(self.text.chars, self.at)
        if not closer or closer[0].isspace() or (opener[0] == "\\" and closer[0] == opener):
            return opener.lstrip("\\")
        if opener == "$" and is_money(self.text.chars, self.at - 1, closer.start()):
            return opener
        body, self.at = self.text[self.at : closer.start()], closer.end()
        maths = tidy(self.inner(unspaced(body), maths=True)).translate(HIDE)
        if ROW in maths.chars:
            return join(("\n", maths, "\n"))
        if opener == "\\[" and not self.state.is_latex and not re.search(r"[\\=_^]", body.chars):
            return join(("[", maths, "]"))  # Markdown's escaped brackets
        if opener == "\\[" or (opener == "$$" and (self.last in ("", "\n") or self.state.is_latex)):
            return self.displayed(maths)
        return maths + " " if maths.chars[-1:].isdigit() and self.sees(r"\$?\d") else maths

    def displayed(self, maths: Text) -> Text:
        self.skip(r"[ \t]*\n?")
        after = "\n" if self.next in ("", "\n") else "\n" + FRESH
        return join((FRESH if self.last == "\n" else "\n" + FRESH, maths, after))

    def script(self, sign: str) -> Text:
        word = self.skip(r"\d+(?:\.\d+)?|[a-z]{3,}")  # `T_10` is a slip for `T_{10}`, and `V_opt` for `V_{opt}`
        body = self.text.group(word) if word else self.argument(maths=True)
        self.skip(r" (?=\()")
        touches = body.chars[-1:].isalnum() and self.sees(r"[^\W_]|\\(?!right|[bB]ig)[a-zA-Z]")
        return script(sign, tidy(body)) + (" " if touches else "")

    def command(self, name: str) -> Text | str:
        if name in self.state.macros:
            return self.expand(*self.state.macros[name])
        if name in words.SYMBOLS:
            return words.SYMBOLS[name]
        if name in words.FUNCTIONS:
            name += rest[1] if name == "arg" and (rest := self.skip(r"(?:\\,| )?\\(max|min)(?![a-z])")) else ""
            return (" " if self.last.isalnum() else "") + name + (" " if self.sees(r"[^\W_]|[\\{]") else "")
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
            return join((body[:1], words.ACCENTS[name], body[1:]), place=self.place)
        if name in words.FRACTIONS:
            return self.fraction()
        if name == "sqrt":
            degree, body = self.option(), tidy(self.argument(maths=True))
            return join(("(", body, ")^{1/", degree, "}") if degree else ("√(", body, ")"), place=self.place)
        if name in ("xrightarrow", "xleftarrow"):
            below, above = self.inner(self.option(), maths=True), self.argument(maths=True)
            return arrow("→" if name == "xrightarrow" else "←", above, below)
        if name in ("overset", "stackrel", "underset"):
            note, base = self.argument(maths=True), self.argument(maths=True).strip()
            if base.chars in ("→", "←"):
                return arrow(base.chars, note)
            return base + script("_", note) + " " if name == "underset" else base
        return join(("C(", self.argument(), ", ", self.argument(), ")")) if name == "binom" else None

    def fraction(self) -> Text:
        """In brackets if it touches a factor, since 2\\frac12 is not 21/2."""
        quotient = fraction(tidy(self.argument(maths=True)), tidy(self.argument(maths=True)))
        command = self.sees(r"\\([a-zA-Z]+)")
        factor = self.sees(r"[\w(^/]|\\(?:[dt]?frac|sqrt|ln|log|left|max)") or (
            command and words.SYMBOLS.get(command[1], "").isalpha()
        )
        return join(("(", quotient, ")")) if factor or self.last.isalnum() or self.last == "/" else quotient

    def structure(self, name: str) -> Text | str:
        if name in ("begin", "end") and (match := self.skip(r" ?\{([A-Za-z]+)\*?\}")):
            return self.begin(match[1]) if name == "begin" else self.end(match[1])
        if name in words.HEADINGS:
            self.option()
            return _heading(words.HEADINGS[name], self.argument().sub(r"\s+", " ").strip())
        if name in ("question", "Question", "Problem", "titledquestion", "problem", "exercise"):
            return self.question(self.title() + self.marks())
        if name in ("subproblem", "subquestion") and self.next == "{":
            return join(("\n" + FRESH + "(", self.argument(), ") "))
        if name == "fillin":
            self.option()
            self.option()
            return " "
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
        if name in ("SI", "qty"):
            return join((self.argument(), self.argument()), " ")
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
        before = "" if not self.last.isalnum() else " " if self.maths or self.state.is_latex else "/"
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
        here = self.place
        arguments = {f"#{index + 1}": self.raw_argument() for index in range(count)}
        self.state.expanded += 20 + len(body) + body.chars.count("#") * max(map(len, arguments.values()), default=0)
        if self.state.expanded > MAX_EXPANSION:
            return join(("…", *arguments.values()), " ", here)
        return self.inner(placed(body.chars, here).sub(r"#\d", lambda match: arguments.get(match[0], "")))

    def marks(self) -> Text:
        points = self.option().sub(r"\\half", ".5")
        return join((" [", points, " marks]")) if points else points

    def title(self) -> Text:
        """A question's arguments, but for a bare number, which gives its marks or its place."""
        arguments: list[Text] = []
        while self.next == "{" and len(arguments) < 2:
            arguments.append(self.argument())
        return join((each for each in arguments if each.chars.strip("0123456789+ ")), " ")

    def question(self, title: Text) -> Text:
        self.state.questions += 1
        self.state.lists.clear()
        title = title.sub(r"\A\d\d?[:.]? (?=[A-Z(])", "")  # the author's own number for it
        return _heading(2, join((f"Question {self.state.questions}. ", title), place=self.place))

    def item(self, name: str) -> Text:
        option = self.inner(self.option()).strip() if name == "item" else Text()
        close = ")" if len(option) == 1 else ":"
        label = option + close if option.chars[-1:].isalnum() else option or self.state.next_label(name)
        marks = Text() if name == "item" else self.marks()
        self.skip(r"\s*")
        return join(("\n" + FRESH + "  " * len(self.state.lists), label, marks, " "), place=self.place)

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
            self.state.open_list(name, option.chars)
            return "\n"
        if name.lower() in words.QUESTIONS:
            title = Text() if option.chars.isdecimal() else self.inner(option)  # its marks or its number, and no data
            return self.question(title + self.title() + self.inner(self.option()))
        self.pass_over(words.BOXES.get(name, 0))
        return "\n\n"

    def end(self, name: str) -> str:
        if name in words.LISTS:
            self.state.close_list()
        return "" if self.maths else "\n\n"

    def grid(self, name: str) -> Text | str:
        """An environment of rows and cells: a table, a matrix or aligned equations."""
        body = Cursor(self.enclosed())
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
