"""Whether a typed answer matches a key."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from examprep.errors import InputError
from examprep.marking.precision import (
    USUAL_PRECISION,
    Precision,
    Verdict,
    judge_value,
)
from examprep.marking.typed.choices import read_choice
from examprep.marking.typed.cleaning import SEVERAL, Unreadable, clean, is_blank, lost_in_a_spreadsheet
from examprep.marking.typed.lists import read_beta, read_list, read_steps, split_list
from examprep.marking.typed.updates import read_update
from examprep.marking.typed.values import Value, read_value, value_of
from examprep.marking.typed.yes_no import YES_OR_NO, read_yes_or_no
from examprep.notation.grammar import MAX_LENGTH
from examprep.notation.lexer import LETTER_NAMES

ENDLESS = ("∞", "infinity", "infinite", "inf", "diverges", "unbounded")
_BEST_FIRST: tuple[Verdict, ...] = ("right", "coarse", "wrong")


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
        return judge_value(truth, forms[0], precision)
    alike = [form for form in forms if bool(form.symbols) == bool(truth.symbols)] or forms
    verdict = judge_value(truth, alike[-1], precision)
    earlier = {form: judge_value(truth, form, precision) for form in alike[:-1]}
    if verdict == "coarse" and "right" in earlier.values():
        return "right"
    is_short = (alike[-1].unit or 0) > Fraction(1, 100)
    if is_short and any(form.unit and each == "wrong" for form, each in earlier.items()):
        return "wrong"  # "2.44 ≈ 2.4" meets the key 2.4 only by luck
    return verdict
