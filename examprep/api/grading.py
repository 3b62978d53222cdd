"""Marking a class."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path

from examprep.api.checking import markable_quiz, quiz_questions, whole_paper
from examprep.api.inputs import PROBLEM_SUFFIXES, Source, is_problem_file
from examprep.errors import InputError
from examprep.marking.classes import gradebooks
from examprep.marking.classes.decisions import OVERRIDE_COLUMNS, OVERRIDES, REVIEW, Decisions
from examprep.marking.classes.grading import AttemptRule, Grader, Result
from examprep.marking.classes.likeness import likenesses
from examprep.marking.classes.output import Draft, check_folder, drafting, has_another_key, is_for_another
from examprep.marking.classes.papers import Papers
from examprep.marking.classes.report import Tally, report
from examprep.marking.classes.responses import Responses, Script, read_responses
from examprep.marking.classes.students import by_student
from examprep.marking.classes.tables import csv_text
from examprep.marking.feedback import render_marks
from examprep.notation.names import counted
from examprep.problem.question import Question
from examprep.rendering.formats import render_document

Progress = Callable[[Sequence[list[Script]]], Iterable[list[Script]]]


@dataclass
class ClassMarks:
    results: list[Result]  # one for each student
    mapping: list[tuple[str, str]]
    notes: list[str]  # what became of the rows
    warnings: list[str]
    problems: list[str]  # decisions that could not be applied

    @property
    def complete(self) -> bool:
        return not self.problems and all(result.status in ("marked", "unfinished") for result in self.results)


def grade(
    source: Source,
    responses: str | Path,
    output: str | Path,
    *,
    columns: Mapping[str, str] | None = None,
    attempt: AttemptRule = "last",
    reveal: bool = False,
    pdf: bool = False,
    title: str = "",
    force: bool = False,
    question: str | int | None = None,
    values: Mapping[str, object] | None = None,
    templates: Path | None = None,
    paper: str = "a4",
    progress: Progress = iter,
) -> ClassMarks:
    """Mark a class, and write its marks, feedback pages, report and review file into the folder `output`.

    Args:
        source: a question or a quiz, as `parse` takes it with its `question` and `values`; or a folder of variants.
        responses: a CSV or XLSX table, a Moodle, Canvas or Google Forms export, or a folder of answer files.
        columns: corrections to the column mapping, such as `{"id": "Email", "2": "Response 3"}`.
        attempt: which of a student's finished attempts counts: `last`, `first` or `best`.
        reveal: put the right answers on the feedback pages.
        pdf: write each student's feedback as a PDF too.
        title: the assignment's name in the gradebook.
        force: replace files in `output` that grading did not write, or that were edited since.
        progress: wraps the list of students, to show how far marking has come.
    """
    if attempt not in ("last", "first", "best"):
        raise InputError(f"`{attempt}` is not a rule for attempts. Choose last, first or best.")
    folder = Path(output)
    check_folder(folder, [Path(responses), *([source] if isinstance(source, Path) and source.is_file() else [])], force)
    papers = _papers(source, question, values)
    earlier = gradebooks.earlier_scores(folder / "marks.csv")
    found = _responses(Path(responses), papers, columns or {}, earlier.keys())
    title = title or ("" if papers.has_variants else papers.quiz("").title) or "Assignment"
    with drafting(folder) as draft:
        decisions, tally = Decisions(folder), Tally()
        draft.questions = likenesses(papers, found.scripts)
        is_replaced = is_for_another(folder, draft.questions, papers.quiz("").title)
        if is_replaced and decisions.exist:
            raise InputError(
                f"{folder}: it holds your decisions on another question, so nothing is replaced. Choose another "
                f"folder. If this is the same question after all, copy {REVIEW} and {OVERRIDES} into that one first."
            )
        if decisions.overrides_a_mark and has_another_key(folder, draft.questions):
            decisions.notices.append(f"The key or its marks have changed. Those in {OVERRIDES} stand: check them.")
        grader = Grader(papers, decisions, attempt, reveal)
        students = by_student(found.scripts, found.ids_are_names)
        by_id = {}
        in_pdfs: dict[str, set[str]] = {}  # by id, the characters of each
        for attempts in progress(sorted(students, key=lambda attempts: attempts[-1].variant)):
            papers.turn_to(attempts[-1].variant)
            result, marks = grader.student(attempts)
            by_id[attempts[0].id] = result
            if marks:
                tally.add(result, marks)
                stem = draft.stem_for(result.id)
                student = " · ".join(dict.fromkeys(filter(None, (result.script.name, result.id))))
                for format in ("html", "pdf") if pdf else ("html",):
                    page = render_marks(marks, format, student=student, templates=templates, paper=paper)
                    draft.write(f"{stem}.{format}", page)
                    if pdf and isinstance(page, str):
                        in_pdfs[result.id] = {character for character in set(page) if not character.isascii()}
                result.page = f"{stem}.html"
        results = [by_id[attempts[0].id] for attempts in students]
        decisions.check_all_used([result.script for result in results])
        moved = gradebooks.changes(results, {} if is_replaced else earlier)
        notes = _notes(found, results, decisions, papers, len(moved))
        warnings = [f"{folder} held the marks of another question, which are now replaced."] * is_replaced
        warnings += decisions.notices + tally.warnings(papers) + (_font_warnings(in_pdfs) if pdf else [])
        graded = ClassMarks(results, found.mapping, notes, warnings, list(decisions.problems))
        _write_tables(draft, found, results, title, papers.has_variants)
        draft.write("changes.csv", csv_text([["id", "name", "before", "now"], *moved]))
        draft.write(REVIEW, decisions.review_text())
        if not (folder / OVERRIDES).exists():
            draft.write(OVERRIDES, csv_text([OVERRIDE_COLUMNS]))
        document = report(title, results, tally, notes, graded.problems + graded.warnings)
        draft.write("report.html", render_document(document, "html", templates=templates))
    return graded


def _font_warnings(in_pdfs: Mapping[str, Set[str]]) -> list[str]:
    from examprep.rendering.pdf import without_a_glyph

    lacking = without_a_glyph("".join(character for each in in_pdfs.values() for character in each))
    ids = [id for id, characters in in_pdfs.items() if not characters.isdisjoint(lacking)]
    return [
        f"No font on this computer has {_first_few(lacking)}, so the PDF feedback of {_first_few(ids)} shows boxes. "
        "Install a font that does, such as one of the Noto family, and run again; or hand out the HTML pages."
    ] * bool(lacking)


def _first_few(names: Sequence[str]) -> str:
    return ", ".join(names[:8]) + f" and {len(names) - 8:,} more" * bool(names[8:])


def _papers(source: Source, question: str | int | None, values: Mapping[str, object] | None) -> Papers:
    sources: dict[str, Source] = {"": source}
    if isinstance(source, Path) and source.is_dir():
        sources = {path.stem: path for path in sorted(source.glob("[!.]*")) if path.suffix.lower() in PROBLEM_SUFFIXES}
        if not sources:
            raise InputError(f"{source}: this folder holds no problem files. Give one question, or its variants.")
    questions = {name: quiz_questions(each, question, values, with_written=True) for name, each in sources.items()}
    if any(each.read_by and not _is_saved(sources[name]) for name in questions for each in questions[name]):
        raise InputError(
            "A language model read this question. Save the reading as a problem file, check it against the paper, "
            "and grade with that file."
        )
    papers = Papers(questions, _wording, whole_paper(source) if "" in sources else ())
    markable_quiz(papers.quiz(""))
    return papers


def _responses(path: Path, papers: Papers, columns: Mapping[str, str], earlier_ids: Set[str]) -> Responses:
    """A folder that knows its students by Canvas's own numbers keeps them, as its decisions name them so."""
    found = read_responses(path, papers, columns)
    by_canvas = sum(script.known_as.get("canvas") in earlier_ids for script in found.scripts)
    if "id" not in columns and by_canvas > sum(script.id in earlier_ids for script in found.scripts):
        return read_responses(path, papers, {**columns, "id": "id"})
    return found


def _wording(question: Question) -> str:
    from examprep.practice.export.moodle import shown_text

    return shown_text(question)


def _is_saved(source: Source) -> bool:
    return isinstance(source, Path) and is_problem_file(source.name)


def _write_tables(draft: Draft, found: Responses, results: list[Result], title: str, has_variants: bool) -> None:
    draft.write("marks.csv", gradebooks.marks_table(results, has_variants))
    draft.write("rows.csv", gradebooks.rows_table(found.scripts, results))
    draft.write("moodle.csv", gradebooks.moodle_table(results, title))
    draft.write("canvas.csv", gradebooks.canvas_table(results, title, found.platform == "Canvas"))


def _notes(found: Responses, results: list[Result], decisions: Decisions, papers: Papers, moved: int) -> list[str]:
    count = Counter(result.status for result in results)
    groups = sum(not group.is_decided for group in decisions.groups.values())
    left_out = sum(bool(script.left_out) for script in found.scripts)
    outcomes = [
        f"{count['marked']:,} marked",
        f"{count['pending']:,} to review in {counted(groups, 'group')} ({REVIEW})" * bool(count["pending"]),
        f"{count['no id']:,} without an id of their own (rows.csv)" * bool(count["no id"]),
        f"{left_out:,} left out (rows.csv)" * bool(left_out),
    ]
    read = counted(len(found.scripts), "file" if found.platform == "folder" else "row")
    notes = [f"{read}: {', '.join(filter(None, outcomes))}."]
    notes += [f"{counted(moved, 'mark')} changed since the last run (changes.csv)."] * bool(moved)
    notes += [
        f"No column answers part {id}. Name one with --column, or give its marks in {REVIEW} or {OVERRIDES}."
        for id in dict.fromkeys(id for script in found.scripts for id in script.without_a_column)
    ]
    parts = [(id, part) for quiz in papers.used.values() for id, part in quiz.parts.items() if part.caveat]
    caveats = (f"Part {id}: {part.caveat}" for id, part in parts if part.items or not part.by_hand)
    return notes + list(dict.fromkeys(caveats))
