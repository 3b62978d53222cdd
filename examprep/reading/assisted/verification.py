"""Whether the numbers of a model's reading are the question's own.

A request carries a stamp: the question's numbers and their checksum. A reply that copies it can be checked without the
question at hand, and against numbers that the model cannot have altered.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from hashlib import sha256

from examprep.errors import InputError
from examprep.notation.expressions import exact_numeral
from examprep.notation.grammar import parse_tree
from examprep.notation.tree import Apply, Tree, Undefined, evaluate, symbols_of

Numbers = frozenset[Fraction]

NOTHING_CHECKED = "every number, since neither the question nor its stamp came with the reply"
_NOT_DATA = ("table", "first_time")  # they say which, not how much


def numbers_in(text: str) -> Numbers:
    """Every number of a question, in digits or in words."""
    from examprep.reading.documents import open_document
    from examprep.reading.sentences.numbers import gather
    from examprep.reading.sentences.tokens import lex

    tokens = gather(lex(open_document(text, "the question").text)) if text else []
    return frozenset(Fraction(token.value.p, token.value.q) for token in tokens if token.value is not None)


def stamp(numbers: Numbers) -> str:
    import sympy

    return _stamped([exact_numeral(sympy.Rational(number)) for number in sorted(numbers)])


def stamped_numbers(line: str) -> Numbers | None:
    """The numbers of a stamp, unless it was miscopied."""
    words = line.strip(" \t\"'").split()
    if " ".join(words) != _stamped(words[1:]) or not all(
        re.fullmatch(r"-?\d{1,99}(\.\d{1,99}|/[1-9]\d{,99})?", w) for w in words[1:]
    ):
        return None
    return frozenset(map(Fraction, words[1:]))


def _stamped(numerals: list[str]) -> str:
    return " ".join(["x" + sha256(" ".join(numerals).encode()).hexdigest()[:6], *numerals])


def unverified(written: Iterable[tuple[str, str]], numbers: Numbers | None) -> list[str]:
    """Each `key = value` of a reading whose value is neither one of `numbers` nor arithmetic on them."""
    if numbers is None:
        return [NOTHING_CHECKED]
    sizes = numbers | {abs(number) for number in numbers}
    doubtful = (
        f"{key.removeprefix('parts.').removeprefix('ask.')} = {text}"
        for key, text in written
        if key.rpartition(".")[2] not in _NOT_DATA and not _is_verified(text, numbers, sizes)
    )
    return list(dict.fromkeys(doubtful))


def _is_verified(text: str, numbers: Numbers, sizes: Numbers) -> bool:
    try:
        tree = parse_tree(text)
    except InputError:
        return False
    if isinstance(tree, Fraction):
        return tree in numbers or (tree < 0 and -tree in numbers)  # a cost may gain a minus, but none is dropped
    # The 1 of `1 - 0.8` and `1/n` is free, but nothing is made of ones alone
    return _is_made_of(tree, sizes) or (_is_made_of(tree, sizes | {Fraction(1)}) and not _is_all_ones(tree))


def _is_made_of(tree: Tree, numbers: Numbers) -> bool:
    with suppress(Undefined):
        if not symbols_of(tree) and evaluate(tree) in numbers:
            return True
    if isinstance(tree, Apply):
        return all(_is_made_of(operand, numbers) for operand in tree.operands)
    return isinstance(tree, str)


def _is_all_ones(tree: Tree) -> bool:
    return all(map(_is_all_ones, tree.operands)) if isinstance(tree, Apply) else tree == 1
