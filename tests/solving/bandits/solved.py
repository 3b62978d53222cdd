"""Solving a bandit that is written as a few lines of a problem file."""

from examprep.problem.file import load
from examprep.solving.engine import AS_STATED, rerun


def question(text):
    return load("examprep: 1\n" + text)[0]


def part(data, ask, replay=AS_STATED):
    return rerun(question(f"{data}\nparts: [{{ask: {ask}}}]"), replay).parts[0]


def values(data, ask, replay=AS_STATED):
    solved = part(data, ask, replay)
    assert not solved.problems
    return [answer.value for answer in solved.answers]
