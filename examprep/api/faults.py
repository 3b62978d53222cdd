"""A bug that one input meets must not cost the user all the others."""

import traceback
from pathlib import Path

from examprep.errors import InputError


def our_fault(name: str, error: Exception) -> InputError:
    """The error to report in that input's place."""
    frame = [each for each in traceback.extract_tb(error.__traceback__) if "examprep" in each.filename][-1]
    place = f"{Path(frame.filename).name}, line {frame.lineno}"
    return InputError(
        f"{name}: examprep failed on this ({type(error).__name__} in {place}). The fault is ours: please report it."
    )
