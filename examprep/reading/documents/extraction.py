"""Damage from copying a typeset page: primes and stars apart from their letters, fractions without bars."""

import re

from examprep.reading.documents.matrices import bracketed
from examprep.reading.documents.scripts import with_scripts
from examprep.reading.documents.text import Text, join, placed

MAX_SHIFT = 12  # columns by which copying moves a raised piece
_HOSTS = {"'": r"\b[a-zSA](?= |$)", "*": r"\b[VQvqπ](?= |$)"}
# A root sign copied as a letter, above a fraction whose halves stand above and below its formula's line
_STACKED_ROOT = (
    r"(?m)^ {10,}+(?:\" *)?[sr](?: *#)?\n {10,}+(?P<top>[\d ]{0,4}(?:ln|log) ?(?:\w|\([\w/ ]{1,7}\)))\n"
    r"(?P<line>.*\+(?: c)?) *+[.,]?\n {10,}+(?:a {3,})?(?P<bottom>\w{1,4}(?: ?\(\w\))?)$"
)
# The same for a sum's sign, with the a of its max and its own s' below
_STACKED_SUM = (
    r"(?m)^ {10,}+X\n(?P<line>.*(?:max|\+ γ|=)) {3,}(?P<term>\S.*)"
    r"(?:\n {10,}+(?:a(?:∈A\S*)?|s ?[0'])(?: +s ?[0'])?$){1,2}"
)
# A fraction's halves, each at the start of a line, in the midst of a sentence
_STACKED_FRACTION = r"(?<=[a-z=])\n([1-9]\d?)\n(\d\d?) (?=[a-z.,])"
# The same halves, above and below a gap in their line
_RAISED_FRACTION = r"(?m)^(?P<indent> {8,}+)(?P<top>[1-9]\d?)\n(?P<line>.*[a-z]{3}.*)\n {8,}+(?P<bottom>\d\d?)$"
# Only the upper halves on a line of their own, and the lower ones in the text
_TOPS = r"(?m)(?<=\S\n)(?P<tops>(?: ++[1-9]){1,4})\n(?P<line>.*[a-z]{3}.*)"
_BOTTOM = r"(?:(?<=probability )|(?<== )|^ ++)(\d\d?)(?= [a-z,.])"
# What stood above and below a max, and the sign of a sum, each on a line of its own
_BROKEN_MAX = r"(?<=max)\n {20,}+[0']\n +(?=Q)"
_SCRAP = r"(?m)(?<=[^\n]\n) {20,}+(?:a ?[0']?|[PX])(?:\n|\Z)"
# The labels of arrows, on a line of their own above them
_OVER_ARROWS = r"(?m)^(?P<labels>(?>(?: {3,}+(?:\w+[,/=])?[-+]?\d[\d.]*)+)) *\n(?P<line>.*-→.*)"
# A fraction that has lost its bar, in a text that shows by the space after its subscripts that it was copied
_COPIED = r"(?:[a-zA-Z]|= \d)\d [,.)]|[vq][π*] \(|(?: \.){9}"
_DIGITS = "1[2-4]|[2-4]1|23|32|34|43|45|54|56|65"
_BARLESS = rf"(?:(?<=\b[γαελp] = )|(?<=probability ))(?:{_DIGITS})\b(?![.,]\d| ?(?:[%/]|per|in |out))"
_SHARES = {"ε": "greedy", "α": "[Ll]earn|step.size|TD", "λ": "TD|trace", "p": "0 < p|probability p"}
_SPACED_DECIMAL = r"(?<![\w.])\d \. \d(?: \d(?! \.|\w))*"  # as text recognition writes maths: 0 . 2 5
_STRAY = re.compile(r" {4,}+['*][ '*]*$")


def mend(text: Text) -> Text:
    if "    '" in text.chars or "    *" in text.chars:
        text = _returned_marks(text)
    if "    0\n" in text.chars:  # a prime that was copied as a zero, above a table's second s
        text = text.sub(r"(?m)^ {10,}+0\n(?= ++s ++a ++(?:r ++)?s\b)", "").keep(
            r"(?m)^( ++s ++a ++(?:r ++)?s) (?= |$)", after="'"
        )
    text = _lost_signs(bracketed(text))
    if "-→" in text.chars:
        text = text.sub(_OVER_ARROWS, lambda found: _labelled_arrows(text, found))
    if re.search(r" {5}[sr][ #]*\n", text.chars):
        text = text.sub(_STACKED_ROOT, lambda found: _root(text, found))
    if "     X\n" in text.chars:
        text = text.sub(_STACKED_SUM, lambda found: _sum(text, found))
    text = text.sub(
        _STACKED_FRACTION,
        lambda found: f" {found[1]}/{found[2]} " if int(found[1]) < int(found[2]) else text.group(found),
    )
    text = text.sub(_RAISED_FRACTION, lambda found: _fraction(text, found))
    if "\n" + " " * 20 in text.chars:
        text = text.sub(_BROKEN_MAX, " ")
        text = text.sub(_SCRAP, lambda scrap: "" if _is_of_formula(scrap) else text.group(scrap))
    text = text.sub(r"(?<=[γ=] )s[0'] (?=[PT] ?\(s)", "Σ_{s'} ").sub(r"(?<=σ) (?=2\b)", "^")
    text = text.sub(_TOPS, lambda found: _under_tops(text, found))
    if re.search(_BARLESS, text.chars) and len(re.findall(_COPIED, text.chars)) > 2:
        text = text.sub(_BARLESS, _with_bar)
    if len(re.findall(_SPACED_DECIMAL, text.chars)) > 1:
        text = text.sub(_SPACED_DECIMAL, lambda found: text.group(found).sub(" ", ""))
    text = with_scripts(text)
    return text.sub(r"\. \. \.(?! \.)(?<!\. \. \. \.)|· · ·", "…").sub(r"(?<=[)a-z] )6=(?= )", "≠")


def _lost_signs(text: Text) -> Text:
    """Some fonts leave a gap for ε, and the letters h and i for angle brackets."""
    if " -greedy" in text.chars:
        text = text.sub(r"(?<=[a-z] )(?:(?=-greedy)|(?= = 0?\.\d))", "ε")
    if re.search(r"\bhs(?:tate)? ?,", text.chars):
        text = text.keep(r"\bh(\w+(?: ?, (?:next )?[-+\w.']+){2,4}?) ?i\b", "<", ">")
    return text


def _under_tops(text: Text, found: re.Match[str]) -> Text:
    tops, line = found["tops"].split(), text.group(found, "line")
    bottoms = re.findall(_BOTTOM, line.chars)
    if len(tops) != len(bottoms) or any(int(top) >= int(bottom) for top, bottom in zip(tops, bottoms, strict=True)):
        return text.group(found)
    return line.sub(_BOTTOM, lambda bottom: f"{bottom[0].removesuffix(bottom[1])}{tops.pop(0)}/{bottom[1]}")


def _labelled_arrows(text: Text, found: re.Match[str]) -> Text:
    line, above = text.group(found, "line"), text.group(found, "labels")
    labels = [above.group(label) for label in re.finditer(r"\S+", above.chars)]
    if len(labels) != line.chars.count("→"):
        return text.group(found)
    return line.sub("-*→", lambda _: join(("→(", labels.pop(0), ")")))


def _is_of_formula(scrap: re.Match[str]) -> bool:
    above = scrap.string[max(scrap.start() - 200, 0) : scrap.start() - 1].rpartition("\n")[2]
    below = scrap.string[scrap.end() : scrap.end() + 200].partition("\n")[0]
    return "max" in above if "a" in scrap[0] else "=" in above + below


def _with_bar(digits: re.Match[str]) -> str:
    """No parameter or probability exceeds 1, so the digits of `γ = 43` are those of 3/4, in whichever order."""
    above = digits.string[max(digits.start() - 3000, 0) : digits.start()]
    is_share = re.search(_SHARES.get(above[-4], ""), above) and not (above[-4] == "α" and "Beta" in above)
    return "/".join(sorted(digits[0])) if is_share else digits[0]


def _root(text: Text, found: re.Match[str]) -> Text:
    line, top, bottom = (text.group(found, name) for name in ("line", "top", "bottom"))
    return join((line, " √(", top, " / ", bottom.sub(" ", "").keep(r"\A[nNT](?=[ai](?:\Z|\())", after="_"), ")"))


def _fraction(text: Text, found: re.Match[str]) -> Text:
    """The line with the fraction in its one gap, unless the numbers may be a vector."""
    line, top, bottom = (text.group(found, name) for name in ("line", "top", "bottom"))
    gaps = list(re.finditer(r"(?<==) +(?=[.,]|$)|(?<=[a-z=]) {3,}+(?=[a-z])", line.chars))
    near = [gap for gap in gaps if abs(gap.start() - len(found["indent"])) < MAX_SHIFT]
    if len(near) != 1 or int(top.chars) >= int(bottom.chars) or re.search(r"\b[rRvV] ?= {2}", line.chars):
        return text.group(found)
    return join((line[: near[0].start()], " ", top, "/", bottom, " ", line[near[0].end() :]))


def _sum(text: Text, found: re.Match[str]) -> Text:
    return join((text.group(found, "line"), " Σ_{s'} ", text.group(found, "term").sub(r"(?<=\bs)0", "'")))


def _returned_marks(text: Text) -> Text:
    lines = list(text.split("\n"))
    strays = {index for index, line in enumerate(lines) if _STRAY.match(line.chars)}
    for index in sorted(strays):
        for mark in list(re.finditer(r"\S", lines[index].chars))[:50][::-1]:
            hosts = [
                (abs(letter.end() + 1 - mark.start()), at, letter.end())
                for at in (index + 1, index - 1)
                if 0 <= at < len(lines)
                for letter in re.compile(_HOSTS[mark[0]]).finditer(
                    lines[at].chars, max(mark.start() - 7, 0), mark.end() + 3
                )
            ]
            if hosts:
                _, at, end = min(hosts)
                sign = "'" if mark[0] == "'" else "^*"
                lines[at] = lines[at][:end] + placed(sign, lines[at].place(end - 1)) + lines[at][end:]
    return join((line for index, line in enumerate(lines) if index not in strays), "\n")
