"""The course's experiments, with controls."""

from base64 import b64encode

from flask import Blueprint, Response, abort, request

from examprep.errors import InputError
from examprep.practice.simulations import EXPERIMENTS, simulate
from examprep.practice.simulations.experiment import Result
from examprep.web.pages import download, number, page

views = Blueprint("experiments", __name__, url_prefix="/experiments")


@views.get("/")
@views.get("/<name>")
def show(name: str = "walk") -> Response:
    if name not in EXPERIMENTS:
        abort(404)
    try:
        result = _run(name)
    except InputError as error:
        return page("experiment", error, experiments=EXPERIMENTS, name=name, result=None)
    if (format := request.args.get("save")) in ("svg", "png", "pdf"):
        return download(result.plot(format), f"{name}.{format}")  # type: ignore[arg-type]
    return page("experiment", experiments=EXPERIMENTS, name=name, result=result, plot=b64encode(result.plot()).decode())


def _run(name: str) -> Result:
    seed = number(request.args.get("seed") or "0", "The seed")
    typed = {each.key: request.args.get(each.key, "").strip() for each in EXPERIMENTS[name].settings}
    return simulate(name, {key: text for key, text in typed.items() if text}, seed)
