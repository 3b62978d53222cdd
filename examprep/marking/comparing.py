"""Whether a typed answer matches a key."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from examprep.errors import InputError
from examprep.marking.typed.choices import read_choice
from examprep.marking.typed.cleaning import SEVERAL, Unreadable, clean, is_blank, lost_in_a_spreadsheet
from examprep.marking.typed.lists import read_beta, read_list, read_steps, split_list
from examprep.marking.typed.updates import read_update
from examprep.marking.typed.values import Value, read_value, same, value_of
from examprep.marking.typed.yes_no import YES_OR_NO, read_yes_or_no
from examprep.notation.grammar import MAX_LENGTH
from examprep.notation.lexer import LETTER_NAMES
from examprep.notation.rounding import rounded_units
from examprep.notation.tree import Real

Verdict = Literal["right", "wrong", "coarse", "blank", "unreadable"]
ENDLESS = ("∞", "infinity", "infinite", "inf", "diverges", "unbounded")
_BEST_FIRST: tuple[Verdict, ...] = ("right", "coarse", "wrong")


@dataclass(frozen=True)
class Precision:
    """When a rounded decimal is right: it has this many decimals (and is not zero), or this many significant figures.

    With a `tolerance`, any number that close to the key is right as well.
    """

    decimals: int | None = 2
    figures: int | None = 3
    tolerance: Fraction | None = None

    def __str__(self) -> str:
        rules = [
            f"{count} {what}{'s' * (count != 1)}"
            for count, what in ((self.decimals, "decimal"), (self.figures, "significant figure"))
            if count is not None
        ]
        rounded = f", or rounded to at least {' or '.join(rules)}" if rules else ""
        return f"exact{rounded}" + (f", or within {float(self.tolerance):g}" if self.tolerance else "")


USUAL_PRECISION = Precision()


@dataclass(frozen=True)
class Comparison:
    verdict: Verdict
    read_as: str = ""
    reason: str = ""  # why it is unreadable

    @property
    def right(self) -> bool:
        return self.verdict == "right"


@dataclass(frozen=True)
class Key:
    """A right answer: one value, the values of a Beta, a list, a set or time steps, the best names, or a rule."""

    kind: Literal["value", "beta", "list", "set", "steps", "choice", "rule"]
    values: tuple[Value, ...] = ()
    names: tuple[str, ...] = ()

    @cached_property
    def symbols(self) -> frozenset[str]:
        return frozenset().union(*(value.symbols for value in self.values))

    @cached_property
    def rough(self) -> float:
        """Its first number, for a quick look; NaN where that says nothing."""
        return _rough(self.values[0]) if self.kind in ("value", "beta") else math.nan


@dataclass(frozen=True)
class Reading:
    """What a typed answer says. Each value comes in every form in which it was stated, the final form last."""

    values: Sequence[Sequence[Value]] = ()
    names: Sequence[str] = ()

    @property
    def finals(self) -> list[Value]:
        return [forms[-1] for forms in self.values]


def compare(key: str, typed: str, precision: Precision = USUAL_PRECISION) -> Comparison:
    """Compare what a student typed with the key: a number, an expression, a Beta, a list, a set or a name.

    >>> compare("5/7", "R = 0,71").right
    True
    """
    expected = parse_key(key)
    try:
        reading = read(typed, expected)
    except Unreadable as error:
        return Comparison("unreadable", reason=str(error))
    if reading is None:
        return Comparison("blank")
    verdict = judge(expected, reading, precision)
    if verdict == "wrong" and set(reading.names) & set(expected.names):
        return Comparison("unreadable", reason=SEVERAL)
    return Comparison(verdict, describe(reading, expected))


def parse_key(text: str) -> Key:
    key = clean(text)
    try:
        if re.match(r"(?:Beta|beta|B)\s*\(.*[,;]", key):
            return Key("beta", tuple(forms[-1] for forms in read_beta(key)))
        items = split_list(key) if key.startswith(("(", "[", "{")) else []
        items = items if len(items) > 1 or key.startswith("{") else [key]
        if all(_is_name(item) for item in items):
            return Key("choice", names=tuple(items))
        values = tuple(map(value_of, items))
    except Unreadable as error:
        raise InputError(f"The key {text!r} cannot be read: {error}.") from None
    return Key("value" if len(values) == 1 else "set" if key.startswith("{") else "list", values)


def read(typed: str, key: Key, options: Sequence[str] = ()) -> Reading | None:
    """Read text as the kind of answer that the key is; None if it is blank. `options` are all the arms or actions."""
    if len(typed) > MAX_LENGTH:
        raise Unreadable(f"it is longer than {MAX_LENGTH} characters")
    if cause := lost_in_a_spreadsheet(typed):
        raise Unreadable(cause)
    text = clean(typed)
    if is_blank(text) and text not in (*options, *key.names):
        return None
    match key.kind:
        case "choice":
            if tuple(options) == YES_OR_NO and (verdict := read_yes_or_no(text)):
                return Reading(names=[verdict])
            return Reading(names=read_choice(text, options or key.names, ordered=bool(options)))
        case "beta":
            return Reading(read_beta(text))
        case "rule":
            return Reading([[read_update(text)]])
        case "steps":
            return Reading(read_steps(text))
        case "value" if text.lower().rstrip(".") in ENDLESS:
            return Reading(names=[text])
        case "value":
            return Reading([read_value(text, key.symbols)])
    return Reading(read_list(text, key.symbols))


def judge(key: Key, reading: Reading, precision: Precision = USUAL_PRECISION) -> Verdict:
    if key.kind == "choice":
        return "right" if set(reading.names) <= set(key.names) else "wrong"
    if len(reading.values) != len(key.values):
        return "wrong"
    if key.kind == "value":
        return _judge_forms(key.values[0], reading.values[0], precision)
    truths, stated = key.values, reading.values
    if key.kind in ("set", "steps"):
        truths = tuple(sorted(truths, key=lambda value: value.number))
        stated = sorted(stated, key=lambda forms: forms[-1].number)
    verdicts = (_judge_forms(truth, forms, precision) for truth, forms in zip(truths, stated, strict=True))
    return max(verdicts, key=_BEST_FIRST.index, default="right")


def matching(keys: Iterable[Key], reading: Reading, precision: Precision) -> list[bool]:
    """For each key, whether the reading is right. A quick look rules most out, as a question has many slips."""
    rough = room = math.nan
    if reading.values:
        first = reading.values[0][-1]
        rough = _rough(first)
        room = _rough(Value((first.unit or 0.02,))) + float(precision.tolerance or 0) + abs(rough) / 100
    return [not abs(key.rough - rough) > room and judge(key, reading, precision) == "right" for key in keys]


def describe(reading: Reading, key: Key) -> str:
    """How the text was read, for the student to see."""
    if reading.names:
        return ", ".join(reading.names)
    shown = ", ".join(map(_describe_value, reading.finals))
    return {"beta": "Beta({})", "list": "({})", "set": "{{{}}}", "steps": "{{{}}}"}.get(key.kind, "{}").format(shown)


def _describe_value(value: Value) -> str:
    text = " ".join(value.text.split())
    if value.symbols or re.fullmatch(r"-?[\d.]+|-?\d+/\d+", text) or math.isnan(_rough(value)):
        return text
    if re.fullmatch(r"-?\d+,\d+", text):
        return text.replace(",", ".")
    return f"{text} = {float(value.number):.6g}"


def _rough(value: Value) -> float:
    try:
        return math.nan if value.symbols else float(value.number)
    except OverflowError:
        return math.nan


def _is_name(key: str) -> bool:
    spelt_as_name = re.fullmatch(r"[^\W\d][\w' ]*|[^\W\d_]{2,}(?:-[^\W\d_]{2,})+|[←→↑↓]", key)
    return spelt_as_name is not None and not {*LETTER_NAMES, *LETTER_NAMES.values()} & set(re.split("[- ]", key))


def _judge_forms(truth: Value, forms: Sequence[Value], precision: Precision) -> Verdict:
    """The last form decides, but "5/7 ≈ 0.7" has given the exact value on the way."""
    if len(forms) == 1:
        return _judge_value(truth, forms[0], precision)
    alike = [form for form in forms if bool(form.symbols) == bool(truth.symbols)] or forms
    verdict = _judge_value(truth, alike[-1], precision)
    earlier = {form: _judge_value(truth, form, precision) for form in alike[:-1]}
    if verdict == "coarse" and "right" in earlier.values():
        return "right"
    is_short = (alike[-1].unit or 0) > Fraction(1, 100)
    if is_short and any(form.unit and each == "wrong" for form, each in earlier.items()):
        return "wrong"  # "2.44 ≈ 2.4" meets the key 2.4 only by luck
    return verdict


def _judge_value(truth: Value, typed: Value, precision: Precision) -> Verdict:
    if same(truth, typed):
        return "right"
    if truth.symbols or typed.symbols:
        return "wrong"
    exact, given = truth.number, typed.number
    if precision.tolerance is not None and abs(Fraction(exact) - Fraction(given)) <= precision.tolerance:
        return "right"
    if "," in typed.text and re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", typed.text) and given * 1000 == exact:  # 1,500
        return "right"
    if typed.unit is None:
        return "right" if _from_rounded_inputs(Fraction(exact), typed, precision) else "wrong"
    return _judge_decimal(exact, given, _last_figure(typed.unit, given, Fraction(exact), precision), precision)


def _last_figure(unit: Fraction, given: Real, exact: Fraction, precision: Precision) -> Fraction:
    """In 1230 for 1234.5 the zero only holds a place. A whole key, such as a count, is never rounded."""
    if unit == 1 and exact.denominator > 1 and precision.figures:
        while given % (10 * unit) == 0 and abs(given) >= unit * 10**precision.figures:
            unit *= 10
    return unit


def _judge_decimal(exact: Real, given: Real, unit: Fraction, precision: Precision) -> Verdict:
    """Count in halves of the last digit, so that rounding and truncating are whole-number arithmetic."""
    true_halves, digits = _count(exact, unit, 2), _count(given, unit)
    if digits >= 10**14 and abs(2 * digits - true_halves) * 10**14 <= true_halves and (given > 0) == (exact > 0):
        return "right"  # a calculator's residue
    if digits not in (true_halves // 2, (true_halves + 1) // 2) or (digits and (given > 0) != (exact > 0)):
        return "wrong"
    enough_decimals = precision.decimals is not None and unit.denominator >= unit.numerator * 10**precision.decimals
    enough_figures = precision.figures is not None and digits >= 10 ** (precision.figures - 1)
    if digits and (enough_decimals or enough_figures):
        return "right"
    is_cut_short = digits != (true_halves + 1) // 2 and (unit >= 1 or digits < 10)  # 1 is no rounding of 1.9
    return "wrong" if is_cut_short or (unit >= 1 and not digits) else "coarse"


def _count(value: Real, unit: Fraction, shares: int = 1) -> int:
    top, bottom = value.as_integer_ratio()
    return abs(top) * shares * unit.denominator // (bottom * unit.numerator)


def _from_rounded_inputs(exact: Fraction, typed: Value, precision: Precision) -> bool:
    """Whether arithmetic left undone, as in 0.8 + 0.912, is as good as the decimals in it."""
    places = max(map(len, re.findall(r"[.,](\d+)", typed.text)), default=0)
    if places < 2 or (exact * 10 ** (places + 2)).denominator == 1:  # a short key needs no rounding
        return False
    unit = Fraction(1, 10**places)
    rounded = rounded_units(*typed.number.as_integer_ratio(), places) * unit
    return _judge_decimal(exact, rounded, unit, precision) == "right"
