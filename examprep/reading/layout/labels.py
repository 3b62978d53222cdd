"""Finding lists: labels such as (a), 2. or Part B, at the start of a line or within one, that count up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from examprep.reading.documents.numbering import ordinals
from examprep.reading.documents.signs import BULLET, CODE, FRESH, HEADING

_BARE = r"\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}"
_LABEL = re.compile(
    rf"(?:(?<![^\s{FRESH}{HEADING}{BULLET}?])(?:"
    rf"(?P<word>Part|PART|part|Task|TASK|Subtask|Item|Question|Q)[ .]?\(?(?P<worded>{_BARE})(?:\)[.:]?|[.:]| -| —|(?= [(\[]\d)|(?=\n))"
    rf"|(?P<dotted>[1-9]\d?(?:\.\d\d?){{1,3}})[.)]?(?= +[A-Z(\[])"
    rf"|(?:\d\d?[. ]?(?=\(?[a-h][.)]))?(?P<open>[(\[]?)(?P<bare>{_BARE})(?P<close>\.?\)|[.\]]))"
    r"|(?<=[a-z]{2})(?P<glued>\d\d?)\))(?=\s|\Z|(?<=\))[A-Z(][a-z]|(?<=\d\.)[A-Z][a-z])"
)
_LEAD = f" \t{FRESH}{HEADING}{BULLET}"
_REFERS = re.compile(
    r"(?i)(?:\b(?:parts?|questions?|items?|points?|steps?|equations?|eq\.|see|redo|repeat|figure|fig\.|table|cases?|"
    r"arm|state|action|episode|as in|than)|[=+*/×·^_-]|(?-i:\b[A-Zπ][\w^*]{0,2}|\b[a-z]\d)) $"
)


@dataclass(frozen=True)
class Label:
    name: str
    start: int  # of the label, or of its line if it opens one
    end: int
    indent: int | None  # None within a line
    style: str


def lists_in(chars: str) -> list[list[Label]]:
    """Each run of labels that count up, in the order in which they begin."""
    runs: list[list[Label]] = []
    open_runs: dict[tuple[str, str], list[tuple[list[Label], int]]] = {}
    for label in _labels(chars):
        readings = ordinals(label.name)
        if any(_extend(open_runs.get((label.style, series), []), label, count) for series, count in readings[::-1]):
            continue
        for series, count in readings[:1]:
            if count == 1 or label.indent is not None:
                runs.append([label])
                rivals = open_runs.setdefault((label.style, series), [])
                rivals[:] = [*rivals[-3:], (runs[-1], count)]
    return [run for run in runs if _is_list(run, chars)]


def name_of(label: str) -> str:
    """`a` for `(a)`, `2` for `Task 2:`."""
    match = _LABEL.search(label + "\n") or _LABEL.search(label + " A")
    return _name(match) if match else label.strip(_LEAD + "()[].")


def _name(match: re.Match[str]) -> str:
    return match["worded"] or match["dotted"] or match["bare"] or match["glued"]


def _extend(rivals: list[tuple[list[Label], int]], label: Label, count: int) -> bool:
    """Add the label to the latest run that awaits it, or to the one that is indented as it is."""
    waiting = [run for run, first in reversed(rivals) if first + len(run) == count]
    if waiting:
        min(waiting, key=lambda run: _misfit(run[0], label)).append(label)
        return True
    for run, first in reversed(rivals):
        # What looked like the label within a line only referred to this one.
        if (
            label.indent is not None
            and run[0].indent is not None
            and run[-1].indent is None
            and first + len(run) - 1 == count
        ):
            run[-1] = label
            return True
    return False


def _misfit(first: Label, label: Label) -> int:
    if first.indent is None or label.indent is None:
        return 0 if first.indent == label.indent else 50
    return abs(first.indent - label.indent) // 2


def _labels(chars: str) -> Iterator[Label]:
    previous: Label | None = None
    for match in _LABEL.finditer(chars):
        before = chars[max(match.start() - 200, 0) : match.start()]
        line = before.rpartition("\n")[2]
        if (
            line.startswith(CODE)
            or (match["open"] == "[") != (match["close"] == "]")
            or (match["open"] == "(" and match["close"] == ".")
        ):
            continue
        if (match["open"] == "[" and match["bare"] in ("x", "X")) or (match["open"] == "[" and match["bare"].isdigit()):
            continue
        name = _name(match)
        style = (match["word"] or "").lower() or ("." if match["dotted"] or match["close"] == "." else ")")
        after = chars[match.end() : match.end() + 30]
        follows_label = (
            previous is not None
            and previous.indent is not None
            and match.start() - previous.end < 4
            and not chars[previous.end : match.start()].strip(" ")
        )
        if not line.strip(_LEAD) and not _ends_wrapped_sentence(before[: len(before) - len(line)], line, match):
            previous = Label(name, match.start() - len(line), match.end(), len(line.strip(FRESH + HEADING)), style)
        elif follows_label:
            previous = Label(name, match.start(), match.end(), len(line), style)
        elif not match["dotted"] and _may_be_inline(line, after, match):
            previous = Label(name, match.start(), match.end(), None, style)
        else:
            continue
        yield previous


def _ends_wrapped_sentence(above: str, lead: str, match: re.Match[str]) -> bool:
    """`... with reward\\n2. Then` holds no label."""
    wrapped = re.search(r"(?:=|\b(?:of|is|to|and|reward|state|arm|part|probability|at|be)) ?\n$", above[-16:])
    return (
        bool(wrapped)
        and not lead.strip()
        and len(above.rstrip().rpartition("\n")[2]) > 55
        and ((match["close"] == "." and match["bare"].isdigit()) or "part" in above[-6:])
    )


def _may_be_inline(line: str, after: str, match: re.Match[str]) -> bool:
    if match["close"] == "." or match["word"]:
        return bool(
            re.search(r"(?:[.?!:]\)?|[\d)] |\S\t)\s+$", line[-20:]) or re.search(r"\b[A-H]\. \S{1,20} $", line[-30:])
        ) and bool(after.strip(" ")[:1].strip())
    if (
        not match["open"]
        and line.count("(") + line.count("[") > line.count(")") + line.count("]")
        and re.search(r"[(\[][^()\]]*$", line)
    ):
        return False
    if not match["open"] and re.search(r"\([^()]*$", line):
        return False
    return not _REFERS.search(line[-14:]) and not re.match(r" *(?:[=<>≤≥,.;]|\n|$|(?:and|or|to|-) \(?\w{1,3}\))", after)


def _is_list(run: list[Label], chars: str) -> bool:
    first = run[0]
    count = ordinals(first.name)[0][1]
    if "." in first.name:  # a numbered subsection, unless it is a number that a line happens to begin with
        line = chars[first.end : first.end + 120].partition("\n")[0]
        titled = (
            line.startswith("  ")
            or HEADING in chars[first.start : first.end]
            or re.search(r"\d ?(?:pt|point|mark)", line)
        )
        return bool(titled) or (len(run) > 1 and count == 1)
    if len(run) > 1:
        return count == 1 or first.style != "." or not first.name.isupper()
    if first.indent is None:
        return False
    return (
        (first.style not in (".", "q", "question") and not first.name.isdigit())
        or (count == 1 and not first.name.isupper())
        or not chars[: first.start][:200].strip()
    )
