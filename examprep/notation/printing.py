"""Numbers and formulas as text and as LaTeX."""

import re
from dataclasses import dataclass
from functools import lru_cache

import sympy

from examprep.notation.expressions import as_formula
from examprep.notation.formula import Formula
from examprep.notation.names import symbol_latex, symbol_text
from examprep.notation.rounding import decimal_text, rounded_units
from examprep.notation.tree import MAX_BITS

PLACES = 4  # of a rounded decimal
SHORT_DECIMAL = 6  # places
SHORT_FRACTION = 1024  # the largest denominator worth reading in the middle of a calculation
LARGE = 10**24  # from here on, a power of ten says it better

SUM, PRODUCT, POWER, ATOM = range(4)


def round_half_up(value: sympy.Expr, places: int) -> sympy.Rational:
    """Round as exams do: halves go away from zero."""
    exact = value if value.is_Rational else sympy.Rational(value.evalf(30 + places))
    return sympy.Rational(rounded_units(exact.p, exact.q, places), 10**places)


def decimal(value: sympy.Expr, places: int = PLACES) -> str:
    """The value rounded, without trailing zeros. A tiny value keeps its leading digits."""
    rounded = round_half_up(value, places)
    if rounded == 0 and value != 0:
        return str(sympy.Float(value.evalf(15), 3))
    return decimal_text(rounded.p, rounded.q, places)


def is_short_decimal(value: sympy.Expr) -> bool:
    return bool(value.is_Rational and 10**SHORT_DECIMAL % value.q == 0)


def is_short(value: sympy.Expr) -> bool:
    """Whether `number_text` shows the value exactly."""
    if value.is_Rational:
        return bool((value.q <= SHORT_FRACTION or is_short_decimal(value)) and abs(value.p) < LARGE)
    return bool(value.free_symbols or value.is_infinite)


@lru_cache(maxsize=1024)  # each value is written as text and as LaTeX, often in several lines
def approximate(value: sympy.Expr) -> str:
    """Four decimals, or as many more as a small value needs to keep three digits."""
    rough = value.evalf(15)
    size = abs(float(rough))
    if size >= LARGE or (size < 1e-4 and not rough.is_zero):
        return str(sympy.Float(rough, 5 if size > 1 else 3))
    return decimal(value, PLACES + (size < 1e-2) + (size < 1e-3))


def number_text(value: sympy.Expr) -> str:
    """As a person would write it in the middle of a calculation: 0.75, 1/3, or 1.712 when the exact form is long."""
    if value.is_infinite:
        return "∞" if value is sympy.oo else "-∞"
    if value.free_symbols:
        return TEXT.write(as_formula(value))
    if not is_short(value):
        return approximate(value)
    return decimal(value, SHORT_DECIMAL) if is_short_decimal(value) else f"{value.p}/{value.q}"


def numeral_latex(text: str) -> str:
    """A printed number (-1/3, 1.2e-7, ∞) as LaTeX."""
    if found := re.fullmatch(r"(-?)(\d+)/(\d+)", text):
        return rf"{found[1]}\frac{{{found[2]}}}{{{found[3]}}}"
    return re.sub(r"e\+?(-?\d+)", r" \\times 10^{\1}", text).replace("∞", r"\infty ")


def exact_text(value: sympy.Expr) -> str:
    """In sympy's syntax, as in JSON. Past what Python will print, 30 digits."""
    fractions = [value] if value.is_Rational else value.atoms(sympy.Rational)
    if any(max(n.p.bit_length(), n.q.bit_length()) > MAX_BITS for n in fractions):
        return str(sympy.sstr(value.evalf(30)))
    if value.is_Rational:  # sympy's printer is slow to start
        return str(value.p) if value.q == 1 else f"{value.p}/{value.q}"
    return str(sympy.sstr(value))


@dataclass(frozen=True)
class Style:
    """How each operation is written. `{}` stands for the operands."""

    brackets: str
    times: str
    beside: str
    fraction: str
    power: str
    functions: dict[str, str]
    is_latex: bool

    def write(self, formula: Formula) -> str:
        return self._written(formula)[0]

    def _within(self, formula: Formula, needed: int, leading: bool = False) -> str:
        text, binding = self._written(formula)
        return self.brackets.format(text) if binding < needed or (text.startswith("-") and not leading) else text

    def _written(self, formula: Formula) -> tuple[str, int]:
        """The text, and how tightly it holds together."""
        first, *rest = formula.args
        match formula.op:
            case "number":
                return self._number(first)
            case "symbol" | "each":
                return (symbol_latex if self.is_latex else symbol_text)(first), ATOM
            case "+" | "-":
                terms = [self._within(term, SUM if formula.op == "+" else PRODUCT) for term in rest]
                return f" {formula.op} ".join([self.write(first), *terms]), SUM
            case "terms":
                terms = [self.write(term) for term in rest]
                signed = [f" - {term[1:]}" if term.startswith("-") else f" + {term}" for term in terms]
                return self.write(first) + "".join(signed), SUM
            case "factors":
                factors = [self._within(factor, PRODUCT) for factor in formula.args]
                if first.op == "numeral" and rest[0].op == "^" and rest[0].args[0].op == "numeral":
                    return self.times.join(factors), PRODUCT
                after_first = "" if first.op == "numeral" and rest[0].op != "ln" else self.beside
                return factors[0] + after_first + self.beside.join(factors[1:]), PRODUCT
            case "numeral":
                return self._numeral(first)
            case "ln" if self.is_latex and self._written(first)[1] == ATOM:
                return rf"\ln {self.write(first)}", POWER
            case "*":
                sign = self.times if _has_plain_number(formula) else self.beside
                return sign.join(self._within(factor, PRODUCT) for factor in formula.args), PRODUCT
            case "/" if self.is_latex:
                return self.fraction.format(self.write(first), self.write(rest[0])), POWER
            case "/":
                top = self._within(first, POWER if first.op == "number" else PRODUCT, leading=True)
                return self.fraction.format(top, self._within(rest[0], POWER)), PRODUCT
            case "^":
                exponent = self.write(rest[0]) if self.is_latex else self._within(rest[0], ATOM)
                return self.power.format(self._within(first, ATOM), exponent), POWER
            case "neg":
                return "-" + self._within(first, PRODUCT), PRODUCT
            case "Σ" | "Π" | "max each" | "min each":
                return self.functions[formula.op].format(self._within(first, PRODUCT)), PRODUCT
        other = r"\operatorname{{NAME}}\left({}\right)" if self.is_latex else "NAME({})"
        return self.functions.get(formula.op, other.replace("NAME", formula.op)).format(
            ", ".join(map(self.write, formula.args))
        ), ATOM

    def _number(self, value: sympy.Expr) -> tuple[str, int]:
        return self._written(as_formula(value)) if value.free_symbols else self._numeral(number_text(value))

    def _numeral(self, text: str) -> tuple[str, int]:
        if not self.is_latex:
            return text, PRODUCT if "/" in text else ATOM
        return numeral_latex(text), PRODUCT if "e" in text else POWER if "/" in text else ATOM


def _has_plain_number(product: Formula) -> bool:
    """Symbols stand side by side (2 ln t, γ V), while numbers need a sign between them."""

    def has_symbol(formula: Formula) -> bool:
        return formula.op in ("symbol", "each") or any(isinstance(a, Formula) and has_symbol(a) for a in formula.args)

    return not all(map(has_symbol, product.args[1:]))


TEXT = Style(
    "({})", " × ", " ", "{}/{}", "{}^{}",
    {"sqrt": "√({})", "Σ": "Σ {}", "Π": "Π {}", "max each": "max {}", "min each": "min {}"},
    is_latex=False,
)  # fmt: skip
LATEX = Style(
    r"\left({}\right)", r" \times ", r"\, ", r"\frac{{{}}}{{{}}}", "{{{}}}^{{{}}}",
    {"sqrt": r"\sqrt{{{}}}", "Σ": r"\sum {}", "Π": r"\prod {}", "max each": r"\max {}", "min each": r"\min {}"},
    is_latex=True,
)  # fmt: skip
