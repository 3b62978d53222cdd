"""Answers to choose from that are no labelled list: boxes to tick, and bare values below the question."""

import re

from examprep.reading.documents.signs import BULLET, FRESH
from examprep.reading.documents.text import Text
from examprep.reading.layout.blocks import Option
from examprep.reading.layout.cues import asks
from examprep.reading.layout.paragraphs import tidy

BOX = r"[○◯□☐☑☒◻❍⃝◉]|\[[ xX]?\](?= )|\( ?\)(?= )"
TRAILS_OFF = r"(?:\b(?:is|be|becomes|equals|to)(?: about| now| then| approximately| roughly)?|=|…|\.\.\.) ?:?$"
_VALUE = r"(?:Beta ?\(\d+, ?\d+\)|[-+]?\d*\.?\d+(?:/\d+|%)?)"


def take_boxes(text: Text) -> tuple[Text, list[Option]]:
    """The text without the options that have a box to tick."""
    box = BOX
    if re.search(
        r"(?m)^ {4,}# \S|\? {4,}# \S.* {3}# ", text.chars
    ):  # the glyph of an empty circle, as PDF viewers copy it
        box += r"|(?<=  )#(?= \S)"
    if not re.search(box, text.chars):
        return _inline_values(text) or _bare_values(text)
    options: list[Option] = []

    def note(match: re.Match[str]) -> str:
        option = tidy(text.group(match, 1))
        label = re.match(r"\(?([A-Ha-h])[.)] ", option.chars)
        options.append(Option(label[1], option[label.end() :]) if label else Option("", option))
        return ""

    rest = text.sub(rf"(?<![^\s{FRESH}{BULLET}])(?:{box}) *((?:(?!{box})[^\n])+)", note)
    items = [option.text.chars for option in options]
    if _are_tasks(items, rest.chars):
        return text.sub(rf"(?<![^\s{FRESH}{BULLET}])(?:{box}) *", ""), []
    return (rest, options) if len(options) > 1 else (text, [])


def _are_tasks(items: list[str], rest: str) -> bool:
    """Where nothing else asks, the boxes are to be ticked off as the work is done."""
    return any(asks(item) and " " in item for item in items) and not asks(rest)


def _inline_values(text: Text) -> tuple[Text, list[Option]] | None:
    """The closing answers of "Regret? Choices: 18, 28, 46", "Which? A: 1 / B: 2 / C: 6" and "It is: 3 / 7 / 9"."""
    if not re.search(r"[\d%)][.)]?\Z", text.chars.rstrip()[-2:]):
        return None
    option = rf"(?:([A-F]): )?({_VALUE})"
    apart = r"(?: +[/|] +|\s+(?=[B-F]: ))"
    announced = r"(?<=[?.])\s++\(?(?:Choices|Options|Possible answers|Choose from|Pick from|Select from):|(?<=est to):"
    any_list, slashed = rf"{option}(?:(?:,? or|[,;]| [/|]) {option}){{2,7}}", rf"{option}(?:{apart}{option}){{2,7}}"
    found = re.search(rf"(?:{announced}) +{any_list}[.)]?\s*\Z|(?<![/|\d\s])\s++{slashed}\.?\s*\Z", text.chars)
    if not (found and _awaits_answer(text.chars[: found.start()])):
        return None
    listed = text.group(found)
    return text[: found.start()], [
        Option(each[1] or "", listed.group(each, 2)) for each in re.finditer(option, listed.chars)
    ]


def _bare_values(text: Text) -> tuple[Text, list[Option]]:
    """A quiz page's buttons are lost in copying, which leaves one value on each line below the question."""
    value = rf"(?:{_VALUE}|[(\[][-\d., ]++[)\]]|True|False|Yes|No|(?:Arm|Action|Machine) \w\d?)"
    lines = rf"(?:[ \t{FRESH}{BULLET}]*+(?:[oO] )?{value}[ \t]*+(?:\n|\Z)){{2,8}}"
    last_resort = rf"(?:[ \t{FRESH}]*+(?:{BULLET}|All|None|Both|Cannot)(?: [A-Za-z]+){{1,5}})?"
    bare = re.search(rf"(?<=[?.:a-z])[ \t]*+\n++({lines}{last_resort})\s*+\Z", text.chars)
    are_several = bare and (bare[1].strip().count("\n") > 1 or not re.search(r"\d", bare[1]))
    if not (bare and are_several and (re.match(r"\s*o ", bare[1]) or _awaits_answer(text.chars[: bare.start()]))):
        return text, []
    return text[: bare.start(1)], [
        Option("", tidy(line).sub("^[oO] ", "")) for line in text.group(bare, 1).strip().split("\n")
    ]


def _awaits_answer(before: str) -> bool:
    """Whether values after it are answers: it closes with a request that needs no more data, or trails off."""
    last = before[-300:].rpartition(". ")[2]
    if last.endswith(("?", ".")):
        return asks(last) and not re.search(r"(?i)(?<!which of the )(?<!which of )\b(?:below|following|these)\b", last)
    return bool(re.search(TRAILS_OFF, last)) and not asks(before)
