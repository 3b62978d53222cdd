"""Solving questions and writing the solutions out."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, overload

from examprep.api.inputs import Source, parse_one
from examprep.problem.question import Question
from examprep.solving import engine
from examprep.solving.solution import Solution

TextFormat = Literal["text", "markdown", "html", "json"]
Paper = Literal["a4", "letter"]
Values = Mapping[str, object] | None


class WorkedSolution(Solution):
    """A solution that shows its working when printed, and in a notebook."""

    def __repr__(self) -> str:
        return render(self)

    def _repr_html_(self) -> str:
        from examprep.rendering.formats import render_template
        from examprep.rendering.solutions import solutions_document

        return render_template("notebook.html", document=solutions_document([self]))


def solved(question: Question) -> Solution:
    """Its solution, with a model answer for each essay part that a concept card answers."""
    solution = engine.solve(question)
    if not any(part.kind == "essay" for part in question.parts):
        return solution
    from examprep.practice.cards import with_model_answers

    return with_model_answers(solution)


@overload
def solve(source: Source, *, question: str | int | None = None, values: Values = None) -> WorkedSolution: ...
@overload
def solve(source: list[Question], *, values: Values = None) -> list[WorkedSolution]: ...
def solve(
    source: Source | list[Question], *, question: str | int | None = None, values: Values = None
) -> WorkedSolution | list[WorkedSolution]:
    """Solve one question exactly, or each of a list from `parse`.

    The arguments are those of `parse`. A part that cannot be solved raises nothing: see its `status` and `reason`.
    """
    if isinstance(source, list):
        return [solve(each, values=values) for each in source]
    solution = solved(parse_one(source, question=question, values=values))
    return WorkedSolution(solution.question, solution.parts)


@overload
def render(
    solutions: Solution | Iterable[Solution],
    format: TextFormat = "text",
    *,
    full: bool = False,
    templates: Path | None = None,
    paper: Paper = "a4",
) -> str: ...
@overload
def render(
    solutions: Solution | Iterable[Solution],
    format: Literal["pdf"],
    *,
    full: bool = False,
    templates: Path | None = None,
    paper: Paper = "a4",
) -> bytes: ...
def render(
    solutions: Solution | Iterable[Solution],
    format: str = "text",
    *,
    full: bool = False,
    templates: Path | None = None,
    paper: Paper = "a4",
) -> str | bytes:
    """Write solutions out as one document.

    Args:
        solutions: what `solve` returned.
        format: `text`, `markdown`, `html` or `json`, which give a string, or `pdf`, which gives bytes.
        full: show every step, where long working would be shortened to a table.
        templates: a folder whose files replace the shipped templates of the same name.
        paper: `a4` or `letter`, for a PDF.
    """
    from examprep.rendering.solutions import render_solutions

    listed = [solutions] if isinstance(solutions, Solution) else list(solutions)
    return render_solutions(listed, format, full=full, templates=templates, paper=paper)
