import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import examprep
from examprep.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_bank_lists_and_shows():
    assert "mc-chain" in run("bank", "--topic", "monte-carlo").stdout
    assert "td-chain" not in run("bank", "--topic", "monte-carlo").stdout
    assert "[2 marks]" in run("bank", "return-with-tail").stdout
    assert "largest draw" in run("bank", "describe-thompson-sampling").stdout
    (entry,) = json.loads(run("bank", "--search", "gradient", "-f", "json").stdout)["questions"]
    assert (entry["id"], entry["topic"], entry["difficulty"], entry["marks"]) == ("gradient-step", "bandits", "hard", 3)


def test_generate_as_json_and_as_text_that_solve_reads():
    arguments = ("generate", "q-learning", "-n", "3", "--seed", "7")
    listed = json.loads(run(*arguments, "--format", "json").stdout)["questions"]
    assert [each["id"] for each in listed] == ["q-learning-001", "q-learning-002", "q-learning-003"]
    assert all(each["text"] in run(*arguments).stdout for each in listed)
    assert [each.complete for each in examprep.solve(examprep.parse(run(*arguments).stdout))] == [True] * 3


def test_a_class_sits_its_own_variants_and_is_marked():
    assert run("generate", "return", "-n", "2", "--seed", "1", "-o", "papers").exit_code == 0
    first, second = examprep.parse(Path("papers"))
    answer = float(sum(reward * second.gamma**k for k, reward in enumerate(second.rewards)))
    Path("class.csv").write_text(f"id,variant,1\nann,return-002,{answer}\nbob,1,{answer}\n")
    run("grade", "papers", "class.csv", "-o", "marked")
    rows = list(csv.DictReader(Path("marked/marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["score"] for row in rows] == ["2", "0"]
    assert "other variants" in run("generate", "return", "-n", "2", "--seed", "2", "-o", "papers").stderr
    assert examprep.parse(Path("papers"))[0] == first


def test_generate_says_when_variants_run_out():
    result = run("generate", "examprep: 1\ngamma: 0\nrewards: [9]\nparts: [{ask: return}]", "-n", "30")
    assert "only 8 of the 30" in result.stderr
    assert len(examprep.parse(result.stdout)) == 8


def test_an_unknown_kind():
    assert "generate --list" in run("generate", "ucb9").stderr
    assert run("generate", "ucb", "-n", "1001").exit_code == 2


def test_a_separate_key_and_one_bad_input():
    result = run("sheet", "return-with-tail", "missing.txt", "--solutions", "key", "-o", "paper.html")
    assert result.exit_code == 1
    assert ["<mn>65</mn>" in Path(name).read_text(encoding="utf-8") for name in ("paper.html", "paper-key.html")] == [
        False,
        True,
    ]


def test_export_takes_its_format_from_the_suffix():
    run("export", "td", "-n", "2", "--seed", "1", "-o", "quiz.xml")
    run("export", "--topic", "off-policy", "-o", "deck.txt")
    assert Path("quiz.xml").read_text(encoding="utf-8").count('type="cloze"') == 2
    assert Path("deck.txt").read_text(encoding="utf-8").count("examprep concept off-policy") == 2
