import re
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO

import pytest
from click.testing import CliRunner

import examprep
from examprep.cli import main
from examprep.web.app import create_app, listen
from examprep.web.pages import MAX_UPLOAD_BYTES
from examprep.web.questions import EXAMPLES

RETURN = "examprep: 1\ngamma: 0.5\nrewards: [1, 2, 3]\nparts: [{ask: return}]\n"
MARKUP = "<img src=x onerror=alert(1)>{{7*191}}"


@pytest.fixture
def client(app):
    return app.test_client()


def paste(client, text):
    return client.post("/", data={"text": text}, follow_redirects=True)


def upload(client, content, name):
    return client.post("/", data={"file": (BytesIO(content), name)}, follow_redirects=True)


def beside(response, name):
    return response.request.path.rpartition("/")[0] + "/" + name


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_solved(client, name):
    assert 'class="badge solved"' in paste(client, EXAMPLES[name]).text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 303),
        ({"Host": "example.invalid"}, 403),
        ({"Host": "localhost.example.invalid"}, 403),
        ({"Origin": "http://example.invalid"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
    ],
)
def test_only_our_own_pages_may_post(client, headers, status):
    assert client.post("/", data={"text": RETURN}, headers=headers).status_code == status


def test_another_site_may_link_to_a_page_but_not_load_it(client):
    statuses = [
        client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use}).status_code
        for use in ("document", "image", "iframe")
    ]
    assert statuses == [200, 403, 403]


def test_nothing_sent_names_a_file(client, tmp_path):
    path = tmp_path / "own.yaml"
    path.write_text(RETURN + "title: Kept private")
    for response in (paste(client, str(path)), paste(client, str(tmp_path)), upload(client, b"hello", str(path))):
        assert response.status_code < 500
        assert "Kept private" not in response.text


def test_users_text_stays_text(client):
    problem = f'{RETURN}title: "{MARKUP}"\ntext: "</textarea>{MARKUP}"\nstart: "{MARKUP}"'
    solved = paste(client, problem)
    pages = [
        solved,
        paste(client, f"{MARKUP} Find the return."),
        upload(client, f"{problem}\n---\n{problem}".encode(), f"{MARKUP}.yaml"),
        client.get(beside(solved, "edit")),
        client.post(beside(solved, "answer"), data={"value-0": f'">{MARKUP}', "check": ""}),
        client.post(beside(solved, "answer"), data={"sheet": MARKUP}),
        client.post(beside(solved, "correct"), data={"new-key": MARKUP, "new-value": MARKUP}),
        client.get("/bank", query_string={"search": f'">{MARKUP}'}),
        client.get("/experiments/walk", query_string={"alpha": MARKUP}),
    ]
    for page in pages:
        assert "&lt;img" in page.text
        assert not re.search(r"<img src=x|\)&gt;1337", page.text)
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("content", "name", "status", "message"),
    [
        (b"", "empty.txt", 422, "it is empty"),
        (b"\x89PNG\r\n", "photo.png", 422, "this is an image"),
        (b"%PDF-1.7 and no more", "cut.pdf", 422, "cut.pdf"),
        ("é = 1".encode("latin-1"), "old.txt", 422, "UTF-8"),
        (None, "huge.pdf", 413, "too large"),
    ],
)
def test_a_bad_upload_gets_a_message(client, content, name, status, message):
    response = upload(client, bytes(MAX_UPLOAD_BYTES) if content is None else content, name)
    assert (response.status_code, message in response.text) == (status, True)


def test_a_refusal_keeps_what_was_pasted(client):
    response = paste(client, "examprep: 1\ngama: 0.123")
    assert response.status_code == 422
    assert "gama: 0.123</textarea>" in response.text


def test_one_bad_question_does_not_hide_the_rest(client, monkeypatch):
    from examprep.api import reviewing

    monkeypatch.setattr(reviewing, "solve", lambda each: 1 / 0 if each.title else examprep.solve(each))
    page = paste(client, f"{RETURN}---\ngama: 1\n---\n{RETURN}title: Crash").text
    assert re.findall(r'class="badge [^>]*>([^<]*)', page) == ["solved", "could not be read", "could not be read"]


def test_a_written_answer_is_marked_without_giving_the_key_away(client):
    page = client.post(beside(paste(client, RETURN), "answer"), data={"sheet": "G = 1.375"}).text
    assert "consistent with" in page
    assert "2.75" not in page


def test_downloads(client):
    solved = paste(client, RETURN)
    assert examprep.solve(client.get(beside(solved, "save.yaml")).text).parts[0].answers[0].value * 4 == 11
    assert "2.75" in client.get(beside(solved, "save.md")).text
    assert "no weak points" in client.get("/sheets/weak").text
    exercise = client.post("/practice/next", data={"kind": "return"}).location
    client.post(exercise, data={"value-0": "1000"})
    paper = "/sheets/paper?questions=2&topic=td&paper=letter"
    for address in (beside(solved, "save.pdf"), "/sheets/revision?topic=td", "/sheets/weak", paper):
        assert client.get(address).data.startswith(b"%PDF")
    assert client.get("/experiments/walk?runs=2&save=png").data.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "address",
    [
        "/question/gone/solution",
        "/paper/gone",
        "/practice/7",
        "/exam/99999999999999999999",
        "/bank?topic=chess",
        "/bank/question/none",
        "/sheets/paper?questions=many",
        "/sheets/paper?questions=1&solutions=maybe",
        "/experiments/none",
        "/experiments/walk?runs=1e9",
        "/experiments/walk?seed=-1",
        "/assets/base.html",
    ],
)
def test_a_stale_or_mistyped_address_gets_a_page(client, address):
    response = client.get(address)
    assert 400 <= response.status_code < 500
    assert 'role="alert"' in response.text


def test_templates_can_be_replaced(tmp_path):
    (tmp_path / "web").mkdir()
    (tmp_path / "web" / "home.html").write_text("Our course")
    assert create_app(tmp_path).test_client().get("/").text == "Our course"


def test_a_busy_port_gets_a_message():
    with listen(0) as taken:
        assert (taken.family, taken.getsockname()[0]) == (socket.AF_INET, "127.0.0.1")
        result = CliRunner().invoke(main, ["serve", "--no-browser", "--port", str(taken.getsockname()[1])])
    assert (result.exit_code, "Choose another with --port" in result.stderr) == (1, True)


def test_the_command_serves(app):
    command = [sys.executable, "-m", "examprep", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]
            with closing(HTTPConnection("127.0.0.1", int(port), timeout=30)) as connection:
                connection.request("GET", "/")
                assert b"Solve a question" in connection.getresponse().read()
        finally:
            process.kill()
