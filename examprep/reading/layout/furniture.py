"""What a page carries besides its questions: page numbers, running heads, dot leaders, room for answers."""

import re
from collections import Counter

from examprep.reading.documents.signs import PAGE
from examprep.reading.documents.text import Text, join
from examprep.reading.layout.notices import without_head, without_notices

_EDGE = 2  # lines at the top and the bottom of a page that may be a running head
# A margin with the marks, the course outcome and Bloom's level, such as `[06]  CO2  L3`
_CODE = r"(?:CO|PO|BTL?|BL|L|K)-?\d"
_MARGIN = (
    rf"(?m)(?<=\S) {{2,}}+(?=.{{0,40}}\bCO-?\d)"
    rf"(?>(?:{_CODE} *+)*)(?:[\[(]?(?P<marks>\d\d?) ?M?[\])]? *+)?(?>(?:{_CODE} *+)*)$"
    r"|(?<=\S) {2,}+\[(?P<first>\d\d?)\](?: {2,}+\d){1,3} *$|(?<=\S) {2,}+Marks(?: +(?:CO|BL|BTL?|PO|Level))+ *$"
    rf"|(?:^|(?<=\S) )[(\[](?P<close>\d\d?) ?M?[)\]](?: {_CODE}){{1,3}} *$| \| (?P<cell>\d\d?)(?: \| {_CODE})+ *$"
    r"|^(?:CO|BT)-?\d (?=[a-zA-Z(])|^L[1-6] (?=[A-Za-z][a-z]{2})"
)
# The same after a single space, where a scan has run the margin into the lines: `L3 6M`, `[5M]`, `04`
_CLOSE_MARGIN = (
    rf"(?m)(?<=[A-Za-z.?,]) ++(?:(?>(?:{_CODE} )+)(?P<marks>\d\d?) ?M|\[(?P<first>\d\d?) ?M\]|0(?P<close>[1-9])) *$"
)
# The course outcome and Bloom's level, which some universities print in the margin.
_OUTCOME_CODES = r"(?m)^(?:[C€]c?[Oo]|SO|BL)-\d(?:,\d)*;?(?= |$)|[(\[](?:CO|BTL?) ?-?\d(?:[,;] ?[A-Z]{0,3}-?\d)*[)\]]"
_CLOCK = r"(?m)^\[?(?:\d{4}-\d\d-\d\d[ T])?[0-2]\d:[0-5]\d(?::[0-5]\d)?\]? ++(?=.*[=→])"  # opens a line of a log
# A book, or a place in one: (RL2e 2.2), [SB18][Eq. 2.1], (Watkins, 1989)
_PLACE = r"(?:Eq|Sec|Ch|Ex)\w*\.? ?[\d.]+"
_CITATION = (
    rf"[(\[](?!UCB|TD)[A-Z]{{2,4}}\d\d?e?(?: \d\d?\.\d\d?|(?:\]\[|, ){_PLACE})[)\]]"
    r"| \([A-Z][a-z]{3,}(?: et al\.| (?:&|and) [A-Z][a-z]+)?,? (?:19|20)(?!00)\d\d\)"
)
# A drawing's labels, copied as scraps of text above its caption.
_DEBRIS = r"(?m)(?>(?:^ {20,}+\S++(?: ++\S++){0,2}\n++){5,})(?P<caption>(?= *Fig(?:ure|\.) ?\d+[:.]))?"
_STRAY_PAGE_NUMBER = (
    r"(?<=\n\n) {20,}+\d{1,3} *(?=\n(?! {20})|\Z)|(?<=[.?]\n) {30,}+\d{1,3} *(?=\n\n)"
    r"|(?<=[.?)\]]\n\n) *+(?:• \d{1,3} -|\d\d? ?/ ?\d\d?(?=\s*\Z))"
)


def without_furniture(text: Text) -> Text:
    if PAGE in text.chars:
        text = _without_running_heads(list(text.split(PAGE)))
    text = without_head(text)
    if "Fig" in text.chars:
        text = _without_debris(text)
    text = without_notices(text).sub(_STRAY_PAGE_NUMBER, "").sub(_OUTCOME_CODES, "").sub(_CITATION, "")
    times = re.findall(_CLOCK, text.chars)
    if times and times == sorted(times):  # or else they say in what order things happened
        text = text.sub(_CLOCK, "")
    if len(re.findall(_CLOSE_MARGIN, text.chars)) > 1 or "CO" in text.chars:
        text = text.sub(_CLOSE_MARGIN, _marks_in_margin)
    if "CO" in text.chars:
        text = text.sub(_MARGIN, _marks_in_margin)
    return text.sub(r"\.(?>(?: ?\.){5,})|…{3,}|(?<=[a-z] )\.{4,}+(?= [-+]?\d)", " ")


def _marks_in_margin(margin: re.Match[str]) -> str:
    return f"  [{margin[margin.lastgroup]} marks]" if margin.lastgroup else ""


def _without_debris(text: Text) -> Text:
    return text.sub(_DEBRIS, lambda match: text.group(match) if match["caption"] is None else "\n")


def _without_running_heads(pages: list[Text]) -> Text:
    lines = [list(page.strip("\n").split("\n")) for page in pages]
    seen = Counter(shape for page in lines for shape in {_shape(page[index]) for index in _edges(page)})
    kept = []
    for page in lines:
        edges = _edges(page)
        heads = {index for index in edges if _is_running(page[index], seen, len(pages), index in (edges[0], edges[-1]))}
        kept.append(without_head(join((line for at, line in enumerate(page) if at not in heads), "\n")).strip("\n"))
    return join(kept, "\n")


def _edges(page: list[Text]) -> list[int]:
    written = [index for index, line in enumerate(page) if line.chars.strip()]
    return written[:_EDGE] + written[-_EDGE:]


def _shape(line: Text) -> str:
    return re.sub(r"\d+", "0", " ".join(line.chars.split()))


def _is_running(line: Text, seen: Counter[str], pages: int, outermost: bool) -> bool:
    shape = _shape(line)
    if shape == "0":
        return outermost and (seen[shape] > 1 or line.chars.startswith(" " * 10))
    numbered = re.match(r"(?i)\W*(?:question|problem|exercise|q|part)? ?(?:0|\w[.)])", shape)
    worded = re.search(r"[A-Za-z]{3}", shape) and not re.search(r"[=?]", shape)
    return bool(worded) and (not numbered or "page" in shape.lower()) and seen[shape] >= max(2, pages * 0.4)
