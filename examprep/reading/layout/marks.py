"""The marks that a question or a part is worth."""

import re
from fractions import Fraction

from examprep.reading.documents.signs import FRESH
from examprep.reading.documents.text import Text

_AMOUNT = r"\d{0,3}[.,]?\d{1,2}(?:/[24])?(?: ?\+ ?\d{1,2}){0,9}"
_UNIT = r"(?i:marks?|pts?|points?|punt[oi]s?|punkte?|ptos?|分|pkt|pontos?|poäng|credits?|b(?=\.)|[pm])\b\.?"
_CODE = r"[A-Z]{1,3} ?-?\d"  # a course outcome or a level, such as CO1
_BRACKETED = (
    rf"[(\[{{] ?(?:(?i:total|worth|max):? |[A-Za-z]{{4,9}}, |_+ ?/ ?"
    rf"|(?:{_CODE}[,;] ?)+|{_AMOUNT}(?: ?[x×] ?\d+)? ?= ?)?"
    rf"({_AMOUNT})(?: |\n *)?{_UNIT}"
    rf"(?: (?:in )?total|(?:[,;] \d\d?)? each|, [a-z]{{4,9}}|(?:[,;] ?{_CODE})+)? ?[)\]}}]"
)
_NAMED = rf"[(\[](?i:marks?|points?|total(?= ?: ?\d\d?\])): ?({_AMOUNT})[)\]]"
_BARE = rf"({_AMOUNT}) ?(?i:marks?|pts?|points?)\b"
# In the middle of a sentence, "(10 points)" is a reward.
_ALONE = r"(?:\d\d? ?/ ?)?(\d\d?) ?(?:p|pts?|points?)(?= *\n)"  # "4p" or "1 / 1 point", on a line of its own
_SHARE = r"[(\[](\d\d?) ?%[)\]](?=\.?\s+[A-Z]|\s*$)|\[(\d\d?(?: ?\+ ?\d\d?)+)\]"  # (15%), [2+2+1]
_OPENING = (
    rf"\A[\s{FRESH}]*+(?:{_BRACKETED}|{_NAMED}|\[(\d\d?)\](?= +[A-Z])|{_BARE}(?:[.:]|(?=\n))|{_ALONE}|{_SHARE}"
    r"|\((\d,[05])\)(?= (?:Calculate|Compute|Determine|Which|What|Give|Find|Explain|Cite)))[.:]?"
)
_CLOSING = (
    rf"(?m)(?:(?<=[.?!:;])|(?<=  )|^)[ \t{FRESH}]{{0,3}}(?:{_BRACKETED}|\[(\d\d?(?:\.5)?)%?\]|(?:[-—] )?{_BARE}"
    r"|(?<=[.?] )(?:\((\d\d?)%\)|(\d\d?)M)|(?<= )/(\d\d?))[ \t]*+$"
    r"|(?<=[.?])[ \t]++\((?P<plain>\d\d?)\)[ \t]*+$"
    rf"|[(\[]({_AMOUNT}) ?(?i:marks?|pts?)\.?[)\]]|{_NAMED}|(?:(?<=[.?] )|(?<=\n\n) ?){_BRACKETED}"
    r"|(?<=\w )\[(\d\d?) points\](?=\.)|(?<=[.?])\s++\((\d\d?(?: ?\+ ?\d\d?)+)\)[ \t]*+$"
    r"|(?<=\n\n) ?\((\d\d?) ?%\)\.?(?= [A-Z])| \[(0[1-9])\]$|^(?:\d\d? ?/ ?)(\d\d?) points?$"
    r"|(?<=[a-z)][.?]) {8,}+(\d\d?) *$"  # bare, in the margin
    r"|(?<=[a-z] )(\d\d?) Points(?=  [A-Z])"  # a web quiz, copied as one line
)
_IN_HEADING = (
    rf"\([A-Za-z -]{{3,30}}[,;] ({_AMOUNT}) ?P\.?\)|(?:,|^ ?-) ({_AMOUNT}) ?P\.?$|\((\d\d?)/\d\d\d?\) *$"
    rf"|(?:{_SHARE}) *$"
    rf"|{_BRACKETED}|{_NAMED}|(?:\[(\d\d?)\]|\b{_BARE})\W{{0,3}}$"
)


def take_marks(text: Text, *, heading: bool = False) -> tuple[Text, Fraction | None]:
    """The text without its marks, and their sum."""
    found: list[Fraction] = []

    def note(match: re.Match[str]) -> str:
        line = match.string[max(match.start() - 200, 0) : match.start()].rpartition("\n")[2]
        if (
            match.lastgroup == "plain"
            and "=" in line
            and not re.search(r"[a-z]{2} [a-z]{2}|\?$|^\W*[A-Z][a-z]+ ", line)
        ):
            return ""  # an equation's number
        amount = match[match.lastindex or 0].replace(",", ".").replace(" ", "")
        found.append(sum((_fraction(term) for term in amount.split("+")), Fraction()))
        return ""

    if re.search(
        r"(?i)\d\s*+(?:\]|[pm%分]|credit)|(?:mark|point|total)s?:| /\d|(?:^|[.?]\s)\s*\(\d|[.?] {8}|\d\d?/\d\d+\)",
        text.chars,
    ):
        text = text.sub(_IN_HEADING, note) if heading else text.sub(_OPENING, note)
        stated_first = bool(found)
        text = text.sub(_CLOSING, note)
        if stated_first:
            return text, found[0]
    return text, sum(found, Fraction()) if found else None


def _fraction(amount: str) -> Fraction:
    top, _, bottom = amount.partition("/")
    return Fraction(top) / int(bottom or 1)
