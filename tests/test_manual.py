"""Every example of the manual and of `--help` runs, in the order of its page, and every link resolves."""

import csv
import re
import shlex
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
import typst
from click.testing import CliRunner

import examprep
from examprep.cli import COMMANDS, main
from examprep.reading.assisted.endpoint import Endpoint
from examprep.web import app

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: (page, page.read_text(encoding="utf-8")) for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)

RETURN = "The rewards are 3, 4 and 8, and gamma = 0.5. Find the return."
REGRET = "True means 0.7 and 0.4, pulled 20 and 6 times. What is the pseudo-regret?"
STORY = "A tram earns 3, 4 and 8. Its driver's patience is 0.5. Calculate how glad she is."  # only a model reads this
PROBLEM = "examprep: 1\ngamma: 0.5\nrewards: [3, 4, 8]\nparts: [{ask: return}]\n"
REPLY = f"Here it is:\n```yaml\n{PROBLEM}```\n"
FILES = {
    "exam.md": f"## Question 7\n\n{REGRET}\n\n## Question 8\n\n{RETURN}\n",
    "homework.txt": RETURN,
    "homework.tex": "The rewards are $3$, $4$ and $8$, and $\\gamma = 0.5$. Find the return.",
    "past-papers/june.txt": RETURN,
    "past-papers/august.md": REGRET,
    "q8.yaml": PROBLEM,
    "answers.txt": "1. 7\n",
    "reply.txt": REPLY,
}
# It shows how a value that is not given is written down
INCOMPLETE = ['examprep parse "The rewards are 4, 2 and 8. Find the return." -o question.yaml']


def run(arguments, typed=""):
    return CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)


def commands_in(text):
    found = re.findall(r"(?:^ *|^\$ |&& )(examprep [a-z-].*)", text, re.M)
    return [shlex.split(line, comments=True)[1:] for line in found]


def page_commands(text):
    return commands_in("".join(code for kind, code in FENCE.findall(text) if kind in ("", "sh", "console")))


def python_in(text):
    return "\n".join(code for kind, code in FENCE.findall(text) if kind == "python")


@pytest.fixture(autouse=True)
def stand_ins(tmp_path, monkeypatch):
    """No example reaches a model, opens a browser, takes the port that it names, or serves for ever."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Endpoint, "ask", lambda self, messages: REPLY)
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    listen = app.listen
    monkeypatch.setattr(app, "listen", lambda port: listen(0))

    def serve_one_page(application, listener):
        listener.close()
        assert application.test_client().get("/").status_code == 200
        return SimpleNamespace(run=lambda: None)

    monkeypatch.setattr(app, "server", serve_one_page)


def write_inputs(examples):
    """The files that the examples read and do not write."""
    for name, text in FILES.items():
        if f"-o {name}" not in examples:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
    if "exam.pdf" in examples:
        eighth = STORY if "model" in examples else RETURN
        Path("exam.typ").write_text(f"= Question 7\n{REGRET}\n= Question 8\n{eighth}", encoding="utf-8")
        typst.compile("exam.typ", "exam.pdf")
    if "--weak" in examples:
        run(["practice", "return", "-n", "1"], "12345\n\n")


def write_class(question, responses):
    """Two students who left every part blank."""
    if not question.exists():
        run(["generate", "return", "-n", "2", "-o", str(question)])
    parts = range(1, len(examprep.parse(question)[0].parts) + 1)
    rows = [["Email address" if responses.suffix == ".xlsx" else "id", "variant", *(f"Part {each}" for each in parts)]]
    rows += [[f"s{number}", str(number), *("-" for _ in parts)] for number in (1, 2)]
    rows = rows if question.is_dir() else [[row[0], *row[2:]] for row in rows]
    if responses.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(responses)
    else:
        with responses.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)


def follow(commands):
    write_inputs("\n".join(map(" ".join, commands)))
    for arguments in commands:
        if arguments[0] == "grade":
            write_class(Path(arguments[1]), Path(arguments[2]))
        result = run(arguments, REPLY if "-" in arguments else "")
        status = 1 if arguments in commands_in("\n".join(INCOMPLETE)) else 0
        assert result.exit_code == status, f"examprep {shlex.join(arguments)}\n{result.output}"
        assert result.output.strip()
        if "-o" in arguments:
            written = Path(arguments[arguments.index("-o") + 1])
            assert any(written.iterdir()) if written.is_dir() else written.stat().st_size


@pytest.mark.parametrize("name", sorted(name for name, (_, text) in PAGES.items() if page_commands(text)))
def test_the_commands_of_a_page_run(name):
    follow(page_commands(PAGES[name][1]))


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_each_help_has_examples_that_run(command):
    examples = commands_in(run([*command.split(), "--help"]).stdout.partition("Example")[2])
    assert examples
    follow(examples)


@pytest.mark.parametrize("name", sorted(name for name, (_, text) in PAGES.items() if python_in(text)))
def test_the_python_of_a_page_runs(name):
    code = python_in(PAGES[name][1])
    write_inputs(code)
    names = {"examprep": examprep, "Path": Path, "text": STORY, "reply": REPLY}
    exec(code, names)
    for expression, stated in re.findall(r"""^(examprep\..*?) +# (True|False|"\w+")$""", code, re.M):
        assert eval(expression, names) == eval(stated)
    assert all(Path(written).stat().st_size for written in re.findall(r'Path\("(.*?)"\)\.write', code))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text(encoding="utf-8")), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", sorted(PAGES))
def test_the_links_of_a_page_resolve(name):
    page, text = PAGES[name]
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", text))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target)
