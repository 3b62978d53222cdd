"""Which of the working's values a student's label names: `UCB_1`, `index of arm 1` and `a1` are all UCB(a1)."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from examprep.marking.scheme import PartScheme
from examprep.marking.subjects import Subjects, unbraced
from examprep.marking.typed import words
from examprep.notation.lexer import LETTER_NAMES
from examprep.notation.names import Name
from examprep.solving.solution import Step

# Other names for an answer, by its quantity, and for a step, by the stem of its symbol
_ALIASES = {
    "regret": "regret r l",
    "ucb": "ucb index u score bound",
    "posterior": "posterior theta beta",
    "probability": "p pr prob probability chance pi",
    "mean": "mean average estimate q xbar muhat",
    "return": "return g v",
    "V": "v value u utility",
    "Q": "q value",
    "td_error": "delta error",
    "trace": "e z trace",
    "ratio": "rho w ratio weight",
    "policy": "pi policy action",
    "choice": "choice chosen next play argmax",
    "xbar": "mean average estimate q muhat mu x",
    "Delta": "gap delta",
    "delta": "error",
    "n": "pulls count t",
    "b": "bonus",
    "P": "p t that pr prob probability transition",
    "R": "r reward",
}
_PLACEHOLDER = re.compile(r"(?i)[sa]_?[t0]?|[itkn]|state|action|\d+")
_ARGUMENTS_AND_SUBSCRIPTS = re.compile(r"\(.*\)|_\S*")
_SYMBOL = re.compile(r"\W*(?P<stem>[A-Za-z]+)(?:\^\s*\S+?)?_?(?P<subscript>\w*)")
_EMPTY_WORDS = words.INDEXED | words.PREPOSITIONS | set(words.ORDINALS) | {"the", "of", "its", "new", "final", "answer"}
_GREEK = str.maketrans({letter: f" {name}" for letter, name in LETTER_NAMES.items()})
_WORKING = {word.translate(_GREEK).strip().lower() for word in words.WORKING}


@dataclass(frozen=True)
class Meaning:
    candidates: tuple[Name, ...] = ()  # what it could name; none for a label that belongs to something else
    is_firm: bool = False  # its symbol says so, not only its place
    subjects: tuple[str, ...] = ()
    method: str = ""
    is_strange: bool = False  # it has a symbol or a word that the working does not know


class Labels:
    def __init__(self, part: PartScheme) -> None:
        self.part = part
        self.subjects = Subjects(part)
        self.marked = tuple(dict.fromkeys(item.name for item in part.items))
        self.aliases: dict[Name, set[str]] = {}
        for step in part.steps:
            stem = _stem(step.name.symbol)[0]
            title = step.rule.title.lower().split()[-1:]
            self.aliases.setdefault(step.name, set()).update(_ALIASES.get(stem, "").split(), title)
        for item in (*part.items, *part.extras):
            what = item.answer.quantity
            self.aliases.setdefault(item.name, set()).update(_ALIASES.get(what, "").split(), [what, f"{what}s"])
        self.stems = {name: _stem(name.symbol) for name in self.aliases}
        self.meaning = lru_cache(maxsize=4096)(self._meaning)

    def steps_like(self, name: Name) -> list[Step]:
        """The steps that a student might call by this name. Where V_2(s) is asked, a plain V(s) may be V_1(s)."""
        if name not in self.marked:
            return [step for step in self.part.steps if step.name == name]
        stem = self.stems[name][0]
        return [step for step in self.part.steps if step.name.of == name.of and self.stems[step.name][0] == stem]

    def _meaning(self, label: str, heading: str = "") -> Meaning:
        if self.subjects.other_method.fullmatch(label or heading):
            return Meaning()
        methods = self.subjects.methods
        if method := next((x for text in (label, heading) for x in methods if re.search(methods[x], text)), ""):
            label, heading = (re.sub(methods[method], " ", text).strip() for text in (label, heading))
        subjects, symbol = self._split(label, heading)
        fitting = [name for name in self.aliases if not name.of or _fits(subjects, name.of, symbol)]
        fitting = [name for name in fitting if name.of == subjects and subjects] or fitting
        said = set(re.findall(r"[a-z]+", _ARGUMENTS_AND_SUBSCRIPTS.sub(" ", _plain(symbol)).lower())) - _EMPTY_WORDS
        scores = {name: self._score(name, symbol, said) for name in fitting}
        if best := max(scores.values(), default=0):
            top = [name for name in fitting if scores[name] == best]
            return Meaning(tuple([name for name in top if name in self.marked] or top), True, subjects, method)
        if _stem(symbol)[0] != "R" and said and said <= _WORKING:
            return Meaning(subjects=subjects)
        marked = tuple(name for name in self.marked if name in fitting)
        is_strange = bool(said - (words.HARMLESS - words.QUANTITIES) - {"s", "other"})
        return Meaning(marked, bool(method) and len(marked) == 1, subjects, method, is_strange)

    def _split(self, label: str, heading: str) -> tuple[tuple[str, ...], str]:
        """The subjects and the symbol. The heading supplies either, or the state of a table's row."""
        (own, symbol), (inherited, topic) = (self.subjects.split(x, self._indices(x)) for x in (label, heading))
        is_cell = inherited != own and any(name.of[1:] == own for name in self.aliases)
        return inherited + own if is_cell else own or inherited, symbol if re.search(r"[^\W\d]", symbol) else topic

    def _indices(self, label: str) -> set[str]:
        """A time is a subject only after a symbol that takes one: G_1, δ_1."""
        stem = _stem(label)[0]
        return {of for name in self.stems if self.stems[name][0] == stem for of in name.of}

    def _score(self, name: Name, symbol: str, said: set[str]) -> int:
        """From the very symbol, through its stem and the stem among words, down to another word for it."""
        (stem, subscript), (own_stem, own_subscript) = _stem(symbol), self.stems[name]
        if _bare(symbol) == _bare(name.symbol) and not _bare(symbol).isalpha():
            return 5
        if stem == own_stem and len(said) <= 1:
            differs = subscript.isdigit() and own_subscript.isdigit() and subscript != own_subscript
            return 0 if differs else 4 if subscript == own_subscript or name in self.marked else 3
        if own_stem.lower() in said and (len(own_stem) > 1 or len(said) == 1) and stem not in ("r", "t", "delta"):
            return 2
        return 1 if said & self.aliases[name] and stem not in ("r", "t") else 0


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    text = unicodedata.normalize("NFD", unbraced(text)).replace("\u0304", "bar").replace("\u0302", "hat")
    return re.sub(r"_(?=bar|hat)", "", text.translate(_GREEK))


def _bare(symbol: str) -> str:
    return re.sub(r"\(.*\)|[\s^]", "", _plain(symbol))


def _stem(symbol: str) -> tuple[str, str]:
    """Both V_2 and V2 are ("V", "2")."""
    found = _SYMBOL.match(_plain(symbol))
    return (found["stem"], found["subscript"]) if found else ("", "")


def _fits(subjects: Sequence[str], of: Sequence[str], symbol: str) -> bool:
    """Where a state comes twice, as in P(s, a, s′), the order matters."""
    is_named = tuple(subjects) == tuple(of) if len(subjects) == len(of) > 2 else set(subjects) <= set(of)
    return is_named and all(
        map(_PLACEHOLDER.fullmatch, re.findall(r"[\w']+", symbol.partition("(")[2].rpartition(")")[0]))
    )
