"""Exact worked solutions, marking and practice for reinforcement-learning exams.

Each public name is imported when it is first used, so that `import examprep` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from examprep.api.assisted import model_request as model_request
    from examprep.api.assisted import parse_reply as parse_reply
    from examprep.api.assisted import parse_with_model as parse_with_model
    from examprep.api.checking import check as check
    from examprep.api.grading import grade as grade
    from examprep.api.inputs import parse as parse
    from examprep.api.practising import export as export
    from examprep.api.practising import generate as generate
    from examprep.api.practising import sheet as sheet
    from examprep.api.solutions import render as render
    from examprep.api.solutions import solve as solve
    from examprep.errors import ExamprepError as ExamprepError
    from examprep.marking.comparing import compare as compare
    from examprep.marking.precision import Precision as Precision
    from examprep.practice.progress.report import progress as progress
    from examprep.practice.simulations import simulate as simulate

_HOMES = {
    "parse": "examprep.api.inputs",
    "solve": "examprep.api.solutions",
    "render": "examprep.api.solutions",
    "compare": "examprep.marking.comparing",
    "Precision": "examprep.marking.precision",
    "check": "examprep.api.checking",
    "grade": "examprep.api.grading",
    "progress": "examprep.practice.progress.report",
    "generate": "examprep.api.practising",
    "sheet": "examprep.api.practising",
    "export": "examprep.api.practising",
    "simulate": "examprep.practice.simulations",
    "model_request": "examprep.api.assisted",
    "parse_reply": "examprep.api.assisted",
    "parse_with_model": "examprep.api.assisted",
    "ExamprepError": "examprep.errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'examprep' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
