"""Repaired text as typed tokens that know their place."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

import sympy

from examprep.notation.names import GREEK
from examprep.reading.documents.text import Text

Kind = Literal["number", "ordinal", "label", "word", "mark", "call", "group", "formula"]
MAX_DIGITS = 40

_LETTER = r"[^\W\d_][\u0300-\u036f]*"
_SCRIPT = r"\{[^{}\n]{1,30}\}|[^\W_]+(?:[\u0300-\u036f])?|\*"
_BASE = rf"(?:{_LETTER})+(?:'(?:t|s|ll|ve|d|m|re)\b)?"
_PATTERN = re.compile(
    rf"""(?>(?:[^\S\n]|["`]|\bnp\.(?:array(?=\())?|\bmath\.(?=[a-z])|\.values\(\))*)
    (?: (?P<plain>[A-Za-z]++(?=[ ,]))
    | (?P<short>(?=\w++[./])(?i:w/(?=\s)|n/a\b|(?-i:A/B(?:/C)?)(?=\s(?:test|on\s))
        |e\.g\.|i\.e\.|w\.p\.|w\.r\.t\.|q\.(?=\d)|no\.(?=\s*(?:[\d(]|of\b))
        |(?:d\.p|s\.f)\.(?=[),?;]|$|[ ](?-i:[a-z]))
        |(?:vs|approx|exp|prob|avg|resp|fig|eq|ex|nr|incl|est|rs|sec|ch|qn|que|ques)\.(?=\s*[a-z\d(])))
    | (?P<digits>(?:\d+(?:\.\d+)?|(?<![\w.)])\.\d+)(?:[eE][-+]?\d{{1,2}}(?!\w))?(?:(?:st|nd|rd|th|'?s)\b)?)
    | (?P<word>{_BASE}\d*(?:[_^](?:{_SCRIPT})|\*(?![\w√(])|\*(?=\([^\W\d][^-+*/()]*\))|'(?![^\W\d]))*)
    | (?P<mark>\.\.\.|<-|:=|<=|>=|==|\+=|!=|\*\*|.|\n) | \Z)""",
    re.VERBOSE,
)
_PIECES = re.compile(rf"({_BASE})(\d*)(.*)")
_SCRIPTS = re.compile(rf"([_^])({_SCRIPT})|(\*)|(')")
_QUOTED = re.compile(r"(?<![\w)\]'])'(\w[\w -]{0,30})'(?![\w'])")  # whose closing quote is no prime
_BETWEEN_FACTS = re.compile(r"(?<=[\d½] )[·•](?= [^\s=]{1,20} ?=)")  # α = 0.1 · γ = 0.9
_RAISED_POINT = re.compile(r"(?<=[^\d.]0)·(?=\d)")  # 0·5
_INFLECTED = re.compile(r"(.*[aeiouy].*?)(?:(?<!e)ed|ing)")
_DOUBLED = re.compile(r"(?<=([^aeiouls]))\1$|(?<=[a-z]{3}[eo]l)l$")  # the second p of "stopped"
_MARKS = {"...": "…", "<-": "←", ":=": "←", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠", "**": "^", "≡": "=", "–": "-"}
_GREEK = GREEK | {"eps": "ε", "lam": "λ", "lmbda": "λ", "lamda": "λ", "gama": "γ", "alfa": "α"}


class _Lexeme(NamedTuple):
    """What the spelling alone says of a token."""

    kind: Kind
    text: str
    value: sympy.Expr = None
    base: str = ""
    sub: str = ""
    sup: str = ""


@dataclass(eq=False, slots=True)
class Token:
    """A word, number or mark, or after `structures` a call such as Q(s, a), a bracketed group, or a formula.

    A `label` is a number that names something, as in "arm 2"; it has the tags of its noun.
    """

    kind: Kind
    text: str
    start: int  # in the document's source text
    end: int
    spaced: bool = True  # whether a space comes before it
    value: sympy.Expr = None  # of a number, ordinal or label, and of a formula that the grammar can read
    base: str = ""  # a word or a call's head without its scripts; Greek is a letter however it was typed
    sub: str = ""  # `1` of a_1 or a1, `t+1` of S_{t+1}, `next` of s_next
    sup: str = ""  # `*`, `π`, `(2)`, or primes
    hyphenated: bool = False  # whether a hyphen joins it to the word before, which otherwise counts as a space
    tags: frozenset[str] = frozenset()  # what the vocabulary says that the word can mean
    symbol: frozenset[str] = frozenset()  # what it can mean when used as a symbol: `n` in n = 12
    items: list[list[Token]] = field(default_factory=list)  # a call's arguments, a group's entries, a formula's terms
    subject: Token | None = None  # what it is stated to be the value of: the γ of "γ = 0.9"
    shared: list[Token] = field(default_factory=list)  # further subjects: the α of "α = γ = 0.5"
    use: str | None = None  # what the reading made of it; the audit looks for those without

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text}>"

    @property
    def name(self) -> str:
        """As a name in a problem: `a1` for a_1, `(2,3)` for (2, 3)."""
        if self.kind == "group":
            return f"({','.join(self.names)})"
        return _without_markup(self.text)

    @property
    def names(self) -> list[str]:
        """A call's arguments or a group's entries, as names."""
        return [" ".join(token.name for token in item) for item in self.items]

    @property
    def subjects(self) -> list[Token]:
        return [*self.shared, self.subject] if self.subject else []

    @property
    def is_value(self) -> bool:
        return self.kind in ("number", "formula")

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def means(self, *tags: str) -> bool:
        """Whether it has one of the tags as a word or as a symbol."""
        return not (self.tags.isdisjoint(tags) and self.symbol.isdisjoint(tags))

    def is_mark(self, marks: str) -> bool:
        return self.kind == "mark" and self.text in marks

    def take(self, use: str) -> sympy.Expr:
        """Record what this token, and all inside it, was read as; `use` is shown to the user. Returns its value."""
        self.use = use
        return self.value


@lru_cache(maxsize=50_000)
def _without_markup(text: str) -> str:
    return re.sub(r"_(?=\d|\{)|(?<=^.)_(?=.$)|[{}]", "", text).removesuffix("'s")


def take(tokens: Iterable[Token], use: str) -> list[sympy.Expr]:
    return [token.take(use) for token in tokens]


def descend(tokens: Iterable[Token]) -> Iterator[Token]:
    """The tokens, each followed by those inside it."""
    for token in tokens:
        yield token
        if token.items:
            yield from descend(chain.from_iterable(token.items))


def joined(tokens: list[Token], kind: Kind) -> Token:
    text = tokens[0].text + "".join([f" {token.text}" if token.spaced else token.text for token in tokens[1:]])
    return Token(kind, text, tokens[0].start, tokens[-1].end, tokens[0].spaced)


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Enough to make pull, pulls, pulled and pulling one entry of the vocabulary."""
    word = word.casefold().removesuffix("'s")
    if word in _GREEK:
        return _GREEK[word]
    if word in ("note", "notes", "noted", "noting"):
        return "note"  # and never "not"
    if len(word) > 3 and not word.endswith(("ss", "us", "is")):
        word = word[:-3] + "y" if word.endswith(("ies", "ied")) else word.removesuffix("s")
    if word.endswith(("ed", "ing")) and (found := _INFLECTED.fullmatch(word)):
        word = _DOUBLED.sub("", found[1]) if len(found[1]) > 2 else found[1] + "e"
    return word.removesuffix("e").replace("iz", "is").replace("iour", "ior") if len(word) > 3 else word


def lex(text: Text) -> list[Token]:
    """Words, runs of digits and marks. `numbers.gather` then joins what belongs to one number."""
    places = text.places
    return [
        Token(kind, spelling, places[start], places[end - 1] + 1, spaced, value, base, sub, sup, hyphenated)
        for start, end, spaced, hyphenated, (kind, spelling, value, base, sub, sup) in _scan(text.chars)
    ]


@lru_cache(maxsize=200)  # every stage and family asks for the same texts in turn
def _scan(chars: str) -> list[tuple[int, int, bool, bool, _Lexeme]]:
    """Where each lexeme starts and ends, and whether a space or a hyphen comes before it."""
    if "'" in chars or "·" in chars or "•" in chars:
        chars = _RAISED_POINT.sub(".", _BETWEEN_FACTS.sub(";", _QUOTED.sub(r" \1 ", chars)))
    lexemes = []
    done = -1
    for found in _PATTERN.finditer(chars):
        form = found.lastgroup
        if form is None:
            continue
        start, end = found.span(form)
        spelling = chars[start:end]
        if spelling != "-" or not _is_hyphen(chars, start):
            spaced = start != done
            lexemes.append((start, end, spaced, spaced and chars[start - 1 : start] == "-", _lexeme(form, spelling)))
            done = -1 if spelling == "\n" else end
    return lexemes


@lru_cache(maxsize=50_000)
def _lexeme(form: str, spelling: str) -> _Lexeme:
    if form == "mark":
        return _Lexeme("mark", _MARKS.get(spelling, spelling))
    if form in ("word", "plain"):
        return _word(spelling)
    if form == "short":
        return _Lexeme("word", spelling, base=spelling)
    digits = spelling.rstrip("stndrh'")
    if len(digits) > MAX_DIGITS:
        return _Lexeme("formula", spelling, base=spelling)
    value = sympy.Integer(int(digits)) if digits.isdecimal() else sympy.Rational(digits)
    return _Lexeme("ordinal" if spelling.endswith(("st", "nd", "rd", "th")) else "number", spelling, value)


def _is_hyphen(chars: str, at: int) -> bool:
    """A dash that joins words, as in Q-learning and 3-armed, and not the minus of 1-p or t-1."""
    if at == 0:
        return False
    before, after = chars[max(at - 2, 0) : at], chars[at + 1 : at + 3]
    long_before, long_after = (len(side) == 2 and side.isalpha() for side in (before, after))
    return (long_after and (before[-1].isalnum() or before[-1] == ")")) or (long_before and after[:1].isalpha())


def _word(spelling: str) -> _Lexeme:
    [(letters, sub, scripts)] = _PIECES.findall(spelling)
    sup = ""
    for sign, script, star, prime in _SCRIPTS.findall(scripts):
        script = script.strip("{}").replace(" ", "")
        if sign == "_" and script != "*":
            sub = f"{sub}_{script}" if sub else script
        else:
            sup += script + star + prime
    base = "Δ" if letters == "Delta" else _GREEK.get(letters.casefold(), letters)
    return _Lexeme("word", spelling, None, base, sub, sup)
