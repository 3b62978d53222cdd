"""Moving through LaTeX source: groups, arguments and options, as they are written."""

import re
from functools import cached_property

from examprep.reading.documents.latex import words
from examprep.reading.documents.text import Text

_PAIRED = re.compile(r"\\(begin|end) ?\{([A-Za-z]+)\*?\}|\\.|[{}]")
_OPTION = re.compile(r" ?\[((?:[^\[\]\n]|\[[^\[\]\n]*\]){0,200})\]")
_ARGUMENT = re.compile(r"\s{0,20}(\\[A-Za-z]+|\\.|[^\s}])")


class Cursor:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.at = 0

    @cached_property
    def closings(self) -> dict[int, tuple[int, int]]:
        """For the end of each `{` and `\\begin{...}`, the span of what closes it."""
        found = {}
        open_ends: dict[str, list[int]] = {}
        for match in _PAIRED.finditer(self.text.chars):
            stack = open_ends.setdefault(match[2] or "", [])
            if match[0] == "{" or match[1] == "begin":
                stack.append(match.end())
            elif (match[0] == "}" or match[1]) and stack:
                found[stack.pop()] = match.span()
        return found

    @property
    def next(self) -> str:
        return self.text.chars[self.at : self.at + 1]

    @property
    def place(self) -> int:
        """That of the character last read."""
        return self.text.place(self.at - 1)

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text.chars, self.at)

    def skip(self, pattern: str) -> re.Match[str] | None:
        if match := self.sees(pattern):
            self.at = match.end()
        return match

    def enclosed(self) -> Text:
        """All up to the end of the group or environment that has just opened; nothing if it never ends."""
        start = self.at
        end, self.at = self.closings.get(start, (start, start))
        return self.text[start:end]

    def raw_argument(self) -> Text:
        match = _ARGUMENT.match(self.text.chars, self.at)
        if not match:
            return Text()
        self.at = match.end()
        if (match[1][1:] in words.PROSE or match[1][1:] in words.STYLES) and self.skip(r"\{"):
            return self.enclosed()  # V^\text{max}
        return self.enclosed() if match[1] == "{" else self.text.group(match, 1)

    def option(self) -> Text:
        match = _OPTION.match(self.text.chars, self.at)
        if not match:
            return Text()
        self.at = match.end()
        return self.text.group(match, 1)

    def pass_over(self, arguments: int) -> None:
        for _ in range(arguments):
            self.option()
            self.raw_argument()
