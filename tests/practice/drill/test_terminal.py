import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from examprep.cli import main
from examprep.practice.progress.report import progress
from examprep.practice.progress.store import Store

# The real command, which stops for good once an attempt is written and not yet committed
STALLING = """
import sys, time
from examprep.cli import main
from examprep.practice.progress import store

record = store._record
def stalled(db, *arguments):
    db.execute("PRAGMA cache_size = 1")
    record(db, *arguments)
    db.execute("UPDATE exercises SET problem = zeroblob(200000)")  # more than the cache, so it reaches the file
    print("writing", flush=True)
    time.sleep(60)
store._record = stalled
main(["practice", "return"])
"""


def run(*arguments, input=""):
    return CliRunner().invoke(main, ["practice", *arguments], input=input, catch_exceptions=False)


def start(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([sys.executable, *arguments], **pipes)


def test_a_hint_a_retry_and_the_solution(discounted):
    answer = discounted(run("return", "--seed", "1").stdout)
    result = run("return", "-n", "1", input=f"?\n1 or 2\n1000\nr\n{answer}\ns\n")
    assert result.exit_code == 0
    assert "Not read: it offers more than one answer" in result.stderr
    assert result.stdout.index("Total: 0 of 2") < result.stdout.index("Total: 2 of 2") < result.stdout.index("Answer:")
    data = json.loads(run("--progress", "--format", "json").stdout)
    assert (data["attempts"], data["clean"], data["weak_kinds"]) == (1, 0, ["return"])
    assert "A discounted return" in run("--progress").stdout
    sheet = CliRunner().invoke(main, ["sheet", "--weak"]).stdout
    assert ("Returns and Bellman equations" in sheet, "Thompson" in sheet) == (True, False)


def test_stopping_half_way_keeps_the_question_and_the_values():
    first = run("monte-carlo", input="17/3\n")
    second = run()
    assert "saved" in first.stderr
    assert second.stdout == first.stdout
    assert "[17/3]" in second.stderr


def test_a_card():
    result = run("--cards", "-n", "1", input="my words\n99\nall\n")
    assert "Model answer" in result.stdout
    assert "Type numbers from 1" in result.stderr
    assert progress().clean == 1


def test_a_mock_exam_goes_on_after_a_break(discounted):
    answer = discounted(run("return", "--mock", "-n", "2").stdout)
    assert "no hints in an exam" in run("--mock", input=f"?\n{answer}\n").stderr
    result = run("--mock", input="1000\n1\n\ndone\n")
    assert result.stdout.index("Question 2 of 2") < result.stdout.index("Question 1 of 2")
    assert "Mock exam: 2 of 4" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["sarsah"], 1, "no kind"),
        (["--topic", "chess"], 1, "no topic"),
        (["return", "--topic", "bandits"], 1, "Nothing fits"),
        (["--mock", "--minutes", "nan"], 1, "at most 300"),
        (["--mock", "-n", "500"], 1, "1 to 20"),
        (["--minutes", "5"], 2, "needs --mock"),
    ],
)
def test_bad_options(arguments, status, message):
    result = run(*arguments)
    assert (result.exit_code, message in result.stderr) == (status, True)


def test_a_kill_in_mid_write_loses_nothing(record):
    run("return", "-n", "1", input="1\n\n")
    with start("-c", STALLING) as process:
        process.stdin.write(b"123\n")
        process.stdin.flush()
        assert any(b"writing" in line for line in process.stdout)
        process.kill()
    assert (record / "progress.sqlite-journal").exists()
    assert progress().attempts == 1
    assert "[123]" in run("-n", "1", input="\n\n").stderr
    assert progress().attempts == 2
    with closing(sqlite3.connect(Store().path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_two_windows_at_once():
    windows = [start("-m", "examprep", "practice", "return", "-n", "10") for _ in range(2)]
    for window in windows:
        window.stdin.write(b"1\n\n" * 10)
        window.stdin.flush()
    for window in windows:
        window.communicate(timeout=120)
    assert [window.returncode for window in windows] == [0, 0]
    assert progress().attempts == 20
