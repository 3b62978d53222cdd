"""Solutions as a document in any format."""

from collections.abc import Sequence
from pathlib import Path

from examprep.errors import InputError
from examprep.rendering.data import solutions_json
from examprep.solving.solution import Solution, Step

FORMATS = ("text", "markdown", "html", "pdf", "json")


def render_solutions(
    solutions: Sequence[Solution],
    format: str,
    *,
    errors: Sequence[tuple[str, InputError]] = (),
    full: bool = False,
    templates: Path | None = None,
    paper: str = "a4",
) -> str | bytes:
    if format == "json":
        return solutions_json(solutions, errors, full)
    from examprep.notation.printing import TEXT

    lines = []
    for part in (part for solution in solutions for part in solution.parts):
        lines.append(f"({part.label}) {part.status} {part.reason}")
        for x in part.working:
            lines.append(f"  {x.name} = {TEXT.write(x.with_numbers)} = {x.value}" if isinstance(x, Step) else f"  {x}")
        lines += [f"  Answer: {answer.name} = {answer.value}" for answer in part.answers]
    return "\n".join(lines)
