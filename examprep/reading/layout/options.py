"""Answers to choose from that are no labelled list: boxes to tick, and bare values below the question."""

import re

from examprep.reading.documents.signs import BULLET, FRESH
from examprep.reading.documents.text import Text
from examprep.reading.layout.blocks import Option
from examprep.reading.layout.cues import asks
from examprep.reading.layout.paragraphs import tidy

BOX = r"[○◯□☐☑☒◻❍⃝◉]|\[[ xX]?\](?= )|\( ?\)(?= )"


def take_boxes(text: Text) -> tuple[Text, list[Option]]:
    """The text without the options that have a box to tick."""
    box = BOX
    if re.search(
        r"(?m)^ {4,}# \S|\? {4,}# \S.* {3}# ", text.chars
    ):  # the glyph of an empty circle, as PDF viewers copy it
        box += r"|(?<=  )#(?= \S)"
    if not re.search(box, text.chars):
        return _lettered_values(text) or _inline_values(text) or _bare_values(text)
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


def _lettered_values(text: Text) -> tuple[Text, list[Option]] | None:
    """The closing answers of "Which is it? A: 1.9 / B: 2.8 / C: 6"."""
    option = r"([A-F]): ([-+]?\d*\.?\d+)"
    found = re.search(rf"(?<=\?)\s++(?=A:){option}(?: [/|] {option}){{2,5}}\s*\Z", text.chars)
    if not found:
        return None
    listed = text.group(found)
    return text[: found.start()], [Option(each[1], listed.group(each, 2)) for each in re.finditer(option, listed.chars)]


def _inline_values(text: Text) -> tuple[Text, list[Option]] | None:
    """The closing answers of "Regret? Choices: 18, 28, 46" and "It is: Beta(9, 2) / Beta(11, 3) / Beta(10, 3)"."""
    value = r"(?:Beta ?\(\d+, ?\d+\)|[-+]?\d*\.?\d+(?:/\d+|%)?)"
    lead = r"(?<=[?.])\s++\(?(?:Choices|Options|Possible answers|Choose from|Pick from|Select from):"
    lead += r"|:(?= Beta[^/]*/)|(?<=est to):"
    found = re.search(rf"(?:{lead}) +({value}(?:(?:,? or|[,;]| [/|]) {value}){{2,7}})[.)]?\s*\Z", text.chars)
    before = text.chars[: found.start()] if found else ""
    if not (found and (asks(before[-200:]) if found[0][0] != ":" else before.endswith((" is", " becomes", "est to")))):
        return None
    values = text.group(found, 1)
    return text[: found.start()], [Option("", values.group(each)) for each in re.finditer(value, values.chars)]


def _bare_values(text: Text) -> tuple[Text, list[Option]]:
    """A quiz page's buttons are lost in copying, which leaves one value on each line below the question."""
    if "\n" not in text.chars:
        return text, []
    value = r"(?:[-+]?[\d.]++(?:/\d+)?|[(\[][-\d., ]++[)\]]|True|False|Yes|No)"
    lines = rf"(?:[ \t{FRESH}{BULLET}]*+{value}[ \t]*+(?:\n|\Z)){{2,8}}"
    bare = re.search(
        rf"(?<=[?.])[ \t]*+\n++({lines}(?:[ \t{FRESH}]*+{BULLET}(?: [A-Za-z]+){{1,5}})?)\s*+\Z", text.chars
    )
    request = text.chars[: bare.start()][-300:].rpartition(". ")[2] if bare else ""
    if (
        bare
        and asks(request)
        and (bare[1].strip().count("\n") > 1 or not re.search(r"\d", bare[1]))
        and not re.search(r"(?i)\b(?:below|following|these)\b", request)
    ):
        return text[: bare.start(1)], [Option("", tidy(line)) for line in text.group(bare, 1).strip().split("\n")]
    return text, []
