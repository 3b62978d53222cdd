"""Where a document's questions begin. A short pasted text is one question unless it numbers several."""

import re
from collections import Counter
from collections.abc import Iterator

from examprep.reading.documents.text import Text
from examprep.reading.layout.cues import asks, has_data, leans_back, stands_alone
from examprep.reading.layout.headings import Heading, bare_titles, rules
from examprep.reading.layout.labels import lists_in
from examprep.reading.layout.marks import take_marks
from examprep.reading.layout.preambles import gives_data

SHORT = 5000  # characters; a longer text is seldom one question


def cuts_in_paper(chars: str, headings: list[Heading]) -> list[Heading]:
    return _by_headings(chars, headings) or _by_list(chars) or _by_dividers(chars, headings) or _by_paragraphs(chars)


def cuts_in_prose(chars: str, headings: list[Heading]) -> list[Heading]:
    """Every title and free-standing question of a chapter or an article; nothing if the text is not one."""
    titles = bare_titles(chars) if len(chars) > 2 * SHORT else []
    numbered = sum(heading.names_question or bool(heading.label) for heading in headings)
    if len(chars) <= 2 * SHORT or len(titles) + len(headings) - numbered < max(8, 4 * numbered):
        return []
    starts = {heading.start for heading in (*headings, *titles)}
    return _distinct([*headings, *titles, *_free_questions(chars, starts)])


def _distinct(headings: list[Heading]) -> list[Heading]:
    first_at = {heading.start: heading for heading in reversed(headings)}
    return [first_at[start] for start in sorted(first_at)]


def _free_questions(chars: str, titles: set[int]) -> Iterator[Heading]:
    """The paragraphs that ask something, and need nothing of the paragraphs since the last title or question."""
    data_above = asked_above = under_title = False
    for paragraph in re.finditer(r"(?>(?:.++\n?)+)", chars):
        words, is_title = paragraph[0].strip(), paragraph.start() in titles
        data, asked = has_data(words, 2), asks(words)
        is_free = (words.endswith("?") or stands_alone(words)) and not re.match(r"\W*\w{1,3}[.)] ", words)
        opens = is_free and not under_title and not leans_back(words) and (not data_above or (asked_above and data))
        if opens:
            yield Heading(paragraph.start(), paragraph.start())
        if opens or is_title:
            data_above = asked_above = False
        under_title = is_title and "\n" not in words and not asked
        data_above, asked_above = data_above or (data and not under_title), asked_above or asked


def _by_headings(chars: str, headings: list[Heading]) -> list[Heading]:
    """Headings that name or number a question, and those of higher rank that end one."""
    is_short = len(chars) < SHORT
    named = [heading for heading in headings if heading.names_question]
    if not named:
        named = _highest([heading for heading in headings if heading.label])
        if len(named) > 1 and is_short and not _stand_alone(chars, named):
            return []
    elif is_short:
        named = _highest(named)
        if named[1:] and named[1].label == "1" and _only_gives_data(chars[named[0].end : named[1].start]):
            return named[:1]  # "Exercise 2", with the parts Q1 and Q2
    labels = {heading.label for heading in named} - {""}
    named = [heading for heading in named if heading.label.rpartition(".")[0] not in labels]
    if not named:
        return []
    rank = Counter(heading.level for heading in named).most_common(1)[0][0] or (0 if is_short else 2)
    return _distinct(named + [other for other in headings if 0 < other.level < rank and other.start > named[0].start])


def _only_gives_data(chars: str) -> bool:
    return has_data(chars) and not asks(chars)


def _highest(headings: list[Heading]) -> list[Heading]:
    top = min((heading.level for heading in headings if heading.level), default=0)
    return [heading for heading in headings if heading.level == top]


def _by_list(chars: str) -> list[Heading]:
    """The items of a numbered list, if each is a whole question."""
    runs = [run for run in lists_in(chars) if run[0].indent is not None and run[0].name.isdigit()]
    runs = [run for run in runs if run[0].style in ".)"]
    if not runs:
        return []
    is_long = len(chars) > SHORT
    run = max(runs, key=lambda run: run[-1].start - run[0].start) if is_long else runs[0]
    cuts = [Heading(label.start, label.end, label.name) for label in run]
    preamble = chars[: run[0].start]
    if len(run) == 1:
        return [] if preamble.strip() else cuts
    signs = not gives_data(preamble), _stand_alone(chars, cuts)
    fills_paper = is_long and len(run) > 2 and run[-1].start - run[0].start > len(chars) / 2
    return cuts if all(signs) or (fills_paper and any(signs)) else []


def _by_dividers(chars: str, headings: list[Heading]) -> list[Heading]:
    """Unnumbered headings of one level, or rules, if what stands between them are whole questions."""
    for level in sorted({heading.level for heading in headings}):
        cuts = [heading for heading in headings if heading.level == level]
        if len(cuts) > 1 and (len(chars) > SHORT or _stand_alone(chars, cuts)):
            return cuts
    cuts = [rule for rule in rules(chars) if rule.end < len(chars)]
    if cuts and stands_alone(chars[: cuts[0].start]):
        cuts.insert(0, Heading(0, 0))
    return cuts if len(cuts) > 1 and _stand_alone(chars, cuts) else []


def _by_paragraphs(chars: str) -> list[Heading]:
    """A long file of questions that only blank lines set apart."""
    cuts = list(_free_questions(chars, set())) if len(chars) > SHORT else []
    return cuts if len(cuts) > 4 and _stand_alone(chars, cuts) else []


def _stand_alone(chars: str, cuts: list[Heading]) -> bool:
    """Whether most of the stretches do. The rest may be essays, but among a few none may lean on another."""
    ends = [cut.start for cut in cuts[1:]] + [len(chars)]
    bodies = [take_marks(Text.of(chars[cut.end : end][:SHORT]))[0].chars for cut, end in zip(cuts, ends, strict=True)]
    independent = len(bodies) > 4 or not any(map(leans_back, bodies[1:]))
    return independent and asks(bodies[0]) and sum(map(stands_alone, bodies)) > max(1, len(bodies) / 2)
