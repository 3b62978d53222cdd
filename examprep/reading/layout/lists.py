"""What a list is: the parts of a question, the answers to choose from, or data."""

import re
from enum import Enum, auto

from examprep.reading.documents.signs import BULLET, FRESH
from examprep.reading.documents.text import Text
from examprep.reading.layout.blocks import Option
from examprep.reading.layout.cues import asks, has_data
from examprep.reading.layout.labels import Label
from examprep.reading.layout.marks import take_marks
from examprep.reading.layout.options import BOX, TRAILS_OFF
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
_UNDER_SETTING = rf"(?:.* (?:for|with|at) )?{_SETTING}"
_QUANTITY = (
    r"(?i)(?:the )?(?:[VQGUπδe][\w^*{}:]{0,8} ?\([^=]*|[Gδ]_?\d+\W*"
    r"|.*\b(?:return|error|regret|index|posterior)s?\W*)$"
)
_METHOD = (
    r"(?i).*(?:sarsa|q-learning|monte.carlo|\bTD\b|\bMC\b|-visit|\bUCB|thompson|greedy|traces|accumulating|replacing"
    r"|uniformly)"
)
_EXPERIENCE = r"[(<][^,]*+(?>(?:,[^,]*+){2,})(?<=[)>.;])|(?=.*\d)[^→]*→.*"
_MOVES = r"(?i)^(?:run|do|draw|perform|apply)\b"  # an agent's, in a list of its steps
_WANTED = r"(?i)\b(?:return|error|regret|index|posterior|updated?|new|target|probability of)\b|\b[VQG][_^(][^=]*$"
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
    if all(re.search(BOX, item) for item in items):
        return Kind.PARTS
    before = chars[max(first.start - 2000, 0) : first.start].strip(_AROUND)
    is_only_request = not asks(before) and not chars[last_end:].strip(_AROUND)
    lead = re.split(r"(?<=[.?!])\s+(?=[A-Z])|\n\n", before[-400:])
    if len(run) > 2 and is_only_request and _complete(items, lead[-1], first):
        return Kind.OPTIONS
    if len(run) > 1 and _are_options(items, lead, first, asks(before)):
        return Kind.OPTIONS
    if len(run) == 1 and first.style == "." and not (before and asks(items[0])):
        return Kind.DATA
    opens_with_request = re.search(_WANTED, before.partition("\n")[0][:40])
    if is_only_request and not (opens_with_request or (re.search(_ANNOUNCES, lead[-1]) and lead[-1][-1] != ".")):
        return Kind.PARTS
    return Kind.DATA if _are_data(items, lead[-1], first, chars[last_end : last_end + 3000]) else Kind.PARTS


def _complete(items: list[str], lead: str, first: Label) -> bool:
    """Whether each item could finish the sentence, as after "The greedy arm is"."""
    trails_off = bool(re.search(TRAILS_OFF, lead))
    if first.name == "1":
        return trails_off and all(len(item.split()) < 3 for item in items)
    return (trails_off or first.name == "A") and all(re.fullmatch(_VALUE, item) for item in items)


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
    if statements or any(re.match(_LAST_RESORT, item) for item in items[-2:]):
        return True
    unknown = re.search(r"\b(?:[Ww]hat|[Ww]hich)(?: values? of)? (\w)\b", lead[-1])
    if unknown and all(re.fullmatch(rf"{unknown[1]} ?= ?[\d./]+", item) for item in items):
        return True
    is_closed = first.name == "A" and lead[-1][-1] in ".?" and not re.search("following|below|these", lead[-1])
    if is_closed and asked and len(items) > 2 and all(re.fullmatch(_VALUE, item) for item in items):
        return True
    if all(re.match(r"in terms of|when |if ", item) for item in items) and "?" not in lead[-1]:
        return False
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
    if any(all(re.match(case, item) for item in items) for case in (_UNDER_SETTING, _QUANTITY, _METHOD)):
        return bool(re.search(r"(?i)\bwhich (?:of|one|value|method|algorithm)", question))
    are_cases = any(re.search(_SETTING, item) for item in items) and "?" not in question
    if not chooses and (are_cases or all(re.search(_WANTED, item) for item in items)):
        return False
    completes = re.search(rf"{TRAILS_OFF}|\bare ?:?$", lead[-1])
    return bool(chooses or completes or "?" in question or (first.name == "A" and len(items) > 2 and asks(question)))


def labelled_options(text: Text, run: list[Label]) -> tuple[list[Option], int]:
    """The options, and where they end."""
    ends = [label.start for label in run[1:]] + [item_end(text.chars, run[-1])]
    return [
        Option(label.name, tidy(text[label.end : end].strip(" \n,;").sub(r"(?<=[\d)])(?:,? or|\.)$", "")))
        for label, end in zip(run, ends, strict=True)
    ], ends[-1]
