"""The arms' names, and which of them a token means."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from examprep.reading.amounts import token_at
from examprep.reading.bandits.wording import is_plural
from examprep.reading.paper import Sentence
from examprep.reading.tokens import Token

PER_ARM = ("estimate", "average", "mean", "pulls", "total", "failures", "gap", "draw", "preference", "share", "shape")
GENERIC = {"a", "i", "j", "k", "t", "n", "s", "T", "*", "·", "max", "best", "old", "new", "arm", "action", "opt", "init"}
RESERVED = "QNTRSHKVIEP"  # capitals that are more often symbols than names
MOST_ARMS = 100


class Names:
    def __init__(self) -> None:
        self.all: list[str] = []
        self.first = 1  # the number of the first arm
        self._aliases: dict[str, str] = {}

    def add(self, printed: str) -> str:
        """The arm that is printed so, which is new unless it is another way to write one: 2 for a2, L for left."""
        known = self.find(printed)
        if known is None:
            self.all.append(printed)
        elif known.isdecimal() and not printed.isdecimal() and not printed.casefold().startswith("arm"):
            self._aliases[_key(printed)] = known
            return known
        name = known or printed
        self._aliases[_key(printed)] = name
        return name

    def alias(self, word: str, name: str) -> None:
        self._aliases.setdefault(_key(word), name)

    def find(self, printed: str) -> str | None:
        if found := self._aliases.get(_key(printed)):
            return found
        if len(self.all) > MOST_ARMS:
            return None
        number = _number_in(printed)
        if number is not None:
            matches = [n for n in self.all if _number_in(n) == number and (n.isdecimal() or printed.isdecimal())]
        else:
            matches = [n for n in self.all if len(printed) == 1 < len(n) and n[0].casefold() == printed.casefold()]
            matches = [n for n in matches if _number_in(n) is None]
        return matches[0] if len(matches) == 1 else None

    def at(self, tokens: Sequence[Token], at: int) -> str | None:
        """The arm that the token at this place names."""
        token, before, after = tokens[at], token_at(tokens, at - 1), token_at(tokens, at + 1)
        if token.kind == "label":
            return self.by_index(token.name) if token.has("arm") else None
        if token.kind == "ordinal":
            is_bare = before.text.casefold() == "the" and not (after.is_value or after.has("round", "prize") or after.has("pull") and not after.text.endswith(("ed", "s")))
            return self.by_place(int(token.value)) if is_bare or after.has("arm", "pronoun") else None
        if token.kind != "word" or (len(token.name) == 1 and not is_letter_name(tokens, at, self.all)):
            return None
        return self._aliases.get(_key(token.name)) or (self.find(token.name) if token.sub and token.base == "a" else None)

    def by_index(self, index: str) -> str | None:
        """The arm of a subscript: its name, or its place among arms that have names."""
        has_numbers = any(_number_in(name) is not None for name in self.all)
        return self.find(index) or (self.by_place(int(index)) if index.isdecimal() and not has_numbers else None)

    def by_place(self, place: int) -> str | None:
        return self.all[place - 1] if 0 < place <= len(self.all) else None

    def fill(self, count: int) -> None:
        """Name the arms that are only counted, going on as the known names do."""
        numbers = [_number_in(name) for name in self.all]
        if not len(self.all) < count <= MOST_ARMS:
            return
        if None not in numbers:
            prefix, first = self.all[0].rstrip("0123456789") if self.all else "", min(self.first, int(0 not in numbers))
            series = [f"{prefix}{number}" for number in range(first, first + count)]
        else:
            series = [chr(ord("A") + place) for place in range(count)]
        if not set(self.all) <= set(series):
            series = [f"unnamed {place + 1}" for place in range(len(self.all), count)]
        for name in series:
            if name not in self.all:
                self.all.append(name)
                self._aliases[_key(name)] = name
        self.sort()

    def sort(self) -> None:
        """Numbers and the first letters of the alphabet have an order of their own."""
        if all(_number_in(name) is not None for name in self.all):
            self.all.sort(key=lambda name: _number_in(name) or 0)
        elif all(len(name) == 1 for name in self.all) and {*self.all} <= {*"ABCDEFGHXYZabcdef"}:
            self.all.sort()


def _key(printed: str) -> str:
    return printed if len(printed) == 1 else printed.replace("_", "").casefold().removesuffix("s")


def _number_in(name: str) -> int | None:
    found = re.fullmatch(r"[^\W\d]*(\d{1,3})", name)
    return int(found[1]) if found else None


def index_of(symbol: Token) -> str | None:
    """The arm in μ_2, N_t(a1), E[T_3] or n_left, as printed."""
    inside = [token for item in symbol.items for token in item]
    if symbol.kind == "call" and len(inside) == 1 and inside[0].means(*PER_ARM) and symbol.base in ("E", "𝔼"):
        return index_of(inside[0])
    if symbol.kind == "call" and inside:
        index = inside[-1].name if len(symbol.items) == 1 else ""
    else:
        index = symbol.sub.split(",")[0].replace("_", "") if symbol.kind == "word" else ""
    return index if index and index not in GENERIC and index.isalnum() else None


def is_letter_name(tokens: Sequence[Token], at: int, known: Iterable[str] = ()) -> bool:
    """Whether a single letter is used as a name: "arm B", "A paid 3", but not "A learner" or "N = 4"."""
    token, before, after = tokens[at], token_at(tokens, at - 1), token_at(tokens, at + 1)
    if not (token.text[0].isascii() and token.text[0].isalpha()) or token.use or after.has("arm-only") and token.text in "Kk":
        return False
    if before.has("arm") and not before.text.endswith("ed") and token.text not in "aI":
        return token.text.isupper() or token.text in known or token.text not in "itn" and not after.is_mark("=")
    beside = [token_at(tokens, at + step) for step, joiner in ((-2, before), (2, after)) if joiner.is_mark(",") or joiner.has("and")]
    if token.text.isupper() and any(len(each.text) == 1 and each.text.isupper() for each in beside) and not after.is_mark("=") and token.subject is None:
        if not any(t.is_mark("=") for t in tokens[at : at + 4]):
            return True
    is_verb = after.kind == "word" and (after.has("pay", "equals", "link") or after.text.endswith(("ed", "s")))
    is_alone = after.kind in ("mark", "call", "group") or after.has("and", "owner", "boundary", "untried") or is_verb
    is_alone |= after.is_value and not token_at(tokens, at + 2).has("arm", "round")
    if token.text == "A" or (token.text == "a" and "a" in known):
        is_opening = token.text == "a" or at == 0 or before.is_mark(":")
        return not is_opening or (is_alone and after.text not in ("fixed", "constant"))
    if after.is_mark("=") and token.symbol and token.name not in known:
        return False
    if token.name in known:
        return token.text != "I"
    is_titled = (not before.tags and before.text.istitle() and len(before.text) > 2) or (at == 0 and after.is_mark(":") and token.text in "PRSHV")
    return token.name.isupper() and (token.name not in RESERVED or (is_titled and token.text != "I") or (before.text == "for" and token.text in "RS"))


def spot(lines: Sequence[Sentence], names: Names) -> None:
    """Add the names that show by their form: "arm 2", "Drug X", a_1, {left, right}, and the subscripts of symbols."""
    indexed = Counter(t.base for t in {t.name: t for line in lines for t in line.tokens if t.sub.isdecimal() and not t.use}.values())
    indices, letters = [], []
    for line in lines:
        tokens = line.tokens
        for at, token in enumerate(tokens):
            if token.use:
                continue
            if token.kind == "label" and token.has("arm"):
                indices.append(token.name)
            elif token.kind == "group" and _lists_names(token, tokens[max(at - 3, 0) : at]):
                for name in token.names:
                    names.add(name)
                token.take("the arms")
            elif token.kind == "word" and (_is_indexed_name(token, indexed) or token.sub.isdecimal() and token_at(tokens, at - 1).has("arm") and not token_at(tokens, at + 1).is_mark("=") and not token.has("method") and not is_plural(token_at(tokens, at - 1)) and token.base not in ("Q", "N", "n", "μ")):
                names.add(token.name)
            elif token.kind == "word" and len(token.name) == 1 and is_letter_name(tokens, at):
                letters.append(token.name)
            for subject in token.subjects:
                if _is_per_arm(subject) and (index := index_of(subject)) and (token.is_value or token.base == "β"):
                    indices.append(index)
                elif subject.text == "b" or subject.names == ["b"]:
                    letters += ["a", "b"]
    if "b" in indices + letters:
        names.add("a")
    for letter in letters if not names.all or all(len(name) == 1 for name in names.all) else []:
        if len({*letters, *names.all, *indices}) > 1 or _follows_noun(letter, lines):
            names.add(letter)
    for index in sorted(indices, key=lambda index: (index.isdecimal(), len(index) == 1)):
        if not (index.isdecimal() and names.all and not any(map(str.isdecimal, "".join(names.all)))):
            names.add(index)
    names.sort()


def _follows_noun(letter: str, lines: Sequence[Sentence]) -> bool:
    pairs = (pair for line in lines for pair in zip(line.tokens, line.tokens[1:], strict=False))
    return any(noun.has("arm") and word.name == letter for noun, word in pairs)


def _is_per_arm(subject: Token) -> bool:
    is_word = subject.has("average", "estimate", "count", "pull", "success", "failure", "prize", "gap")
    return subject.kind in ("word", "call") and (subject.means(*PER_ARM) or is_word or subject.base in ("E", "𝔼"))


def _is_indexed_name(token: Token, indexed: Counter[str]) -> bool:
    if not token.sub.isdecimal() or token.sup or token.has("method"):
        return False
    if token.base == "a" or (token.has("arm") and len(token.base) > 1):
        return True
    is_symbol = token.means(*PER_ARM, "reward", "time") or not token.base.isascii()
    return not is_symbol and indexed[token.base] > 1


def _lists_names(group: Token, before: list[Token]) -> bool:
    is_set = group.text[0] == "{" or any(token.has("arm") for token in before[-2:])
    entries = [item[0] for item in group.items if len(item) == 1]
    if not is_set or len(entries) != len(group.items) or len(entries) < 2 or len({*group.names}) < len(entries):
        return False
    if all(entry.kind == "word" for entry in entries):
        return not any(entry.has("prize", "pull", "arm-only", "average", "alpha") and not entry.sub for entry in entries)
    is_range = group.names in ([str(n) for n in range(first, first + len(entries))] for first in (0, 1))
    return is_range and any(token.has("arm") or token.means("played") for token in before) and not any(t.has("prize") for t in before)
