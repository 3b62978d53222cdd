"""Cutting the answer to one part into statements, each with its label: `UCB(a1) = 1.71`, `so a1`."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from examprep.marking.typed import words
from examprep.marking.typed.cleaning import clean, closing_bracket, outside_brackets
from examprep.marking.typed.lists import split_list

NUMBER = r"-?\d*[.,]?\d+(?:/\d+)?%?"
_CONCLUDING = "|".join(sorted(words.CONCLUSIONS))
_CARRYING_ON = "|".join([*sorted(words.ALTERNATIVES), "not?", "but", r"i\.e", "which"])
_QUANTITY = "|".join(sorted(words.QUANTITIES))
_STEM = r"[^\W\d][\w*^'′\u0302\u0304]{0,30}"
_SYMBOL = rf"{_STEM}(?:\([\w, ']*\))?"
_GIVES = r"(?: ?(?:[=:≈~→]|->) ?| is )"
_APPLIED = rf"(?!Beta){_STEM}\([\w, ']+\)"  # V(A), Q*(s, left)
LABELLED = re.compile(rf"(?<![\w*^.])({_APPLIED}|\w+(?={_GIVES}))(?=(?:{_GIVES}| )\s*[-\w.])")  # what is given a value
_SEPARATOR = rf"""(?xi:
        (?P<compared>(?<=[\d)])\s*(?:[<>](?!=)|\b(?:vs|versus|against|is\ (?:larger|greater|higher|bigger)\ than)\b\.?)
          (?=.*\d) | (?<=\d\))\s+beats\b(?=.*\d))
      | (?P<reason>,?\s*\b(?:because|since|as)\b | ,\s*(?=(?:lower|higher|smaller|larger)\ than|compared|unlike))
      | (?P<conclusion>,?\s*(?=\b(?:{_CONCLUDING})\b) | (?<=\d),?\s+(?=we\ (?:play|pull|pick|choose|select)\b))
      | (?: ; | \s\|\s | ,\s+(?:and\b)? | ,(?=[^\W\d]) | (?<!approx)(?<!d\.p)(?<!i\.e)(?<!\.)[.!]\s+
          | \s(?:and|while|whereas)\s | (?<=\d)\s+(?=(?:play|pull|pick|choose|select)\ (?:arm|action|[a-z]_?\d))
          | (?P<space>(?<=[\d)])\s+(?:/\s+)?
              (?=(?:(?:{_SYMBOL}\s*[=:≈~]|{_APPLIED}\s*(?:→|is\b))\s*){{1,9}}[-\d.B])) )
        (?!\s*(?:{_CARRYING_ON})(?![a-z])))"""
_SECOND_PARAMETER = re.compile(r"(?i)\s*(?:β|beta|b)_?\{?\w?\}?\s*=(?!\s*(?:be?|beta)? ?\(\d+,)")
_OPEN_SUM = re.compile(r"[\d)] ?[-+] ?[\d.]+$")  # "1 + 0.9" before "V(B) = 3.7"
_BULLET = re.compile(r"^(?:[•*]|-(?=\s+[^\W\d])|[tk] ?= ?\d+:(?=.*[=←]))\s+")
_HEADING = re.compile(r"[^:=]{1,30}:")
_ENTRY = r"(?i:Beta|Be?) ?\([^()]*\)|\(\d+, ?\d+\)|-?\d*[.,]\d+%?|-?\d+/\d+|[Aa]rm \w+|[A-Za-z]\d+"
_SPACED_ENTRIES = re.compile(rf"(?![A-Za-z]\d|[Aa]rm)(?:{_ENTRY})(?:(?:\s+|\s+/\s+)(?:{_ENTRY}))+(?=$| *→|,? so )")
_PAIR = rf"({_APPLIED}) ({NUMBER})"
_ONLY_PAIRS = re.compile(rf"(?:[\w ]+[:,] )?{_PAIR}(?>(?:(?:[ ,;/|]+| and ){_PAIR})*)\.?")  # V(A) 1.6 V(B) 3.8
_BARE_LIST = re.compile(r"(?!\d+ \d+/\d+$)[-\d./%]+(?:(?:\s+|,(?=\S*[.,]))[-\d./%]+)+|[-\d./]*\.\d+,[-\d.]+")
_ARROW_FOR_SO = re.compile(r"^→|((?<![\w(])\d[\d./]*\)?)\s*→\s*(?!\s|Beta|[-\d.])")
_WINNER = re.compile(rf"^((?:[Aa]rm )?\w+) \({NUMBER}\) beats .*\)(?=\.?$)")
_NESTED = r"[^()]*(?:\([^()]*\)[^()]*)*"
_COMPARISON_IN_BRACKETS = re.compile(rf"(?<=\s)\(({_NESTED}(?:[<>]|\bvs\b){_NESTED})\)")
_OPENING_SO = re.compile(rf"(?i)^(?:{_CONCLUDING})\b,?\s*")
_WITHOUT_A_SIGN = re.compile(  # a1 (1.71), V(A) 3, with index 1.71, a1 has index 1.71
    rf"(?i)(?P<label>(?:arm|action|state) \w+|{_APPLIED}|[a-z]_?\d*|{_QUANTITY}|)"
    rf"(?:(?: has|^with)(?: an?| the)? (?P<what>\w+)(?: of)?)?\s+(?P<value>\({NUMBER}\)|{NUMBER})"
)
_THE_REST = re.compile(
    r"(?i)(?:(?:for|all|the|every\w*) )*(?:rest|others|else|other (?:two|three|states|arms|values|entries|actions))"
    rf"(?: (?:are|is|have|gets?|stays?|remains?|still|at|each|all))* ?[:=]? ?({NUMBER})(?: each)?"
)
_SIGN = r":(?!=)(?!(?<=\d:)\d+$)|[=≈←~→]"
_LINK = rf"{_SIGN}|\b(?:is|equals|becomes|gets)\b"
_OPENING_SYMBOL = re.compile(r"[A-Z]\*?\([A-Za-z][\w, ']*\)(?= [a-z]{2})")  # "V(A) goes from 0 to 0.5"
_MATHS = re.compile(r"(?!.*-step|\d(?:st|nd|rd|th) )(?:[-+\d.(√]|Beta|sqrt|\\frac)")
_WORD_OR_SIGN = re.compile(r"(?i)[=→]|\S\s*≈|(?<![\\a-z])(?!beta|sqrt|ln|log|exp)[a-z]{2}")
_DOUBTS = words.NEGATIONS | words.RETRACTIONS | words.ALTERNATIVES | words.BOUNDS
_TRAILING_NAME = re.compile(
    r"(?i)\b(?:for|of|in|at|on|with|by|under) ((?:arm |state |action )?[\w'-]+)\W*$|\s\(([a-z][\w -]+)\)$"
)


@dataclass(slots=True)
class Statement:
    text: str
    position: int = 0
    line: int = 0
    label: str = ""
    heading: str = ""  # "a1" in "a1: mean = 0.8, UCB = 1.71"
    body: str = ""  # the text after any heading
    owner: str = ""  # "a2" in "a2 Beta(3, 3)" and in "1.51 for a2"
    is_reason: bool = False
    is_compared: bool = False  # one side of "1.71 > 1.51"
    is_for_the_rest: bool = False  # "all the others stay 0"

    @property
    def concludes(self) -> bool:
        return _OPENING_SO.match(self.text) is not None

    @property
    def is_bare(self) -> bool:
        """Whether it is a value and nothing more."""
        return not (self.is_reason or self.is_compared or self.label or _WORD_OR_SIGN.search(self.text))

    @property
    def is_calculation(self) -> bool:
        return "=" in self.body or "≈" in self.body


def cut(lines: list[str], several: bool, has_betas: bool) -> list[Statement]:
    """Where `several` values are asked for, a space or a slash between two of them separates them too."""
    found, standing = [], ""  # a heading on a line of its own holds until the next
    for number, line in enumerate(lines):
        text = _BULLET.sub("", clean(line))
        if _HEADING.fullmatch(text):
            standing = text[:-1]
            continue
        if _ONLY_PAIRS.fullmatch(text):
            text = re.sub(_PAIR, r"\1 = \2", text)
        if several and (entries := _SPACED_ENTRIES.match(text)):
            text = "; ".join(re.findall(_ENTRY, entries[0])) + text[entries.end() :]
        found += _cut_line(text, number, standing, has_betas)
    return found


def choices_apart(line: str, options: Collection[str], states: Collection[str]) -> str:
    """With a semicolon where only a space parts a choice from its neighbour: `V=6.5 action=right`, `A move B stay`."""
    option, state = (rf"(?:{'|'.join(map(re.escape, names)) or '(?!)'})(?![\w('])" for names in (options, states))
    if len(states) > 1 and re.fullmatch(rf"[(\[]?{option}(?:,? {option})+[)\]]?", line):
        return "; ".join(re.findall(option, line))
    line = re.sub(rf"({_GIVES}{option}) +(?:/ +)?(?={_SYMBOL} ?[=:]|{_APPLIED}{_GIVES})", r"\1; ", line)
    line = re.sub(
        rf"(?<=[\d)]) +(?:/ +)?(?=(?:{_SYMBOL} ?[=:] ?|(?:choice|{_APPLIED}){_GIVES}){option}(?:$|[,;.]))", "; ", line
    )
    return re.sub(rf"(?<!\w)({state} {option}) (?={state} {option})", r"\1; ", line)


def labelled(statements: list[Statement]) -> list[Statement]:
    """Each with its label, and with the heading that is in force: a line's own holds until its conclusion."""
    heading, line = "", -1
    for position, statement in enumerate(statements):
        inherited = heading if statement.line == line else statement.heading
        statement.position, statement.heading = position, "" if statement.concludes else inherited
        _find_label(statement)
        heading, line = statement.heading, statement.line
    return statements


def listed(statement: Statement) -> list[Statement]:
    """A list, such as "V = (0, 0.25, 0.75)", as one statement for each entry; anything else as it is."""
    body = re.split("[=≈]", statement.body)[-1].strip().rstrip(".").removesuffix("^T")
    is_bracketed = body.startswith(("(", "[")) and closing_bracket(body, 0) == len(body) - 1
    entries = split_list(body) if is_bracketed or _BARE_LIST.fullmatch(body) else []
    if len(entries) < 2:
        return [statement]
    label = "" if "," in statement.label else statement.label
    return [_find_label(Statement(entry, statement.position, 0, label, statement.heading)) for entry in entries]


def _cut_line(text: str, line: int, heading: str, has_betas: bool) -> list[Statement]:
    text = _ARROW_FOR_SO.sub(r"\1 so ", text)
    if "(" in text:
        text = _COMPARISON_IN_BRACKETS.sub(r"since \1;", _WINNER.sub(r"\g<0>, so \1", text))
    found, start = [Statement("", line=line, heading=heading)], 0
    for separator in outside_brackets(_SEPARATOR, text):
        kind, last, piece = separator.lastgroup, found[-1], text[start : separator.start()].strip()
        is_parameter = has_betas and kind in (None, "space") and _SECOND_PARAMETER.match(text, separator.end())
        if is_parameter or (kind == "space" and _OPEN_SUM.search(piece)):
            continue
        last.text, start = piece, separator.end()
        last.is_compared |= kind == "compared"
        opened_the_line = len(found) == 2 and not found[0].text
        ends_reason = kind == "conclusion" or separator[0][:1] in ".;" or opened_the_line
        is_reason = kind == "reason" or (last.is_reason and not ends_reason)
        found.append(Statement("", line=line, heading=heading, is_reason=is_reason, is_compared=kind == "compared"))
    found[-1].text = text[start:].strip()
    return [statement for statement in found if statement.text.strip(". ")]


def _find_label(statement: Statement) -> Statement:
    text = _OPENING_SO.sub("", statement.body or statement.text).rstrip(".")
    if rest := _THE_REST.fullmatch(text):
        text, statement.is_for_the_rest = rest[1], True
    elif bare := _WITHOUT_A_SIGN.fullmatch(text):
        text = f"{bare['what'] or ''} {bare['label']} = {bare['value'].strip('()')}".strip()
    sign = next(outside_brackets(_SIGN, text), None)
    if sign and sign[0] == ":" and _DOUBTS.isdisjoint(text[: sign.start()].lower().split()):
        statement.heading, text = text[: sign.start()].strip(), text[sign.end() :].strip()
    link, symbol = next(outside_brackets(_LINK, text), None), _OPENING_SYMBOL.match(text)
    label = text[: link.start()].strip() if link else symbol[0] if symbol else statement.label
    statement.label, statement.body = "" if _MATHS.match(label) else label, text
    if (name := _TRAILING_NAME.search(text)) and name[0] not in statement.label:
        statement.owner = statement.owner or name[1] or name[2]
    return statement
