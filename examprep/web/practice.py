"""Drills, mock exams and progress."""

from flask import Blueprint, Response, redirect, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from examprep.errors import InputError
from examprep.marking.marks import total
from examprep.practice.drill.script import Script
from examprep.practice.drill.session import EXAM_QUESTIONS, Drill, Focus, card_of, is_running
from examprep.practice.progress import report
from examprep.practice.progress.store import Exercise
from examprep.practice.topics import TOPICS
from examprep.practice.variants import KINDS
from examprep.web.pages import echo, number, numbered_fields, page

ID = "<int(max=999999999):id>"

views = Blueprint("practice", __name__)


@views.get("/practice")
def start(error: InputError | str = "") -> Response:
    drill = Drill()
    return page("practice", error, topics=TOPICS, kinds=KINDS, left=drill.unfinished(Focus()), exam=drill.open_exam())


@views.post("/practice/next")
def next_exercise() -> AnyResponse:
    drill, after = Drill(), request.form.get("after", "")
    try:
        fresh = drill.next(_focus(), drill.store.exercise(number(after, "The exercise")) if after else None)
    except InputError as error:
        return start(error)
    return _to_exercise(fresh)


@views.get(f"/practice/{ID}")
def exercise(id: int, error: InputError | str = "") -> AnyResponse:
    drill, shown = Drill(), "" if error else request.args.get("show", "")
    found = drill.store.exercise(id)
    if found.exam:
        return redirect(url_for(".exam", id=found.exam), 303)
    context = {"exercise": found, "topic": TOPICS.get(found.topic, ""), "is_a_return": drill.is_a_return(found)}
    context |= {"focus": _focus_fields(), "shown": shown}
    if not found.problem:
        return page("card", card=card_of(found), typed=drill.store.draft(id).get(0, ""), **context)
    script = drill.script(found)
    marks = script.marks(reveal=shown == "solution") if shown else None
    solution = script.working() if shown == "solution" else None
    return page("exercise", error, script=script, marks=marks, solution=solution, **context)


@views.post(f"/practice/{ID}")
def answer(id: int) -> AnyResponse:
    drill, form, typed = Drill(), request.form, numbered_fields("value")
    found = drill.store.exercise(id)
    if found.exam:
        return exercise(id)
    if "marked" in form:
        drill.mark_card(found, form.getlist("point", int))
        return _to_exercise(drill.next(_focus(), found))
    if not found.problem or "hint" in form:
        drill.save(found, typed)
        if "hint" in form:
            drill.store.take_hint(id, number(form["hint"], "The part"))
        return _to_exercise(found, "" if found.problem else "answer")
    try:
        drill.submit(found, typed, giving_up="reveal" in form)
    except InputError as error:
        return exercise(id, error)
    return _to_exercise(found, "solution" if "reveal" in form else "marks")


@views.post(f"/practice/{ID}/save")
def save(id: int) -> Response:
    drill = Drill()
    found = drill.store.exercise(id)
    drill.save(found, typed := numbered_fields("value"))
    return echo(Script(drill.script(found).scheme, typed))


@views.post("/exam")
def start_exam() -> AnyResponse:
    drill, form = Drill(), request.form
    try:
        questions = number(form.get("questions") or str(EXAM_QUESTIONS), "The number of questions")
        minutes = number(form["minutes"], "The time") if form.get("minutes") else None
        begun = drill.open_exam() or drill.start_exam(_focus(), questions, minutes)
    except InputError as error:
        return start(error)
    return redirect(url_for(".exam", id=begun.id), 303)


@views.get(f"/exam/{ID}")
def exam(id: int) -> Response:
    drill = Drill()
    found = drill.store.exam(id)
    scripts = {each.id: drill.script(each) for each in drill.store.exercises_of(id)}
    if is_running(found):
        return page("exam", exam=found, scripts=scripts)
    marked = drill.hand_in(found)
    score, out_of = total(marks.score for marks in marked), total(marks.out_of for marks in marked)
    results = [
        (key, script, marks, script.working()) for (key, script), marks in zip(scripts.items(), marked, strict=True)
    ]
    return page("results", results=results, score=score, out_of=out_of)


@views.post(f"/exam/{ID}")
def hand_in(id: int) -> AnyResponse:
    drill = Drill()
    typed = {each: numbered_fields(f"q{each.id}") for each in drill.store.exercises_of(id)}
    drill.hand_in(drill.store.exam(id), typed)
    return redirect(url_for(".exam", id=id), 303)


@views.get("/progress")
def progress() -> Response:
    return page("progress", progress=report.progress())


def _focus_fields() -> dict[str, str]:
    """The student's choice, which each address of a drill carries on to the next."""
    return {name: value for name in ("topic", "kind", "cards") if (value := request.values.get(name))}


def _focus() -> Focus:
    fields = _focus_fields()
    return Focus(
        fields.get("topic", ""), fields.get("kind", ""), {"only": True, "none": False}.get(fields.get("cards", ""))
    )


def _to_exercise(exercise: Exercise, show: str = "") -> AnyResponse:
    return redirect(url_for(".exercise", id=exercise.id, show=show or None, **_focus_fields()), 303)  # type: ignore[arg-type]
