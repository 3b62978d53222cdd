"""The question bank, and sheets to print."""

from flask import Blueprint, Response, current_app, request
from werkzeug.wrappers import Response as AnyResponse

from examprep.errors import InputError
from examprep.practice.bank import DIFFICULTIES, entries, entry
from examprep.practice.cards import card_blocks, cards
from examprep.practice.drill.session import Drill, Focus
from examprep.practice.progress.report import weak_points_sheet
from examprep.practice.topics import TOPICS
from examprep.practice.variants import KINDS
from examprep.rendering.document import Document
from examprep.rendering.formats import render_document
from examprep.web.pages import download, number, page, templates
from examprep.web.questions import opened

views = Blueprint("library", __name__)


@views.get("/bank")
def bank() -> Response:
    topic, search = request.args.get("topic") or None, request.args.get("search", "")
    faults: list[InputError] = []
    topics = {each.topic: TOPICS.get(each.topic, each.topic.capitalize()) for each in entries(complain=faults.append)}
    found = entries(topic, request.args.get("difficulty") or None, search)
    return page("bank", topics=topics, entries=found, difficulties=DIFFICULTIES, faults=faults)


@views.get("/bank/cards")
def concept_cards() -> Response:
    found = cards(request.args.get("topic") or None, request.args.get("search", ""))
    return page("bank", topics=TOPICS, cards=found, card_blocks=card_blocks, faults=[])


@views.get("/bank/question/<id>")
def bank_question(id: str) -> AnyResponse:
    return opened(entry(id).question, "answer")


@views.get("/sheets")
def sheets(error: InputError | str = "") -> Response:
    return page("sheets", error, topics=TOPICS, kinds=KINDS)


@views.get("/sheets/<any(revision, weak, paper):name>")
def sheet(name: str) -> Response:
    paper = "letter" if request.args.get("paper") == "letter" else "a4"
    try:
        return download(render_document(_document(name), "pdf", templates=templates(), paper=paper), f"{name}.pdf")
    except InputError as error:
        return sheets(error)


def _document(name: str) -> Document:
    from examprep.practice.papers import practice_paper
    from examprep.practice.revision import revision_sheet

    if name == "weak":
        return weak_points_sheet(current_app.config["DATA"])
    if name == "revision":
        return revision_sheet(topics=[topic for topic in request.args.getlist("topic") if topic])
    focus = Focus(request.args.get("topic", ""), request.args.get("kind", ""))
    questions = Drill().paper(focus, number(request.args.get("questions", ""), "The number of questions"))
    return practice_paper([question for _, question in questions], solutions=request.args.get("solutions", "back"))
