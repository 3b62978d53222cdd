"""The words that the reader knows. They are data: `reading/words.toml`, and one in each family's folder.

Under `[words]` each tag lists its words and phrases between commas; regular endings and hyphens do not matter, and the
longest phrase wins. Under `[symbols]` each tag lists letters, which count only where they are used as symbols.
"""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby, pairwise
from operator import itemgetter
from pathlib import Path

from examprep.reading.documents.text import Text
from examprep.reading.sentences.tokens import Token, joined, lex, stem

Phrase = tuple[str, ...]
MAX_LISTED = 6  # words in a phrase of the `[lists]`
LISTS = (("",), ("sentences", "essays.toml"), ("bandits", "lists.toml"))  # the files that have them


@dataclass(frozen=True)
class Vocabulary:
    phrases: dict[Phrase, frozenset[str]]
    longest: dict[Phrase, int]  # by first two words
    symbols: dict[str, frozenset[str]]

    def tag(self, tokens: list[Token]) -> list[Token]:
        """The tokens with their tags, and each phrase as one word."""
        keys = tuple([_key(token.text) for token in tokens])
        lengths = {at: self._phrase_length(keys, at) for at, pair in enumerate(pairwise(keys)) if pair in self.longest}
        result: list[Token] = []
        done = 0
        for at, token in enumerate(tokens):
            if at < done:
                continue
            length = lengths.get(at, 1)
            if length == 2 and lengths.get(at + 1, 1) > 2:  # "the start in terms of γ"
                length = 1
            done = at + length
            if length > 1:
                token = joined(tokens[at:done], "word")
            if tags := self.phrases.get(keys[at:done]):
                token.tags = tags
            elif token.sub or token.sup:
                token.tags = self._tags_of_pieces(token)
            if token.base in self.symbols:
                token.symbol = self.symbols[token.base]
            result.append(token)
        return result

    def _phrase_length(self, keys: Phrase, at: int) -> int:
        for length in range(min(self.longest[keys[at : at + 2]], len(keys) - at), 1, -1):
            if keys[at : at + length] in self.phrases:
                return length
        return 1

    def _tags_of_pieces(self, token: Token) -> frozenset[str]:
        """`ε_k` is ε, and code's `learning_rate` is the phrase."""
        pieces = tuple(map(stem, [token.base, *token.sub.split("_")]))
        is_word = len(token.base) > 1 or not token.base.isascii()
        return self.phrases.get(pieces) or self.phrases.get(pieces[:1] if is_word else (), frozenset())


def key(token: Token) -> str:
    return _key(token.text)


@lru_cache(maxsize=50_000)
def _key(spelling: str) -> str:
    return stem(spelling.removesuffix(".")) if spelling[:1].isalpha() else spelling.casefold()


@cache
def _entries(family: str, name: str = "words.toml") -> dict[str, dict[str, str]]:
    return tomllib.loads((Path(__file__).parents[1] / family / name).read_text(encoding="utf-8"))


@cache
def _phrases(listed: str) -> list[Phrase]:
    entries = filter(None, map(str.strip, listed.split(",")))
    return [
        tuple(map(stem, entry.split()))
        if entry.replace(" ", "").isalpha()  # the usual entry needs no lexing
        else tuple(_key(token.text) for token in lex(Text.of(entry)))
        for entry in entries
    ]


def _built(words: list[tuple[str, str]], letters: list[tuple[str, str]]) -> Vocabulary:
    phrases: dict[Phrase, frozenset[str]] = {}
    symbols: dict[str, set[str]] = defaultdict(set)
    for tag, listed in words:
        alone = frozenset([tag])
        for phrase in _phrases(listed):
            phrases[phrase] = phrases[phrase] | alone if phrase in phrases else alone
    for tag, listed in letters:
        for letter in listed.split(","):
            symbols[letter.strip()].add(tag)
    longest = {phrase[:2]: len(phrase) for phrase in sorted(phrases, key=len) if len(phrase) > 1}
    return Vocabulary(phrases, longest, {letter: frozenset(tags) for letter, tags in symbols.items()})


@cache
def vocabulary(family: str) -> Vocabulary:
    """The common words, a family's own, and those of its `[include]`. `[implies]` gives a tag's words more tags."""
    included = [_entries("", name) for name in _entries(family).get("include", {}).values()]
    files = [_entries(""), *included, _entries(family)]
    words = [entry for file in files for entry in file["words"].items()]
    for tag, implied in (entry for file in files for entry in file.get("implies", {}).items()):
        words += [(other.strip(), listed) for name, listed in words if name == tag for other in implied.split(",")]
    return _built(words, [entry for file in files for entry in file.get("symbols", {}).items()])


def alternatives(family: str, tag: str) -> str:
    """A tag's phrases as they are written, for a regular expression."""
    return "|".join(re.escape(phrase.strip()) for phrase in _entries(family)["words"][tag].split(","))


@cache
def _listed(name: str) -> frozenset[Phrase]:
    files = (_entries(*place)["lists"] for place in LISTS)
    return frozenset(_phrases(next(lists[name] for lists in files if name in lists)))


def is_listed(word: str, name: str) -> bool:
    """Whether the word is in one of the `[lists]`."""
    return _stems(word) in _listed(name)


def holds_listed(tokens: list[Token], name: str) -> bool:
    return bool(listed_at(tokens, name))


def opens_listed(tokens: list[Token], name: str) -> bool:
    """Whether the first of them is in the list, alone or as the start of a phrase."""
    words = tuple(word for token in tokens for word in _stems(token.text))
    return any(words[:size] in _listed(name) for size in range(len(_stems(tokens[0].text)), len(words) + 1))


def listed_at(tokens: list[Token], name: str) -> list[int]:
    """The places where a phrase of the list begins, however a family has joined or tagged the words."""
    openings = _by_first_word(name)
    first_words = openings.keys()
    found = []
    for at, token in enumerate(tokens):
        own = _stems(token.text)
        if not first_words.isdisjoint(own):
            words = tuple(word for each in tokens[at : at + MAX_LISTED] for word in _stems(each.text))
            starts = ((words[skip:], phrase) for skip, word in enumerate(own) for phrase in openings.get(word, ()))
            found += [at] if any(rest[: len(phrase)] == phrase for rest, phrase in starts) else []
    return found


@lru_cache(maxsize=50_000)
def _stems(spelling: str) -> Phrase:
    return tuple(map(_key, spelling.split()))


@cache
def _by_first_word(name: str) -> dict[str, list[Phrase]]:
    return {word: list(phrases) for word, phrases in groupby(sorted(_listed(name)), itemgetter(0))}


@cache
def topics(families: tuple[str, ...]) -> Vocabulary:
    """Tags a word with the family that it points to, `subject` if our field may use it, and the other `[topic]`s."""
    named = [(family or "subject", _entries(family)["topic"]["words"]) for family in ("", *families)]
    return _built([*named, *(entry for entry in _entries("")["topic"].items() if entry[0] != "words")], [])
