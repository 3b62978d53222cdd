"""The one grammar for numbers and expressions. It is exact, bounded, and never runs the text.

    sum     = product {("+" | "-") product}
    product = signed {("*" | "/" | nothing) signed}
    signed  = {"+" | "-"} power
    power   = atom ["%"] ["^" signed]
    atom    = number | mixed number | symbol | "(" sum ")" | function arguments | "\\frac" atom atom

A name before a bracket is a product, not a call. `log` is natural unless it has a base, and `e` is Euler's number.
"""

from __future__ import annotations

import re
from fractions import Fraction
from typing import TYPE_CHECKING

from examprep.notation.lexer import NotationError, Token, decimal_value, tokenize
from examprep.notation.tree import ARITHMETIC, MAX_BITS, Apply, Tree, Undefined, evaluate, symbols_of

if TYPE_CHECKING:
    import sympy

MAX_LENGTH = 500
MAX_NESTING = 20
HIGHEST_ROOT = 10**6  # simplifying the n-th root of a number takes an n-th power

_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ATOM_STARTS = {"number", "vulgar", "name", "function", "frac", *_CLOSERS}
_EULER = Apply("exp", (Fraction(1),))


def parse_expression(text: str, decimal_comma: bool = False) -> sympy.Expr:
    """The exact value of `text`, with each name a plain symbol. Raises an InputError that points into the text."""
    tree = parse_tree(text, decimal_comma)
    try:
        return to_sympy(tree)
    except Undefined as error:
        raise NotationError(text, 0, str(error)) from None


def parse_tree(text: str, decimal_comma: bool = False) -> Tree:
    if _PLAIN_NUMBER.fullmatch(text):
        return decimal_value(text)
    if len(text) > MAX_LENGTH:
        raise NotationError(text, MAX_LENGTH, f"maths can have at most {MAX_LENGTH} characters")
    parser = _Parser(text, tokenize(text, decimal_comma))
    tree = parser.sum()
    parser.expect("end")
    return tree


class _Parser:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = tokens
        self.index = 0
        self.depth = 0

    def sum(self) -> Tree:
        tree = self.product()
        while sign := self.accept("+", "-"):
            tree = Apply(sign.kind, (tree, self.product()))
        return tree

    def product(self) -> Tree:
        tree = self.signed()
        while True:
            if sign := self.accept("*", "/"):
                tree = Apply(sign.kind, (tree, self.signed()))
            elif self.next.kind == "number" and self.tokens[self.index - 1].kind not in _CLOSERS.values():
                raise self.error("an operator is missing before this number")
            elif self.next.kind in _ATOM_STARTS:
                tree = Apply("*", (tree, self.power()))
            else:
                return tree

    def signed(self) -> Tree:
        negative = False
        while sign := self.accept("+", "-"):
            negative ^= sign.kind == "-"
        return Apply("neg", (self.power(),)) if negative else self.power()

    def power(self) -> Tree:
        self.depth += 1
        if self.depth > MAX_NESTING + 1:
            raise self.error(f"brackets and powers can nest at most {MAX_NESTING} deep")
        tree = self.atom()
        if self.accept("%"):
            tree = Apply("/", (tree, Fraction(100)))
        if self.accept("^"):
            exponent = self.signed()
            tree = Apply("exp", (exponent,)) if tree is _EULER else Apply("^", (tree, exponent))
        self.depth -= 1
        return tree

    def atom(self) -> Tree:
        if self.next.kind in _CLOSERS:
            return self.bracketed(most=1)[0]
        token = self.accept(*_ATOM_STARTS)
        if token is None:
            raise self.error("a number or a symbol is expected")
        match token.kind:
            case "number":
                return decimal_value(token.text) + (self.mixed_fraction() if token.text.isdigit() else 0)
            case "vulgar":
                return Fraction(token.text)
            case "name":
                return _EULER if token.text == "e" else token.text
            case "frac":
                return Apply("/", (self.latex_argument(), self.latex_argument()))
        return self.function(token.text)

    def mixed_fraction(self) -> Fraction:
        """The proper fraction after a whole number, as in 1 1/2, 1½ and 1\\frac{1}{2}; else zero."""
        if vulgar := self.accept("vulgar"):
            return Fraction(vulgar.text)
        for shape in (["number", "/", "number"], ["frac", "{", "number", "}", "{", "number", "}"]):
            ahead = self.tokens[self.index : self.index + len(shape)]
            if [token.kind for token in ahead] == shape and self.tokens[self.index - 2].kind not in ("/", "^"):
                top, bottom = (token.text for token in ahead if token.kind == "number")
                if top.isdigit() and bottom.isdigit() and int(top) < int(bottom):
                    self.index += len(shape)
                    return Fraction(int(top), int(bottom))
        return Fraction(0)

    def latex_argument(self) -> Tree:
        token = self.next
        if token.kind == "number" and token.text.isdigit() and len(token.text) > 1:  # \frac12
            self.tokens[self.index] = token._replace(text=token.text[1:])
            return Fraction(int(token.text[0]))
        if token.kind == "number":
            return decimal_value(self.expect("number").text)
        if token.kind not in ("name", "{"):
            raise self.error("'{' is expected")
        return self.atom()

    def function(self, name: str) -> Tree:
        if name in ("max", "min"):
            return Apply(name, self.bracketed(most=MAX_LENGTH))
        if name == "log" and self.accept("_"):
            base = decimal_value(self.expect("number").text) if self.next.kind == "number" else self.latex_argument()
            return Apply("log", (self.argument(), base))
        if name == "sqrt" and self.next.kind == "[":
            inside = self.atom()
            if self.next.kind != "{":
                return Apply("sqrt", (inside,))
            return Apply("^", (self.atom(), Apply("/", (Fraction(1), inside))))
        if name == "log" and self.next.kind == "(":
            return Apply("log", self.bracketed(most=2))
        return Apply("log" if name == "ln" else name, (self.argument(),))

    def argument(self) -> Tree:
        return self.atom() if self.next.kind in _CLOSERS else self.power()

    def bracketed(self, most: int) -> tuple[Tree, ...]:
        opener = self.accept(*_CLOSERS)
        if opener is None:
            raise self.error("an opening bracket is expected")
        items = [self.sum()]
        while len(items) < most and self.accept(",", ";"):
            items.append(self.sum())
        self.expect(_CLOSERS[opener.kind])
        return tuple(items)

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    def accept(self, *kinds: str) -> Token | None:
        token = self.tokens[self.index]
        if token.kind not in kinds:
            return None
        self.index += 1
        return token

    def expect(self, kind: str) -> Token:
        if token := self.accept(kind):
            return token
        if self.next.kind == ",":
            raise self.error("a comma is not expected here; write decimals with a point")
        if kind == "end":
            raise self.error(f"{self.next.text!r} is not expected here")
        raise self.error(f"{kind!r} is expected")

    def error(self, reason: str) -> NotationError:
        return NotationError(self.text, self.next.position, reason)


def to_sympy(tree: Tree) -> sympy.Expr:
    import sympy  # comparing typed answers never needs it

    if isinstance(tree, str):
        return sympy.Symbol(tree)
    if not isinstance(tree, Apply):
        return sympy.Rational(tree.numerator, tree.denominator)
    if not symbols_of(tree):
        value = evaluate(tree)  # refuses 1/0 and 9^9^9 before sympy tries them
        if isinstance(value, Fraction):
            return to_sympy(value)
    operations = ARITHMETIC | {"^": _bounded_power, "max": sympy.Max, "min": sympy.Min}
    result = (operations.get(tree.operation) or getattr(sympy, tree.operation))(*map(to_sympy, tree.operands))
    if result.has(sympy.zoo, sympy.nan, sympy.I):
        raise Undefined("it has no real value")
    return result


def _bounded_power(base: sympy.Expr, exponent: sympy.Expr) -> sympy.Expr:
    import sympy

    bits = sum(max(abs(number.p), number.q).bit_length() for number in base.atoms(sympy.Rational))
    degree = sum(abs(power.exp) for power in base.atoms(sympy.Pow) if power.exp.is_number)
    if abs(exponent.as_coeff_Add()[0] if exponent.free_symbols else exponent) * (1 + bits + degree) > MAX_BITS:
        raise Undefined("the power is too large")
    if exponent.is_Rational and exponent.q > HIGHEST_ROOT:
        raise Undefined("the exponent has too many digits; write it as a short fraction")
    return base**exponent
