"""A pasted question on the warm server, from the form to the whole page, against starting Python with sympy."""

import subprocess
import sys
import threading
import time
from contextlib import closing
from http.client import HTTPConnection
from statistics import median, quantiles
from urllib.parse import urlencode

from examprep.practice.bank import entries
from examprep.web import app


def _paste(connection: HTTPConnection, text: str) -> float:
    start = time.perf_counter()
    connection.request("POST", "/", urlencode({"text": text}), {"Content-Type": "application/x-www-form-urlencoded"})
    (posted := connection.getresponse()).read()
    connection.request("GET", posted.headers["Location"])
    (page := connection.getresponse()).read()
    assert page.status == 200
    return time.perf_counter() - start


def _import_sympy() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import sympy"], check=True)
    return time.perf_counter() - start


def measure() -> list[tuple[str, str, float, float]]:
    application, listener = app.create_app(), app.listen(0)
    app.warm_up(application)
    threading.Thread(target=app.server(application, listener).run, daemon=True).start()
    with closing(HTTPConnection(*listener.getsockname())) as connection:
        times = [_paste(connection, entry.text) for entry in entries()]  # each is new to the server
    floor = min(_import_sympy() for _ in range(3))
    return [
        ("page: paste a bank question, median", "import sympy", median(times), floor),
        ("page: paste a bank question, 9th decile", "import sympy", quantiles(times, n=10)[-1], floor),
    ]
