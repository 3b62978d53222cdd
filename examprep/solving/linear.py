"""The exact solution of the equations x = b + A x, in numbers or in symbols."""

from collections.abc import Mapping

import sympy
from sympy.polys.constructor import construct_domain
from sympy.polys.matrices import DomainMatrix

from examprep.errors import Unsolvable

MOST_UNKNOWNS = 400
MOST_UNKNOWNS_IN_SYMBOLS = 25


def fixed_point(
    constants: Mapping[str, sympy.Expr], weights: Mapping[str, Mapping[str, sympy.Expr]]
) -> dict[str, sympy.Expr]:
    """The x for which x[s] = constants[s] + Σ weights[s][t] x[t], for every s."""
    column = {name: i for i, name in enumerate(constants)}
    size = len(column)
    entries = {}
    for name, i in column.items():
        entries |= {(i, column[other]): -weight for other, weight in weights[name].items()}
        entries[i, i] = 1 + entries.get((i, i), sympy.S.Zero)
        entries[i, size] = constants[name]

    field, elements = construct_domain(list(entries.values()), field=True)
    limit, kind = (MOST_UNKNOWNS, "") if field.is_QQ else (MOST_UNKNOWNS_IN_SYMBOLS, " in symbols")
    if size > limit:
        raise Unsolvable(f"{size} states are too many to solve exactly{kind}: the limit is {limit}.")
    rows: dict[int, dict[int, object]] = {i: {} for i in range(size)}
    for (i, j), element in zip(entries, elements, strict=True):
        if element:
            rows[i][j] = element

    reduced, pivots = DomainMatrix({i: row for i, row in rows.items() if row}, (size, size + 1), field).rref()
    if tuple(pivots) != tuple(range(size)):
        raise Unsolvable("The values diverge: their equations have no single solution.")
    return {name: reduced[i, size].to_sympy() for name, i in column.items()}
