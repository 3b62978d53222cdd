"""What a list is: the parts of a question, the answers to choose from, or data."""

import re
from enum import Enum, auto

from examprep.reading.documents.signs import BULLET, FRESH
from examprep.reading.documents.text import Text
from examprep.reading.layout.blocks import Option
from examprep.reading.layout.cues import asks, has_data
from examprep.reading.layout.labels import Label
from examprep.reading.layout.marks import take_marks
from examprep.reading.layout.paragraphs import tidy, wraps


class Kind(Enum):
    PARTS = auto()
    OPTIONS = auto()
    DATA = auto()


_VALUE = r"(?i)(?:about |≈ ?)?(?:beta ?)?[-+(\[$]*\.?\d[-+\d.,/%()\[\]; ]*|true|false|yes|no"
_LAST_RESORT = (
    r"(?i)(?:it |there is |i )?(?:none of|all of the|neither|do(?:n't| not) know|can(?:no|')t be|not enough|impossible)"
)
_CHOOSES = r"(?i)(?:^|[,:] )which\b|\bwhich of\b|\b(?:choose|select|tick|circle|pick) (?:one|the|all)|closest"
_CASES = (
    r"(?i)\b(?:each|both)\b[^.?]{0,40}[:?.]?$|\b(?:for|when|if|with|under|using|of|by|after):?$"
    r"|\b(?:for|with|under|using|at|from) (?:the|a) (?:prior|discount(?: factor)?|temperature|step size)s?:?$"
    r"|\b(?:if|when) (?:\w+|[\w ]{1,40} (?:is|are)):?$|\bin each case\b"
)
_AROUND = f" \n\t{FRESH}{BULLET}"
_SETTING = r"(?:[γαλεβτ]|gamma|alpha|lambda|epsilon|\bc|\bn) ?= ?[\d./]+"
_QUANTITY = (
    r"(?i)(?:the )?(?:[VQGUπδe][\w^*{}:]{0,8} ?\([^=]*|[Gδ]_?\d+\W*"
    r"|.*\b(?:return|error|regret|index|posterior)s?\W*)$"
)
_METHOD = (
    r"(?i).*(?:sarsa|q-learning|monte.carlo|\bTD\b|\bMC\b|-visit|\bUCB|thompson|greedy|traces|accumulating|replacing"
    r"|uniformly)"
)
_EXPERIENCE = r"[(<][^,]*+(?:,[^,]*+){2,}+(?<=[)>.;])|(?=.*\d)[^→]*→.*"
_MOVES = r"(?i)^(?:run|do|draw|perform|apply)\b"  # an agent's, in a list of its steps
_WANTED = r"(?i)\b(?:return|error|regret|index|posterior|updated?|new|target|probability of)\b|\b[VQG][_^(][^=]*$"
_TRAILS_OFF = r"\b(?:is|be|becomes|equals|to) ?:?$"
_BOX = r"[○◯□☐☑☒◻❍⃝◉]|\[[ xX]?\](?= )|\( ?\)(?= )"
_ANNOUNCES = (
    r"(?i)\b(?:episodes?|transitions?|trajector\w+|samples?|steps|observ\w+|experience|rules|conditions|assum\w+|"
    r"actions|outcomes|rounds|history|log|data|dynamics|does the following|happens?)\b[^.?]{0,25}[:.,]$"
)


def item_end(chars: str, label: Label) -> int:
    """Where the sentence or the record that follows a label ends."""
    start = end = label.end
    for _ in range(40):
        line_end = chars.find("\n", end + 1) % (len(chars) + 1)
        line, end = chars[start:line_end], line_end
        following = chars[end + 1 : end + 300].partition("\n")[0]
        hangs = label.indent is not None and len(following) - len(following.lstrip()) > label.indent + 1
        if line.strip() and not (
            hangs or (wraps(line, following) and (line[-1] not in ".?" or following[:1].islower()))
        ):
            break
        start = end + 1
    return end


def kind_of(chars: str, run: list[Label]) -> Kind:
    first, last_end = run[0], item_end(chars, run[-1])
    ends = [label.start for label in run[1:]] + [last_end]
    items = [chars[label.end : end][:2000].strip(_AROUND) for label, end in zip(run, ends, strict=True)]
    if first.style == "q" and all(re.fullmatch(_VALUE, item) for item in items):
        return Kind.DATA
    if first.style not in (".", ")") or "." in first.name or any(take_marks(Text.of(item))[1] for item in items[:3]):
        return Kind.PARTS
    if all(re.search(_BOX, item) for item in items):
        return Kind.PARTS
    before = chars[max(first.start - 2000, 0) : first.start].strip(_AROUND)
    is_only_request = not asks(before) and not chars[last_end:].strip(_AROUND)
    lead = re.split(r"(?<=[.?!])\s+(?=[A-Z])|\n\n", before[-400:])
    completes = is_only_request and first.name == "1" and re.search(_TRAILS_OFF, lead[-1])
    if len(run) > 2 and completes and all(len(item.split()) < 3 for item in items):
        return Kind.OPTIONS
    if len(run) > 1 and _are_options(items, lead, first, asks(before)):
        return Kind.OPTIONS
    if len(run) == 1 and first.style == "." and not (before and asks(items[0])):
        return Kind.DATA
    if (
        is_only_request
        and not re.search(_ANNOUNCES, lead[-1])
        and not re.search(_WANTED, before.partition("\n")[0][:40])
    ):
        return Kind.PARTS
    return Kind.DATA if _are_data(items, lead[-1], first, chars[last_end : last_end + 3000]) else Kind.PARTS


def _are_data(items: list[str], lead: str, first: Label, following: str) -> bool:
    announced = re.search(_ANNOUNCES, lead)
    announced = announced if announced and not asks(announced[0]) else None
    told = [re.sub(_MOVES, "", item) for item in items] if announced and asks(following) else items
    if any(map(asks, told)) or (first.name == "a" and (items[-1].endswith(":") or "\n\n" in items[0])):
        return False
    if all(re.match(_METHOD, item) for item in items):
        return False
    if all(re.fullmatch(_EXPERIENCE, item) for item in items) and not re.search(_CASES, lead):
        return True
    if asks(lead) and not announced:
        return False
    with_numbers = all(has_data(item, 1) and not re.search(_WANTED, item) for item in items)
    return asks(following) or (with_numbers and bool(announced or all("," in item for item in items)))


def _are_options(items: list[str], lead: list[str], first: Label, asked: bool) -> bool:
    """`lead` holds the sentences before the list, and `asked` says whether anything before it asks."""
    if not lead[-1] or len(items) > 12 or any(item.endswith(":") or "?" in item for item in items):
        return False
    statements = first.name == "A" and re.search(r"(?i)\bwhich (?:one )?of the\b.*\b(?:true|false|correct)", lead[-1])
    are_answers = not asked and (first.name == "A" or re.search(_TRAILS_OFF, lead[-1])) and len(items) > 2
    if are_answers and first.name.isalpha() and all(re.fullmatch(_VALUE, item) for item in items):
        return True
    if statements or any(re.match(_LAST_RESORT, item) for item in items[-2:]):
        return True
    if any(len(item) > 300 or (" " in item and asks(item)) for item in items) or re.search(_CASES, lead[-1]):
        return False
    question = " ".join(lead[-1:] if asks(lead[-1]) else lead[-2:])
    chooses = re.search(_CHOOSES, question) if asks(question) or "which" not in question else None
    if all(re.fullmatch(_VALUE, item) for item in items):
        return first.name.isalpha() or bool(chooses) or lead[-1].endswith("?")
    if first.name not in ("a", "A"):
        return False
    if all(re.search(r"[=≈] ?-?[\d.]+\W*$", item) and not re.search(_SETTING, item) for item in items):
        return asked and (first.name == "A" or "?" in question) and len({item.partition("=")[0] for item in items}) == 1
    if any(
        all(re.match(case, item) for item in items)
        for case in (_SETTING, _QUANTITY, _METHOD, rf".* (?:for|with|at) {_SETTING}")
    ):
        return bool(re.search(r"(?i)\bwhich (?:of|one|value|method|algorithm)", question))
    are_cases = any(re.search(_SETTING, item) for item in items) and "?" not in question
    if not chooses and (are_cases or all(re.search(_WANTED, item) for item in items)):
        return False
    completes = re.search(r"(?:\b(?:is|are|be|becomes|equals|to)|=|…|\.\.\.) ?:?$", lead[-1])
    return bool(chooses or completes or "?" in question or (first.name == "A" and len(items) > 2 and asks(question)))


def labelled_options(text: Text, run: list[Label]) -> tuple[list[Option], int]:
    """The options, and where they end."""
    ends = [label.start for label in run[1:]] + [item_end(text.chars, run[-1])]
    return [
        Option(label.name, tidy(text[label.end : end].strip(" \n,;").sub(r"(?<=[\d)])(?:,? or|\.)$", "")))
        for label, end in zip(run, ends, strict=True)
    ], ends[-1]


def take_boxes(text: Text) -> tuple[Text, list[Option]]:
    """The text without the options that have a box to tick."""
    box = _BOX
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
