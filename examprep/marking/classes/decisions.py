"""What only a teacher can decide: review.csv for each group of equal answers, and overrides.csv for any one mark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256
from pathlib import Path

from examprep.errors import InputError
from examprep.marking.classes.responses import Script
from examprep.marking.classes.tables import csv_text, heading_key, read_table, unguarded
from examprep.marking.marks import ZERO, Marks, PartMarks, marks_text, share_text
from examprep.marking.sheet import pieces_of
from examprep.marking.typed.cleaning import Unreadable
from examprep.marking.typed.values import value_of

REVIEW, OVERRIDES = "review.csv", "overrides.csv"
REVIEW_COLUMNS = (
    "group", "variant", "part", "answer", "why", "students", "ids", "so_far", "out_of", "mark", "read_as", "comment",
    "key",
)  # fmt: skip
OVERRIDE_COLUMNS = ("id", "part", "mark", "comment")
LISTED_IDS = 20
LONGEST_CELL = 30_000  # a spreadsheet takes no more

_WAITING = "A person will mark this."

Entry = dict[str, str]


@dataclass
class Group:
    entry: Entry
    ids: list[str] = field(default_factory=list)
    is_decided: bool = False


class Decisions:
    def __init__(self, folder: Path) -> None:
        self.problems: dict[str, None] = {}
        self.notices: list[str] = []
        self.groups: dict[str, Group] = {}
        self._earlier = {entry.get("group", ""): entry for entry in _entries(folder / REVIEW, "group")}
        self._overrides: dict[str, list[Entry]] = {}
        for entry in _entries(folder / OVERRIDES, "id"):
            self._overrides.setdefault(entry.get("id", ""), []).append(entry)

    @property
    def exist(self) -> bool:
        return bool(self._overrides) or any(map(_is_decision, self._earlier.values()))

    @property
    def overrides_a_mark(self) -> bool:
        return any(entry.get("mark") for entries in self._overrides.values() for entry in entries)

    def has_decided(self, script: Script, part: PartMarks) -> bool:
        return bool(self._earlier) and _is_decision(self._row_for(script, part))

    def retyped(self, script: Script, part: PartMarks) -> str:
        """What the teacher says that this answer means."""
        return self._row_for(script, part).get("read_as", "")

    def settle(self, script: Script, part: PartMarks, why: str, key: str = "") -> None:
        """Give the mark that the teacher chose for this answer, or else leave it pending."""
        earlier = self._row_for(script, part)
        if earlier.get("mark") and earlier.get("key") and earlier["key"] != key:
            earlier |= {"mark": "", "mark_for_the_old_key": earlier["mark"]}
            self.notices.append(f"{REVIEW}, group {earlier['group']}: the key has changed, so its mark is set aside.")
        if script.held and earlier.get("read_as"):
            self._complain(REVIEW, earlier, "`read_as` is for one part's answer, and this is a whole script")
        self._rescale(earlier, part.out_of)
        mark = self._mark(earlier, part.out_of, REVIEW)
        if mark is not None:
            part.score, part.by_teacher = mark, True
        part.pending = mark is None and bool(why)
        reading = f"Your teacher read this as: {earlier['read_as']}." if earlier.get("read_as") else ""
        decided = _WAITING if part.pending else "" if mark is None else "Marked by your teacher."
        part.note = " ".join(filter(None, (reading, decided, _comment(earlier))))

    def record(self, script: Script, part: PartMarks, why: str, so_far: Fraction, key: str) -> None:
        """Put a script that counts into its answer's group."""
        id = _group_id(script, part)
        if id not in self.groups:
            found = {"group": id, "variant": script.variant, "part": part.id, "answer": part.typed[:LONGEST_CELL]}
            marks = {"why": why, "so_far": marks_text(so_far), "out_of": marks_text(part.out_of), "key": key}
            self.groups[id] = Group(self._earlier.get(id, {}) | found | marks, is_decided=True)
        self.groups[id].ids.append(script.id)
        self.groups[id].is_decided &= not part.pending

    def override(self, script: Script, marks: Marks) -> None:
        entries = self._overrides.pop(script.id, [])
        for entry in sorted(entries, key=_is_for_the_total):
            wanted = [piece for piece in pieces_of(entry.get("part", "")) if piece != "part"]
            part = next((part for part in marks.parts if pieces_of(part.id) == wanted), None)
            if _is_for_the_total(entry) and (mark := self._mark(entry, marks.out_of, OVERRIDES)) is not None:
                for each in marks.parts:
                    each.by_teacher |= each.pending
                    each.pending, each.note = False, each.note.replace(_WAITING, "").strip()
                note = f"Your teacher set the total to {share_text(mark, marks.out_of)}."
                note = f"{note} {_comment(entry)}".strip()
                marks.parts.append(PartMarks("", "", "", [], mark - marks.score, ZERO, note))
            elif part is None and not _is_for_the_total(entry):
                self._complain(OVERRIDES, entry, f"there is no part {entry['part']}")
            elif part and (mark := self._mark(entry, part.out_of, OVERRIDES)) is not None:
                part.score, part.pending, part.by_teacher = mark, False, True
                part.note = f"Marked by your teacher. {_comment(entry)}".strip()
            elif not entry.get("mark") and (comment := _comment(entry)):
                if part is None:
                    marks.parts.append(part := PartMarks("", "", "", [], ZERO, ZERO))
                part.note = f"{part.note} {comment}".strip()

    def check_all_used(self, scripts: Sequence[Script]) -> None:
        alike: dict[str, list[Script]] = {}
        for script in scripts if self._overrides else ():
            alike.setdefault(_id_key(script.id), []).append(script)
        for id, entries in self._overrides.items():
            self._complain(OVERRIDES, entries[0], _why_unused(id, alike.get(_id_key(id), [])))

    def review_text(self) -> str:
        """Open groups first. A decision whose answer has gone is kept, in case the answer comes back."""
        groups = sorted(
            self.groups.values(), key=lambda g: (g.is_decided, g.entry["part"], -len(g.ids), g.entry["group"])
        )
        entries = [g.entry | {"students": str(len(g.ids)), "ids": " ".join(g.ids[:LISTED_IDS])} for g in groups]
        entries += [
            entry | {"students": "0", "ids": ""}
            for id, entry in self._earlier.items()
            if id not in self.groups and _is_decision(entry)
        ]
        columns = list(dict.fromkeys([*REVIEW_COLUMNS, *(name for entry in entries for name in entry if name != "#")]))
        return csv_text([columns, *([entry.get(column, "") for column in columns] for entry in entries)])

    def _row_for(self, script: Script, part: PartMarks) -> Entry:
        return self._earlier.get(_group_id(script, part), {})

    def _rescale(self, entry: Entry, out_of: Fraction) -> None:
        """A mark was given out of the row's `out_of`, so it keeps its share when the key changes the part's marks."""
        mark, before = _number(entry.get("mark", "")), _number(entry.get("out_of", ""))
        if mark and before and 0 < mark <= before and marks_text(before) != marks_text(out_of):
            old, new = f"{entry['mark']} of {entry['out_of']}", marks_text(mark * out_of / before)
            entry |= {"mark": new, "out_of": marks_text(out_of)}
            change = f"the part's marks have changed, so {old} is now {new} of {entry['out_of']}"
            self.notices.append(f"{REVIEW}, group {entry['group']}: {change}.")

    def _mark(self, entry: Entry, out_of: Fraction, file: str) -> Fraction | None:
        if not entry.get("mark"):
            return None
        mark = _number(entry["mark"])
        if mark is not None and 0 <= mark <= out_of + Fraction(1, 200):
            return min(mark, out_of)
        self._complain(file, entry, f"the mark {entry['mark']!r} is not a number from 0 to {marks_text(out_of)}")
        return None

    def _complain(self, file: str, entry: Entry, cause: str) -> None:
        place = f"group {entry['group']}" if file == REVIEW else f"row {entry['#']}"
        self.problems[f"{file}, {place}: {cause}, so it is not applied. Correct it and run again."] = None


def _is_decision(entry: Entry) -> bool:
    return any(entry.get(column) for column in ("mark", "read_as", "comment"))


def _number(text: str) -> Fraction | None:
    try:
        value = value_of(text) if text else None
    except Unreadable:
        return None
    return None if value is None or value.symbols else Fraction(value.number)


def _comment(entry: Entry) -> str:
    """In quotation marks, so that it cannot run into our own sentences."""
    return f"Comment: “{entry['comment']}”" if entry.get("comment") else ""


def _id_key(id: str) -> str:
    """What is left of an id that was split, or that a spreadsheet took for a number."""
    return re.sub(r"^0+| ?\([^()]*\)$", "", id.casefold())


def _why_unused(id: str, alike: list[Script]) -> str:
    if any(script.id == id for script in alike):
        return f"{id!r} finished no attempt"
    ids = " or ".join(repr(script.id) for script in alike[:LISTED_IDS])
    if any(script.is_unidentified for script in alike):
        return f"several students may share the id {id!r}, which is now {ids}"
    return f"no script has the id {id!r}" + f" (did you mean {ids}?)" * bool(ids)


def _is_for_the_total(entry: Entry) -> bool:
    return entry.get("part", "").casefold() in ("", "total", "all", "score")


def _group_id(script: Script, part: PartMarks) -> str:
    """It depends on the answers alone, so it outlives new rows, a new key and a spreadsheet's edits to other cells."""
    owner = script.id if script.held else " ".join(part.rests_on.casefold().split())
    said = "\n".join((script.variant, owner, part.id, " ".join(part.typed.casefold().split())))
    return f"g{sha256(said.encode(errors='replace')).hexdigest()[:12]}"


def _entries(path: Path, needed: str) -> list[Entry]:
    if not path.exists() or not path.stat().st_size:
        return []
    advice = f"Restore its columns `{needed}` and `mark`, or move the file away to start afresh."
    table = read_table(path, lambda cells: {needed, "mark"} <= set(map(heading_key, cells)), advice)
    known = {heading_key(column): column for column in (*REVIEW_COLUMNS, *OVERRIDE_COLUMNS)}
    columns = [known.get(heading_key(heading), heading) for heading in table.header]
    for number, cells in table.rows:
        if any(cells[len(columns) :]):
            raise InputError(
                f"{path}, row {number}: it has more cells than the header. Put text with a comma in quotes."
            )
    return [
        dict(zip(columns, map(unguarded, cells), strict=False)) | {"#": str(number)} for number, cells in table.rows
    ]
