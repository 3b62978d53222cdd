"""The arms' names, and which of them a token means."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from string import ascii_uppercase

from examprep.reading.bandits.forms import is_past, is_plural, is_unknown
from examprep.reading.sentences.spots import Spot, says
from examprep.reading.sentences.tokens import Token

PER_ARM = ("estimate", "average", "mean", "pulls", "total", "failures", "gap", "draw", "preference", "share", "shape")
GENERIC = {
    "a", "i", "j", "k", "t", "n", "s", "T", "*", "·", "max", "best", "old", "new", "arm", "action", "opt", "init",
}  # fmt: skip
RESERVED = "QNTRSHKVIEP"  # capitals that are more often symbols than names
LATE_LETTERS = {*"uvwxyz"}
MOST_ARMS = 100
# Owners that have no name
EVERY, REST, BEST, WORSE, WORST = "every arm", "the other arms", "the best arm", "the worse arm", "the worst arm"
GROUPS = (EVERY, REST, BEST, WORSE, WORST)


class Names:
    def __init__(self, first: int = 1) -> None:
        self.all: list[str] = []
        self.are_guessed = False  # whether they were found by comparing clauses
        self.is_resorted = False  # so that "the first" may be the first told, or A
        self._first = first  # the number of the first arm
        self._aliases: dict[str, str] = {}

    def add(self, printed: str) -> str:
        """The arm that is printed so, which is new unless it is another way to write one: 2 for a2, L for left."""
        name = self.find(printed)
        if name is None:
            self.all.append(name := printed)
        self.alias(printed, name)
        return name

    def alias(self, word: str, name: str) -> None:
        self._aliases.setdefault(_key(word), name)

    def find(self, printed: str) -> str | None:
        if _key(printed) in self._aliases or len(self.all) > MOST_ARMS:
            return self._aliases.get(_key(printed))
        if (number := number_in(printed)) is not None:
            others = [name for name in self.all if name.isdecimal() != printed.isdecimal()]
            matches = [name for name in others if number_in(name) == number]
        else:
            words = [name for name in self.all if len(name) > 1 and number_in(name) is None]
            matches = [name for name in words if name[0].casefold() == printed.casefold()]
        return matches[0] if len(matches) == 1 else None

    def by_index(self, index: str | None) -> str | None:
        """The arm of a subscript: its name, or its place among arms that have no numbers."""
        is_place = index and index.isdecimal() and all(number_in(name) is None for name in self.all)
        return self.find(index or "") or (self.by_place(int(index or 0) + 1 - self._first) if is_place else None)

    def by_place(self, place: int) -> str | None:
        return self.all[place - 1] if 0 < place <= len(self.all) else None

    def at(self, here: Spot) -> str | None:
        """The arm that the token here names."""
        token = here.token
        if token.kind == "label":
            return self.by_index(token.name) if token.has("arm") else None
        if token.kind == "ordinal":
            is_clear = len(self.all) > 1 and not self.is_resorted and is_place_name(here)
            return self.by_place(int(token.value)) if is_clear else None
        if not self._may_name(token) or (len(token.name) == 1 and not is_letter_name(here, self.all)):
            return None
        is_indexed = bool(token.sub) and (token.base == "a")
        return self.find(token.name) if is_indexed else self._aliases.get(_key(token.name))

    def among(self, tokens: Sequence[Token]) -> dict[int, str]:
        """The arms that they name, by place."""
        likely = (at for at, token in enumerate(tokens) if token.kind in ("label", "ordinal") or self._may_name(token))
        return {at: name for at in likely if (name := self.at(Spot(tokens, at)))}

    def _may_name(self, token: Token) -> bool:
        return token.kind == "word" and bool(token.sub or _key(token.text) in self._aliases or "'" in token.text)

    def fill(self, count: int) -> None:
        """Name the arms that are only counted, going on as the known names do."""
        if not len(self.all) < count <= MOST_ARMS:
            return
        numbers = [number_in(name) for name in self.all]
        if None in numbers:
            series = [chr(ord("A") + place) for place in range(count)]
        else:
            prefix = self.all[0].rstrip("0123456789") if self.all else ""
            first = 0 if 0 in numbers else self._first
            series = [f"{prefix}{number}" for number in range(first, first + count)]
        if not {*self.all} <= {*series}:
            series = [f"unnamed {chr(ord('A') + place)}" for place in range(len(self.all), count)]
        for name in series:
            self.add(name)
        self.sort()

    def sort(self) -> None:
        """Numbers, and letters from the start or the end of the alphabet, have an order of their own."""
        if all(number_in(name) is not None for name in self.all):
            self.all.sort(key=lambda name: number_in(name) or 0)
        elif {*self.all} <= {*"ABCDEFGHXYZabcdef"}:
            self.is_resorted |= self.all != sorted(self.all)
            self.all.sort()


@lru_cache(maxsize=10_000)
def _key(printed: str) -> str:
    return printed if len(printed) == 1 else printed.replace("_", "").casefold().removesuffix("s")


def number_in(name: str) -> int | None:
    found = re.fullmatch(r"[^\W\d]*(\d{1,3})", name)
    return int(found[1]) if found else None


def index_of(symbol: Token) -> str | None:
    """The arm in μ_2, N_t(a1), E[T_3] or n_left, as printed."""
    inside = [token for item in symbol.items for token in item]
    if symbol.kind == "call" and len(inside) == 1 and inside[0].means(*PER_ARM) and symbol.has("expectation"):
        return index_of(inside[0])
    if symbol.kind == "call":
        index = inside[-1].name if len(symbol.items) == 1 else ""
    else:
        index = symbol.sub.split(",")[0].replace("_", "") if symbol.kind == "word" else ""
    return index if index not in GENERIC and index.isalnum() else None


def is_place_name(here: Spot) -> bool:
    """ "The second arm" and "on the third" name arms; "the second pull" and "the first 10" do not."""
    after = here.following
    is_gapped = here.near(2).kind == "mark" and here.token.value > 1  # "the first gets 14 and the second 22"
    is_gapped |= after.has("times") or says(here.near(2), "times")
    if after.is_value and is_gapped and says(here.previous, "the"):
        return sum(word.kind == "ordinal" for word in here.tokens) > 1  # "the first 12 times, the second 18 times"
    is_pull = after.has("pull") and not is_past(after) and not after.text.endswith("s")
    is_other_noun = is_pull or after.is_value or after.has("round", "prize") or here.near(-2).has("up-to")
    return after.has("arm", "pronoun") or (says(here.previous, "the") and not is_other_noun)


def is_letter_name(here: Spot, known: Collection[str] = ()) -> bool:
    """Whether a single letter is used as a name: "arm B", "A paid 3", but not "A learner" or "N = 4"."""
    token, before, after = here.token, here.previous, here.following
    letter = token.name
    is_ours = token.use or token.has("index") or says(before, "part", "section")
    if is_ours or not (letter.isascii() and letter.isalpha()):
        return False
    if after.is_mark("=") and token.symbol and (here.near(-2).has("each") or here.near(2).kind == "label"):
        return False  # "each arm N = 20 times", "A = 2, R = 0"
    if before.has("arm") and not is_past(before) and not _may_be_word(here, known):
        is_symbol = letter in "itn" or after.is_mark("=") or _is_index(here)
        return letter.isupper() or letter in known or not is_symbol
    if (before.is_mark("=") and letter in known) or _is_listed(here) or _is_in_series(here):
        return True
    if letter == "A" or (letter == "a" and letter in known):
        return _stands_alone(here) or (letter == "A" and here.at > 0 and not before.is_mark(":"))
    if letter in known or letter == "I":
        return letter != "I"
    if after.is_mark(":") and (before.kind == "mark" or before.has("and") or here.near(2).has("drawn")):
        return letter in "bcduvwxyz" or (letter.isupper() and (letter not in "QNT" or here.near(2).has("drawn")))
    if not letter.isupper() or (after.is_mark("=") and token.symbol):
        return False
    is_introduced = is_unknown(before) and not after.is_mark("=→") and letter not in "QN"
    return letter not in RESERVED or is_introduced or (letter in "RS" and says(before, "for"))


def _is_index(here: Spot) -> bool:
    """The j of "the arm j that maximises x̄_j"."""
    return here.token.name in "jk" and any(f"_{here.token.name}" in word.text for word in here.tokens)


def _may_be_word(here: Spot, known: Collection[str]) -> bool:
    """The "a" or "I" after a noun for an arm."""
    is_named = here.token.name in known and here.previous.has("arm-only") and not is_plural(here.previous)
    return here.token.name in "aI" and not (is_named and not here.near(-2).has("wh"))


def _is_listed(here: Spot) -> bool:
    """As in "N, E, S and W", or "x and y"."""
    steps = [step for step in (-1, 1) if here.near(step).is_mark(",") or here.near(step).has("and")]
    beside = [here.near(2 * step).text for step in steps]
    if here.token.name in LATE_LETTERS:
        return not LATE_LETTERS.isdisjoint(beside)
    if here.token.name in "abcde":
        return any(len(text) == 1 and abs(ord(text) - ord(here.token.name)) == 1 for text in beside)
    is_stated = any(token.is_mark("=") for token in here.after(3))
    return here.token.name.isupper() and any(len(text) == 1 and text.isupper() for text in beside) and not is_stated


def _is_in_series(here: Spot) -> bool:
    """As in "A = 0, B = 1, C = 1"."""
    if here.following.is_value and here.token.text.isupper():  # "D 5, E 0"
        return any(word.text == chr(ord(here.token.text[0]) - 1) for word in here.before(3)[:1])
    if not here.following.is_mark("="):
        return False
    stated = "".join(word.subject.text for word in here.tokens if word.subject)
    runs = [stated[at : at + 3] for at in range(len(stated) - 2)]
    return any(here.token.text in run and run in f"{ascii_uppercase} abcdef xyz" for run in runs)


def _stands_alone(here: Spot) -> bool:
    """Whether what follows an "A" shows that it is no article."""
    after, beyond = here.following, here.near(2)
    if after.is_value:
        return not beyond.has("arm", "round", "prior") and not after.has("percent", "money")
    if after.kind not in ("word", "ordinal") or after.has("and", "again", "owner", "boundary", "untried"):
        return True
    is_adjective = says(after, "fixed", "constant") or (is_past(after) and beyond.has("arm", "policy"))  # "biased coin"
    is_noun = says(after, "value") or after.has("method") or (after.has("prize") and not is_plural(after))
    is_verb = after.has("pay", "equals", "link") or is_past(after) or is_plural(after)
    return (after.has("average", "estimate") and beyond.is_value) or (is_verb and not (is_adjective or is_noun))
