"""Letters that text recognition, or a typist, puts in the place of Greek ones, of digits and of signs."""

import re

from examprep.reading.documents.text import Text

_DECIMAL_APOSTROPHE = r"(?<=[\s=(]0)'(?=\d)"  # as in Spain
_SPACED_COMMA = r"(?<== 0), (?=\d\d?(?:, [a-z]| and\s|\.\s))"  # LaTeX's 0,25
_PRIMED_ZERO = r"\bs0 ?\| ?s\b|\(s, a, s0\b|\(s0 , a0 \)|^ *s +a +s0 "


def mend(text: Text) -> Text:
    chars = text.chars
    if re.search(r"(?i)(?:\be|€)[- ]greedy", chars):
        text = text.sub(r"(?i)(?:\be|€)(?=[- ]greedy| ?= ?0?[.,]\d)", "ε")
    if "In" in chars:
        text = text.sub(r"\bV(?=\((?:2 )?In [tnN] ?/)", "√")
        text = text.sub(r"(?:(?<=sqrt\()|(?<=√\()|(?<=\(2 ))In(?= ?\(?[tnN]\b)", "ln")
    if ",(a)" in chars:  # a subscript t
        text = text.sub(r"(?<=\b[QN]),(?=\(a\))|(?<=\bA),(?= = arg)", "_t")
    if "A2" in chars or "S2" in chars:
        text = text.sub(r"(?:(?<=\bA)l\b(?=(?s:.){0,200}A2)|(?<=\bS)l\b)", "1")
    if "O" in chars or " Go" in chars:
        text = text.sub(r"(?:(?<=TD\()|(?<=R\d = ))O\b|(?<=\bG)O(?=,? (?:and )?G1)|(?<=return G)[Oo]\b", "0")
    if re.search(r"\bR_?1 ?=|reward.*\b(?:Take|Use) y =", chars) and not re.search("γ|gamma", chars):
        text = text.sub(r"\by(?= ?= ?0\.\d)|(?<=same )y\b", "γ")
    if "s0" in chars and not re.search(r"\bs[1-9]", chars) and re.search(_PRIMED_ZERO, chars, re.MULTILINE):
        text = text.sub(r"(?m)^ {10,}+a0\n", "").sub(
            r"(?<=\b[sa])0\b ?(?=[,|)])|(?:(?<=\b[sa])|(?<=maxa)|(?<=Σs))0\b", "'"
        )
    if "maxa" in chars or "Σs" in chars:
        text = text.sub(r"(?<=\bmax)a'?(?= )|(?<=Σ)s'(?= )", lambda found: f"_{{{found[0]}}}")
    if len(re.findall(_SPACED_COMMA, chars)) > 1:
        text = text.sub(_SPACED_COMMA, ",")
    return text.sub(_DECIMAL_APOSTROPHE, ".")
