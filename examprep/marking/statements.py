"""Cutting the answer to one part into statements, each with its label: `UCB(a1) = 1.71`, `so a1`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from examprep.marking.typed import words
from examprep.marking.typed.cleaning import clean, closing_bracket
from examprep.marking.typed.lists import split_list

_CONCLUDING = "|".join(sorted(words.CONCLUSIONS))
_CARRYING_ON = "|".join([*sorted(words.ALTERNATIVES), "not?", "but", r"i\.e", "which"])
_SECOND_PARAMETER = re.compile(r"\s*(?:β|beta|b)_?\{?\w?\}?\s*=(?!\s*(?:be?|beta)? ?\(\d+,)", re.IGNORECASE)
_NO_NEW_STATEMENT = rf"(?!\s*(?:{_CARRYING_ON})(?![a-z]))"
_SEPARATOR = re.compile(
    rf"""(?P<open>[(\[{{]) | (?P<close>[)\]}}])
      | (?P<compared>(?<=[\d)])\s*(?:[<>](?!=)|\b(?:vs|versus|against|is\ (?:larger|greater|higher|bigger)\ than)\b\.?)
          | (?<=\d\))\s+beats\b)
      | (?P<reason>,?\s*\b(?:because|since|as)\b | ,\s*(?=(?:lower|higher|smaller|larger)\ than|compared|unlike))
      | (?P<conclusion>,?\s*(?=\b(?:{_CONCLUDING})\b))
      | (?: ; | \s\|\s | ,\s+(?:and\b)? | ,(?=[^\W\d]) | (?<!approx)(?<!d\.p)(?<!i\.e)(?<!\.)[.!]\s+
          | \s(?:and|while|whereas)\s
          | (?<=[\d)])\s+(?=[^\W\d][\w*^]*(?:\([\w, ']*\))?\s*[=:≈]\s*[-\d.B]) ) {_NO_NEW_STATEMENT}""",
    re.VERBOSE | re.IGNORECASE,
)
_ENTRY = r"(?i:Beta|Be?) ?\([^()]*\)|\(\d+, ?\d+\)|-?\d*[.,]\d+%?|-?\d+/\d+|[Aa]rm \w+|[A-Za-z]\d+"
_BARE_LIST = re.compile(rf"(?![A-Za-z]\d|[Aa]rm)(?:{_ENTRY})(?:(?:\s+|\s+/\s+)(?:{_ENTRY}))+")
_ARROW_TO_A_NAME = re.compile(r"((?<![\w(])\d[\d./]*\)?)\s*→\s*(?!\s|Beta|[-\d.])")
_COMPARISON_IN_BRACKETS = re.compile(
    r"(?<=\s)\(([^()]*(?:\([^()]*\)[^()]*)*(?:[<>]|\bvs\b)[^()]*(?:\([^()]*\)[^()]*)*)\)"
)
_NUMBER = r"-?\d*[.,/]?\d+%?"
_WITHOUT_A_SIGN = re.compile(  # a1 1.71, a1 (1.71), V(A) 3, a1 has index 1.71
    rf"^(?P<label>(?:arm |action |state )\w+|(?!Beta)[A-Za-z]+\w*\([\w, ']+\)|[A-Za-z]_?\d*"
    r"|mean|bonus|ucb|index|gap|target)"
    r"(?: has(?: an?)? (?P<what>\w+)(?: of)?)?"
    rf"\s+(?:\((?P<inside>{_NUMBER})\)|(?P<value>{_NUMBER}))$",
    re.IGNORECASE,
)
_LINK = re.compile(r"(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<colon>:(?!=))|[=≈←~→]|\b(?:is|equals|becomes|gets)\b")
_ARITHMETIC = re.compile(r"(?<=[a-z]{2}) [-(]*\d[\d.]* ?[-+*/×·] ?[\d(].*")  # "SARSA gives 2 + 0.1 = 2.1"
_PREAMBLE = re.compile(r"[\w ]+ (?:is|are|was) [a-z ]+(?:\([^()]*\))? ?:\s+(?=.*=)")  # "A is visited twice: ... = 4"
_DOUBTS = words.NEGATIONS | words.RETRACTIONS | words.ALTERNATIVES | words.BOUNDS
_OWNER = re.compile(
    r"\b(?:for|of|in|at|on|with|by|under) ((?:arm |state |action )?[\w'-]+)\W*$|\s\(([A-Za-z][\w -]+)\)$", re.IGNORECASE
)


@dataclass(slots=True)
class Statement:
    text: str
    position: int = 0
    line: int = 0
    label: str = ""
    heading: str = ""  # "a1" in "a1: mean = 0.8, UCB = 1.71"
    body: str = ""  # the text after any heading
    owner: str = ""  # "a2" in "a2 Beta(3, 3)"
    is_reason: bool = False
    is_compared: bool = False  # one side of "1.71 > 1.51"

    @property
    def concludes(self) -> bool:
        return self.text.lower().startswith(tuple(words.CONCLUSIONS))

    @property
    def is_calculation(self) -> bool:
        return "=" in self.body or "≈" in self.body


def statements(
    lines: list[str], several: bool, has_betas: bool, named: Callable[[list[Statement]], list[Statement]]
) -> Iterator[Statement]:
    """Where `several` values are asked for, a space or a slash between two of them separates them too."""
    found, standing = [], [""]  # a heading on a line of its own holds until the next
    for line in lines:
        text = re.sub(r"^(?:[•*]|-(?=\s+[^\W\d]))\s+", "", clean(line))
        is_heading = re.fullmatch(r"[^:=]{1,30}:", text)
        standing.append(text[:-1] if is_heading else standing[-1])
        if several and _BARE_LIST.fullmatch(text):
            text = "; ".join(re.findall(_ENTRY, text))
        found += (
            [] if is_heading else [replace(statement, line=len(standing) - 1) for statement in _cut(text, has_betas)]
        )
    heading, line_before = "", 0
    for position, statement in enumerate(named(found)):
        statement.position = position
        _find_label(statement)
        inherited = heading if statement.line == line_before else standing[statement.line]
        heading = statement.heading = statement.heading or ("" if statement.concludes else inherited)
        line_before = statement.line
        yield statement


def listed(statement: Statement) -> list[Statement]:
    """ "V = (0, 0.25, 0.75)" as one statement for each entry; anything else as it is."""
    body = re.split("[=≈]", statement.body)[-1].strip().rstrip(".")
    is_bracketed = body.startswith(("(", "[")) and closing_bracket(body, 0) == len(body) - 1
    if not is_bracketed and not re.fullmatch(
        r"[-\d./%]+(?:(?:\s+|,(?=\S*[.,]))[-\d./%]+)+|[-\d./]*\.\d+,[-\d.]+", body
    ):
        return [statement]
    entries = split_list(body)
    if len(entries) < 2 or re.fullmatch(r"\d+ \d+/\d+", body):
        return [statement]
    found = [Statement(entry, statement.position, heading=statement.heading) for entry in entries]
    for entry in found:
        _find_label(entry)
        entry.label = entry.label or (statement.label if "," not in statement.label else "")
        entry.heading = entry.heading or statement.heading
    return found


def _cut(text: str, has_betas: bool) -> list[Statement]:
    text = _ARROW_TO_A_NAME.sub(r"\1 so ", re.sub(r"^→", "so ", text))
    if "(" in text:
        text = re.sub(rf"^((?:[Aa]rm )?\w+) \({_NUMBER}\) beats .*\)(?=\.?$)", r"\g<0>, so \1", text)
        text = _COMPARISON_IN_BRACKETS.sub(r"since \1", text)
    found, start, depth, is_reason, is_compared = [], 0, 0, False, False
    for separator in _SEPARATOR.finditer(text):
        kind = separator.lastgroup
        if kind in ("open", "close"):
            depth = depth + 1 if kind == "open" else max(depth - 1, 0)
        elif has_betas and not kind and _SECOND_PARAMETER.match(text, separator.end()):
            continue
        elif depth == 0 and (kind != "compared" or re.search(r"\d", text[separator.end() :])):
            piece = text[start : separator.start()].strip()
            found.append(Statement(piece, is_reason=is_reason, is_compared=is_compared or kind == "compared"))
            ends_reason = kind == "conclusion" or separator[0][:1] in ".;" or (len(found) == 2 and not found[0].text)
            is_reason = kind == "reason" or (is_reason and not ends_reason)
            start, is_compared = separator.end(), kind == "compared"
    found.append(Statement(text[start:].strip(), is_reason=is_reason, is_compared=is_compared))
    return [statement for statement in found if statement.text.strip(". ")]


def _find_label(statement: Statement) -> None:
    text = re.sub(rf"^(?:{_CONCLUDING})\b,?\s*", "", statement.body or statement.text, flags=re.I).rstrip(".")
    text = re.sub(rf"^with (?:an? |the )?(\w+)(?: of)? (?={_NUMBER}$)", r"\1 = ", text)
    if bare := _WITHOUT_A_SIGN.match(text):
        text = f"{bare['what'] or ''} {bare['label']} = {bare['inside'] or bare['value']}".strip()
    start = depth = 0
    if (preamble := _PREAMBLE.match(text)) and _DOUBTS.isdisjoint(preamble[0].lower().split()):
        start = preamble.end()
    for link in _LINK.finditer(text, start):
        if link["open"] or link["close"]:
            depth = depth + 1 if link["open"] else max(depth - 1, 0)
        elif depth == 0 and link["colon"] and not start and not re.fullmatch(r"\d+:\d+", text):
            statement.heading, start = text[: link.start()].strip(), link.end()
        elif depth == 0:
            label = _ARITHMETIC.sub("", text[start : link.start()].strip())
            statement.label = "" if re.match(r"[-+\d.(√]|Beta|sqrt|\\frac", label) and "-step" not in label else label
            break
    statement.body = text[start:].strip()
    if (owner := _OWNER.search(statement.body)) and owner[0] not in statement.label:
        statement.label = f"{statement.label} {owner[1] or owner[2]}"
