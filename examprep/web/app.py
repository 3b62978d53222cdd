"""The application, and the server that runs it."""

import logging
import os
import socket
from pathlib import Path

from flask import Flask, Response, request, send_file, url_for
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server
from werkzeug.exceptions import HTTPException

from examprep.errors import ExamprepError, InputError
from examprep.files import MAX_TEXT_BYTES
from examprep.rendering.formats import render_template, template_file
from examprep.web import experiments, guard, library, practice, questions
from examprep.web.pages import MAX_UPLOAD_BYTES, page, templates

LOOPBACK = "127.0.0.1"
ASSETS = {
    "app.css": ("web/app.css", "text/css"),
    "app.js": ("web/app.js", "text/javascript"),
    "icon.svg": ("web/icon.svg", "image/svg+xml"),
    "maths.woff2": ("fonts/maths.woff2", "font/woff2"),
}
FAILURES = {
    404: "There is no such page. Choose one from the menu.",
    405: "This address only takes a form. Choose a page from the menu.",
    413: f"That is too large: the limits are {MAX_UPLOAD_BYTES / 1e6:g} MB for a file and {MAX_TEXT_BYTES / 1e6:g} MB "
    "for text. Split it, or paste one question.",
    500: "examprep failed on this. The fault is ours: please report it, with what the terminal shows.",
}


def create_app(templates: Path | None = None) -> Flask:
    """`templates` replace the shipped ones of the same name."""
    app = Flask(__name__, static_folder=None)
    app.config.update(TEMPLATES=templates, MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES, MAX_FORM_MEMORY_SIZE=MAX_TEXT_BYTES)
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.add_headers)
    for module in (questions, practice, library, experiments):
        app.register_blueprint(module.views)
    app.add_url_rule("/assets/style.css", "style", _style)
    app.add_url_rule(f"/assets/<any({', '.join(map(repr, ASSETS))}):name>", "asset", _asset)
    app.register_error_handler(ExamprepError, lambda error: page("failure", error))
    app.register_error_handler(HTTPException, _failure)
    return app


def listen(port: int) -> socket.socket:
    """Take the port on loopback alone. Port 0 takes any that is free."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"Port {port} cannot be used ({cause}). Choose another with --port.") from None


def server(app: Flask, listener: socket.socket) -> BaseWSGIServer | MultiSocketServer:
    # One thread is enough for one student, and neither PDFium nor matplotlib is safe with more
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return create_server(app, sockets=[listener], threads=1, max_request_body_size=4 * MAX_UPLOAD_BYTES)


def warm_up(app: Flask) -> None:
    """Load the readers, the solvers and the templates now, so that the first question does not wait for them."""
    for text in questions.EXAMPLES.values():
        app.test_client().post("/", data={"text": text}, follow_redirects=True)


def _style() -> Response:
    sheet = render_template("style.css", templates(), font_url=url_for("asset", name="maths.woff2"))
    response = Response(sheet, mimetype="text/css")
    response.add_etag()
    response.make_conditional(request)
    return response


def _asset(name: str) -> Response:
    path, mimetype = ASSETS[name]
    return send_file(template_file(path, templates()).resolve(), mimetype)


def _failure(error: HTTPException) -> Response:
    status = error.code or 500
    return page("failure", FAILURES.get(status, "That request could not be understood. Go back and try again."), status)
