"""The states and actions of a question, found before any number is read."""

from collections.abc import Iterable, Iterator
from typing import Literal

from examprep.reading.paper import Paper, Sentence
from examprep.reading.tokens import Token, joined, stem

Sort = Literal["state", "action"]
WILDCARDS = ("·", ".", ":", "*", "-", "_", "…", "⋅", "•")
MAX_WORDS = 3


def name_of(tokens: list[Token]) -> str:
    """Words as one name: `Low Battery`, `s1`, and the 3 of "state 3" or of "s = 3"."""
    words = [token for token in tokens if not token.is_mark("'\"`")]
    if len(words) > 1 and (words[-1].kind == "label" or words[-2].is_mark("=") or _is_noun(words[0], words[1:])):
        words = words[-1:]
    return " ".join(word.name for word in words)


def _is_noun(word: Token, rest: list[Token]) -> bool:
    return len(rest) == 1 and word.text.casefold() in ("state", "action")




def _key(name: str) -> str:
    """Case matters only in single letters, where A is often a state and a an action."""
    return name if len(name.rstrip("'")) == 1 else name.casefold().replace("_", " ")


def is_name(token: Token) -> bool:
    """Whether it has the form of a name: a word, a whole number, an arrow, or coordinates."""
    if token.kind == "group":
        return token.text[0] == "(" and len(token.items) == 2 and all(name.lstrip("-").isdecimal() for name in token.names)
    return token.kind in ("word", "label") or token.text.isdecimal() or token.is_mark("↑↓←→")


def looks_like(token: Token) -> Sort | None:
    """What a name is by its form alone: s3 and (2,3) are states, a1 and left are actions."""
    if token.kind == "label":
        return "action" if token.has("action", "next-action") else "state" if token.has("state", "next-state") else None
    if token.has("likely-action") or (token.base == "a" and token.sub.isdecimal()):
        return "action"
    return "state" if (token.base in ("s", "S") and token.sub) or (token.kind == "group" and is_name(token)) else None


class Names:
    def __init__(self, paper: Paper) -> None:
        self._lines = [line for passage in paper.passages for line in passage.lines]
        self._known: dict[Sort, dict[str, str]] = {"state": {}, "action": {}}
        self._stems: dict[str, str] = {}
        self.listed: dict[Sort, list[str]] = {"state": [], "action": []}  # where the question lists them all
        self._articles = {token for line in self._lines for token in _articles(line)}
        self._placed = {token for line in self._lines for token in _after_prepositions(line)}
        self._placed_names = {_key(token.name) for token in self._placed}

    def add(self, sort: Sort, name: str) -> str:
        """Returns the name as it was first spelt."""
        known = self._known[sort].setdefault(_key(name), name)
        if sort == "action" and len(name) > 1:
            self._stems.setdefault(stem(name), known)
        return known

    def all(self, sort: Sort) -> list[str]:
        return list(self._known[sort].values())

    def knows(self, sort: Sort, name: str) -> bool:
        return _key(name) in self._known[sort]

    def state(self, token: Token) -> str | None:
        return self._find("state", token)

    def action(self, token: Token) -> str | None:
        return self._find("action", token)

    def inflected_action(self, token: Token) -> str | None:
        """The `wait` of "waiting"."""
        return self._stems.get(stem(token.text).removesuffix("e")) or self._stems.get(stem(token.text))

    def is_placed(self, token: Token) -> bool:
        return token in self._placed

    def is_article(self, token: Token) -> bool:
        return token in self._articles

    def state_evidence(self, cells: Iterable[list[Token]]) -> int:
        """How much more these names look like states than like actions."""
        score = 0
        for tokens in cells:
            name, form = name_of(tokens), looks_like(tokens[-1])
            score += 4 * (self.knows("state", name) - self.knows("action", name))
            score += 2 * ((form == "state") - (form == "action")) + (_key(name) in self._placed_names)
        return score

    def join_phrases(self) -> None:
        """Make one token of each name that has several words."""
        phrases = {key for known in self._known.values() for key in known if " " in key}
        for line in self._lines if phrases else ():
            for length in range(MAX_WORDS, 1, -1):
                for at in range(len(line.tokens) - length, -1, -1):
                    words = line.tokens[at : at + length]
                    if len(words) == length and " ".join(word.name for word in words).casefold() in phrases:
                        line.tokens[at : at + length] = [joined(words, "word")]

    def _find(self, sort: Sort, token: Token) -> str | None:
        if token in self._articles or not is_name(token) or (token.kind == "number" and token not in self._placed):
            return None
        if token.kind == "label" and looks_like(token) != sort:
            return None
        return None if token.is_mark("←→") else self._known[sort].get(_key(name_of([token])))


def _articles(line: Sentence) -> Iterator[Token]:
    """Each "a" that is no name: that of "a reward", and not that of "takes a in s"."""
    tokens = line.tokens
    for at, token in enumerate(tokens[:-1]):
        before, following = tokens[at - 1] if at else None, tokens[at + 1]
        if token.text == "a" or (token.text in ("A", "I") and (before is None or before.is_mark(":("))):
            is_named = before is not None and before.text.casefold() in ("action", "state")
            is_function_word = following.has("owner", "boundary", "and", "equals") or following.text in ("has", "there")
            is_verb = token.text == "A" and following.has("value", "to") and following.text.endswith("s")
            is_measure = following.is_value and at + 2 < len(tokens) and tokens[at + 2].kind == "word"
            if not is_named and (
                (following.kind in ("word", "ordinal", "call") and not is_function_word) or is_measure
            ):
                yield from [] if is_verb else [token]


def _after_prepositions(line: Sentence) -> Iterator[Token]:
    """What stands where a state would: after "in", "from the" or "to state"."""
    is_placed = False
    for at, token in enumerate(line.tokens):
        if is_placed:
            yield token
        tells_value = at > 0 and line.tokens[at - 1].has("value", "initial", "equals", "link") and token.has("equals")
        is_placed = (token.has("from", "to", "at", "state", "next-state") and not tells_value) or (
            is_placed and token.text == "the"
        )
