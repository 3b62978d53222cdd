"""One number given for a state, or for a state and an action."""

from collections.abc import Iterable
from dataclasses import dataclass

import sympy

from examprep.reading.sentences.tokens import Token

CHANCES = ("policy", "behaviour")
KINDS = ("value", "trace", *CHANCES)

# Stand-ins for names. The family's reader knows what they come to.
EVERY = "*"
HERE, THERE = "this state", "the next state"
TAKEN, NEXT_TAKEN, BEST = "this action", "the next action", "best"


def position(index: int) -> str:
    """The stand-in for an unnamed entry of a list."""
    return f"#{index}"


def is_position(name: str | None) -> bool:
    return bool(name and name[0] == "#")


@dataclass(frozen=True)
class Entry:
    """A value without an action is a V, and with one a Q. The kinds `policy` and `behaviour` hold chances."""

    kind: str
    state: str
    action: str | None
    value: sympy.Expr
    symbol: Token | None = None  # such as V_1 or Q^*, whose scripts may matter


def entry(kind: str, state: str, action: str | None, number: Token, symbol: Token | None = None) -> Entry:
    """Takes the number."""
    owner = ", ".join(name for name in (state, action) if name and name != EVERY and not name.startswith("#"))
    what = {"policy": "chance", "behaviour": "behaviour policy's chance"}.get(kind, kind)
    value = number.take(f"{what} of {owner}" if owner else f"every {what}")
    return Entry(kind, state, action, value, symbol)


def kind_of(tokens: Iterable[Token]) -> str | None:
    """What a symbol or a header names."""
    tokens = list(tokens)
    by_word = [kind for kind in reversed(KINDS) if any(token.has(kind) for token in tokens)]
    by_symbol = [kind for token in tokens for kind in KINDS if kind in token.symbol]
    is_chance = any(token.has("chance") for token in tokens)
    return next(iter(by_word + by_symbol), "policy" if is_chance else None)


def is_for_actions(symbol: Token) -> bool:
    return symbol.text[0] in "Qq" or symbol.text.casefold().startswith(("action", "state action", "state-action"))
