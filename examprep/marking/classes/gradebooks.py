"""The tables that grading writes: ours, and those that Moodle's and Canvas's gradebooks import."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from examprep.errors import InputError
from examprep.marking.classes.grading import Result
from examprep.marking.classes.responses import Script
from examprep.marking.classes.tables import csv_text, read_table, unguarded
from examprep.marking.marks import marks_text


def marks_table(results: Sequence[Result], has_variants: bool) -> str:
    parts = list(dict.fromkeys(id for result in results for id in result.parts))
    header = ["id", "name", "score", "out_of", "status", *parts, *["variant"] * has_variants]
    rows = (
        [r.id, r.script.name, r.score_text, marks_text(r.out_of), r.status, *(r.parts.get(id, "") for id in parts)]
        + [r.script.variant] * has_variants
        for r in results
    )
    return csv_text([header, *rows])


def rows_table(scripts: Sequence[Script], results: Sequence[Result]) -> str:
    """What became of every row."""
    counted = {result.script.where: result for result in results}
    rows = [["source", "id", "name", "outcome", "feedback"]]
    for script in scripts:
        result = counted.get(script.where)
        outcome = f"left out: {script.left_out}" if script.left_out or not result else result.status
        why = f": {script.held}" if outcome == "pending" and script.held else ""
        rows.append([script.where, script.id, script.name, outcome + why, result.page if result else ""])
    return csv_text(rows)


def moodle_table(results: Sequence[Result], title: str) -> str:
    """Only finished marks, as one unknown user or mark that is not a number cancels the whole import."""
    marked = [result for result in results if result.status == "marked"]
    identifier = "Email address" if marked and all("@" in result.id for result in marked) else "ID number"
    return csv_text([[identifier, title, "Feedback"], *([r.id, r.score_text, r.comment] for r in marked)])


def canvas_table(results: Sequence[Result], title: str, from_canvas: bool) -> str:
    """`ID` is Canvas's own number for a student, so any other id goes under the SIS columns."""
    title = re.sub(r"(?i)(final|current) (score|grade|points)", r"\1-\2", title)  # Canvas ignores such a column
    rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]]
    if len(maxima := {result.out_of for result in results}) == 1:
        rows.append(["Points Possible", "", "", "", "", marks_text(*maxima)])
    for result in results:
        known, id = result.script.known_as, result.id
        login = known.get("login") or known.get("email") or ("" if from_canvas else id)
        ids = [known.get("canvas", ""), known.get("sis", "")] if from_canvas else ["", "" if "@" in id else id]
        if result.status == "marked":
            rows.append([result.script.name or id, *ids, login, known.get("section", ""), result.score_text])
    return csv_text(rows)


def earlier_scores(path: Path) -> dict[str, str]:
    try:
        table = read_table(path, lambda cells: cells[:3] == ["id", "name", "score"], "")
    except InputError:
        return {}
    return {unguarded(cells[0]): cells[2] for _, cells in table.rows if len(cells) > 2}


def changes(results: Sequence[Result], before: Mapping[str, str]) -> list[list[str]]:
    """Whose marks have moved since the run before."""
    moved = (result for result in results if before.get(result.id, result.score_text) != result.score_text)
    return [[r.id, r.script.name, before[r.id] or "pending", r.score_text or "pending"] for r in moved]
