import io
import json
import sys
import threading
from base64 import b64decode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import typst
from click.testing import CliRunner
from PIL import Image

import examprep
from examprep.cli import main

KEY = "sk-test-0123456789"
PLAIN = "The rewards are 1, 2 and 3, and gamma = 0.5. Find the return."
STORY = "A tram earns 3 and then 4. Its driver is 90% patient. Calculate how glad she is."
MIXED = (
    "The rewards are 1, 2 and 3, and gamma = 0.5.\n\n(a) Find the return.\n\n"
    "(b) Calculate how glad a driver is who swaps the last of them for 8."
)
GOOD = "Here:\n```yaml\nexamprep: 1\ngamma: 0.9\nrewards: [3, 4]\nparts: [{ask: return}]\n```"  # 3 + 0.9 × 4


def chat(text, ending="stop"):
    return 200, {"choices": [{"index": 0, "finish_reason": ending, "message": {"role": "assistant", "content": text}}]}


def failure(status, message=""):
    return status, {"error": {"message": message}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append({"path": self.path, "headers": self.headers, **body})
        status, answer = self.server.script.pop(0)
        if status is None:
            self.server.done.wait(5)
            return
        content = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Location", f"{self.server.url}/elsewhere")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("EXAMPREP_API_KEY", KEY)
    monkeypatch.delenv("EXAMPREP_BASE_URL", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.script, server.done = [], [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.done.set()
        server.shutdown()


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def solve(server, *arguments, script=()):
    server.script += script
    result = run("solve", "-f", "json", "--model", "tiny", "--base-url", server.url, *arguments)
    assert KEY not in result.output
    return json.loads(result.stdout)["questions"][0], result


def values(question):
    return [[answer["value"] for answer in part["answers"]] for part in question["parts"]]


def images(request):
    pictures = request["messages"][0]["content"][1:]
    return [Image.open(io.BytesIO(b64decode(each["image_url"]["url"].partition(",")[2]))) for each in pictures]


def test_a_story_is_read_by_the_model_and_solved_by_us(server):
    question, result = solve(server, STORY, script=[chat(GOOD)])
    assert (values(question), question["read_by"], question["unverified"]) == ([[6.6]], "tiny", [])
    [request] = server.seen
    assert (request["path"], request["model"], result.exit_code) == ("/v1/chat/completions", "tiny", 0)
    assert request["headers"]["Authorization"] == f"Bearer {KEY}" and STORY in request["messages"][0]["content"]


def test_nothing_is_sent_unasked_or_needlessly(server, monkeypatch):
    assert run("solve", STORY, "--model", "tiny").exit_code == 2
    monkeypatch.setenv("EXAMPREP_BASE_URL", server.url)
    run("solve", STORY)
    assert "read_by" not in solve(server, PLAIN)[0]
    solve(server, "examprep: 1\ntext: Secret\nrewards: [1, 2]\nparts: [{ask: return}]")
    assert not server.seen


def test_another_services_key_is_not_sent(server, monkeypatch):
    monkeypatch.delenv("EXAMPREP_API_KEY")
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    solve(server, STORY, script=[chat(GOOD)])
    assert KEY not in str(server.seen[0]["headers"])


def test_only_unsolved_parts_are_asked_about_or_taken(server):
    reply = "examprep: 1\ngamma: 0.5\nrewards: [1, 2, 8]\nparts: [{label: a, ask: return}, {label: b, ask: return}]"
    question, _ = solve(server, MIXED, script=[chat(reply)])
    assert "with these labels: b." in server.seen[0]["messages"][0]["content"]
    assert values(question) == [[2.75], [4]]


def test_a_models_part_never_continues_from_the_rules_part(server):
    reply = "examprep: 1\nparts: [{label: b, continue: true, gamma: 0.5, rewards: [8], ask: return}]"
    assert values(solve(server, MIXED, script=[chat(reply)])[0]) == [[2.75], []]


def test_a_set_value_overrides_the_models(server):
    assert values(solve(server, STORY, "--set", "gamma=0.5", script=[chat(GOOD)])[0]) == [[5]]


@pytest.mark.parametrize(("slip", "fault"), [("gama: 0.9", "`gama` is not a key"), ("gamma: 90", "between 0 and 1")])
def test_a_faulty_reply_goes_back_with_the_error(server, slip, fault):
    question, _ = solve(server, STORY, script=[chat(GOOD.replace("gamma: 0.9", slip)), chat(GOOD)])
    assert values(question) == [[6.6]]
    assert fault in server.seen[1]["messages"][2]["content"]


def test_a_missing_value_is_not_asked_for_again(server):
    question, _ = solve(server, STORY, script=[chat(GOOD.replace("gamma: 0.9\n", ""))])
    assert len(server.seen) == 1 and question["parts"][0]["missing"][0]["key"] == "gamma"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ([chat("No."), chat("Still no.")], "twice wrote no valid problem file"),
        ([chat(GOOD, "length")], "cut off"),
        ([chat(" \n")], "empty reply"),
        ([chat(None)], "empty reply"),
        ([failure(429, f"Slow down, {KEY}")], "rate limit"),
        ([failure(401, f"Bad key {KEY}")], "refused the key"),
        ([failure(404)], "does not serve tiny"),
        ([failure(307)], "does not serve tiny"),
        ([failure(400, "The context is too small")], "The context is too small"),
        ([(200, {"choices": []})], "not answer as a chat endpoint"),
        ([(200, "Welcome")], "not answer as a chat endpoint"),
    ],
)
def test_a_failure_is_explained_and_the_rules_answers_stay(server, script, message):
    question, result = solve(server, MIXED, script=script)
    assert message in result.stderr and result.exit_code == 1
    assert values(question) == [[2.75], []] and "read_by" not in question
    assert len(server.seen) == len(script)


def test_after_a_time_out_no_more_is_sent(server):
    _, result = solve(server, STORY, MIXED, "--timeout", "0.3", script=[(None, None)])
    assert "within 0.3 seconds" in result.stderr and len(server.seen) == 1


def test_a_stopped_server_and_a_missing_package(server, monkeypatch):
    server.shutdown()
    server.server_close()
    with pytest.warns(UserWarning, match="cannot be reached"):
        assert not examprep.parse_with_model(STORY, "tiny", server.url)[0].read_by
    monkeypatch.setitem(sys.modules, "openai", None)
    assert "pip install openai" in solve(server, STORY)[1].stderr


def test_a_key_in_the_address_is_refused_and_not_printed(server):
    result = run("solve", STORY, "--model", "tiny", "--base-url", server.url.replace("//", f"//me:{KEY}@"))
    assert result.exit_code == 1 and KEY not in result.output and not server.seen


@pytest.fixture
def paper(tmp_path):
    pages = f"= Question 1\n{PLAIN}\n#set page(flipped: true)\n= Question 2\n{STORY}"
    (source := tmp_path / "paper.typ").write_text(pages)
    typst.compile(source, path := tmp_path / "paper.pdf")
    return path


def test_a_pdf_question_goes_with_its_own_page_alone(server, paper):
    assert solve(server, paper, script=[chat(GOOD)])[1].exit_code == 0
    [request] = server.seen
    [page] = images(request)
    assert page.width > page.height and PLAIN not in request["messages"][0]["content"][0]["text"]


def test_a_model_without_sight_gets_the_words_alone(server, paper):
    question, result = solve(server, paper, "-q", 2, script=[failure(500, "No image input"), chat(GOOD)])
    assert values(question) == [[6.6]] and "without the page images" in result.stderr
    assert isinstance(server.seen[1]["messages"][0]["content"], str)


@pytest.mark.parametrize("name", ["shot.png", "photo.jpg", "scan.pdf"])
def test_no_number_from_a_picture_is_verified(server, tmp_path, name):
    Image.new("RGB", (60, 40), "white").save(tmp_path / name)
    question, _ = solve(server, tmp_path / name, script=[chat(GOOD)])
    assert question["unverified"] == ["gamma = 0.9", "rewards = 3", "rewards = 4"]
    assert len(images(server.seen[0])) == 1


def test_a_value_that_diverges_is_no_fault_of_the_model(server):
    endless = GOOD.replace("gamma: 0.9\nrewards: [3, 4]", "gamma: 1\nplans: {s: {forever: [3]}}")
    question, _ = solve(server, STORY, script=[chat(endless)])
    assert len(server.seen) == 1 and question["parts"][0]["diverges"]
