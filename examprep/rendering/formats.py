"""Writing a document in each format, through the templates."""

import traceback
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from examprep.errors import ExamprepError, InputError
from examprep.files import shipped
from examprep.notation.names import printable
from examprep.rendering.document import Block, Document
from examprep.rendering.filters import FILTERS

TEMPLATES = {"text": "document.txt", "markdown": "document.md", "html": "document.html"}
DOCUMENT_FORMATS = (*TEMPLATES, "pdf")
FORMATS = (*DOCUMENT_FORMATS, "json")  # of solutions and marks


def check_format(format: str, allowed: Sequence[str] = FORMATS) -> None:
    if format not in allowed:
        raise InputError(f"`{format}` is not a format. Choose one of {', '.join(allowed)}.")


def render_document(
    document: Document, format: str, *, templates: Path | None = None, paper: str = "a4"
) -> str | bytes:
    """The document as `text`, `markdown` or `html` (a string), or as `pdf` (bytes)."""
    if format == "pdf":
        from examprep.rendering.pdf import render_pdf

        return render_pdf(document, template_file("document.typ", templates), paper)
    return render_template(TEMPLATES[format], templates, document=document).rstrip() + "\n"


def blocks_html(blocks: Sequence[Block], templates: Path | None = None) -> Markup:
    """Blocks as HTML, for a page that has the shipped style sheet."""
    return Markup(render_template("fragment.html", templates, blocks=blocks))


def render_template(name: str, templates: Path | None = None, /, **context: Any) -> str:
    """Fill a template, taking it from the folder `templates` if that has one of the name."""
    try:
        return printable(environment(templates).get_template(name).render(context))
    except jinja2.TemplateSyntaxError as error:
        raise InputError(f"{error.filename}, line {error.lineno}: the template is broken. {error.message}") from None
    except Exception as error:
        if templates is None or isinstance(error, ExamprepError):
            raise
        raise InputError(f"{_place(error, templates)}: the template is broken. {error}") from None


def template_file(name: str, templates: Path | None = None) -> Path:
    return templates / name if templates and (templates / name).is_file() else shipped("templates") / name


@cache
def environment(templates: Path | None = None) -> jinja2.Environment:
    """Templates named *.html and *.xml escape what they print. `shipped/NAME` is always the shipped template."""
    ours = jinja2.FileSystemLoader(shipped("templates"))
    theirs = [jinja2.FileSystemLoader(templates, encoding="utf-8-sig")] if templates else []
    found = jinja2.Environment(
        loader=jinja2.ChoiceLoader([*theirs, ours, jinja2.PrefixLoader({"shipped": ours})]),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=templates is not None,
    )
    found.filters.update(FILTERS)
    found.globals["maths_font"] = maths_font
    return found


@cache
def maths_font() -> str:
    """The maths font as an address that holds the font itself."""
    import base64

    return "data:font/woff2;base64," + base64.b64encode(template_file("fonts/maths.woff2").read_bytes()).decode()


def _place(error: Exception, templates: Path) -> str:
    """Jinja puts each template's own line numbers into the traceback."""
    folder = templates.resolve()
    frames = [f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename).resolve().is_relative_to(folder)]
    return f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else str(templates)
