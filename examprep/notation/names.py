"""What a value is called on the page: Q(s1, left), x̄(a1), γ."""

import re
from dataclasses import dataclass

GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "eta": "η", "theta": "θ", "kappa": "κ",
    "lambda": "λ", "mu": "μ", "pi": "π", "rho": "ρ", "sigma": "σ", "tau": "τ",
}  # fmt: skip
_ACCENTS = {"\u0304": "bar", "\u0302": "hat", "\u0303": "tilde"}
_ESCAPES = {"\\": r"\backslash ", "^": "ˆ", "~": "∼", "<": r"\lt ", ">": r"\gt ", "|": r"\vert ", "`": "'"}
_ESCAPES |= {char: "\\" + char for char in "{}$&#%_"}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Name:
    """`symbol` is ours, in Unicode with `_` and `^`. `of` holds the question's own names, which are only ever text."""

    symbol: str
    of: tuple[str, ...] = ()

    def __str__(self) -> str:
        return symbol_text(self.symbol) + (f"({', '.join(self._arguments)})" if self.of else "")

    @property
    def latex(self) -> str:
        return symbol_latex(self.symbol) + (f"({', '.join(map(name_latex, self._arguments))})" if self.of else "")

    @property
    def _arguments(self) -> tuple[str, ...]:
        """A grid cell alone needs no second pair of brackets."""
        return (self.of[0][1:-1],) if len(self.of) == 1 and re.fullmatch(r"\([^()]*\)", self.of[0]) else self.of


def printable(text: str) -> str:
    """The text without the characters that could steer a terminal or reorder a line."""
    return _CONTROLS.sub("", text)


def symbol_text(symbol: str) -> str:
    return re.sub(r"\{(\w+|\([^()]*\))\}", r"\1", symbol).replace("^*", "*").replace("{", "(").replace("}", ")")


def symbol_latex(symbol: str) -> str:
    symbol = re.sub(r"[A-Za-z]{2,}(?:[ -][A-Za-z]{2,})* ?", lambda words: rf"\text{{{words[0]}}}", symbol)
    symbol = re.sub("(.)([\u0302-\u0304])", lambda found: rf"\{_ACCENTS[found[2]]}{{{found[1]}}}", symbol)
    return symbol.replace("′", "'").replace("|", r"\mid ")


def name_latex(name: str) -> str:
    """A name from the question as maths: `a1` gets its subscript, and any other word stays upright text."""
    if found := re.fullmatch(r"([A-Za-z])(\d*)('*)", name):
        return found[1] + (f"_{{{found[2]}}}" if found[2] else "") + found[3]
    if re.fullmatch(r"\(?-?[0-9]+(?:, ?-?[0-9]+)*\)?", name):
        return name
    pieces = re.split(r"([\\^~{}$&#%_<>|`])", " ".join(printable(name).split()))
    return "".join(_ESCAPES.get(piece) or rf"\text{{{piece}}}" for piece in pieces if piece)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
