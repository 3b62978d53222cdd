import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from examprep.cli import main
from examprep.reading import reader

RETURN = "examprep: 1\ngamma: 0.5\nrewards: [1, 2, 3]\nparts: [{label: a, ask: return}]\n"
NO_GAMMA = RETURN.replace("gamma: 0.5\n", "")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("q.yaml").write_text(RETURN)


def run(*arguments, input=None):
    return CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)


def test_json_is_one_document_whatever_fails():
    Path("bad.yaml").write_text("examprep: 1\ngama: 1")
    Path("empty.md").write_text("")
    result = run("solve", "--format", "json", "bad.yaml", "q.yaml", "empty.md", "no such file.md")
    good, *bad = json.loads(result.stdout)["questions"]
    assert result.exit_code == 1
    assert good["parts"][0]["answers"] == [
        {"quantity": "return", "of": [], "value": 2.75, "exact": "11/4", "asked": True}
    ]
    assert [each["source"] for each in bad] == ["bad.yaml", "empty.md", "no such file.md"]
    assert {each["parts"][0]["status"] for each in bad} == {"unsolved"}
    assert "bad.yaml, line 2" in result.stderr


@pytest.mark.parametrize("argument", ["q.yaml", ".", "-", RETURN])
def test_each_kind_of_input(argument):
    result = run("solve", argument, input=RETURN)
    assert result.exit_code == 0
    assert "1 + 0.5 × 2 + 0.5^2 × 3 = 2.75" in result.stdout


@pytest.mark.parametrize("name", ["q.yml", "exam", "past papers/june 2026.pdf"])
def test_a_mistyped_file_name_is_not_a_question(name):
    result = run("solve", name)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no such file" in result.stderr


def test_a_missing_value_says_how_to_supply_it():
    result = run("solve", NO_GAMMA)
    assert result.exit_code == 1
    assert "--set gamma=VALUE" in result.stdout
    assert "= 6" in run("solve", NO_GAMMA, "--set", "gamma=1").stdout
    assert run("solve", NO_GAMMA, "--set", "gamma").exit_code == 2


def test_a_paper_begins_with_its_questions():
    kinds = "".join(f"---\nparts: [{{kind: {kind}}}]\n" for kind in ("essay", "figure", "other"))
    Path("paper.yaml").write_text(f"{kinds.replace('---', 'examprep: 1', 1)}---\n{RETURN}number: 8")
    table = run("solve", "paper.yaml").stdout.splitlines()[5:9]
    assert [row.split(maxsplit=3)[3] for row in table] == ["essay", "needs a figure", "another subject", "solved"]
    assert run("solve", "paper.yaml", "--question", "8").exit_code == 0
    assert "are 1, 2, 3, 8" in run("solve", "paper.yaml", "--question", "9").stderr


def test_output_never_replaces_a_file_unasked():
    assert run("solve", "q.yaml", "-o", "out.html").exit_code == 0
    assert Path("out.html").read_text(encoding="utf-8").startswith("<!DOCTYPE html>")
    assert "--force" in run("solve", "q.yaml", "-o", "out.html").stderr
    assert run("solve", "q.yaml", "-o", "out.html", "--force").exit_code == 0
    assert "is an input" in run("parse", ".", "-o", "q.yaml", "--force").stderr
    assert Path("q.yaml").read_text() == RETURN
    assert run("solve", "q.yaml", "-o", "out.docx").exit_code == 2


def test_parse_writes_a_half_filled_file_that_solve_takes_back():
    result = run("parse", "examprep: 1\nmethod: td\nepisodes: [[{state: A, reward: 1, next: B}]]\nparts: [{ask: V(A)}]")
    assert result.exit_code == 1
    assert {"gamma: ?", "alpha: ?"} <= set(result.stdout.splitlines())
    assert result.stdout.count("?") == 4
    assert "V(A) = 3/2" in run("solve", result.stdout.replace("alpha: ?", "alpha: 0.5").replace("?", "1")).stdout


def test_parse_traces_values_and_gives_the_schema():
    traced = RETURN + 'text: "Rewards.\\nLet γ = 0.5."\nevidence: [{what: gamma, start: 13, end: 20}]'
    assert run("parse", traced, "--trace").stdout.split()[-6:] == ["gamma", "2", "5", "γ", "=", "0.5"]
    assert "properties" in json.loads(run("parse", "--schema").stdout)


def test_an_ascii_console_gets_letters_spelled_out():
    command = [sys.executable, "-m", "examprep", "solve", "q.yaml"]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}, check=True)
    assert b"gamma = 0.5" in result.stdout


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "examprep", "solve", "--help"]
    imported = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"click" in imported
    assert b"sympy" not in imported


def test_a_bug_met_by_one_input_does_not_stop_the_rest(monkeypatch):
    monkeypatch.setattr("examprep.reading.reader.read", lambda *arguments, **options: 1 / 0)
    result = run("solve", "Find the return.", "q.yaml")
    assert result.exit_code == 1
    assert "ZeroDivisionError" in result.stderr
    assert "2.75" in result.stdout


def test_check_shows_the_question_before_it_asks():
    said = run("check", "td-one-step", input="5.5\n3.5\n2.7\n")
    assert "V(B) = 5" in said.stderr.partition("Type each value")[0]
    assert "3 of 3" in said.stdout


def test_one_question_of_a_paper_is_read_without_the_others(monkeypatch):
    paper = "".join(
        f"## Question {n}\n\nThe rewards are {n}, 2 and 4, and gamma = 0.5. Find the return.\n\n" for n in (1, 2, 3)
    )
    seen, assemble = [], reader.assemble
    monkeypatch.setattr(reader, "assemble", lambda section: seen.append(section.label) or assemble(section))
    assert "Answer: G = 5" in run("solve", paper, "--question", "Q3").stdout
    assert "are 1, 2, 3" in run("solve", paper, "--question", "9").stderr
    assert seen == ["3"]


def test_a_broken_question_keeps_its_place_in_the_count():
    Path("three.yaml").write_text("---\n".join(["examprep: 1\ngama: 1\n", RETURN, RETURN.replace("0.5", "1")]))
    found = [json.loads(run("solve", "--format", "json", "three.yaml", "-q", n).stdout)["questions"] for n in "123"]
    values = [[x["value"] for each in listed for x in each["parts"][0]["answers"]] for listed in found]
    assert values == [[], [2.75], [6]]
    assert run("check", "three.yaml", "-", "-q", "2", input="2.75").exit_code == 0
    assert "gama" in run("check", "three.yaml", "-", "-q", "1", input="2.75").output
