"""A solved question: the working line by line, and the answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import sympy

from examprep.errors import Missing
from examprep.notation.formula import Formula
from examprep.notation.names import Name
from examprep.problem.question import Part, Question
from examprep.problem.setup import Setup
from examprep.solving.rules import Convention, Rule

Value = Any  # a sympy expression; a pair of them for a Beta; a tuple of names or of time steps
Cell = Any  # text, a Name, a Value, or None for a blank


@dataclass(frozen=True, slots=True)
class Step:
    """One line on the board: `value` is `rule` applied to `inputs`."""

    id: str
    name: Name
    rule: Rule
    inputs: Mapping[str, Any]
    value: Value
    row: str  # the arm, transition or sweep that it belongs to; a row of the table when the working is long
    recalled: bool = False  # already worked out earlier in the question

    @property
    def with_numbers(self) -> Formula:
        return self.rule.with_numbers(self.inputs)


@dataclass(frozen=True, slots=True)
class Choice:
    """Picking the best of some named values, with every tie."""

    id: str
    name: Name
    among: Mapping[str, sympy.Expr]
    value: tuple[str, ...]
    row: str
    recalled: bool = False


@dataclass(frozen=True, slots=True)
class Remark:
    text: str
    kind: Literal["heading", "reason", "note"]  # a reason is the sentence that earns the mark
    leads: bool = False  # it introduces the next line, and so cannot wait until the working is over


@dataclass(frozen=True, slots=True)
class Table:
    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True, slots=True)
class Densities:
    """To draw: each arm's Beta posterior."""

    posteriors: Mapping[str, tuple[sympy.Expr, sympy.Expr]]


@dataclass(frozen=True, slots=True)
class Bars:
    """To draw: each arm's mean, with its bonus on top."""

    means_and_bonuses: Mapping[str, tuple[sympy.Expr, sympy.Expr]]


@dataclass(frozen=True, slots=True)
class Diagram:
    """To draw: states, and arrows of (state, action or None, next state, chance or None, reward or None)."""

    arrows: tuple[tuple[str, str | None, str, sympy.Expr | None, sympy.Expr | None], ...]
    terminal: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class GridPicture:
    """To draw: rows of cell names (None is a wall), with values and best moves among up, down, left and right."""

    cells: tuple[tuple[str | None, ...], ...]
    values: Mapping[str, sympy.Expr]
    moves: Mapping[str, tuple[str, ...]]
    terminal: tuple[str, ...]


Drawing = Densities | Bars | Diagram | GridPicture
Line = Step | Choice | Remark | Table | Rule | Drawing  # a bare Rule is shown in symbols only


@dataclass(frozen=True, slots=True)
class Answer:
    quantity: str  # as in the JSON: `regret`, `ucb`, `choice`, `V`, ...
    name: Name
    value: Value
    step: str | None  # the id of the Step or Choice that gave it
    asked: bool  # false for a value that only decides or supports what was asked
    run: int = 0  # which of the part's setups gave it

    @property
    def of(self) -> tuple[str, ...]:
        return self.name.of


@dataclass(frozen=True, slots=True)
class ModelAnswer:
    """A prepared answer to a question in words."""

    question: str
    answer: str
    checklist: tuple[str, ...]


@dataclass
class PartSolution:
    part: Part
    setups: list[Setup] = field(default_factory=list)  # the data as each run of the solver saw it
    working: list[Line] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    assumed: dict[Convention, str] = field(default_factory=dict)  # those the question left open, and the value taken
    otherwise: list[tuple[str, list[Answer]]] = field(default_factory=list)  # another convention, and what it changes
    problems: list[str] = field(default_factory=list)
    missing: list[Missing] = field(default_factory=list)
    divergences: list[str] = field(default_factory=list)  # those of the problems that answer the question
    option: str | None = None  # the multiple-choice option that matches
    model_answer: ModelAnswer | None = None  # to an essay part

    @property
    def label(self) -> str:
        return self.part.label

    @property
    def status(self) -> Literal["solved", "partial", "unsolved", "essay"]:
        if self.answers:
            return "partial" if self.problems else "solved"
        return "essay" if self.part.kind == "essay" else "unsolved"

    @property
    def obstacles(self) -> list[str]:
        """The problems that someone has to put right."""
        return [problem for problem in dict.fromkeys(self.problems) if problem not in self.divergences]

    @property
    def reason(self) -> str:
        return " ".join(dict.fromkeys(self.problems))


@dataclass
class Solution:
    question: Question
    parts: list[PartSolution]

    @property
    def complete(self) -> bool:
        """Whether everything that can be computed has been."""
        return all(part.status in ("solved", "essay") for part in self.parts)

    @property
    def reason(self) -> str:
        """Each of its parts' problems, once."""
        return " ".join(dict.fromkeys(problem for part in self.parts for problem in part.problems))

    @property
    def settled(self) -> bool:
        """Whether it is complete, but for values that are shown to diverge."""
        return all(part.status == "essay" or not part.obstacles for part in self.parts)
