"""Letters that text recognition, or a typist, puts in the place of Greek ones, of digits and of signs."""

import re

from examprep.reading.documents.text import Text

_PRIMED_ZERO = r"(?m)\bs0 ?\| ?s\b|\(s, a, (?:r, )?s0\b|γ ?[UV] ?\(s0\b|\(s0 , a0 \)|^ *s +a +s0 "
_SPACED_COMMA = r"(?<== 0), (?=\d\d?(?:, [a-z]| and\s|\.\s))"  # LaTeX's 0,25
# What must show in the text, what is then replaced, and by what
_SLIPS = (
    (r"(?i)(?:\be|€)[- ]greedy", r"(?i)(?:\be|€)(?=[- ]greedy| ?= ?0?[.,]\d)", "ε"),
    (r"V\((?:2 )?In ", r"\bV(?=\((?:2 )?In [tnN] ?/)", "√"),
    (r"\((?:2 )?In", r"In(?:(?<=sqrt\(In)|(?<=√\(In)|(?<=\(2 In))(?= ?\(?[tnN]\b)", "ln"),
    (r",\(a\)", r"(?<=\b[QN]),(?=\(a\))|(?<=\bA),(?= = arg)", "_t"),
    (r"Al\b|Sl\b", r"(?<=\bA)l\b(?=(?s:.){0,200}A2)|(?<=\bS)l\b(?=(?s:.){0,200}S2)", "1"),
    (r"O\b| Go\b", r"O(?:(?<=TD\(O)|(?<=R\d = O))\b|O(?<=\bGO)(?=,? (?:and )?G1)|[Oo](?<=return G.)\b", "0"),
    (r"0'\d", r"(?<=[\s=(]0)'(?=\d)", "."),
)


def mend(text: Text) -> Text:
    for sign, slip, meant in _SLIPS:
        if re.search(sign, text.chars):
            text = text.sub(slip, meant)
    chars = text.chars
    if "reward" in chars and not re.search("γ|gamma", chars) and re.search(r"\bR_?1 ?=|(?:Take|Use) y =", chars):
        text = text.sub(r"\by(?= ?= ?0\.\d)|(?<=same )y\b", "γ")
    if len(re.findall(_SPACED_COMMA, chars)) > 1:
        text = text.sub(_SPACED_COMMA, ",")
    return _with_scripts(text)


def _with_scripts(text: Text) -> Text:
    """A copied prime is a 0, if no s1 shows that the states are numbered. A subscript joins its max or Σ."""
    if "s0" in text.chars and not re.search(r"\bs[1-9]", text.chars) and re.search(_PRIMED_ZERO, text.chars):
        text = text.sub(r"(?m)^ {10,}+a0\n", "")
        text = text.sub(r"(?:(?<=\b[sa])|(?<=maxa)|(?<=Σs))0\b(?: (?=[,|)]))?", "'")
    if "maxa" in text.chars or "Σs" in text.chars:
        text = text.sub(r"(?<=\bmax)a'?(?= )|(?<=Σ)s'(?= )", lambda found: f"_{{{found[0]}}}")
    return text
