"""What each column of an export holds: plain tables, Moodle, Canvas (classic and new quizzes) and Google Forms."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from examprep.errors import InputError
from examprep.marking.classes.tables import Table, heading_key

# Each role's headings, the most trusted first
ROLES = {
    "id": "id studentid idnumber studentnumber studentno matriculation matriculationnumber matrikelnummer matricola "
    "idnummer candidate candidatenumber userid sid identifier",
    "login": "username login",
    "email": "emailaddress email mail emailadresse adressedecourriel direccióndecorreo indirizzoemail",
    "name": "name fullname studentname student",
    "first": "firstname givenname vorname prénom nombre nome",
    "last": "lastname surname familyname nachname nomdefamille nom apellidos cognome",
    "variant": "variant version paper",
    "attempt": "attempt",
    "time": "timestamp started startedon submitted",
    "state": "state status état estado stato",
    "section": "section sectionnames",
    "sis": "sisid",
}
IDENTITIES = ("id", "login", "email", "name", "last")
_ROLE_OF = {heading: role for role, headings in ROLES.items() for heading in headings.split()}
_RESPONSE = re.compile(r"(?:response|antwort|réponse|respuesta|risposta|resposta|antwoord|svar) \S+", re.IGNORECASE)
_NOT_AN_ANSWER = re.compile(r"timestamp|(?:total )?score|.*\[(?:score|feedback)\]", re.IGNORECASE | re.DOTALL)
_GAP = r"(?:^|; ){} {} ?:"


@dataclass(frozen=True)
class Column:
    """A column of answers, or one gap of a Moodle cloze question within it."""

    place: int
    heading: str
    gap: int = 0
    gap_word: str = ""

    def __str__(self) -> str:
        heading = " ".join(self.heading.split())
        heading = heading if len(heading) <= 40 else f"{heading[:37]}..."
        return f"{letters(self.place)} ({heading}){f', gap {self.gap}' if self.gap else ''}"

    def text(self, cells: list[str]) -> str:
        cell = cells[self.place]
        if not self.gap:
            return cell
        # Semicolons in answers are not escaped, so only the labels mark where a gap ends
        start, end = (_GAP.format(self.gap_word, number) for number in (self.gap, self.gap + 1))
        found = re.search(rf"{start}(.*?)(?:{end}|\Z)", cell, re.DOTALL)
        return found[1].strip() if found else cell


@dataclass
class Layout:
    platform: str
    roles: dict[str, int]  # the place of the id, the name and so on
    answers: list[Column]
    questions: dict[int, int]  # by a Moodle response's place, that of the question as the student saw it


def letters(place: int) -> str:
    return (letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _key(heading: str) -> str:
    """A form asks for what a table heads: "What is your full name?"."""
    return re.sub(r"^(?:whatis|(?:please)?enter)?your(?=.)", "", heading_key(heading))


def is_header(cells: list[str], chosen: Mapping[str, str]) -> bool:
    keys = [_key(cell) for cell in cells]
    if sum(map(bool, cells)) < 2 or cells[0].endswith(":"):
        return False
    is_named = len(wanted := _key(chosen.get("id", ""))) > 1 and wanted in keys  # a letter says nothing of the row
    return is_named or any(_ROLE_OF.get(key) in IDENTITIES for key in keys) or "ncorrect" in keys


def may_be_header(cells: list[str], chosen: Mapping[str, str]) -> bool:
    """For headings that we do not know: whether the column chosen for the ids has a word here, and not an id."""
    try:
        heading = cells[find_column(Table("", cells, []), chosen["id"], is_role=True)]
    except (KeyError, InputError):
        return False
    return len(cells) > 1 and not re.search(r"[\d@]", heading)


def find_column(table: Table, wanted: str, is_role: bool = False) -> int:
    """A column by its heading, the start of its heading, or its letter. Only a part's column is headed by a letter."""
    key, keys = heading_key(wanted), [heading_key(heading) for heading in table.header]
    by_letter = [place for place in range(len(keys)) if letters(place) == wanted]
    by_start = [place for place, other in enumerate(keys) if key and other.startswith(key)]
    exact = [
        place
        for place, heading in enumerate(table.header)
        if heading == wanted and not (is_role and len(wanted) == 1 and by_letter)
    ]
    for found in (exact, by_letter, [place for place in by_start if keys[place] == key], by_start):
        if len(found) == 1:
            return found[0]
    listed = "; ".join(str(Column(place, heading)) for place, heading in enumerate(table.header[:40]))
    raise InputError(f"{table.source}: no one column is called {wanted!r}. Give its letter: {listed}.")


def layout_of(table: Table, chosen: Mapping[str, str]) -> Layout:
    keys = [_key(heading) for heading in table.header]
    roles: dict[str, int] = {}
    for heading, role in _ROLE_OF.items():
        if heading in keys:
            roles.setdefault(role, keys.index(heading))
    roles |= {role: find_column(table, wanted, is_role=True) for role, wanted in chosen.items() if role in ROLES}
    platform, places = _answer_places(table, keys, set(roles.values()))
    if platform == "Canvas" and "id" in keys:
        roles["canvas"] = keys.index("id")  # its own number for a student, whichever id is chosen
        if "id" not in chosen and "sis" in roles and any(_has(cells, roles["sis"]) for _, cells in table.rows):
            roles["id"] = roles["sis"]
    if platform != "Moodle":
        roles.pop("state", None)
    elif (
        "id" not in chosen
        and "id" in roles
        and not _is_filled(table, roles["id"])
        and roles.keys() & {"login", "email"}
    ):
        del roles["id"]  # many sites leave the ID number empty
    if not roles.keys() & IDENTITIES:
        raise InputError(f"{table.source}: no column says who the student is. Name one with --column id=HEADING.")
    numbers = [heading.partition(" ")[2] for heading in table.header]
    questions = {at: at - 1 for at in places if platform == "Moodle" and at and numbers[at - 1] == numbers[at]}
    return Layout(platform, roles, [gap for place in places for gap in gaps_of(table, place)], questions)


def gaps_of(table: Table, place: int) -> list[Column]:
    """A cloze column as its gaps, and any other as itself."""
    cells = (cells[place] for _, cells in table.rows if _has(cells, place))
    first = next(cells, "")
    word = re.match(r"(part|parte|partie|del|deel|Teil|teil) 1 ?:", first)
    is_moodle = _RESPONSE.fullmatch(table.header[place])
    if not word or not (is_moodle or re.search(_GAP.format(word[1], 2), first)):
        return [Column(place, table.header[place])]
    count = next(number for number in range(1, len(first)) if not re.search(_GAP.format(word[1], number + 1), first))
    return [Column(place, table.header[place], gap, word[1]) for gap in range(1, count + 1)]


def _is_filled(table: Table, place: int) -> bool:
    return all(_has(cells, place) for _, cells in table.rows)


def _has(cells: list[str], place: int) -> bool:
    return place < len(cells) and cells[place] not in ("", "-")


def _answer_places(table: Table, keys: list[str], taken: set[int]) -> tuple[str, list[int]]:
    header = table.header
    if "itemtype" in keys:
        return "Canvas", [place + 1 for place, key in enumerate(keys[:-1]) if key == "itemtype"]
    if "ncorrect" in keys:
        return "Canvas", [place for place, heading in enumerate(header) if re.match(r"\d+: ", heading)]
    if responses := [place for place, heading in enumerate(header) if _RESPONSE.fullmatch(heading)]:
        return "Moodle", sorted(responses, key=lambda place: int(re.sub(r"\D", "", header[place]) or 0))
    if any(re.fullmatch(r"[QF]\. \S+ ?/[\d.,]+", heading) for heading in header):
        raise InputError(
            f"{table.source}: this is Moodle's Grades report, which holds no answers. "
            "In the quiz, open Results, then Responses, and download that table."
        )
    free = [place for place, key in enumerate(keys) if place not in taken and (key or header[place])]
    if keys[0] == "timestamp":
        return "Google Forms", [place for place in free if not _NOT_AN_ANSWER.fullmatch(header[place])]
    return "plain", free
