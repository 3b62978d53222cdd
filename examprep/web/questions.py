"""Pasting a question, checking how it was read, and then its solution or one's own answers."""

from collections.abc import Callable, Sequence
from pathlib import PureWindowsPath
from typing import Any

from flask import Blueprint, Response, abort, redirect, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from examprep.api import correcting
from examprep.api.assisted import parse_reply
from examprep.api.checking import markable
from examprep.api.inputs import PASTED, Reading, read_content, with_values
from examprep.api.reviewing import Review, reviewed
from examprep.api.solutions import render
from examprep.errors import InputError
from examprep.marking.feedback import marks_html
from examprep.marking.marker import mark
from examprep.practice.drill.script import Script
from examprep.problem.file import dump
from examprep.problem.question import Question
from examprep.reading.guided.tasks import groups_for
from examprep.rendering.solutions import reading_blocks
from examprep.web.pages import download, echo, numbered_fields, page, templates
from examprep.web.shelf import Shelf

EXAMPLES = {
    "Bandit": "A two-armed Bernoulli bandit has true means 0.7 for arm A and 0.4 for arm B. So far, A has given the "
    "rewards 1, 0, 1, 1 and B has given 0, 1.\n\n(a) Find the regret so far.\n"
    "(b) Find each arm's UCB1 index. Which arm is pulled next?\n(c) Give each arm's posterior, from a Beta(1,1) prior.",
    "Q-learning": "An agent in state s takes action up, receives reward 2 and lands in state t. Q(s, up) = 1, "
    "Q(t, up) = 3 and Q(t, down) = 5. With α = 0.5 and γ = 0.9, find Q(s, up) after one Q-learning update.",
    "Return": "An agent receives the rewards 4, 0, -2 and 8, and then the episode ends. With γ = 0.5, find the return.",
}
VIEWS = "any(solution, steps, answer)"

views = Blueprint("questions", __name__)
_questions: Shelf[Review] = Shelf(500)
_papers: Shelf[tuple[str, list[Review | InputError]]] = Shelf(20)


def opened(review: Review, view: str = "solution", anchor: str | None = None) -> AnyResponse:
    return redirect(url_for("questions.show", token=_questions.put(review), view=view, _anchor=anchor), 303)


@views.get("/")
def home() -> Response:
    return page("home", examples=EXAMPLES, text="")


@views.post("/")
def read() -> AnyResponse:
    text = request.form.get("text", "").replace("\r\n", "\n")
    upload = request.files.get("file")
    name = PureWindowsPath(upload.filename or "").name if upload else PASTED
    try:
        found = read_content(upload.read() if upload else text, name)
        return _listed(name, found, "answer" if "try" in request.form else "solution")
    except InputError as error:
        return page("home", error, examples=EXAMPLES, text=text)


@views.get("/paper/<token>")
def paper(token: str) -> Response:
    name, entries = _papers.get(token)
    if "pdf" in request.args:
        solutions = [each.solution for each in entries if isinstance(each, Review)]
        return download(render(solutions, "pdf", templates=templates()), "solutions.pdf")
    view = "answer" if request.args.get("view") == "answer" else "solution"
    return page("paper", name=name, entries=entries, token=token, view=view)


@views.get(f"/paper/<token>/<int:place>/<{VIEWS}:view>")
def question_of_paper(token: str, place: int, view: str) -> AnyResponse:
    entries = _papers.get(token)[1]
    if place >= len(entries) or not isinstance(entry := entries[place], Review):
        abort(404)
    return opened(entry, view)


@views.get(f"/question/<token>/<{VIEWS}:view>")
def show(token: str, view: str) -> Response:
    return _answers(token) if view == "answer" else _solution(token, view)


@views.post("/question/<token>/answer")
def check(token: str) -> Response:
    return _answers(token)


@views.post("/question/<token>/echo")
def echo_value(token: str) -> Response:
    return echo(Script(_questions.get(token).scheme, numbered_fields("value")))


@views.post("/question/<token>/guide")
def guide(token: str) -> AnyResponse:
    form, part = request.form, request.form.get("part", 0, int)
    reply = form.get("offered") or form.get("reply", "")
    return _changed(token, lambda review: review.guided(part, form["step"], form.get("key", ""), reply))


@views.post("/question/<token>/correct")
def correct(token: str) -> AnyResponse:
    key, value = request.form.get("new-key", "").strip(), request.form.get("new-value", "").strip()
    added = {key: value} if key or value else {}
    return _changed(token, lambda review: with_values(correcting.corrected(review.question, request.form), added))


@views.post("/question/<token>/reply")
def take_reply(token: str) -> AnyResponse:
    try:
        return _listed("the chatbot's reply", parse_reply(request.form["chatbot"], _questions.get(token).question))
    except InputError as error:
        return _solution(token, "solution", error)


@views.get("/question/<token>/edit")
def edit(token: str) -> Response:
    question = _questions.get(token).question
    return page("home", examples={}, text=dump([question]) if "file" in request.args else question.text)


@views.get("/question/<token>/save.<any(pdf, md, yaml):suffix>")
def save(token: str, suffix: str) -> Response:
    review = _questions.get(token)
    if suffix == "yaml":
        return download(dump([review.question]), "question.yaml")
    if suffix == "md":
        return download(render(review.solution, "markdown", templates=templates()), "solution.md")
    return download(render(review.solution, "pdf", templates=templates()), "solution.pdf")


def _changed(token: str, change: Callable[[Review], Question]) -> AnyResponse:
    view = "steps" if request.form.get("view") == "steps" else "solution"
    try:
        changed = Review(change(_questions.get(token)), is_corrected=True)
        return opened(changed, view, f"part-{part}" if (part := request.form.get("part", type=int)) else None)
    except InputError as error:
        return _solution(token, view, error)


def _solution(token: str, view: str, error: InputError | str = "") -> Response:
    review = _questions.get(token)
    context = {
        "parts": review.parts(full="full" in request.args),
        "passages": correcting.passages(review.question),
        "groups": correcting.groups(review.question),
        "given": reading_blocks(review.question),
        "menu_groups": groups_for(review.question.text),
    }
    return page("solution", error, review=review, token=token, view=view, **context)


def _answers(token: str) -> Response:
    review, form = _questions.get(token), request.form
    taken = {part: int(count) for part, count in numbered_fields("hints").items() if count in map(str, range(1000))}
    if (part := form.get("hint", type=int)) is not None:
        taken[part] = taken.get(part, 0) + 1
    context: dict[str, Any] = {"review": review, "token": token, "view": "answer", "marks": None, "sheet": ""}
    try:
        context["script"] = script = Script(markable(review.scheme), numbered_fields("value"), taken)
        if "sheet" in form:
            context["sheet"] = marks_html(mark(review.scheme, form["sheet"]), templates())
        elif "check" in form or "reveal" in form:
            context["marks"] = script.marks(reveal="reveal" in form)
    except InputError as error:
        return page("answer", error, **{"script": None} | context)
    return page("answer", **context)


def _listed(name: str, found: Sequence[Reading], view: str = "solution") -> AnyResponse:
    """Open a lone question at once, and list several."""
    if len(found) > 1:
        entries = list(map(reviewed, found))
        return redirect(url_for(".paper", token=_papers.put((name, entries)), view=view), 303)
    if isinstance(found[0], InputError):
        raise found[0]
    return opened(Review(found[0]), view)
