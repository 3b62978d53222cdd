"""Solving, checking, generating and printing, through the command and the API, at the usual size and ten times it."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import examprep

KINDS = ("regret", "q-learning", "monte-carlo", "bellman", "td")
# Questions in a paper, steps in a question that is checked, variants for a class, and questions on a sheet
USUAL = {"solve": 10, "check": 10, "generate": 30, "sheet": 10}


def _paper(count: int, seed: int) -> str:
    texts = [each.text for kind in KINDS for each in examprep.generate(kind, count // len(KINDS), seed)]
    return "".join(f"## Question {number}\n\n{text}\n\n" for number, text in enumerate(texts, 1))


def _episode(steps: int, seed: int) -> str:
    rewards = ", ".join(str((seed + 7 * step) % 11 - 3) for step in range(steps))
    return f"The rewards are {rewards}, and gamma = 0.9. Find the return."


def _timed(job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def _cold(folder: Path, *arguments: str) -> float:
    command = [sys.executable, *arguments]
    return _timed(lambda: subprocess.run(command, cwd=folder, input=b"", capture_output=True, check=True))


def _jobs(folder: Path, times: int):
    """Each job's name, its command line, and the same in Python."""
    size = {job: usual * times for job, usual in USUAL.items()}
    exam, printed, question, answers = (folder / name for name in ("exam.md", "sheet.md", "q.txt", "answers.txt"))
    exam.write_text(_paper(size["solve"], times), encoding="utf-8")
    printed.write_text(_paper(size["sheet"], times + 1), encoding="utf-8")
    question.write_text(_episode(size["check"], times), encoding="utf-8")
    answers.write_text("1234.5", encoding="utf-8")  # wrong, so that every slip is tried
    return [
        (
            f"solve {size['solve']} questions",
            "solve exam.md",
            lambda: examprep.render(examprep.solve(examprep.parse(exam))),
        ),
        (
            f"check a return of {size['check']} rewards",
            "check q.txt answers.txt",
            lambda: examprep.check(question, answers),
        ),
        (
            f"generate {size['generate']} `q-learning` variants",
            f"generate q-learning -n {size['generate']} --seed {times}",
            lambda: examprep.generate("q-learning", size["generate"], times),
        ),
        (
            f"sheet of {size['sheet']} solved questions as a PDF",
            "sheet sheet.md --solutions back --format pdf",
            lambda: examprep.sheet([printed], solutions="back"),
        ),
    ]


def measure() -> list[tuple[str, str, float, float]]:
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        floor = min(_cold(folder, "-c", "import sympy") for _ in range(3))
        for _, _, call in _jobs(folder, 2):  # the API is timed with its modules loaded, on other inputs
            call()
        for times in (1, 10):
            for job, command, call in _jobs(folder, times):
                rows.append((f"command: {job}", _cold(folder, "-m", "examprep", *command.split())))
                rows.append((f"API: {job}", _timed(call)))
    return [(job, "import sympy", took, floor) for job, took in rows]
