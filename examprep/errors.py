"""The one family of errors. Each message says where, what is wrong, and what to do next."""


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
