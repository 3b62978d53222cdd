"""The one family of errors. Each message says where, what is wrong, and what to do next."""

from pathlib import Path


class ExamprepError(Exception):
    """Something the user can put right. The interfaces print the message and no traceback."""


class InputError(ExamprepError):
    """A file or a text cannot be used as it is."""


class Unsolvable(ExamprepError):
    """One part of a question has no answer as stated. The other parts go on."""


class Diverges(Unsolvable):
    """There is no finite value, and that is the answer: nothing is wrong with the question."""


class Missing(Unsolvable):
    """A part needs a value that the question does not give.

    `key` is the value's path in the problem file, as `--set` takes it: `gamma`, `bandit.a1.mean`, `Q.s2.left`.
    """

    def __init__(self, key: str, what: str) -> None:
        super().__init__(f"{what[0].upper()}{what[1:]} is not given.")
        self.key = key
        self.what = what


def our_fault(name: str, error: Exception) -> InputError:
    """What to report in the place of an input that met a bug, which must not cost the user all the others."""
    import traceback

    frame = [each for each in traceback.extract_tb(error.__traceback__) if "examprep" in each.filename][-1]
    place = f"{Path(frame.filename).name}, line {frame.lineno}"
    return InputError(
        f"{name}: examprep failed on this ({type(error).__name__} in {place}). The fault is ours: please report it."
    )
