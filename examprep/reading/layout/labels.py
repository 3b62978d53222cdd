"""Finding lists: labels such as (a), 2. or Part B, at the start of a line or within one, that count up."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from examprep.reading.documents.numbering import ordinals
from examprep.reading.documents.signs import BULLET, CODE, FRESH, HEADING
from examprep.reading.layout.cues import asks

_NAME = r"\d{1,3}|(?<=\n\n)\d{4,6}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}"
_WORDED = (
    r"(?P<word>(?:Part|PART|part|Task|TASK|Subtask|Item|Question)(?![sS])|Q(?![ (]*[A-Za-z]|\(\d+\) [a-z=]))"
    rf"[ .]?\(?(?P<worded>{_NAME})"
    r"(?:\)[.:]?|[.:]| [-—]|(?= [(\[]\d)|(?=\n))"
)
_DOTTED = (
    r"(?:Q ?)?(?P<dotted>(?:[1-9]\d?|[IV]{1,3})(?:\.\d\d?){1,3})[.):]?(?= +(?:[A-Z(\[]|\d\d? Points?\b)|   +[a-z]-)"
)
_LETTERED = r"(?<![^\n])\d\d?\.?(?P<lettered>[a-h])(?= +[A-Z(\[])"  # 1a, 1.b
_BARE = rf"(?:\d\d?[. ]?(?=\(?[a-h][.)]|[A-H]\)))?(?P<open>[(\[]?)(?P<bare>{_NAME})(?P<close>[.°-]?\)\*?|[.\]:]| -)"
_GLUED = r"(?<=[a-z]{2})(?P<glued>\d\d?)\)"
_LABEL = re.compile(
    rf"(?:(?:(?<![^\s{FRESH}{HEADING}{BULLET}?])|(?<=\.)(?=\([a-h]\) ))"
    rf"(?:{_WORDED}|{_DOTTED}|{_BARE}|{_LETTERED})|{_GLUED})"
    r"(?=\s|\Z|(?<=\))[A-Z(][a-z]|(?<=\d\.)[A-Z][a-z])"
)
_LEAD = f" \t{FRESH}{HEADING}{BULLET}"
# After these, "(a)" refers to a part, and after a `_FUNCTION` it is an argument.
_REFERS = (
    r"(?i)(?:\b(?:parts?|questions?|items?|points?|steps?|equations?|eq\.|see|redo|repeat|figure|fig\.|table|cases?|"
    r"arm|(?-i:state)|action|episode|as in|than)|[=+*/×·^_-]) $"
)
_FUNCTION = r"(?<!\([a-h]\) )(?<!Give )(?<!Find )\b(?:[A-Zπ][a-z\d_^*]{0,2}|[a-z]\d) $"


class Label(NamedTuple):
    name: str
    start: int  # of the label, or of its line if it opens one
    end: int
    indent: int | None  # None within a line
    style: str  # ".", ")" or the word before the name


Run = list[Label]


def lists_in(chars: str) -> list[Run]:
    """Each run of labels that count up, in the order in which they begin."""
    runs: list[Run] = []
    open_runs: dict[tuple[str, str], list[tuple[Run, int]]] = {}  # by style and series, each with its first count
    for label in _labels(chars):
        readings = ordinals(label.name)
        if any(_extend(open_runs.get((label.style, series), []), label, count) for series, count in readings[::-1]):
            continue
        if readings and (readings[0][1] == 1 or label.indent is not None):
            series, count = readings[0]
            runs.append([label])
            rivals = open_runs.setdefault((label.style, series), [])
            rivals[:] = [*rivals[-3:], (runs[-1], count)]
    return [run for run in runs if _is_list(run, chars)]


def _extend(rivals: list[tuple[Run, int]], label: Label, count: int) -> bool:
    """Add the label to the latest run that awaits it, or to the one that is indented as it is."""
    waiting = [run for run, first in reversed(rivals) if first + len(run) == count]
    if waiting:
        min(waiting, key=lambda run: _misfit(run[0], label)).append(label)
        return True
    for run, first in reversed(rivals):
        opens_lines = label.indent is not None and run[0].indent is not None
        if opens_lines and run[-1].indent is None and first + len(run) - 1 == count:
            run[-1] = label  # the one within a line only referred to this one
            return True
    return False


def _misfit(first: Label, label: Label) -> int:
    if first.indent is None or label.indent is None:
        return 0 if first.indent == label.indent else 50
    return abs(first.indent - label.indent) // 2


def _labels(chars: str) -> Iterator[Label]:
    opened_until = -9  # the end of the last label that opened a line, for "(a) (i)"
    for match in _LABEL.finditer(chars):
        start, end = match.span()
        above, _, line = chars[max(start - 200, 0) : start].rpartition("\n")
        if line.startswith(CODE) or not _is_well_closed(match):
            continue
        name = match["worded"] or match["dotted"] or match["bare"] or match["glued"] or match["lettered"]
        style = (match["word"] or "").lower() or ("." if match["dotted"] or match["close"] == "." else ")")
        if match["close"] in (":", " -") and (line.strip(_LEAD) or not asks(chars[end : end + 200].partition("\n")[0])):
            continue  # "A: 0.5" gives a value
        if not line.strip(_LEAD) and (line.strip() or not _ends_wrapped_sentence(above, match)):
            yield Label(name, start - len(line), end, len(line.strip(FRESH + HEADING)), style)
            opened_until = end
        elif start - opened_until < 4 and not chars[opened_until:start].strip(" ") and not name.isdigit():
            yield Label(name, start, end, len(line), style)
        elif not match["dotted"] and _may_be_inline(line, chars[end : end + 30], match):
            yield Label(name, _inline_start(match, line or above), end, None, style)


def _inline_start(match: re.Match[str], before: str) -> int:
    """The 3 of "3 (a)" numbers the question only after a full stop. Otherwise it closes what stands before it."""
    is_apart = match["bare"] and not match.string[match.start("open") - 1].isdigit()
    return match.start("open") if is_apart and not re.search(r"[a-z)\]][.?] +$", before[-9:]) else match.start()


def _is_well_closed(match: re.Match[str]) -> bool:
    """[x] is a ticked box and [2] gives marks."""
    if match["open"] == "[":
        return match["close"] == "]" and match["bare"].isalpha() and match["bare"] not in "xX"
    return match["close"] != "]" and (match["open"], match["close"]) != ("(", ".")


def _ends_wrapped_sentence(above: str, match: re.Match[str]) -> bool:
    """A full line that ends in "with reward" goes on with a number, not with the label 2."""
    if re.search(r"\d, -?[\d.]+,$", above[-20:]):
        return True
    if len(above.rpartition("\n")[2]) <= 48 or re.compile(r"1\..*\n2\. ").match(match.string, match.start()):
        return False
    if match["bare"] and match.start("open") > match.start():
        return bool(re.search(r"(?:[=,]|\b(?:of|is|to|and|reward|probability)) ?$", above[-16:]))
    if match["close"] == "." and match["bare"].isdigit():
        is_linked = re.search(r"(?:=|\b(?:of|is|to|and|reward|state|arm|probability|at|be)) ?$", above[-16:])
        return bool(is_linked) or (above[-1].islower() and not _has_neighbour(match))
    closes_bracket = match["close"] == ")" and not match["open"] and re.search(r"\([^()]{1,40}$", above)
    return above.endswith(" part") or bool(closes_bracket)


def _has_neighbour(match: re.Match[str]) -> bool:
    """Whether the number before or after this one is a label too."""
    count, around = int(match["bare"]), match.string[max(match.start() - 3000, 0) : match.end() + 3000]
    return bool(re.search(rf"(?m)^\W*(?:{count - 1}|{count + 1})\.\s", around))


def _may_be_inline(before: str, after: str, match: re.Match[str]) -> bool:
    if match["close"] == "." or match["word"]:
        set_apart = r"(?:[.?!:]\)?|[\d)] |\S\t)\s+$|\b[A-Ha-h]\. \S{1,20} $|\b(?:per|using|under) $"
        return bool(re.search(set_apart, before[-30:]) and re.match(r" *\S", after))
    if not match["open"] and re.search(r"[(\[][^()\]]*$|\([^()]*$", before):
        return False  # it closes a bracket
    if re.search(_REFERS, before[-14:]) or (match["open"] and _is_argument(match["bare"], before[-14:])):
        return False
    return not re.match(r" *(?:[=<>≤≥,.;]|\n(?! *[A-Za-z]{2})|$|(?:and|or|to|-) \(?\w{1,3}\))", after)


def _is_argument(name: str, before: str) -> bool:
    """As in "Q (a)" and "B (4)", unlike "the return from K (b)"."""
    function = re.search(_FUNCTION, before)
    return bool(function and (name.isdigit() or function[0][0] not in "ABCDEFGIJKLMXYZ"))


def _is_list(run: Run, chars: str) -> bool:
    first = run[0]
    from_one = ordinals(first.name)[0][1] == 1
    is_initial = first.style == "." and first.name.isupper()  # as in "S. Russell"
    opens_text = first.start < 200 and not chars[: first.start].strip()
    if "." in first.name:  # a numbered subsection, unless it is a number that a line happens to begin with
        line = chars[first.start : first.end] + chars[first.end : first.end + 120].partition("\n")[0]
        titled = chars.startswith("  ", first.end) or re.search(rf"{HEADING}|\d ?(?:pt|point|mark)", line)
        return bool(titled or (opens_text and re.search(r"\d +[A-Z][a-z]", line))) or (len(run) > 1 and from_one)
    if len(run) > 1:
        return from_one or not is_initial
    if first.indent is None or (chars[first.end - 1] in ":-" and first.style == ")"):
        return False
    unmistakable = first.style not in (".", "q", "question") and not first.name.isdigit()
    return unmistakable or (from_one and not is_initial) or opens_text
