"""Only this computer's own pages may use the server: another site open in the same browser may not."""

import re

from flask import Response, abort, request

_OUR_HOST = re.compile(r"(?:127\.0\.0\.1|localhost)(?::\d{1,5})?", re.I)
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with none at all, browsers send our own forms with the origin "null"
}


def refuse_strangers() -> None:
    host = request.headers.get("Host", "")
    is_from_elsewhere = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    is_a_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if (
        not _OUR_HOST.fullmatch(host)
        or request.headers.get("Origin", f"http://{host}") != f"http://{host}"
        or (is_from_elsewhere and not is_a_link)
    ):
        message = "examprep answers only its own pages. Open the address that `examprep serve` printed.\n"
        abort(Response(message, 403, mimetype="text/plain"))


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response
