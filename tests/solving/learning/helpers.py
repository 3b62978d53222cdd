import sympy
import yaml

from examprep.problem.file import load
from examprep.solving.engine import solve

CHAIN = "s1 0, s2 0, s3 1"
LOOP = "A 2, B 1, A 3"


def steps(text):
    """`A 2, B left 1 > C right` is a list of steps: state, maybe action, reward, and after > where it leads."""
    episode = []
    for written in text.split(","):
        here, _, there = written.partition(">")
        state, *rest = here.split()
        step = {"state": state} | dict(zip(("next", "next_action"), there.split(), strict=False))
        for word in rest:
            step["action" if word[0].isalpha() else "reward"] = word
        episode.append(step)
    return episode


def question(ask, *episodes, parts=None, **fields):
    if "lam" in fields:
        fields["lambda"] = fields.pop("lam")
    if episodes:
        fields["episodes"] = [steps(episode) if isinstance(episode, str) else episode for episode in episodes]
    return load(yaml.safe_dump({"examprep": 1, **fields, "parts": parts or [{"ask": ask}]}, sort_keys=False))[0]


def part(ask, *episodes, **fields):
    return solve(question(ask, *episodes, **fields)).parts[-1]


def asked(result):
    return [answer.value for answer in result.answers if answer.asked]


def values(ask, *episodes, **fields):
    result = part(ask, *episodes, **fields)
    assert result.status == "solved", result.reason
    return asked(result)


def exactly(text):
    return [sympy.Rational(number) for number in text.split()]
