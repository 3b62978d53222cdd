"""Names, values and lines of working as maths. An equals sign is exact, and anything rounded gets ≈."""

import re
from collections.abc import Iterable
from itertools import islice

import sympy

from examprep.notation.expressions import as_formula
from examprep.notation.formula import Formula
from examprep.notation.names import Name, name_latex
from examprep.notation.printing import LATEX, TEXT, approximate, is_short, is_short_decimal, numeral_latex
from examprep.rendering.document import Maths, Text
from examprep.rendering.prose import remark_text
from examprep.solving.rules import Rule
from examprep.solving.solution import Cell, Choice, Step, Value

EQUALS, ABOUT, BECOMES = Maths(" = ", " = "), Maths(" ≈ ", r" \approx "), Maths(" ← ", r" \leftarrow ")
SHORT_EXACT, LONG_EXACT = 14, 60  # characters of an exact form worth showing: always, and with --full
MOST_OPTIONS = 8  # listed in a choice


def name_maths(name: Name) -> Maths:
    is_weight = name.symbol == "w" and bool(re.fullmatch(r"[wθ]_?\d+", "".join(name.of)))
    if len(name.of) == 1 and (name.symbol == "solution" or is_weight):
        return exact_maths(sympy.Symbol(name.of[0]))
    return Maths(str(name), name.latex)


def label_maths(label: str) -> Maths:
    """The question's own name for an arm, a state or an action."""
    return Maths(label, name_latex(label))


def formula_maths(formula: Formula) -> Maths:
    return Maths(TEXT.write(formula), LATEX.write(formula))


def exact_maths(value: sympy.Expr) -> Maths:
    return formula_maths(as_formula(value))


def value_maths(value: Value) -> Maths:
    """A value in its one shortest form, which may be rounded: a number, a Beta, tied names, or time steps."""
    if isinstance(value, str):
        return label_maths(value)
    if not isinstance(value, tuple):
        return formula_maths(Formula("number", (sympy.S(value),)))
    if not value:
        return Maths("none", r"\text{none}")
    if isinstance(value[0], str):
        return _listed(map(label_maths, value), Maths(" or ", r"\text{ or }"))
    members = _listed(map(value_maths, value))
    return members if isinstance(value[0], int) else Maths(f"Beta({members.text})", rf"\text{{Beta}}({members.latex})")


def is_exact(value: Value) -> bool:
    """Whether `value_maths` shows it without rounding."""
    if isinstance(value, tuple):
        return all(map(is_exact, value))
    return not isinstance(value, sympy.Expr) or is_short(value)


def result_maths(value: Value, final: bool = False, full: bool = False) -> Maths:
    """What follows a name: `= 37/42 ≈ 0.881`. A `final` result also gets a simple fraction or root in exact form."""
    plain = _plain_result(value)
    if not isinstance(value, sympy.Expr) or value.free_symbols or value.is_infinite or value.is_Integer:
        return plain
    if is_short_decimal(value):
        return EQUALS + _numeral(f"{value.p}/{value.q}") + plain if final and value.q < 10 else plain
    if is_short(value):
        return plain + _decimal(value)
    if (final or full or value.is_Rational) and _is_simple(value):
        exact = exact_maths(value)
        if exact.text != plain.text[3:] and len(exact.text) <= (LONG_EXACT if full else SHORT_EXACT):
            return EQUALS + exact + _decimal(value)
    return plain


def statement(name: Name, value: Value, final: bool = False, full: bool = False) -> Maths:
    return name_maths(name) + result_maths(value, final, full)


def brief_statement(name: Name, value: Value) -> Maths:
    """The name and one form of the value, as in a table."""
    return name_maths(name) + _plain_result(value)


def rule_maths(rule: Rule) -> Maths:
    """The general formula."""
    return name_maths(Name(rule.result)) + (BECOMES if rule.assigns else EQUALS) + formula_maths(rule.formula)


def step_maths(step: Step, full: bool = False) -> Maths:
    """The name, the formula with the numbers in, and the result."""
    name, working, value = name_maths(step.name), formula_maths(step.with_numbers), value_maths(step.value)
    if working.text == value.text:
        return name + result_maths(step.value, full=full)
    if all(map(is_exact, step.inputs.values())):
        return name + (BECOMES if step.rule.assigns else EQUALS) + working + result_maths(step.value, full=full)
    return name + (BECOMES if step.rule.assigns else ABOUT) + working + ABOUT + value


def choice_maths(choice: Choice, minimise: bool = False) -> Maths:
    chosen = EQUALS + value_maths(choice.value)
    if not 1 < len(choice.among) <= MOST_OPTIONS:
        return name_maths(choice.name) + chosen
    options = _listed(
        label_maths(name) + Maths(": ", r"\colon\, ") + value_maths(x) for name, x in choice.among.items()
    )
    best = "argmin" if minimise else "argmax"
    among = Maths(f"{best}({options.text})", rf"\operatorname{{{best}}}\left({options.latex}\right)")
    return name_maths(choice.name) + EQUALS + among + chosen


def cell_text(cell: Cell, with_decimal: bool = False) -> Text:
    """A solver's table cell."""
    if cell is None:
        return ""
    if isinstance(cell, str):
        return remark_text(cell)
    if isinstance(cell, Name):
        return name_maths(cell)
    result = result_maths(cell) if with_decimal else _plain_result(cell)
    if result.text.startswith(EQUALS.text):
        return Maths(result.text.removeprefix(EQUALS.text), result.latex.removeprefix(EQUALS.latex))
    rounded = value_maths(cell)
    return Maths(f"≈ {rounded.text}", rf"{{\approx}}\,{{{rounded.latex}}}")


def _plain_result(value: Value) -> Maths:
    return (EQUALS if is_exact(value) else ABOUT) + value_maths(value)


def _listed(items: Iterable[Maths], separator: Maths | None = None) -> Maths:
    items, separator = list(items), separator or Maths(", ", r",\, ")
    return Maths(separator.text.join(x.text for x in items), separator.latex.join(x.latex for x in items))


def _numeral(text: str) -> Maths:
    return Maths(text, numeral_latex(text))


def _decimal(value: sympy.Expr) -> Maths:
    text = approximate(value)
    return (EQUALS if sympy.Rational(text) == value else ABOUT) + _numeral(text)


def _is_simple(value: sympy.Expr) -> bool:
    """Whether its exact form is worth writing out to see how long it is."""
    nodes = list(islice(sympy.preorder_traversal(value), LONG_EXACT))
    return len(nodes) < LONG_EXACT and not any(node.is_Float for node in nodes)
