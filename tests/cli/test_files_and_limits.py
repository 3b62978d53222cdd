"""Files as people save them, and each stated limit from both sides, through the command."""

import io
import json
import zipfile
from pathlib import Path

import pytest
import typst
from click.testing import CliRunner

import examprep
from examprep.cli import main

RETURN = "The rewards are 1, 2 and 3.\n\nWith γ = 0.5, find the return.\n"  # 1 + 1 + 0.75


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("q.txt").write_text(RETURN, encoding="utf-8")


def run(*arguments, input=None):
    return CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)


def values(*arguments):
    questions = json.loads(run("solve", "--format", "json", *arguments).stdout)["questions"]
    return [each["value"] for one in questions for part in one["parts"] for each in part["answers"] if each["asked"]]


def zipped():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("inside.txt", RETURN)
    return content.getvalue()


@pytest.mark.parametrize(
    "text",
    ["\ufeff" + RETURN, RETURN.replace("\n", "\r\n"), RETURN.replace("\n", "\r"), f"\n\n# Homework\n\n{RETURN}\n\n"],
)
def test_a_resaved_file_gives_the_same_answer(text):
    Path("Q2.TXT").write_bytes(text.encode())
    assert values("Q2.TXT") == [2.75]


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("greek.txt", RETURN.encode("cp1253"), "UTF-8"),
        ("wide.txt", RETURN.encode("utf-16"), "UTF-8"),
        ("empty.md", b"", "empty"),
        ("paper.zip", zipped(), "text"),
        ("paper.xlsx", zipped(), "text"),
        ("noise.txt", bytes(range(256)), "text"),
        ("torn.pdf", b"%PDF-1.7\n1 0 obj", "PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_and_the_rest_are_solved(name, content, advice):
    Path(name).write_bytes(content)
    result = run("solve", name, "q.txt")
    assert result.exit_code == 1
    assert name in result.stderr and advice in result.stderr
    assert "2.75" in result.stdout


def test_a_question_without_its_quotes_gets_one_message():
    result = run("solve", *RETURN.split())
    assert result.exit_code == 2
    assert result.stderr.count("Error") == 1 and "in quotes" in result.stderr


def test_only_python_is_told_of_paths():
    assert "Path" not in run("solve", "exam.pdf").stderr
    with pytest.raises(examprep.ExamprepError, match=r"Path\('q.txt'\)"):
        examprep.solve("q.txt")


def test_a_file_that_is_open_elsewhere_stays_whole(monkeypatch):
    def locked(*arguments):
        raise PermissionError(13, "Permission denied")

    Path("out.md").write_text("earlier")
    monkeypatch.setattr(Path, "replace", locked)
    result = run("solve", "q.txt", "-o", "out.md", "--force")
    assert result.exit_code == 1 and "Close it" in result.stderr
    assert Path("out.md").read_text() == "earlier"
    assert sorted(path.name for path in Path().iterdir()) == ["out.md", "q.txt"]


def test_a_broken_template_is_named_with_its_line():
    Path("mine/practice/variants").mkdir(parents=True)
    Path("mine/practice/variants/return.md").write_text("Fine.\n{% if %}\n")
    result = run("generate", "return", "--templates", "mine")
    assert result.exit_code == 1 and "return.md, line 2" in result.stderr


def test_a_title_stays_text():
    page = run("sheet", "q.txt", "--title", "<b>{{ 6 * 7 }} & 5%", "--format", "html").stdout
    assert "&lt;b&gt;{{ 6 * 7 }} &amp; 5%" in page


def test_the_size_of_a_text_file():
    problem = b"examprep: 1\ngamma: 0.5\nrewards: [1, 2, 3]\nparts: [{ask: return}]\n#"
    Path("full.yaml").write_bytes(problem.ljust(5_000_000, b"x"))
    Path("over.txt").write_bytes(over := problem.ljust(5_000_001, b"x"))
    assert values("full.yaml") == [2.75]
    assert "limit of 5 MB" in run("solve", "over.txt").stderr
    assert "limit of 5 MB" in run("solve", "-", input=over).stderr


def test_a_question_that_is_too_long_does_not_stop_the_next():
    long = "The agent walks on. " * 2600
    Path("paper.md").write_text(f"## Question 1\n\n{long}\n\n## Question 2\n\n{RETURN}", encoding="utf-8")
    result = run("solve", "paper.md")
    assert result.exit_code == 1
    assert "limit of 50 KB" in result.stdout and "2.75" in result.stdout


def test_the_pages_of_a_pdf():
    for pages in (300, 301):
        Path("paper.typ").write_text("#pagebreak()" * (pages - 1) + RETURN, encoding="utf-8")
        typst.compile("paper.typ", f"{pages}.pdf")
    assert values("300.pdf") == [2.75]
    assert "limit is 300" in run("solve", "301.pdf").stderr


def test_the_number_of_arms():
    def bandit(arms):
        worse = "".join(f"  a{number}: {{mean: 0.25, pulls: 2}}\n" for number in range(1, arms))
        return f"examprep: 1\nbandit:\n  best: {{mean: 0.75, pulls: 2}}\n{worse}parts: [{{ask: regret}}]"

    assert values(bandit(100)) == [99]
    refused = run("solve", bandit(101))
    assert refused.exit_code == 1 and "100" in refused.output.replace("a100", "")


@pytest.mark.parametrize("count", ["0", "1001"])
def test_the_number_of_variants(count):
    result = run("generate", "return", "-n", count)
    assert result.exit_code == 2 and "1000" in result.stderr


def test_a_prompt_takes_a_decimal_comma(monkeypatch):
    monkeypatch.setattr("examprep.cli.solve.is_interactive", lambda: True)
    assert "2.75" in run("solve", "The rewards are 1, 2 and 3. Find the return.", input="0,5\ny\n").stdout
