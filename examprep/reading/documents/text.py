"""A string that remembers where each of its characters came from."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence


class Text:
    """Repaired characters, and for each its offset in the document's source text."""

    __slots__ = ("chars", "places")

    def __init__(self, chars: str = "", places: Sequence[int] = ()) -> None:
        self.chars = chars
        self.places: array[int] = places if isinstance(places, array) else array("i", places)

    @staticmethod
    def of(source: str) -> "Text":
        return Text(source, range(len(source)))

    def __len__(self) -> int:
        return len(self.chars)

    def __str__(self) -> str:
        return self.chars

    def __repr__(self) -> str:
        return f"Text({self.chars!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and (self.chars, self.places) == (other.chars, other.places)

    def __hash__(self) -> int:
        return hash(self.chars)

    def __getitem__(self, span: slice) -> "Text":
        return Text(self.chars[span], self.places[span])

    def __add__(self, other: "Text | str") -> "Text":
        return join((self, other))

    def place(self, index: int = 0) -> int:
        """The source offset of a character; past the end, that of the last one."""
        return self.places[min(index, len(self.chars) - 1)] if self.chars else 0

    def group(self, match: re.Match[str], group: int | str = 0) -> "Text":
        start, end = match.span(group)
        return self[start:end]

    def strip(self, unwanted: str | None = None) -> "Text":
        start = len(self.chars) - len(self.chars.lstrip(unwanted))
        return self[start : len(self.chars.rstrip(unwanted))]

    def split(self, separator: str) -> Iterator["Text"]:
        start = 0
        while (end := self.chars.find(separator, start)) >= 0:
            yield self[start:end]
            start = end + len(separator)
        yield self[start:]

    def translate(self, table: dict[int, int]) -> "Text":
        return Text(self.chars.translate(table), self.places)

    def sub(self, pattern: str, new: "str | Callable[[re.Match[str]], Text | str]") -> "Text":
        """Like `re.sub`. New characters take the place of what they replace."""
        pieces: list[Text] = []
        done = 0
        for match in re.finditer(pattern, self.chars):
            start = match.start()
            piece = new if isinstance(new, str) else new(match)
            pieces += self[done:start], placed(piece, self.place(start))
            done = match.end()
        return join([*pieces, self[done:]]) if pieces else self

    def keep(self, pattern: str, before: str = "", after: str = "") -> "Text":
        """Replace each match by its last group that matched, between two new strings."""
        return self.sub(
            pattern,
            lambda match: join((before, self.group(match, match.lastindex or 0), after), "", self.place(match.start())),
        )


def placed(piece: Text | str, place: int) -> Text:
    return Text(piece, array("i", (place,)) * len(piece)) if isinstance(piece, str) else piece


def join(pieces: Iterable[Text | str], separator: str = "", place: int = 0) -> Text:
    """Put pieces together. A plain string takes the place of its neighbour, or `place` if it has none."""
    chars: list[str] = []
    places = array("i")
    unplaced = 0
    for piece in pieces:
        unplaced += len(separator) if chars else 0
        if isinstance(piece, str):
            chars.append(piece)
            unplaced += len(piece)
            continue
        chars.append(piece.chars)
        if piece.chars:
            if unplaced:
                places.extend((places[-1:] or piece.places[:1]) * unplaced)
                unplaced = 0
            places.extend(piece.places)
    if unplaced:
        places.extend((places[-1:] or array("i", (place,))) * unplaced)
    return Text(separator.join(chars), places)
