"""The sheet on which a solver works, and the ways to make it work differently."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import sympy

from examprep.errors import Unsolvable
from examprep.notation.formula import best_names
from examprep.notation.names import Name
from examprep.notation.printing import round_half_up
from examprep.problem.setup import Setup
from examprep.solving.algebra import tidied
from examprep.solving.rules import Convention, Rule
from examprep.solving.solution import Answer, Cell, Choice, Line, PartSolution, Remark, Step, Table, Value

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")


@dataclass(frozen=True)
class Replay:
    """How a rerun differs from the right working. Slips, conventions, follow-through and rounding are all replays."""

    swaps: Mapping[Callable[..., Any], Callable[..., Any]] = field(default_factory=dict)  # rules and choices
    edit: Callable[[Setup], Setup] | None = None  # of the data
    conventions: Mapping[str, str] = field(default_factory=dict)  # where the question leaves them open
    pins: Mapping[str, Value] = field(default_factory=dict)  # by step id
    places: int | None = None  # round every step


class Work:
    """One run of a solver on one setup. `earlier` is shared by all runs of a question, so nothing is worked twice."""

    def __init__(self, setup: Setup, part: PartSolution, run: str, replay: Replay, earlier: dict[Any, Any]) -> None:
        self.setup = setup
        self.row = ""  # set it to group the following steps: an arm, a transition, a sweep
        self.leaves: dict[str, Any] = {}  # fields of the setup as a part that continues finds them; None clears one
        self._part, self._run, self._replay, self._earlier = part, run, replay, earlier
        self._latest: dict[Name, str] = {}
        self._results: dict[Any, Any] = {}

    def step(self, id: str, name: Name, rule: Rule, /, **inputs: Any) -> Value:
        """Apply a rule and record it. `id` is unique in this run, and the same in every replay."""
        inputs = {key: tuple(x) if isinstance(x, list) else x for key, x in inputs.items()}
        key = (id, rule, *inputs.values())
        if key in self._earlier:
            return self._record(replace(self._earlier[key], name=name, row=self.row, recalled=True))
        id = f"{self._run}/{id}"
        value = self._replay.pins[id] if id in self._replay.pins else self._tidy(self.use(rule)(**inputs), name)
        self._earlier[key] = Step(id, name, rule, inputs, value, self.row)
        return self._record(self._earlier[key])

    def best(self, id: str, name: Name, among: Mapping[str, sympy.Expr]) -> tuple[str, ...]:
        """Record which names have the best value: the largest, or the smallest when values are costs."""
        key = (id, bool(self.setup.minimise), *among.items())
        if key not in self._earlier:
            tied = best_names(among, self.setup.minimise)
            id = f"{self._run}/{id}"
            choice = self._earlier[key] = Choice(id, name, among, self._replay.pins.get(id, tied), self.row)
        else:
            choice = replace(self._earlier[key], name=name, row=self.row, recalled=True)
        self._record(choice)
        return choice.value

    def use(self, choice: Function) -> Function:
        """A method's choice (which visits count, in what order), or the one that this replay puts in its place."""
        return self._replay.swaps.get(choice, choice)  # type: ignore[return-value]

    def convention(self, convention: Convention) -> str:
        stated = (self.setup.conventions or {}).get(convention.key)
        if stated is None:
            default = next(iter(convention.options))
            return self._part.assumed.setdefault(convention, self._replay.conventions.get(convention.key, default))
        if stated not in convention.options:
            raise Unsolvable(
                f"The convention `{convention.key}` is one of {', '.join(convention.options)}, not `{stated}`."
            )
        return stated

    def once(self, solver: Callable[..., Result], *args: Any) -> Result:
        """`solver(work, *args)`, run only for the first ask that needs it."""
        if (solver, args) not in self._results:
            self._results[solver, args] = solver(self, *args)
        return self._results[solver, args]  # type: ignore[no-any-return]

    def show(self, line: Line) -> None:
        """Add a remark, table, rule or drawing to the working, unless the question has shown it already."""
        shown = self._earlier.setdefault(type(line), [])
        if line not in shown:
            shown.append(line)
            self._part.working.append(line)

    def aside(self, same_run: bool = False) -> "Work":
        """A scrap sheet, for what stays out of the working. On the `same_run`, its steps and pins carry on there."""
        steps = {key: x for key, x in self._earlier.items() if isinstance(x, Step | Choice)} if same_run else {}
        return Work(
            self.setup, PartSolution(self._part.part), self._run if same_run else "aside.0", self._replay, steps
        )

    def heading(self, text: str) -> None:
        self._part.working.append(Remark(text, "heading"))

    def reason(self, text: str, leads: bool = False) -> None:
        """It is printed after the working, unless it `leads` into the next line."""
        self.show(Remark(text, "reason", leads))

    def note(self, text: str) -> None:
        self.show(Remark(text, "note"))

    def table(self, header: Iterable[Cell], rows: Iterable[Iterable[Cell]]) -> None:
        self.show(Table(tuple(header), tuple(map(tuple, rows))))

    def answer(self, quantity: str, name: Name, value: Value, asked: bool = True) -> None:
        """Give a result, tied to the latest step of that name. Giving it again in this run only adds `asked`."""
        answers, key = self._part.answers, ("answer", quantity, name)
        if key not in self._results:
            self._results[key] = len(answers)
            run = int(self._run.rpartition(".")[2])
            answers.append(Answer(quantity, name, value, self._latest.get(name), asked, run))
        elif asked:
            answers[self._results[key]] = replace(answers[self._results[key]], asked=True)

    def _record(self, line: Step | Choice) -> Value:
        self._part.working.append(line)
        self._latest[line.name] = line.id
        return line.value

    def _tidy(self, value: Value, name: Name) -> Value:
        if isinstance(value, tuple):
            return tuple(self._tidy(each, name) for each in value)
        value = sympy.S(value)
        if not value.is_Rational and value.has(sympy.zoo, sympy.nan, sympy.I):
            raise Unsolvable(f"{name} is undefined for these numbers.")
        if value.free_symbols:
            return tidied(value)
        return value if self._replay.places is None or value.is_infinite else round_half_up(value, self._replay.places)
