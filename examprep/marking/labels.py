"""Which of the working's values a student's label names: `UCB_1`, `index of arm 1` and `a1` are all UCB(a1)."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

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
    "P": "p t that pr prob probability transition",
    "R": "r reward",
}
_SHORT_FORMS = {
    "q-learning": "q[- _]?learn(?:ing)?|ql|off[- ]policy",
    "sarsa": "sarsa|on[- ]policy",
    "expected-sarsa": r"(?:expected|exp\.?|e)[- _]?sarsa",
    "first-visit-mc": "first(?:[- _]?visit)?(?! (?:arm|state|action))|fv",
    "every-visit-mc": "every(?:[- _]?visit)?|ev",
    "mc": "mc|monte[- ]carlo",
    "td": r"td(?:\(0\)|-?0)?",
}
_NOUN = r"(?:arm|machine|lever|bandit|state|action)"
_COUNTED = re.compile(rf"({_NOUN}) ({'|'.join(words.NUMBERS)})\b", re.IGNORECASE)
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
        spelt = map(_spelt, self.names)
        any_name = "|".join(f"({pattern})" for pattern in spelt) or "(?!)"
        self.pattern = rf"(?<![^\W_])(?:{any_name})(?![^\W_]|'(?!s)|[(.]|_\w|[_^*]+\w*\()"
        methods = sorted({item.method for item in part.items} - {""}, key=len, reverse=True)
        are_rivals = len({item.method for item in part.items}) > 1
        self.methods = {method: _spelling(method) for method in methods if are_rivals}
        self.arms = list(next((setup.bandit for setup in part.solution.setups if setup.bandit), ()))
        self._meanings: dict[tuple[str, str], Meaning] = {}

    def meaning(self, label: str, heading: str = "") -> Meaning:
        if (label, heading) not in self._meanings:
            self._meanings[label, heading] = self._meaning(label, heading)
        return self._meanings[label, heading]

    def mention(self) -> str:
        """A pattern for whatever says which of the part's values is meant; empty if there is nothing to tell apart."""
        values = [set(item.name.of) for item in self.part.items if item.key.kind != "choice"]
        options = {option for item in self.part.items for option in item.options}
        names = set(self.names) - set.intersection(*values) - (options - set.union(*values)) if any(values) else set()
        if self.methods and all(each == values[0] for each in values):
            names = set()
        spelt = [_spelt(name) for name in self.names if name in names and not name.isdigit()]
        bare = [f"(?i:{each})" if len(each) > 1 else _letter(each) for each in spelt] + [r"[aA]_?\d+"] * bool(self.arms)
        ordinal, number = "|".join(words.ORDINALS[1:]), "|".join(words.NUMBERS)
        described = [
            rf"(?i:{_NOUN} ?[#_]?(?:{'|'.join([*spelt, number])}|\d+))",
            rf"(?i:(?:{ordinal}|\d(?:st|nd|rd|th))(?: {_NOUN}| one|(?= *(?:[:\d]|$|is|has|beta))))",
        ]
        start = r"(?<![^\W_])(?<!using )(?<!from )(?<!via )"  # such a state only helps to work the value out
        subjects = [rf"{start}(?:{'|'.join(described + bare)})(?![\w(]|'(?!s)|[.,]\d)"] if names else []
        return "|".join([*self.methods.values(), *subjects])

    def steps_like(self, name: Name) -> list[Step]:
        """The steps that a student might call by this name. Where V_2(s) is asked, a plain V(s) may be V_1(s)."""
        if name not in self.marked:
            return [step for step in self.part.steps if step.name == name]
        stem = self.stems[name][0]
        return [step for step in self.part.steps if step.name.of == name.of and self.stems[step.name][0] == stem]

    def _meaning(self, label: str, heading: str) -> Meaning:
        named = (each for text in (label, heading) for each in self.methods if re.search(self.methods[each], text))
        if method := next(named, ""):
            label, heading = (re.sub(self.methods[method], " ", text).strip() for text in (label, heading))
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
            return Meaning(subjects=subjects)
        marked = tuple(name for name in self.marked if name in fitting)
        return Meaning(marked, bool(method) and len(marked) == 1, subjects, method)

    def _apart(self, symbol: str, name: str) -> str:
        return f"{symbol}({name})" if re.fullmatch(self.pattern, name, re.IGNORECASE) else ""

    def _by_initial(self, letter: str) -> str:
        fitting = [name for name in self.names if name[0].upper() == letter]
        return fitting[0] if len(fitting) == 1 else letter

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
        label = re.sub(r"\(([^()|]*)\|([^()|]*)\)", r"(\2, \1)", label)  # P(s′ | s, a)
        label = _COUNTED.sub(lambda n: f"{n[1]} {words.NUMBERS.index(n[2].lower())}", label)
        label = re.sub(r"\b\d(?:st|nd|rd|th)\b", lambda n: words.ORDINALS[int(n[0][0])], label)
        label = re.sub(r"^([VvQq])([A-Za-z]\d*)$", lambda n: self._apart(n[1], n[2]) or n[0], label)
        label = re.sub(r"(?<=[(, ])[LRUD](?=\))", lambda n: self._by_initial(n[0]), label)
        for flags in (re.NOFLAG, re.IGNORECASE):
            if found := tuple(
                self.names[(match.lastindex or 1) - 1] for match in re.finditer(self.pattern, label, flags)
            ):
                return found, re.sub(self.pattern, "", label, flags=flags)
        said = re.findall(r"[\w-]+", label.lower())
        ordinal = next((str(i) for i, word in enumerate(words.ORDINALS) if word in said), "")
        index = re.search(r"\d+(?!\d*\()", label)
        if ordinal and not index and 0 < int(ordinal) <= len(self.arms):
            return (self.arms[int(ordinal) - 1],), label
        numbered = [name for name in self.names if re.fullmatch(rf"\D*{index[0] if index else ordinal or '$^'}", name)]
        alike = {of for name, (stem, _) in self.stems.items() if stem == _stem(label)[0] for of in name.of}
        numbered = [name for name in numbered if name in self.part.names or name in alike]  # a time only in G_1, δ_1
        asked = [name for name in numbered if any(name in marked.of for marked in self.marked)] or numbered
        if len(asked) == 1:
            return (asked[0],), re.sub(r"\b[as]_?\d+|_?\d+(?!\d*\()", "", label, count=1)
        if self.arms and (arm := re.search(r"(?i)\b(?:arm ?|a_?)(\d+)\b", label)):  # by its place, or unknown
            is_placed = 0 < int(arm[1]) <= len(self.arms) and not re.search(r"\d", "".join(self.arms))
            return (self.arms[int(arm[1]) - 1] if is_placed else arm[0],), label.replace(arm[0], "")
        return (), label


def _letter(name: str) -> str:
    """A name of one letter, but not the article, nor the b of `a = 4, b = 2`."""
    small = "" if name in "Aa" else rf"|{name.lower()}(?! ?=)"
    return rf"{name}(?! (?!is|has|and|then|get)[a-z]{{2}}){small}"


def _spelt(name: str) -> str:
    return r"[\s_]*".join(map(re.escape, name.replace("_", "").replace(" ", "")))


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
    """Where a state comes twice, as in P(s, a, s′), the order matters."""
    if len(subjects) == len(of) > 2:
        return tuple(subjects) == tuple(of)
    return set(subjects) <= set(of) or not of


def _spelling(method: str) -> str:
    """A pattern for the ways in which a method, or a setting such as `γ = 0.5`, is written."""
    symbol, is_setting, value = method.partition(" = ")
    if not is_setting:
        spelt = _SHORT_FORMS.get(method) or "[- _]?".join(map(re.escape, method.removesuffix("-mc").split("-")))
        return rf"(?i:(?<![^\W_])(?:{spelt})(?: MC| Monte[- ]Carlo)?(?![^\W_]))"
    forms = re.escape(value)
    if re.fullmatch(r"\d*\.\d+", value):
        forms = rf"0?{value.lstrip('0').replace('.', '[.,]')}0*|{Fraction(value)}"
    name = rf"(?<!\w)\\?(?:{symbol}|{LETTER_NAMES.get(symbol, symbol)})"
    return rf"{name} ?= ?(?:{forms})(?![.,/]?\d)|(?<=[A-Z]\()(?:{forms})(?=\))"
