"""The question bank, and sheets to print."""

from typing import Any

from flask import Blueprint, Response, request
from werkzeug.wrappers import Response as AnyResponse

from examprep.api import practising
from examprep.api.reviewing import Review
from examprep.errors import InputError
from examprep.practice.bank import DIFFICULTIES, entries, entry
from examprep.practice.cards import card_blocks, cards
from examprep.practice.drill.session import Drill, Focus
from examprep.practice.progress.report import weak_points_sheet
from examprep.practice.topics import TOPICS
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
    return opened(Review(entry(id).question), "answer")


@views.get("/sheets")
def sheets(error: InputError | str = "") -> Response:
    return page("sheets", error, topics=TOPICS)


@views.get("/sheets/<any(revision, weak, paper):name>")
def sheet(name: str) -> Response:
    try:
        return download(_pdf(name), f"{name}.pdf")
    except InputError as error:
        return sheets(error)


def _pdf(name: str) -> str | bytes:
    asked = request.args
    options: dict[str, Any] = {"templates": templates(), "paper": "letter" if asked.get("paper") == "letter" else "a4"}
    if name == "weak":
        return render_document(weak_points_sheet(), "pdf", **options)
    if name == "revision":
        return practising.sheet(topics=[topic for topic in asked.getlist("topic") if topic], **options)
    fresh = Drill().paper(Focus(asked.get("topic", "")), number(asked.get("questions", ""), "The number of questions"))
    options["solutions"] = asked.get("solutions", "back")
    return practising.sheet([each for _, each in fresh], **options)
