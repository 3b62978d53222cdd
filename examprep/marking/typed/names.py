"""The names of arms, actions or states in a sentence, however they are spelt."""

import re
import unicodedata
from collections.abc import Sequence

from examprep.marking.typed import words

_NOUN = r"(?:arm|action|machine|option|bandit|lever|slot|choice|number|no\.)"
_ARROWS = {"←": "left", "→": "right", "↑": "up", "↓": "down"}
_DIRECTIONS = ("left", "right", "up", "down", "north", "south", "east", "west")
_USUAL_ACTIONS = (*_DIRECTIONS, "stay", "wait", "stop", "exit", "quit", "hit", "stick", "search", "recharge")
_COUNTS = {name: str(i) for names in (words.NUMBERS, words.ORDINALS) for i, name in enumerate(names)}
_BEFORE_A_FIGURE = re.compile(r"(?i)(?:[\d)]\s*[-+*/]|(?:\)|(?<![A_])\d)\s*=|index|value|of|ucb|mean|-)\s*$")
_AFTER_A_NAME = r"(?:[a-z]*[^s\W]s|will|would|should|and|or|next|again|then|first|in|at|for)\b"


def name_key(name: str) -> str:
    """One spelling for `a_2`, `A2`, `a₂` and `a 2`."""
    return re.sub(r"[\s_{}$\\]", "", unicodedata.normalize("NFKC", name).casefold().replace("′", "'"))


def _inflections(name: str) -> list[str]:
    verb = name.lower()
    is_verb = verb.isalpha() and verb not in _DIRECTIONS
    return [f"{verb}s", f"{verb}es", f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1]}ing"] if is_verb else []


class Names:
    def __init__(self, options: Sequence[str], ordered: bool = False) -> None:
        self.options = options
        self.ordered = ordered
        self.by_key = {name_key(option): option for option in options}
        self.are_numbered = any(option[-1:].isdigit() for option in options)
        spelt = [option for option in options if len(option) > 1 and not re.fullmatch(r"\D{0,7}\d+", option)]
        self.by_key = {form: verb for verb in spelt for form in _inflections(verb)} | self.by_key
        forms = [*spelt, *(form for verb in spelt for form in _inflections(verb)), *_USUAL_ACTIONS]
        self.words = set(re.findall(r"[^\W\d_]+", " ".join([*options, *forms]).lower()))
        self.words |= {f"{direction}ward" for direction in _DIRECTIONS}
        known = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
        count, ordinal = "|".join(words.NUMBERS), "|".join(words.ORDINALS)
        elsewhere = r"(?:in|from)\s+state" if any(re.fullmatch(r"s\d+", key) for key in self.by_key) else "state"
        self.pattern = rf"""(?xi)
            (?<![\w.'])(?:
              (?:round|step|time|episode|t\s*=|{elsewhere})\s*\w+ | (?:ucb|td)-?\d
            | right\s+(?:answer|choice|arm|one|action\s+is) | (?:ends?|picks?|sums?)\s+up
            | [a-z]\w*[*]?(?=\s*=\s*[^\W\d])
            | (?-i:A)_?\d+(?=\s*=\s*\d+\W*$) | (?:in|at|from|for)\s+s_?\d+
            | (?P<known>{known})(?:wards?)?
            | (?:(?:{_NOUN}|state)\s*[-\#_]?\s*(?:{_NOUN}\s*)?)(?P<number>\d+|{count})
            | (?P<stem>[a-zα-ω]+)(?:_|(?<=\ba)[ ]|(?<=\ba)\^)?(?P<index>\d+)
            | (?P<ordinal>{ordinal}|\d+(?=st|nd|rd|th))(?:st|nd|rd|th)?
              (?![\s-]+(?:round|step|time|episode|best|largest|highest))
            | (?P<bare>\d+)(?!\s*(?:%|[a-z]+s\b(?<!is)(?<!has)(?<!wins)))
            | (?P<letter>[a-z])(?![-*(=]|\s*=)
            )(?![\w']|[.,/]\d) | (?P<arrow>[←→↑↓])"""

    def exactly(self, text: str) -> str | None:
        return text.strip() if text.strip() in self.options else self.by_key.get(name_key(text.strip(" .!")))

    def mentioned(self, text: str) -> list[str]:
        found = (self._name(match, text) for match in re.finditer(self.pattern, text))
        return list(dict.fromkeys(name for name in found if name))

    def _name(self, match: re.Match[str], text: str) -> str | None:
        if match["arrow"] and text[match.end() :].strip()[:1].isalnum():  # "so", not a direction
            return None
        if word := match["known"] or _ARROWS.get(match["arrow"]):
            initial = self.by_key.get(word[0].lower()) if word.lower() in _DIRECTIONS else None
            return self.by_key.get(name_key(word)) or initial or word
        if match["stem"]:
            unnamed = self.by_key.get(match["index"]) if match["stem"].lower() == "a" else None
            generic = self._numbered(match["index"]) if match["stem"].lower() == "a" and self.ordered else None
            return self.by_key.get(name_key(match[0].replace("^", ""))) or unnamed or generic or match[0]
        if match["ordinal"]:
            place = int(_COUNTS.get(match["ordinal"].lower(), match["ordinal"]))
            if self.ordered and 0 < place <= len(self.options):
                return self.options[place - 1]
            return self._numbered(str(place)) or match[0]
        if match["bare"] and (not self.are_numbered or _BEFORE_A_FIGURE.search(text[: match.start()])):
            return None
        if number := match["number"] or match["bare"]:
            return self._numbered(_COUNTS.get(number.lower(), number)) or match[0]
        return self._lettered(match, text) if match["letter"] else None

    def _numbered(self, number: str) -> str | None:
        fitting = [option for key, option in self.by_key.items() if re.fullmatch(rf"[^\W\d]*{number}", key)]
        return fitting[0] if len(fitting) == 1 else None

    def _lettered(self, match: re.Match[str], text: str) -> str | None:
        letter, before, after = match["letter"], text[: match.start()], text[match.end() :]
        introduced = re.search(rf"{_NOUN}\s*$", before, re.IGNORECASE)
        if letter in "Ii" and not introduced and "i" not in self.by_key:
            return None
        if letter in "aAIi" and not introduced and re.match(rf"\s+(?!{_AFTER_A_NAME})[a-zA-Z]", after):
            return None  # the article, or the pronoun
        short = [
            option
            for option in self.options
            if option.lower().endswith(f" {letter.lower()}")
            or (option.lower() in _DIRECTIONS and option[0].lower() == letter.lower())
        ]
        option = letter if letter in self.options else self.by_key.get(letter.lower()) or next(iter(short), None)
        return option or (None if letter in "QVtsn" and not introduced else letter)
