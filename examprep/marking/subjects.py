"""The arms, states, actions and methods that tell the values of a part apart, however a student spells them."""

import re
import unicodedata
from fractions import Fraction

from examprep.marking.scheme import PartScheme
from examprep.marking.typed import words
from examprep.notation.lexer import LETTER_NAMES

_SHORT_FORMS = {
    "q-learning": "q[- _]?learn(?:ing)?|ql|off[- ]policy",
    "sarsa": "sarsa|on[- ]policy",
    "expected-sarsa": r"(?:expected|exp\.?|e)[- _]?sarsa",
    "first-visit-mc": "first(?:[- _]?visit)?(?! (?:arm|state|action))|fv",
    "every-visit-mc": "every(?:[- _]?visit)?|ev",
    "mc": "mc|monte[- ]carlo",
    "td": r"td(?:\(0\)|-?0)?",
}
_RIVALS = ("sarsa", "q-learning")  # a student who is asked for one may give the other too
_NOUN = r"(?:arm|machine|lever|bandit|state|action)"
_NUMBER_WORD, _ORDINAL = "|".join(words.NUMBERS), "|".join(words.ORDINALS[1:])
_BY_PLACE = rf"(?i:(?:{_ORDINAL}|\d(?:st|nd|rd|th))(?: {_NOUN}| one|(?= *(?:[:\d]|$|is|has|beta))))"
_NO_HELPER = r"(?<!using )(?<!from )(?<!via )"  # such a state only helps to work the value out
_NO_SYMBOL = r"(?![^\W_]|'(?!s)|[(.]|_\w|[_^*]+\w*\()"  # the A of A′, A_t or A(s) is no state
_INDEX = re.compile(r"\d+(?!\d*\()")  # but not the sweep in V_2(s)
_WHOLE_INDEX = re.compile(rf"\b[as]_?\d+|_?{_INDEX.pattern}")
_NUMBERED_ARM = re.compile(r"(?i)\b(?:arm ?|a_?)(\d+)\b")
_COUNT_OF_NO_SUBJECT = re.compile(r"(?i)\b(ucb|td)-?[10]\b(?=\(|\s\w)|\b(?:after|round|episode|sweep|step) \d+")
_CONDITIONAL = re.compile(r"\(([^()|]*)\|([^()|]*)\)")  # P(s′ | s, a)
_COUNTED_IN_WORDS = re.compile(rf"(?i)({_NOUN}) ({_NUMBER_WORD})\b")
_SHORT_ORDINAL = re.compile(r"\b(\d)(?:st|nd|rd|th)\b")
_RUN_TOGETHER = re.compile(r"^([VvQqH])([A-Za-z]+\d*)$")  # VA, Qleft
_DIRECTION = re.compile(r"(?<=[(, ])[LRUDlrud](?=\))")
_ACCENT = re.compile(r"\\(bar|overline|hat)\s*\{?\\?([^\W\d_]+)\}?")
_SUBSCRIPT = re.compile("(?<![₀-₉])(?=[₀-₉])")


class Subjects:
    def __init__(self, part: PartScheme) -> None:
        self.part = part
        named = {of for step in part.steps for of in step.name.of if not of.isdigit()}
        self.names = sorted({*part.names, *named}, key=lambda name: (-len(name), name))
        any_name = "|".join(f"({_spelt(name)})" for name in self.names) or "(?!)"
        self.pattern = rf"(?<![^\W_])(?:{any_name}){_NO_SYMBOL}"
        methods = {item.method for item in part.items}
        self.methods = {
            each: _spelling(each) for each in sorted(methods - {""}, key=len, reverse=True) if methods - {each}
        }
        rivals = [_spelling(each) for each in _RIVALS if each not in methods] if methods <= set(_RIVALS) else []
        self.other_method = re.compile("|".join(rivals) or "(?!)")
        self.arms = list(next((setup.bandit for setup in part.solution.setups if setup.bandit), ()))

    def mention(self) -> str:
        """A pattern for whatever says which of the part's values is meant; empty if there is nothing to tell apart."""
        if not (names := self._telling()):
            return "|".join(self.methods.values())
        spelt = [_spelt(name) for name in self.names if name in names and not name.isdigit()]
        described = rf"(?i:{_NOUN} ?[#_]?(?:{'|'.join([*spelt, _NUMBER_WORD])}|\d+))"
        bare = [f"(?i:{each})" if len(each) > 1 else _letter(each) for each in spelt] + [r"[aA]_?\d+"] * bool(self.arms)
        subject = rf"(?<![^\W_]){_NO_HELPER}(?:{'|'.join([described, _BY_PLACE, *bare])})(?![\w(]|'(?!s)|[.,]\d)"
        return "|".join([*self.methods.values(), subject])

    def split(self, label: str, indices: set[str]) -> tuple[tuple[str, ...], str]:
        """The subjects in a label, and the label without them. A number may stand for one, or for one of `indices`."""
        label = self._plain(label)
        for flags in (re.NOFLAG, re.IGNORECASE):
            if found := [self.names[(each.lastindex or 1) - 1] for each in re.finditer(self.pattern, label, flags)]:
                return tuple(found), re.sub(self.pattern, "", label, flags=flags)
        return self._by_number(label, {*self.part.names, *indices})

    def _telling(self) -> set[str]:
        """Every name but those that all the numbers share, and those that can only be chosen."""
        values = [set(item.name.of) for item in self.part.items if item.key.kind != "choice"]
        if not any(values) or (self.methods and all(each == values[0] for each in values)):
            return set()
        options = {option for item in self.part.items for option in item.options}
        return set(self.names) - set.intersection(*values) - (options - set.union(*values))

    def _plain(self, label: str) -> str:
        label = _CONDITIONAL.sub(r"(\2, \1)", _COUNT_OF_NO_SUBJECT.sub(r"\1", unbraced(label)))
        label = label if {"s", "S"} & set(self.names) else re.sub(r"(?i)\(s, ?a\)", "(s)", label)  # not the state A
        label = LETTER_NAMES[label] if LETTER_NAMES.get(label) in self.names else label  # the unknown γ
        label = _COUNTED_IN_WORDS.sub(lambda n: f"{n[1]} {words.NUMBERS.index(n[2].lower())}", label)
        label = _SHORT_ORDINAL.sub(lambda n: words.ORDINALS[int(n[1])], label)
        label = _RUN_TOGETHER.sub(lambda n: f"{n[1]}({n[2]})" if self._is_a_name(n[2]) else n[0], label)
        return _DIRECTION.sub(self._by_initial, label)

    def _is_a_name(self, text: str) -> bool:
        return re.fullmatch(self.pattern, text, re.IGNORECASE) is not None

    def _by_initial(self, letter: re.Match[str]) -> str:
        fitting = [name for name in self.names if name[0].lower() == letter[0].lower()]
        return fitting[0] if len(fitting) == 1 else letter[0]

    def _by_number(self, label: str, names: set[str]) -> tuple[tuple[str, ...], str]:
        said, index = re.findall(r"[\w-]+", label.lower()), _INDEX.search(label)
        number = index[0] if index else next((str(i) for i, word in enumerate(words.ORDINALS) if word in said), "")
        if number and not index and 0 < int(number) <= len(self.arms):
            return (self.arms[int(number) - 1],), label
        numbered = [name for name in names if number and re.fullmatch(rf"\D*{number}", name)]
        asked = [name for name in numbered if any(name in item.name.of for item in self.part.items)] or numbered
        if len(asked) == 1:
            return (asked[0],), _WHOLE_INDEX.sub("", label, count=1)
        if self.arms and (arm := _NUMBERED_ARM.search(label)):  # by its place, or unknown
            is_placed = 0 < int(arm[1]) <= len(self.arms) and not re.search(r"\d", "".join(self.arms))
            return (self.arms[int(arm[1]) - 1] if is_placed else arm[0],), label.replace(arm[0], "")
        return (), label


def unbraced(text: str) -> str:
    text = _SUBSCRIPT.sub("_", _ACCENT.sub(r"\2\1", text).replace("overline", "bar").replace("′", "'"))
    return re.sub(r"[{}\\]", "", unicodedata.normalize("NFKC", text))


def _letter(name: str) -> str:
    """A name of one letter, but not the article, nor the b of `a = 4, b = 2`."""
    small = "" if name in "Aa" else rf"|{name.lower()}(?! ?=)"
    return rf"{name}(?! (?!is|has|and|then|get|we)[a-z]{{2}}){small}"


def _spelt(name: str) -> str:
    return r"[\s_]*".join(map(re.escape, name.replace("_", "").replace(" ", "")))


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
