"""Joining the pieces of one number: its sign, decimal comma, fraction bar and percent, or its words."""

from itertools import pairwise

import sympy

from examprep.reading.sentences.spots import Spot
from examprep.reading.sentences.tokens import Token, joined

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
CARDINALS = {word: n for n, word in enumerate(_UNITS.split())} | {w: 20 + 10 * n for n, w in enumerate(_TENS.split())}
CARDINALS |= {"zeros": 0, "zeroes": 0, "ones": 1, "nought": 0, "naught": 0}
ORDINALS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
ORDINALS |= {word[:-1] + "ieth": CARDINALS[word] for word in _TENS.split()}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6}
TIMES = {"once": 1, "twice": 2, "thrice": 3}
_AFTER_ONCE = "and or but each more with for in so before only per at on to"  # unlike "once it has run"
PARTS = {word: n for word, n in ORDINALS.items() if n > 2} | {"half": 2, "quarter": 4, "hundredth": 100}
_NUMBER_WORDS = {*CARDINALS, *ORDINALS, *TIMES, "a", "half"}
OPENERS, CLOSERS = "([{<", ")]}>"


def gather(tokens: list[Token]) -> list[Token]:
    """Besides its value a number gets tags for its form: `spelt`, `percent`, `times` (twice), `signed`, `money`."""
    return _with_signs(_with_fractions(_from_words(_with_thousands(_with_commas(_with_slashes(tokens))))))


def _with_thousands(tokens: list[Token]) -> list[Token]:
    """Beside a decimal comma, as in 0,5, the point of 2.000 sets off thousands."""
    grouped = [token for token in tokens if token.text.endswith(".000") and token.value]
    for token in grouped if grouped and any(token.text.startswith("0,") for token in tokens) else ():
        token.value *= 1000
    return tokens


def _number(tokens: list[Token], value: sympy.Expr, *tags: str) -> Token:
    token = joined(tokens, "number")
    token.value, token.tags = sympy.S(value), frozenset(tags).union(*(each.tags for each in tokens))
    return token


def _with_slashes(tokens: list[Token]) -> list[Token]:
    """The spaced slashes of 6 / 15 / -11 only separate."""
    slashes = [
        at for at, token in enumerate(tokens[:-1]) if token.text == "/" and token.spaced and tokens[at + 1].spaced
    ]
    for first, second in pairwise(slashes):
        between = tokens[first + 1 : second]
        is_number = len(between) < 5 and all(token.kind == "number" or token.is_mark("+-,") for token in between)
        if is_number and tokens[first - 1].kind == "number":
            tokens[first].text = tokens[second].text = ","
    return tokens


def _with_commas(tokens: list[Token]) -> list[Token]:
    """Digits, a comma and digits with no space are a decimal (0,5), thousands (1,200) or a list (2,3)."""
    if not any(token.text == "," and _is_tight_comma(tokens, at) for at, token in enumerate(tokens)):
        return tokens
    has_points = any(token.kind == "number" and "." in token.text for token in tokens)
    has_list = _has_tight_list(tokens)
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        end = at + 1
        while tokens[at].kind == "number" and _is_tight_comma(tokens, end) and tokens[end + 1].kind == "number":
            end += 2
        is_listed = has_list and tokens[at - 1].text == ":" and not tokens[at - 2].has("data") and end == at + 3
        value = _comma_number(tokens, at, end, has_points or has_list) if end > at + 1 and not is_listed else None
        result += tokens[at:end] if value is None else [_number(tokens[at:end], value)]
        at = end
    return result


def _has_tight_list(tokens: list[Token]) -> bool:
    """Beside 2,0,3 the comma of 1,4 is no decimal point either."""
    commas = [at for at, token in enumerate(tokens) if token.text == "," and _is_tight_comma(tokens, at)]
    return any(
        second == first + 2
        and all(len(token.text) < 3 and token.kind == "number" for token in tokens[first - 1 : second + 2 : 2])
        and (first < 2 or tokens[first - 2].kind == "word" or tokens[first - 2].text == ":")
        for first, second in pairwise(commas)
    )


def _is_tight_comma(tokens: list[Token], at: int) -> bool:
    return 0 < at < len(tokens) - 1 and tokens[at].is_mark(",") and not tokens[at].spaced and not tokens[at + 1].spaced


def _comma_number(tokens: list[Token], start: int, end: int, has_points: bool) -> sympy.Expr | None:
    digits = [token.text for token in tokens[start:end:2]]
    first = start - (start > 0 and tokens[start - 1].is_mark("+-") and not tokens[start].spaced)
    before, after = tokens[first - 1].text if first else "", [token.text for token in tokens[end : end + 2]] + ["", ""]
    fills_brackets = bool(before) and before in OPENERS and bool(after[0]) and after[0] in CLOSERS
    in_tight_list = _is_tight_comma(tokens, first - 1) or _is_tight_comma(tokens, end) or "/" in (before, after[0])
    if not all(map(str.isdecimal, digits)) or fills_brackets or in_tight_list:
        return None
    if len(digits[0]) <= 3 and digits[0] != "0" and all(len(group) == 3 for group in digits[1:]):
        return sympy.Integer(int("".join(digits)))
    could_be_list = has_points or (after[0] == "and" and after[1].isdecimal() and not _is_tight_comma(tokens, end + 2))
    if len(digits) > 2 or (could_be_list and not (digits[0] == "0" and digits[1] != "1")):
        return None
    return sympy.Rational(".".join(digits))


def _from_words(tokens: list[Token]) -> list[Token]:
    words = [token.text.casefold() if token.kind == "word" else "" for token in tokens] + [""] * 5
    result: list[Token] = []
    end = 0
    for at, token in enumerate(tokens):
        word = words[at]
        if at < end:
            continue
        if word not in _NUMBER_WORDS or (at and _is_name(Spot(tokens, at))):
            result.append(token)
            continue
        value, end = _spelt(words, at)
        if CARDINALS.get(word, 0) >= 20 and ORDINALS.get(words[at + 1], 10) < 10 and tokens[at + 1].hyphenated:
            end = at + 2
            result.append(joined(tokens[at:end], "ordinal"))
            result[-1].value = sympy.Integer(CARDINALS[word] + ORDINALS[words[at + 1]])
        elif value is not None:
            result.append(_number(tokens[at:end], value, "spelt", *(["times"] if word in TIMES else [])))
        else:
            result.append(token)
            if word in ORDINALS:
                token.kind, token.value = "ordinal", sympy.Integer(ORDINALS[word])
    return result


def _is_name(spot: Spot) -> bool:
    """As in "state Fourth", "V(Second)" and "state half"."""
    before, word = spot.previous, spot.token
    if word.text == "Half" and not before.is_mark(".?!:\n)") and spot.following.text not in ("of", "the"):
        return True
    is_placed = before.text == "state" or (before.text == "(" and not before.spaced)
    return is_placed and (word.text == "half" or (word.text.istitle() and word.text.lower() in ORDINALS))


def _spelt(words: list[str], at: int) -> tuple[sympy.Expr | None, int]:
    """The number whose words begin here, and where they end."""
    word, following = words[at], words[at + 1]
    if word == "once" and following and following not in _AFTER_ONCE.split():
        return None, at
    if word in TIMES or word == "half":
        return TIMES.get(word, sympy.S.Half), at + 1
    if (
        word == "a"
        and words[at - 1] != "after"
        and (
            following in (*SCALES, "half", "quarter")
            or (following in PARTS and words[at + 2].partition(" ")[0] in ("of", "and", ""))
        )
    ):
        value, end = 1, at + 1
    elif word in CARDINALS:
        value, end = CARDINALS[word], at + 1
        if value >= 20 and 0 < CARDINALS.get(following, 0) < 10:
            value, end = value + CARDINALS[following], end + 1
    else:
        return None, at
    if words[end] in SCALES:
        value, end = value * SCALES[words[end]], end + 1
        skip = words[end] == "and"
        rest, rest_end = _spelt(words, end + skip) if words[end + skip] in CARDINALS else (None, end)
        return (value + rest, rest_end) if rest is not None and rest < 100 else (value, end)
    part = words[end] if value == 1 or words[end] == "quarter" else words[end][:-1]
    if part in PARTS:
        return sympy.Rational(value, PARTS[part]), end + 1
    if words[end : end + 3] == ["and", "a", "half"] and words[end + 3] not in ("respectively", "of", "chance"):
        return value + sympy.S.Half, end + 3
    return value, end


def _with_fractions(tokens: list[Token]) -> list[Token]:
    has_letter_k = any(token.text == "k" and before.kind != "number" for before, token in pairwise(tokens))
    result: list[Token] = []
    for at, token in enumerate(tokens):
        last = result[-1] if result else token
        if last.kind == "number" and token.text.casefold() in ("%", "percent", "per cent", "pct"):
            result[-1] = _number([last, token], last.value / 100, "percent")
        elif last.kind == "number" and token.text == "k" and not token.spaced and not has_letter_k:
            result[-1] = joined([last, token], "formula")  # thousands, but the answer may be wanted in either unit
        elif last.kind == "number" and last is not token and token.text == "000":  # 10 000
            result[-1] = _number([last, token], last.value * 1000)
        elif token.kind == "number" and _is_currency(last, token):
            result[-1] = _number([last, token], token.value, "money")
        elif last.text == "/" and _is_fraction(result[-3:], token, Spot(tokens, at).following):
            result[-2:] = [_number([*result[-2:], token], result[-2].value / token.value, "fraction")]
        else:
            result.append(token)
    return result


def _is_currency(sign: Token, number: Token) -> bool:
    return sign.text in ("Rs.", "Rs", "₹") or (sign.is_mark("$€£¥") and not number.spaced)


def _is_fraction(before: list[Token], bottom: Token, following: Token) -> bool:
    """Not a piece of a longer formula (ln 8/5, 1/2^3), of a split (50/50) or of a row (1/2/3)."""
    if bottom.kind != "number" or len(before) < 2 or before[-2].kind != "number":
        return False
    bound_before = len(before) == 3 and before[0].text in ("ln", "log", "^", "√", "/")
    is_split = before[-2].value + bottom.value == 100 and bottom.value % 5 == 0
    return not (bottom.value == 0 or bound_before or is_split or following.is_mark("^/"))


def _with_signs(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    for token in tokens:
        if token.kind == "number" and result and _is_sign(result[-2:], token):
            negative = result[-1].text.casefold() in ("-", "minus", "negative")
            result[-1] = _number([result[-1], token], -token.value if negative else token.value, "signed")
            result[-1].tags -= {"danger"}  # that of "minus"
        else:
            result.append(token)
    return result


def _is_sign(before: list[Token], number: Token) -> bool:
    sign, earlier = before[-1], before[0] if len(before) == 2 else None
    if sign.text.casefold() in ("minus", "negative", "plus"):
        return earlier is None or earlier.kind != "number"
    if not sign.is_mark("+-"):
        return False
    if earlier is None or earlier.is_mark("=≈←([{<,;|*·×/^"):
        return earlier is not None or not number.spaced
    return not number.spaced and (sign.spaced or earlier.is_mark(":→"))
