"""What all the views share: filling a template, sending a file, and reading a form of answers."""

import re
from io import BytesIO
from pathlib import Path
from typing import Any

from flask import Response, current_app, jsonify, request, send_file, url_for

from examprep.errors import InputError
from examprep.marking.marks import marks_text
from examprep.practice.drill.script import Script
from examprep.practice.setting_out import question_blocks
from examprep.problem.setup import given
from examprep.rendering.formats import render_template
from examprep.rendering.given import given_blocks
from examprep.rendering.prose import prose_blocks, prose_text, remark_text

MAX_UPLOAD_BYTES = 30_000_000
_SHARED = {
    "url": url_for, "request": request, "prose": prose_blocks, "line": prose_text, "remark": remark_text,
    "question_blocks": question_blocks, "data_blocks": lambda setup: given_blocks(given(setup)),
    "marks_text": marks_text, "max_upload": MAX_UPLOAD_BYTES,
}  # fmt: skip


def page(name: str, error: Exception | str = "", status: int = 200, /, **context: Any) -> Response:
    """With an `error`, the page shows it and its forms keep what was typed."""
    html = render_template(f"web/{name}.html", templates(), error=str(error), **_SHARED, **context)
    return Response(html, 422 if error and status == 200 else status, mimetype="text/html")


def download(content: str | bytes, name: str) -> Response:
    data = content.encode() if isinstance(content, str) else content
    return send_file(BytesIO(data), as_attachment=True, download_name=name)


def numbered_fields(prefix: str) -> dict[int, str]:
    """The form's fields `PREFIX-0`, `PREFIX-1` and so on, by their number."""
    pattern = re.compile(rf"{prefix}-([0-9]{{1,6}})")
    return {int(found[1]): text for name, text in request.form.items() if (found := pattern.fullmatch(name))}


def number(text: str, what: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()):
        raise InputError(f"{what} must be a whole number, such as 4.")
    return int(text)


def echo(script: Script) -> Response:
    """How each value of the script is read, for the page to show as it is typed."""
    return jsonify({place: script.echo(place)._asdict() for place in script.typed if place in script.items})


def templates() -> Path | None:
    folder: Path | None = current_app.config["TEMPLATES"]
    return folder
