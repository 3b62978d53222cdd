"""A class's scripts, from a table or from a folder of answer files. Every row ends up as a script or as left out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from examprep.errors import InputError
from examprep.files import read_text
from examprep.marking.answers import Answers
from examprep.marking.classes.captions import describes_the_columns, is_a_title
from examprep.marking.classes.dividing import QuizMap, map_quiz
from examprep.marking.classes.layouts import (
    IDENTITIES,
    ROLES,
    Column,
    Layout,
    gaps_of,
    is_header,
    layout_of,
    may_be_header,
)
from examprep.marking.classes.mapping import chosen_column
from examprep.marking.classes.papers import Papers
from examprep.marking.classes.tables import MAX_ROWS, Table, keeps_zeros, read_table, unguarded
from examprep.marking.typed.cleaning import lost_in_a_spreadsheet

TEXT_SUFFIXES = ("", ".txt", ".text", ".md", ".markdown", ".tex")
_UNFINISHED = re.compile(
    r"in progress|overdue|never submitted|not (?:yet )?started|in bearbeitung|en cours|en curso|in corso|-"
)


@dataclass(slots=True)
class Script:
    where: str  # "row 7", or the file's name
    id: str
    name: str = ""
    variant: str = ""
    answers: Answers = ""
    attempt: int = 0
    time: str = ""  # as the platform wrote it
    held: str = ""  # why only a person can mark it
    left_out: str = ""  # why it does not count
    is_unidentified: bool = False  # its id is missing, or someone else's too
    without_a_column: Sequence[str] = ()  # the written parts that carry marks, but are not in the table
    may_lack_zeros: bool = False  # a spreadsheet may have made 1.6 of its 1.60
    known_as: dict[str, str] = field(default_factory=dict)  # what the gradebooks need: email, section and so on


@dataclass
class Responses:
    platform: str
    scripts: list[Script]
    mapping: list[tuple[str, str]]  # what is read, and from where
    ids_are_names: bool = False


def read_responses(path: Path, papers: Papers, chosen: Mapping[str, str]) -> Responses:
    if path.is_dir():
        return _from_folder(path, papers)
    advice = (
        "It needs a row of headings above the students, with one for the column that --column id= names."
        if "id" in chosen
        else "It needs a column headed `id`, and one for each part; or name the ids' column with --column id=HEADING."
    )
    table = read_table(path, lambda cells: is_header(cells, chosen), advice, lambda cells: may_be_header(cells, chosen))
    layout = layout_of(table, chosen)
    if not table.rows:
        raise InputError(f"{path}: there are no rows under its header.")
    if papers.has_variants and "variant" not in layout.roles and not layout.questions:
        remedy = (
            "Download the Responses again with `question text` ticked"
            if layout.platform == "Moodle"
            else "Name it with --column variant=HEADING"
        )
        raise InputError(f"{path}: no column says which variant each student had. {remedy}.")
    reader = _RowReader(table, layout, papers, chosen)
    scripts = [reader.script(number, cells) for number, cells in table.rows]
    return Responses(layout.platform, scripts, reader.mapping(), reader.ids_are_names(scripts))


class _RowReader:
    def __init__(self, table: Table, layout: Layout, papers: Papers, chosen: Mapping[str, str]) -> None:
        self.table, self.layout, self.papers, self.chosen = table, layout, papers, chosen
        self.identity = next(role for role in IDENTITIES if role in layout.roles)
        self.width = max(place for place, heading in enumerate(table.header) if heading) + 1
        self.may_lack_zeros = not keeps_zeros(table, {column.place for column in layout.answers})
        self.maps: dict[tuple[str, int | None], QuizMap] = {}
        self.questions = self._question_places() if papers.has_variants else {}

    def _question_places(self) -> dict[int, int]:
        """Those of Moodle's columns of question text that may tell the variant."""
        questions = self.layout.questions
        if "variant" in self.layout.roles:
            return {at: place for at, place in questions.items() if place == self.layout.roles["variant"]}
        chosen = [listed for what, listed in self.chosen.items() if what not in ROLES]
        wanted = {column.place for listed in chosen for column in chosen_column(self.table, listed)}
        return {at: place for at, place in questions.items() if at in wanted} or questions

    def script(self, number: int, cells: list[str]) -> Script:
        about = {role: unguarded(cells[place]) for role, place in self.layout.roles.items() if place < len(cells)}
        about = {
            role: text for role, text in about.items() if text not in ("", "-") and not lost_in_a_spreadsheet(text)
        }
        name = about.get("name") or " ".join(filter(None, (about.get("first"), about.get("last"))))
        id = name if self.identity == "last" else about.get(self.identity) or about.get("canvas", "")
        attempt = about.get("attempt", "")
        script = Script(f"row {number}", id, name, attempt=int(attempt) if attempt.isdecimal() else 0)
        script.may_lack_zeros = self.may_lack_zeros
        script.time = about.get("time", "")
        script.known_as = {
            role: about[role] for role in ("email", "login", "section", "sis", "canvas") if role in about
        }
        if self._is_no_student(script, number, cells):
            script.left_out = "not a student"
        elif self.layout.roles.get("state", len(cells)) < len(cells) and _UNFINISHED.fullmatch(
            state := about.get("state", "-").casefold()
        ):
            script.left_out = f"unfinished ({state})"
        elif len(cells) < self.width or any(cells[len(self.table.header) :]):
            script.held = f"the row has {len(cells)} cells, and the header {len(self.table.header)}"
        elif self.questions:
            self._read_drawn(script, number, cells)
        elif (variant := self.papers.find(about.get("variant", ""))) is None:
            script.held = f"there is no variant {about['variant']!r}" if "variant" in about else "it names no variant"
            script.held += f". Correct that in {Path(self.table.source).name}, or give the whole script a mark"
        else:
            script.variant = variant
            self._read_answers(script, cells, self.table, self.layout)
        if script.held:
            script.answers = " | ".join(self._own_cells(cells))
        return script

    def _is_no_student(self, script: Script, number: int, cells: list[str]) -> bool:
        if cells == self.table.header or is_a_title(script.name or script.id or cells[0]):
            return True
        is_at_the_top = number <= self.table.rows[:2][-1][0]
        who = script.name if script.id == script.name else script.id + script.name
        return is_at_the_top and describes_the_columns(who, self._own_cells(cells), self.papers.quiz("").out_of)

    def _own_cells(self, cells: list[str]) -> list[str]:
        """The student may see these, so they hold nothing else, such as Moodle's right answers."""
        own = sorted({column.place for column in self.layout.answers})
        if self.layout.platform == "plain":  # where a stray separator may have moved the answers along
            return cells[min(own, default=0) :]
        return [cells[place] for place in own if place < len(cells)]

    def _read_drawn(self, script: Script, number: int, cells: list[str]) -> None:
        """The question's text tells which variant Moodle drew, and which response answers it."""
        drawn = {at: name for at, place in self.questions.items() if (name := self.papers.shown_in(cells[place]))}
        if not drawn:
            script.held = "its question text is not that of any one variant"
        elif len(drawn) > 1:
            raise InputError(
                f"{self.table.source}, row {number}: this student had {len(drawn)} of the variants. Grade each into "
                f'a folder of its own, beginning with --column all="{self.table.header[min(drawn)]}".'
            )
        else:
            [(place, script.variant)] = drawn.items()
            script.answers = {}
            if cells[place] not in ("", "-"):
                own = replace(self.table, rows=[(number, cells)])  # as variants may differ in their number of gaps
                self._read_answers(script, cells, own, replace(self.layout, answers=gaps_of(own, place)), place)

    def _read_answers(
        self, script: Script, cells: list[str], table: Table, layout: Layout, place: int | None = None
    ) -> None:
        variant = script.variant
        if (variant, place) not in self.maps:
            quiz, paper = self.papers.quiz(variant), self.papers.paper(variant)
            self.maps[variant, place] = map_quiz(table, layout, quiz, paper, self.chosen)
        script.without_a_column = self.maps[variant, place].without_a_column
        try:
            script.answers = self.maps[variant, place].answers(cells)
        except InputError as error:
            script.held = _as_reason(error)

    def ids_are_names(self, scripts: list[Script]) -> bool:
        roles = self.layout.roles
        is_also_name = roles[self.identity] in map(roles.get, ("name", "first", "last"))
        are_words = not any(re.search(r"[\d@]", script.id) for script in scripts)
        return self.identity in ("name", "last") or (is_also_name and are_words)

    def mapping(self) -> list[tuple[str, str]]:
        roles, header = self.layout.roles, self.table.header
        names: list[str] = [role for role in ("name", "first", "last") if role in roles]
        variants = list(self.questions.values()) or ([roles["variant"]] if self.papers.has_variants else [])
        lines = {"id": [roles[self.identity]], "name": [roles[role] for role in names], "variant": variants}
        found = [(what, [Column(place, header[place]) for place in places]) for what, places in lines.items()]
        found += next(iter(self.maps.values())).columns.items() if self.maps else []
        used = {column for each in self.maps.values() for columns in each.columns.values() for column in columns}
        found += [("not used", [column for column in self.layout.answers if column not in used])]
        return [(what, "; ".join(map(str, columns))) for what, columns in found if columns]


def _from_folder(folder: Path, papers: Papers) -> Responses:
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "__MACOSX", "Thumbs.db")))
    if not entries or len(entries) > MAX_ROWS:
        raise InputError(f"{folder}: it must hold from 1 to {MAX_ROWS:,} answer files, one for each student.")
    mapping = [("id", "each file's name"), ("every part", "its text, under the parts' labels")]
    return Responses("folder", [_from_file(entry, papers) for entry in entries], mapping)


def _from_file(entry: Path, papers: Papers) -> Script:
    script = Script(entry.name, entry.name if entry.is_dir() else entry.stem)
    files = sorted(path for path in entry.rglob("[!.]*") if path.is_file()) if entry.is_dir() else [entry]
    try:
        if any(path.suffix.lower() not in TEXT_SUFFIXES for path in files):
            raise InputError("it is not plain text")
        script.answers = text = "\n".join(map(read_text, files))
        about = {}
        while line := re.match(r"\s*(name|variant)[ \t]*[:=][ \t]*(.*)", text, re.IGNORECASE):
            about[line[1].lower()], text = line[2].strip(), text[line.end() :]
        script.name = about.get("name", "")
        if (variant := papers.find(about.get("variant", ""))) is None:
            raise InputError("it does not begin with a line `variant: NAME` that names one of the variants")
        script.variant, script.answers = variant, papers.quiz(variant).answers_by_part(text)
    except InputError as error:
        script.held = _as_reason(error).replace(f"{entry.parent}", "").lstrip("/\\")
    return script


def _as_reason(error: InputError) -> str:
    return str(error).rstrip(".")
