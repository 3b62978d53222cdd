"""Which of the working's values a student's label names: `UCB_1`, `index of arm 1` and `a1` are all UCB(a1)."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from examprep.marking.scheme import PartScheme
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
}
_PLACEHOLDER = re.compile(r"[sa]_?[t0]?|[itkn]|state|action")
_EMPTY_WORDS = words.INDEXED | words.PREPOSITIONS | set(words.ORDINALS) | {"the", "of", "its", "new", "final", "answer"}
_GREEK = str.maketrans({letter: f" {name}" for letter, name in LETTER_NAMES.items()})


@dataclass(frozen=True)
class Meaning:
    candidates: tuple[Name, ...] = ()  # what it could name; none for a label that belongs to something else
    is_firm: bool = False  # its symbol says so, not only its place
    subjects: tuple[str, ...] = ()
    method: str = ""


class Labels:
    def __init__(self, part: PartScheme) -> None:
        self.part = part
        self.marked = tuple(dict.fromkeys(item.name for item in part.items))
        self.aliases: dict[Name, set[str]] = {}
        for step in part.steps:
            stem = _stem(step.name.symbol)[0]
            title = step.rule.title.lower().split()[-1:]
            self.aliases.setdefault(step.name, set()).update(_ALIASES.get(stem, "").split(), title)
        for item in (*part.items, *part.extras):
            self.aliases.setdefault(item.name, set()).update(_ALIASES.get(item.answer.quantity, "").split())
        self.stems = {name: _stem(name.symbol) for name in self.aliases}
        self.names = sorted({*part.names, *(of for name in self.aliases for of in name.of)}, key=lambda n: (-len(n), n))
        spelt = (r"[\s_]*".join(map(re.escape, name.replace("_", "").replace(" ", ""))) for name in self.names)
        any_name = "|".join(f"({pattern})" for pattern in spelt) or "(?!)"
        self.pattern = rf"(?<![^\W_])(?:{any_name})(?![^\W_]|['(.]|_\w|[_^*]+\w*\()"
        self._meanings: dict[tuple[str, str], Meaning] = {}

    def meaning(self, label: str, heading: str = "") -> Meaning:
        if (label, heading) not in self._meanings:
            self._meanings[label, heading] = self._meaning(label, heading)
        return self._meanings[label, heading]

    def steps_like(self, name: Name) -> list[Step]:
        """The steps that a student might call by this name. Where V_2(s) is asked, a plain V(s) may be V_1(s)."""
        if name not in self.marked:
            return [step for step in self.part.steps if step.name == name]
        stem = self.stems[name][0]
        return [step for step in self.part.steps if step.name.of == name.of and self.stems[step.name][0] == stem]

    def _meaning(self, label: str, heading: str) -> Meaning:
        method = _method(f"{heading} {label}", [item.method for item in self.part.items])
        (subjects, rest), (inherited, topic) = self._subjects(label), self._subjects(heading)
        subjects = subjects or inherited
        rest = rest if re.search(r"[^\W\d]", rest) else topic
        arguments = re.findall(r"[\w']+", " ".join(re.findall(r"\((.*)\)", rest)))
        is_foreign = any(not _PLACEHOLDER.fullmatch(word.lower()) and not word.isdigit() for word in arguments)
        fitting = [name for name in self.aliases if _fits(subjects, name.of) and not (is_foreign and name.of)]
        fitting = [name for name in fitting if name.of == subjects and subjects] or fitting
        stem, subscript = _stem(rest)
        said = set(re.findall(r"[a-z]+", re.sub(r"\(.*\)|_\S*", " ", _plain(rest)).lower())) - _EMPTY_WORDS
        scores = {name: self._score(name, stem, subscript, said) for name in fitting}
        symbol = _bare(rest)
        scores |= {name: 5 for name in fitting if symbol == _bare(name.symbol) and not symbol.isalpha()}
        if best := max(scores.values(), default=0):
            top = [name for name in fitting if scores[name] == best]
            return Meaning(tuple([name for name in top if name in self.marked] or top), True, subjects, method)
        if stem != "R" and said and said <= {_plain(word).strip().lower() for word in words.WORKING}:
            return Meaning()
        return Meaning(tuple(name for name in self.marked if name in fitting), False, subjects, method)

    def _score(self, name: Name, stem: str, subscript: str, said: set[str]) -> int:
        own_stem, own_subscript = self.stems[name]
        if stem == own_stem and len(said) <= 1:
            differs = subscript.isdigit() and own_subscript.isdigit() and subscript != own_subscript
            return 0 if differs else 4 if subscript == own_subscript or name in self.marked else 3
        if own_stem.lower() in said and (len(own_stem) > 1 or len(said) == 1) and stem not in ("r", "t", "delta"):
            return 2
        return 1 if said & self.aliases[name] and stem not in ("r", "t") else 0

    def _subjects(self, label: str) -> tuple[tuple[str, ...], str]:
        """The arms, states and actions in a label, and the label without them."""
        label = re.sub(
            r"(?i)\b(ucb|td)-?[10]\b(?=\(|\s\w)|\b(?:after|round|episode|sweep|step) \d+", r"\1", _unbraced(label)
        )
        for flags in (re.NOFLAG, re.IGNORECASE):
            if found := tuple(
                self.names[(match.lastindex or 1) - 1] for match in re.finditer(self.pattern, label, flags)
            ):
                return found, re.sub(self.pattern, "", label, flags=flags)
        ordinal = next((str(i) for i, word in enumerate(words.ORDINALS) if word in label.lower().split()), "")
        index = re.search(r"\d+(?!\d*\()", label)
        numbered = [name for name in self.names if re.fullmatch(rf"\D*{index[0] if index else ordinal or '$^'}", name)]
        asked = [name for name in numbered if any(name in marked.of for marked in self.marked)] or numbered
        if len(asked) == 1:
            return (asked[0],), re.sub(r"\b[as]_?\d+|_?\d+(?!\d*\()", "", label, count=1)
        return (), label


def _unbraced(text: str) -> str:
    text = re.sub(r"\\(bar|overline|hat)\s*\{?\\?([^\W\d_]+)\}?", r"\2\1", text).replace("overline", "bar")
    text = re.sub("(?<![₀-₉])(?=[₀-₉])", "_", text).replace("′", "'")
    return re.sub(r"[{}\\]", "", unicodedata.normalize("NFKC", text))


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFD", _unbraced(text)).replace("\u0304", "bar").replace("\u0302", "hat")
    return re.sub(r"_(?=bar|hat)", "", text.translate(_GREEK))


def _bare(symbol: str) -> str:
    return re.sub(r"\(.*\)|[\s^]", "", _plain(symbol))


def _stem(symbol: str) -> tuple[str, str]:
    """ "V_2" and "V2" are ("V", "2")."""
    found = re.match(r"\W*([A-Za-z]+)(?:\^\s*\S+?)?_?(\w*)", _plain(symbol))
    return (found[1], found[2]) if found else ("", "")


def _fits(subjects: Sequence[str], of: Sequence[str]) -> bool:
    return set(subjects) <= set(of) or not of


def _method(text: str, methods: list[str]) -> str:
    said = re.sub(r"[^a-z]", "", text.lower())
    named = [method for method in methods if method and re.sub(r"-mc$|[^a-z]", "", method) in said]
    return max(named, key=len, default="")
