"""Maths that is spelt in words, or in the way of another country, as plain maths."""

import re
import unicodedata
from fractions import Fraction

from examprep.marking.typed import words

_NICKNAMES = {"gamma": "gy", "epsilon": "e", "alpha": "a"}
_OPERAND = r"(?=\s*[-\d.(γ√]|\s*(?:gamma|epsilon|sqrt))"
_SPELT_OUT = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in [
        (r"^(?:\(?[a-h]\)|\d\))\s+(?=[^-+*/^=\s]|-\d)|^\d\.\s+(?=\d+[.,/]\d)", ""),  # a part's label
        (r"\s(?://|#)\s+([a-z].*)$", r" (\1)"),  # a programmer's comment
        (r"^((?:new |updated )?(?-i:[QVRG])\*?(?:\([\w, ']+\))?)\s+(?=\.?\d)", r"\1 = "),
        (r"\b(?:est?(?: de)?|ist|beträgt|ergibt|vale|é|è|är)\s|(?:答案|结果)?(?<!不)(?:是|为|等于)|^约", " = "),
        (r"^%\s*([\d.,]+)$", r"\1%"),  # as in Turkish
        (r"(?<=\d)'(?=\d\d?(?![\d']))", "."),  # as in Spanish
        (r"([⁰¹²³⁴-⁹]+)[⁄/]([₀-₉]+)", lambda found: f" {unicodedata.normalize('NFKC', found[0])}".replace("⁄", "/")),
        (r",?\s*(?:(?:rounded |correct )?to )?\b(?:\d|two|three|four) ?"
         r"(?:d\.? ?p\b\.?|s\.? ?f\b\.?|decimals?(?: places?)?|sig\w*\.? (?:fig|dig)\w*\.?)", " "),
        (r",?\s*(?:rounded )?to the nearest (?:hundredth|thousandth)\b", " "),
        (r"\b(?:compared (?:to|with)|relative to|with respect to)(?= (?:the|always) [a-z])", "against"),
        (r"\b(?:math\.)?pow\(([^(),]+),([^(),]+)\)", r"((\1)^(\2))"),
        (r"\s[(\[](?:TD|SARSA|Q)\([01λ]\)[)\]]", ""),
        (r"^which\b|(?<=\d) more(?= (?:pull|round|step|episode|sweep|time)s\b)", ""),
        (r",\s*no rounding(?: needed)?\b", ""),
        (r"\b(stays|remains) at\b|\b(goes|went|moves) (?:up|down)(?= from)", r"\1\2"),
        (r"(?<!\w)\(\s*\)|\bor so\b|-ish\b|(?<=\d) times\.?$|\s:-?\)$", ""),
        (r"\b(approx|ca|ans|prob)\.", r"\1 "),
        (r",?\s*\b(?:i\.e\.?|ie\b),?", " = "),
        (r"\s*\b(?:per ?cent|pct|pc)\b", "%"),
        (r"(?<=[\d%)])\s*\(\s*(?:[=≈~]|about|approx\w*|roughly|rounded to|exactly|precisely|that is|would be)"
         r"[:,]?\s*([-\d.,/%+*×· ]+)\)\.?$", r" ≈ \1"),
        (r"\b(?:(?:ends?|ended) up (?:with|at)|left with|leaves (?:us |me )?with|(?:move|goe?|rise|climb)s? up to"
         r"|results? in|arrived? at|(?:work|come)s? out (?:as|at|to(?: be)?))\b", " = "),
        (r"(?<![\d%)] )\bwith (?:a )?(probability|chance)(?: of)?\b", r" = \1"),
        (r"(?<![\d.,])(\d+) and (\d+/\d+)", r"\1 \2"),
        (r"\s+to the power(?: of)?\s+", "^"),
        (r"\b(?:the )?(?:square )?root(?: of)?\b", "sqrt "),
        (rf"\b(?:minus|negative){_OPERAND}", "-"),
        (rf"\bplus{_OPERAND}", "+"),
        (rf"(?<=[\d)])\s*(?:x|times|multiplied by)(?=\s*[\d.(])|\btimes{_OPERAND}", "*"),
        (rf"\bdivided by{_OPERAND}|(?<=\d) (?:over|out of)(?= [\d.]+(?:\.?$| chance| [=≈])| \()", "/"),
        (r"(?<=\d) in (\d+)(?=\.?$| chance)", r"/\1"),
        (r"(?:[,;]|\s\()\s*(?:0\s*[<≤]=?\s*)?\|?(?:γ|\\?gamma)\|?\s*<\s*1\)?\.?$", ""),
        (r"\bgama\b|(?<=[-*^(])\s*discount(?:[ _]factor)?(?=\s*[-+*/^)])", "gamma"),
        (r"^(?:the )?sum (?:of|over) [^=]*=", ""),
        (r"\s+squared\b", "^2"),
        (r"\s+cubed\b", "^3"),
        (r"\b(?:math|np|numpy)\.(?=sqrt|log|exp)", ""),
        (r"\b(?:gamma|epsilon|alpha|lambda)\b", lambda found: found[0].lower()),
        (r"(?<=\d)\s*\.\.+(?![.\d]|\s*\d)", ""),
        (r"(?<![\d.,])([1-9]\d{0,2})((?:[ ']\d{3})+)(?![\d/])", lambda found: re.sub("[ ']", "", found[0])),
        (r"(?<![\d.,])[1-9]\d{0,2}(?:(?:,\d{3}){2,}|(?:,\d{3})+(?=\.\d))", lambda found: found[0].replace(",", "")),
        (r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?=,\d)", lambda found: found[0].replace(".", "")),
        (r"10(⁻?[⁰¹²³⁴-⁹]+)", lambda found: "10^" + found[1].translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))),
        (r"(\d*)[.,](\d*?)(?:(?<=[.,])\((\d+)\)|\\(?:overline|bar|dot)\{?(\d+)\}?|((?:\d[\u0304\u0305\u0307])+)"
         r"|(\d) \(?(?:recurring|repeating)\)?)", lambda found: _recurring(found)),
    ]
]  # fmt: skip
_DENOMINATORS = {"half": 2, "halves": 2, "quarter": 4, "twelfth": 12, "sixteenth": 16, "twentieth": 20}
_DENOMINATORS |= {name: i for i, name in enumerate(words.ORDINALS) if i > 2}


def plain_maths(text: str, symbols: frozenset[str]) -> str:
    if not re.search(r"\d", text):
        text = _digits_for_words(text if symbols else text.lower())
    elif text.startswith("one over"):
        text = text.replace("one", "1", 1)
    for pattern, plain in _SPELT_OUT:
        text = pattern.sub(plain, text)  # type: ignore[call-overload]
    if letters := "".join(
        symbol for symbol in symbols if re.fullmatch("[a-z]", symbol) and symbol.upper() not in symbols
    ):
        run = rf"(?<![A-Za-z_\\])(?:[{letters}]{{2,3}}|[{letters.upper()}])(?![\w']|\s*=)"  # pq, or R for r
        text = re.sub(run, lambda found: " ".join(found[0].lower()), text)
    for symbol in symbols & _NICKNAMES.keys():
        if letters := "".join(set(_NICKNAMES[symbol]) - symbols):
            text = re.sub(rf"(?<![A-Za-z_\\])(?!a [a-z]{{2}})[{letters}](?![A-Za-z_\d])", f" {symbol} ", text)
    return text


def _digits_for_words(text: str) -> str:
    number, denominator = "|".join(words.NUMBERS), "|".join(_DENOMINATORS)
    pronoun = r"(?:(?<=this )|(?<=that )|(?<=the )|(?<=each )|(?<=which ))one|one of"
    text = re.sub(rf"\b(?!{pronoun})(?:{number})\b", lambda found: str(words.NUMBERS.index(found[0])), text)
    text = re.sub(
        rf"\b({'|'.join(words.TENS)})(?:[ -]([1-9])\b)?", lambda found: f"{words.TENS[found[1]]}{found[2] or 0}", text
    )
    text = re.sub(r"\b(a|\d+) hundred\b", lambda found: found[1].replace("a", "1") + "00", text)
    text = re.sub(r"\b20[ -]([1-9])\b", r"2\1", text)
    text = re.sub(r"^half\.?$", "1/2", text)
    text = re.sub(
        rf"(?: and )?\b(a|\d+)[ -]({denominator})s?\b",
        lambda found: f" {found[1].replace('a', '1')}/{_DENOMINATORS[found[2]]}",
        text,
    )
    return re.sub(r"(\d) point((?: \d)+)\b", lambda found: f"{found[1]}.{found[2].replace(' ', '')}", text)


def _recurring(found: re.Match[str]) -> str:
    whole, fixed, cycle = found[1] or "0", found[2], re.sub(r"\D", "", "".join(filter(None, found.groups()[2:])))
    top = int(whole + fixed + cycle) - int(whole + fixed)
    return f"({Fraction(top, int('9' * len(cycle) + '0' * len(fixed)))})"
