"""Which option of a multiple-choice part is the answer. Where that is not plain, none is named."""

import re
from collections.abc import Collection, Mapping

import sympy

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression
from examprep.notation.printing import round_half_up
from examprep.solving.solution import PartSolution, Value

ROUGHLY = sympy.Rational(1, 20)

# What may stand before an option's value. The left of `2G = 6` or `G >= 3` is no mere name.
_LEAD = re.compile(
    r"(?:[^\W\d](?:[\w ,|()*'′^{}]|-(?=[a-z]{2})){0,19}[=≈]|≈|(?:about|approximately|arm|action)\b)\s*", re.I
)
# A sentence that leads up to a value, and what would keep it from simply stating one
_SENTENCE = re.compile(r"[^\W\d][^=≈<>]*(?:[=≈]|\b(?:is|arm|action)\b)\s*", re.I)
_TWIST = re.compile(r"\b(?:not?|never|cannot|except|avoids?|than|least|most|twice|half|or)\b|n't|[-+*/!]\s", re.I)


def matching_option(part: PartSolution) -> str | None:
    asked = [answer.value for answer in part.answers if answer.asked]
    if part.status != "solved" or len(asked) != 1:
        return None
    texts = bare_options(part.part.options)
    found = [label for label, text in texts.items() if _is_exactly(asked[0], text)]
    found = found or [label for label, text in texts.items() if _rounds_to(asked[0], text)]
    return found[0] if len(found) == 1 and found[0] else None


def bare_options(options: Mapping[str, str]) -> dict[str, str]:
    """Each option's value, without a name before it, or a sentence that all those with a value share."""
    leads = {label: found[0] for label, text in options.items() if (found := _SENTENCE.match(text))}
    is_shared = len(leads) > 1 and len(set(leads.values())) == 1 and not any(map(_TWIST.search, leads.values()))
    return {label: _bare(text.removeprefix(leads.get(label, "") * is_shared)) for label, text in options.items()}


def is_near_none(value: Value, options: Collection[str]) -> bool:
    """Whether every option is a number, and the value is a number that is none of them, even roughly."""
    try:
        numbers = [parse_expression(_bare(text)) for text in options]
    except InputError:
        return False
    if not numbers or not all(isinstance(each, sympy.Expr) and each.is_real and each.is_number for each in numbers):
        return False
    is_number = isinstance(value, sympy.Expr) and value.is_number
    return is_number and all(abs(each - value) > ROUGHLY * max(abs(value), 1) for each in numbers)


def _bare(text: str) -> str:
    """The value alone, from `Q(s, a) = 2.7` or `about 0.88.`"""
    lead = _LEAD.match(text := text.strip())
    return text[lead.end() if lead else 0 :].rstrip(". ")


def _is_exactly(value: Value, text: str) -> bool:
    if isinstance(value, sympy.Expr):
        try:
            return bool(sympy.cancel(parse_expression(text) - value) == 0)
        except InputError:
            return False
    if len(value) == 1 and isinstance(value[0], str):
        return value[0].replace("_", "") == text.replace("_", "")
    beta = re.fullmatch(r"Beta ?\((.*),(.*)\)", text, re.I)
    is_pair = len(value) == 2 and isinstance(value[0], sympy.Expr)
    return bool(beta and is_pair and all(map(_is_exactly, value, beta.groups())))


def _rounds_to(value: Value, text: str) -> bool:
    """With two decimals or three figures: a coarser option may be a distractor beside "none of these"."""
    found = re.fullmatch(r"[-−]?([0-9]{1,20})\.([0-9]{1,20})", text)
    if not (found and isinstance(value, sympy.Expr) and value.is_number and value.is_finite):
        return False
    is_fine = len(found[2]) > 1 or int(found[1]) >= 10
    return is_fine and bool(round_half_up(value, len(found[2])) == parse_expression(text))
