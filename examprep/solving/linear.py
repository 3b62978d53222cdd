"""The exact solution of the equations x = b + A x, in numbers or in symbols.

Unknowns are eliminated sparsest first, from rows kept free of fractions and of common factors. On a gridworld that is
about a hundred times faster than sympy's own solvers, which fill the matrix in.
"""

from collections.abc import Mapping
from functools import reduce
from typing import Any

import sympy
from sympy.polys.constructor import construct_domain

from examprep.errors import Unsolvable

MOST_UNKNOWNS = 400
MOST_UNKNOWNS_IN_SYMBOLS = 25
MOST_UNKNOWNS_WITH_ROOTS = 6
MOST_ENTANGLED = 110  # unknowns in the sparsest row; time grows as about its fifth power

Domain = Any  # one of sympy's rings or fields
Row = dict[str | None, Any]  # the terms of a sum that is 0, by unknown; None holds the constant


def fixed_point(
    constants: Mapping[str, sympy.Expr], weights: Mapping[str, Mapping[str, sympy.Expr]]
) -> dict[str, sympy.Expr]:
    """The x for which x[s] = constants[s] + Σ weights[s][t] x[t], for every s. Weights are discounted chances."""
    terms: dict[str, Row] = {
        name: dict([*weights[name].items(), (name, weights[name].get(name, sympy.S.Zero) - 1), (None, constant)])
        for name, constant in constants.items()
    }
    field, _ = construct_domain(list({x for row in terms.values() for x in row.values()}), field=True)
    limit, kind = (MOST_UNKNOWNS, "") if field.is_QQ else (MOST_UNKNOWNS_IN_SYMBOLS, " in symbols")
    if field.is_EX:
        limit, kind = MOST_UNKNOWNS_WITH_ROOTS, " with roots or logarithms"
    if len(terms) > limit:
        raise Unsolvable(f"{len(terms)} states are too many to solve exactly{kind}: the limit is {limit}.")

    ring = field.get_ring()
    rows = {name: _without_fractions(row, field, ring) for name, row in terms.items()}
    solution: Row = {None: field.one}
    for name, row in reversed(_eliminated(rows, ring)):
        rest = sum(solution[other] * field.convert(x, ring) for other, x in row.items() if other != name)
        solution[name] = -rest / field.convert(row[name], ring)
    return {name: field.to_sympy(solution[name]) for name in constants}


def _without_fractions(terms: Row, field: Domain, ring: Domain) -> Row:
    row = {name: field.from_sympy(x) for name, x in terms.items()}
    scale = field.convert(reduce(ring.lcm, map(field.denom, row.values())), ring)
    return {name: ring.convert(x * scale, field) for name, x in row.items()}


def _eliminated(rows: dict[str, Row], ring: Domain) -> list[tuple[str, Row]]:
    """Each unknown with a row in which only the unknowns after it remain."""
    done = []
    while rows:
        name = min(rows, key=lambda each: len(rows[each]))
        pivot = rows.pop(name)
        if len(pivot) - 1 > MOST_ENTANGLED:
            raise Unsolvable(
                f"These states are too tightly linked to solve exactly: more than {MOST_ENTANGLED} of them all depend "
                "on one another. Use `sweeps` for approximate values."
            )
        if not pivot[name]:
            raise Unsolvable("The values diverge: their equations have no single solution.")
        done.append((name, pivot))
        for other, row in rows.items():
            if name in row:
                rows[other] = _without(name, row, pivot, ring)
    return done


def _without(name: str, row: Row, pivot: Row, ring: Domain) -> Row:
    _, ours, theirs = ring.cofactors(pivot[name], row[name])
    keys = (key for key in row | pivot if key != name)
    combined = {key: ours * row.get(key, ring.zero) - theirs * pivot.get(key, ring.zero) for key in keys}
    common = reduce(ring.gcd, combined.values()) or ring.one
    return {key: ring.quo(x, common) for key, x in combined.items()}
