"""One spelling for each character and small piece of notation, however it was typed or extracted."""

import re
import unicodedata

from examprep.reading.documents.signs import PAGE
from examprep.reading.documents.text import Text, join

_ALIKE = {
    " ": "\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
    "-": "−–‐‑‒﹣˗➖",
    "'": "′’‘ʹʼ´",
    '"': "“”„«»",
    "*": "∗⋆★",
    "/": "∕⁄",
    "|": "∣│┃║",
    "~": "∼˜",
    "·": "⋅∙",
    ".": "。",
    ",": "、",
    "≈": "≃≅",
    "≤": "⩽",
    "≥": "⩾",
    "<": "⟨〈〈‹",
    ">": "⟩〉〉›",
    "→": "⟶↦⟼⇒⟹➔➜➝➞➡⇨",
    "←": "⟵⇐",
    "ε": "ϵɛ",
    "μ": "µ",
    "γ": "ɣ",
    "α": "ɑ",
    "Δ": "∆",
    "T": "⊤",
    "Σ": "∑",
    "Π": "∏",
    "\u0304": "\u0305",
}
_SAME = {ord(other): ord(char) for char, others in _ALIKE.items() for other in others}
_LATIN = str.maketrans("АВЕКМНОРСТХаеорсухіѕјΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEKMHOPCTXaeopcyxisjABEZHIKMNOPTXo")
_SUBSCRIPTS = "₀-₎ₐ-ₜᵢ-ᵪⱼ"
_SUPERSCRIPTS = "⁰¹²³ⁱ⁴-ⁿᴬ-ᵡᶜᶠᶻʰʲʳʷʸˡˢˣ"
_COLOUR_CODE = r"\x1b\[[\d;]*m"
_INVISIBLE = (
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]+|\\u(?:feff|200b)"
)
# These words keep their hyphen when a line ends on it.
_COMPOUNDS = (
    "first every on off non multi pseudo model state action step one two three four five ten left right epsilon "
    "eps sample constant next self sub long short click zero well time temporal value discount monte upper "
    "semi twenty thirty forty fifty sixty seventy eighty ninety"
)
_SECOND_HALVES = "sampling return learning greedy visit step terminal policy armed value error based weighted average"


def clean(text: Text) -> Text:
    """Mend line ends and drop what cannot be seen, before any markup is read."""
    text = text.sub("\x0f(?=-greedy| =)", "ε")  # its place in TeX's font
    text = text.sub(r"\r\n?|[\x0b\x85\u2028\u2029]", "\n").sub(_COLOUR_CODE, "").sub(_INVISIBLE, "")
    if not text.chars.isascii():
        text = text.sub("[\uf0a7\uf0b7]", "•").sub("[\ue000-\uf8ff]", " ").translate(_SAME)
    return text.sub("\n?\f", f"\n{PAGE}\n") if "\f" in text.chars else text


def canonical(text: Text) -> Text:
    if not text.chars.isascii():
        text = _unicode(text)
    if re.search("[>→►▶]|<-", text.chars):
        text = _arrows(text)
    if "*" in text.chars:
        text = text.sub(r"\*(?:(?<=\b[VQvqπμ]\*)|(?<=\b(?:pi|mu)\*))(?![\w*]|\(1 ?-| ?[\d.]*\d)", "^*")
    if ".." in text.chars:
        text = text.sub(r"(?<=\d)\.\.(?=\d)", " to ")
    if "{" in text.chars:
        text = text.sub(r"([_^])\{(\w+|\*)\}(\w?)", lambda match: _unbraced(text, match))
    return text.sub(r"\b([A-Za-z]{2,30})-\n *(?=([a-z]{2,}))", lambda match: _rejoined(text, match))


def script(sign: str, body: Text) -> Text:
    """A subscript or superscript, in braces only when it is more than one word or number."""
    body = body.strip()
    if not body.chars.strip("'"):
        return body
    if re.fullmatch(r"[^\W_]+|\*", body.chars):
        return join((sign, body))
    return join((sign, "{", body.sub(r" (?=[-+=:,])|(?<=[-+=:]) ", ""), "}"))


def _unbraced(text: Text, match: re.Match[str]) -> Text:
    return join((script(match[1], text.group(match, 2)), " " if match[3] else "", text.group(match, 3)))


def _rejoined(text: Text, match: re.Match[str]) -> Text:
    is_compound = match[1].lower() in _COMPOUNDS.split() or match[2] in _SECOND_HALVES.split()
    return text.group(match, 1) + ("-" if is_compound else "")


def _unicode(text: Text) -> Text:
    text = text.sub(f"[{_SUBSCRIPTS}]+", lambda match: _raised("_", match))
    text = text.sub(f"[{_SUPERSCRIPTS}]+", lambda match: _raised("^", match))
    text = text.sub(r"(?:(?<![\d.])(\d{1,9}) ?)?([¼-¾⅐-⅞])", _vulgar_fraction)
    text = text.sub(r"[，．：；？](?=[^\s\d])|(?<!\d)[，．：；？](?=\d)", lambda match: _plain(match[0]) + " ")
    text = text.sub("[ϑϕϱϖℂ-ℓℕℙ-ℝℤℬℰℱℳﬀ-ﬆ！-～\U0001d400-\U0001d7ff]", lambda match: _plain(match[0]))
    # A maths accent is a combining mark; an accented letter within a word is spelling.
    text = text.sub(
        r"(?<![^\W\d_])[ĀāĒēĪīŌōŪūȲȳḠḡŜŝŷŶĜĝÂŴŵẑ](?![^\W\d_])", lambda m: unicodedata.normalize("NFD", m[0])
    )
    text = text.sub(r"—(?=\d)(?<![\w)]—)", "-").sub("″", "''")
    if not re.search("[бгджзилпфцчшщыьэюя]", text.chars):
        text = text.translate(_LATIN)
    return text


def _plain(chars: str) -> str:
    return unicodedata.normalize("NFKC", chars).translate(_SAME)


def _raised(sign: str, match: re.Match[str]) -> str:
    following = match.string[match.end() : match.end() + 1]
    apart = following.isalnum() and not re.match(f"[{_SUPERSCRIPTS}]", following)
    return script(sign, Text.of(_plain(match[0]))).chars + (" " if apart else "")


def _vulgar_fraction(match: re.Match[str]) -> str:
    fraction = _plain(match[2])
    if match[1] and " " not in match[0]:
        return f"({match[1]} + {fraction})"
    glued = match.string[match.end() : match.end() + 1].isalnum()
    return match[0][:-1] + (f"({fraction})" if glued else fraction)


def _arrows(text: Text) -> Text:
    text = text.sub(r"(?<![─—])[─—]++(?=[>►▶→(\[]|[^\s─—]{1,20}[─—]*[>►▶→])", "--").sub("(?<=-)[►▶]", ">")
    text = text.sub(r" >(?= (?>(?:\w+ > ){1,20})(?i:end|terminal|goal|done)\b)|(?<=\w) >(?= (?i:end|terminal)\b)", " →")
    bracketed = r"[(\[](?P<inner>[^()\[\]\n]{1,40})[)\]]"
    labelled = (
        rf"(?<!-)(?:-{{1,6}} ?{bracketed} ?-{{0,6}}(?:->|→)"
        r"|(?P<shaft>-{2,6}) ?(?P<long>[^\s>→-][^\n>→]{0,40}?|-\d[^\n>→]{0,40}?) ?(?P<tip>-{1,6}>|-{0,6}→)"
        r"|(?<=\s)(?<![,:=] )-(?P<short>[\w+][\w/,.=+:-]{0,20}?)->)"
    )
    arrowed = text.sub(labelled, lambda match: _labelled_arrow(text, match))
    return arrowed.sub(r"(?<![-=<])(?:-++[>→]|=++>)", "→").sub(r"<-++(?![\d.>])", "←")


def _labelled_arrow(text: Text, match: re.Match[str]) -> Text:
    label = text.group(match, next(name for name in ("inner", "long", "short") if match[name])).strip()
    # In `A ---1--> B` the shaft is as long as the tip, so the third dash is a minus.
    negative = (
        match["shaft"] and len(match["shaft"]) == len(match["tip"]) > 2 and match[0][len(match["shaft"])].isdigit()
    )
    return join(("→(", "-" if negative else "", label, ")"))
