"""What one part of a LaTeX document leaves for the next: open lists, the count of questions, macros."""

import re
from dataclasses import dataclass, field

from examprep.reading.documents.latex import words
from examprep.reading.documents.numbering import label_style, nth_label
from examprep.reading.documents.text import Text

MAX_LISTS = 6  # open at once


@dataclass
class _List:
    first_label: str
    count: int = 0


@dataclass
class State:
    is_latex: bool
    lists: list[_List] = field(default_factory=list)
    last_count: int = 0  # of the list that closed last, for one that resumes it
    questions: int = 0
    macros: dict[str, tuple[int, Text]] = field(default_factory=dict)  # the number of arguments, and the body
    expanded: int = 0  # characters that macros have added

    def open_list(self, name: str, option: str) -> None:
        depth = sum(outer.first_label not in ("•", "○") for outer in self.lists)
        label = words.LISTS[name] or label_style(option) or words.ENUMERATE[depth % 4]
        start = re.search(r"start ?= ?(\d{1,3})", option)
        count = self.last_count if "resume" in option else int(start[1]) - 1 if start else 0
        self.lists = [*self.lists[-MAX_LISTS:], _List(label, count)]

    def close_list(self) -> None:
        if self.lists:
            self.last_count = self.lists.pop().count

    def next_label(self, command: str) -> str:
        """A fragment may hold a `\\part` or a `\\choice` without the list around it."""
        if not self.lists and command != "item":
            self.lists.append(_List(words.LISTS.get(command.lower().removeprefix("correct") + "s", "(a)")))
        if not self.lists:
            return ""
        self.lists[-1].count += 1
        return nth_label(self.lists[-1].first_label, self.lists[-1].count)
