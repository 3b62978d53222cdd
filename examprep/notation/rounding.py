"""Rounding as exams do it, in whole numbers, so that marking needs no sympy."""

from functools import lru_cache


def rounded_units(top: int, bottom: int, places: int) -> int:
    """top/bottom as a count of its last decimal place. Halves go away from zero."""
    units: int = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return units if top >= 0 else -units


@lru_cache(maxsize=1024)  # a class has the same few marks again and again
def decimal_text(top: int, bottom: int, places: int) -> str:
    """top/bottom rounded, without trailing zeros."""
    units = rounded_units(top, bottom, places)
    whole, part = divmod(abs(units), 10**places)
    return ("-" if units < 0 else "") + (f"{whole}.{part:0{places}d}".rstrip("0") if part else str(whole))
