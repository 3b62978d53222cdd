"""A question and its parts: what every reader produces and every solver consumes."""

from itertools import groupby
from typing import Annotated, Literal

import msgspec

from examprep.problem.asks import Ask, split_at_commas
from examprep.problem.fields import Number, Record, about
from examprep.problem.marking import MarkingRules
from examprep.problem.setup import Setup

Kind = Literal["essay", "figure", "other"]
Blanks = Annotated[list[str], about("the keys that are left blank; write `key: ?` in place of this")]


class Part(Setup):
    label: Annotated[str, about("as printed, without brackets: `a`, `2`, `b.ii`")] = ""
    text: Annotated[str, about("the part's own words")] = ""
    ask: Annotated[str | list[str | Ask], about("what to find, in the order asked")] = []
    marks: Number | None = None
    options: Annotated[dict[str, str], about("a multiple-choice part's options, by label")] = {}
    continues: Annotated[bool, about("start from where the previous part ended, not from the question's data")] = (
        msgspec.field(default=False, name="continue")
    )
    kind: Annotated[
        Kind | None, about("why there is nothing to compute: an essay, data in a figure, or another subject")
    ] = None
    doubts: Annotated[list[str], about("what is missing or unclear; the part is not solved while any remains")] = []
    unread: Annotated[list[str], about("requests of this part that `ask` leaves out, which make it partly solved")] = []
    unnamed: Annotated[
        list[str], about("names that stand in for a state or an action that the question does not name")
    ] = []
    blanks: Blanks = []

    @property
    def asks(self) -> list[Ask]:
        asks: list[Ask] = []
        entries = [self.ask] if isinstance(self.ask, str) else self.ask
        for is_short, group in groupby(entries, key=lambda entry: isinstance(entry, str)):
            if is_short:  # YAML cuts `[Q(s, a)]` at the comma, so short asks are joined and cut again
                asks += [Ask(find=find) for find in split_at_commas(", ".join(map(str, group)))]
            else:
                asks += [entry for entry in group if isinstance(entry, Ask)]
        return asks


class Evidence(Record):
    """Where in the question's `text` a value was read."""

    what: str
    start: int
    end: int


class Question(Setup):
    title: str = ""
    number: Annotated[str, about("its number on the paper")] = ""
    source: Annotated[str, about("the file or bank entry that it came from")] = ""
    text: Annotated[str, about("the question as it was written")] = ""
    parts: list[Part] = []
    marking: MarkingRules | None = None
    evidence: list[Evidence] = []
    read_by: Annotated[str, about("the language model that wrote this reading, if one did")] = ""
    unverified: Annotated[list[str], about("numbers of a model's reading that are not in the text")] = []
    blanks: Blanks = []

    @property
    def heading(self) -> str:
        return self.title or (f"Question {self.number}" if self.number else "")
