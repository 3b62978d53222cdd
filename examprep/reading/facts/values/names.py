"""The states and actions of a question, found before any number is read."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from examprep.reading.sentences.paper import Paper, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, has, says, spots
from examprep.reading.sentences.tokens import Token, joined, stem

Sort = Literal["state", "action"]
SORTS: tuple[Sort, Sort] = ("state", "action")
WILDCARDS = ("·", ".", ":", "*", "-", "_", "…", "⋅", "•")
MAX_WORDS = 3
_SILENT_E = re.compile(r"(?i)(^[^aeiou]*[aeiou][^aeiouwxy]|[bdgkpt]l|[cvz]|[^s]s|[rd]g|(gn|pl|st|sc)or)ing$")  # hiding


def name_of(tokens: list[Token]) -> str:
    """Words as one name: `Low Battery`, `s1`, and the 3 of "state 3" or of "s = 3"."""
    words = [token for token in tokens if not token.is_mark("'")]
    if len(words) > 1 and (words[-1].kind == "label" or words[-2].is_mark("=:") or says(words[-2], *SORTS)):
        words = words[-1:]
    return "".join(("-" if word.hyphenated else " ") + word.name for word in words)[1:].replace(" + ", "+")


def is_name(token: Token) -> bool:
    """Whether it has the form of a name: a word, a whole number, an arrow, or coordinates."""
    if token.kind == "group":
        return token.text[0] == "(" and len(token.items) == 2 and all(n.lstrip("-").isdecimal() for n in token.names)
    return token.kind in ("word", "label") or token.text.isdecimal() or token.is_mark("↑↓←→")


def is_pair(token: Token) -> bool:
    """A state and an action in brackets."""
    is_two = token.kind == "group" and token.text[0] == "(" and len(token.items) == 2 and not is_name(token)
    is_named = is_two and all(len(item) <= 2 and all(map(is_name, item)) for item in token.items)
    return is_named and not any(item[0].has("data") for item in token.items)


def looks_like(token: Token) -> Sort | None:
    """What a name is by its form alone: s3 and (2,3) are states, a1 and left are actions."""
    if token.kind == "label":
        return "action" if token.has("action", "next-action") else "state" if token.has("state", "next-state") else None
    if token.has("likely-action") or (token.base == "a" and token.sub.isdecimal()):
        return "action"
    return "state" if (token.base in ("s", "S") and token.sub) or (token.kind == "group" and is_name(token)) else None


@lru_cache(maxsize=10_000)
def _key(name: str) -> str:
    """Case matters only in single letters, where A is often a state and a an action. Hyphens never do."""
    return name if len(name.rstrip("'")) == 1 else re.sub(r"_|(?<=[^\W\d])-(?=[^\W\d])", " ", name.casefold())


class Names:
    def __init__(self, paper: Paper) -> None:
        self.listed: dict[Sort, list[str]] = {"state": [], "action": []}  # where the question lists them all
        self._lines = [line for passage in paper.passages for line in passage.lines]
        self._known: dict[Sort, dict[str, str]] = {"state": {}, "action": {}}
        self._stems: dict[str, str] = {}
        self._keys: dict[Token, str] = {}
        everywhere = [spot for line in self._lines for spot in spots(line.tokens)]
        self._articles = {spot.token for spot in everywhere if spot.token.text in ("a", "A", "I") and _is_article(spot)}
        self._placed = {spot.token for spot in everywhere if _is_placed(spot)}
        self.arrivals = {spot.token for spot in everywhere if spot.token in self._placed and has(spot.before(2), "to")}
        self._placed_names = {_key(token.name) for token in self._placed}

    def add(self, sort: Sort, name: str) -> str:
        """Returns the name as it was first spelt."""
        is_deed = name.endswith("ing") and not name.endswith("thing") and stem(name) != name.casefold()
        spelt = self._plain_form(name) if sort == "action" and is_deed else name
        spelt = self._stems.get(stem(name), spelt) if sort == "action" and name.endswith("s") else spelt
        known = self._known[sort].setdefault(_key(name), self._known[sort].setdefault(_key(spelt), spelt))
        if sort == "action" and len(name) > 1:
            self._stems.setdefault(stem(name), known)
        return known

    def all(self, sort: Sort) -> list[str]:
        return list(dict.fromkeys(self._known[sort].values()))

    def knows(self, sort: Sort, name: str) -> bool:
        return _key(name) in self._known[sort]

    def is_known(self, token: Token) -> bool:
        """Whether it is spelt like a known name, wherever it stands."""
        return any(self._key_of(token) in known for known in self._known.values())

    def state(self, token: Token) -> str | None:
        return self._find("state", token)

    def action(self, token: Token) -> str | None:
        return self._find("action", token)

    def either(self, token: Token) -> str | None:
        return self.state(token) or self.action(token)

    def inflected_action(self, token: Token) -> str | None:
        """The `wait` of "waiting", and the `east` of "eastward"."""
        return self._stems.get(stem(re.sub(r"(?<=...)wards?$", "", token.text))) if token.kind == "word" else None

    def is_placed(self, token: Token) -> bool:
        return token in self._placed

    def is_article(self, token: Token) -> bool:
        return token in self._articles

    def state_evidence(self, cells: Iterable[list[Token]]) -> int:
        """How much more these names look like states than like actions."""
        score = 0
        for tokens in filter(None, cells):
            name, form = name_of(tokens), looks_like(tokens[-1])
            score += 4 * (self.knows("state", name) - self.knows("action", name))
            score += 2 * ((form == "state") - (form == "action")) + (_key(name) in self._placed_names)
        return score

    def join_phrases(self) -> None:
        """Make one token of each name that has several words."""
        phrases = {key for known in self._known.values() for key in known if " " in key}
        for line in self._lines if phrases else ():
            for length in range(MAX_WORDS, 1, -1):
                _join(line, length, phrases)

    def _find(self, sort: Sort, token: Token) -> str | None:
        known = self._known[sort].get(self._key_of(token))
        if known is None or token in self._articles or not is_name(token) or token.is_mark("←→"):
            return None
        is_loose_number = token.kind == "number" and token not in self._placed
        if is_loose_number or (token.kind == "label" and looks_like(token) != sort):
            return None
        return known

    def _plain_form(self, name: str) -> str:
        """The action of "slicing" is `slice`, as far as the question's other words or the spelling show."""
        forms = {t.text.casefold() for line in self._lines for t in line.tokens if stem(t.text) == stem(name)}
        plain = sorted(re.sub(r"ies$", "y", re.sub(r"(?<=ss|sh|ch)es$|(?<![s])(?<!ie)s$", "", form)) for form in forms)
        spelt = stem(name) + ("e" if _SILENT_E.search(name) and not stem(name).endswith("e") else "")
        return self._stems.get(stem(name)) or next((form for form in plain if not form.endswith(("ing", "ed"))), spelt)

    def _key_of(self, token: Token) -> str:
        if token not in self._keys:
            self._keys[token] = _key(token.name)
        return self._keys[token]


def _join(line: Sentence, length: int, phrases: set[str]) -> None:
    for at in range(len(line.tokens) - length, -1, -1):
        words = line.tokens[at : at + length]
        if len(words) == length and " ".join(word.name for word in words).casefold() in phrases:
            line.tokens[at : at + length] = [joined(words, "word")]


def _is_article(spot: Spot) -> bool:
    """An "a" that is no name: that of "a reward", and not that of "takes a in s"."""
    token, following = spot.token, spot.following
    if spot.previous.is_mark("→"):
        return False
    opens = spot.previous is EDGE or spot.previous.is_mark(":(")
    if not (token.text == "a" or (token.text in ("A", "I") and opens)) or says(spot.previous, *SORTS):
        return False
    if following.has("owner", "boundary", "and", "equals") or says(following, "has", "there"):
        return False
    return following.kind in ("word", "ordinal", "call") or (following.is_value and spot.near(2).kind == "word")


def _is_placed(spot: Spot) -> bool:
    """Whether it stands where a state would: after "in", "from the" or "to state", but not after "valued at"."""
    is_said = says(spot.previous, "is", "was") and [word.has("next-state") for word in spot.lead[-3:-1]] == [True]
    back = 2 if says(spot.previous, "the") or is_said else 1
    word = spot.near(-back)
    tells_value = word.has("equals") and spot.near(-back - 1).has("value", "initial", "equals", "link")
    return word.has("from", "to", "at", "state", "next-state") and not (tells_value and spot.token.kind == "number")
