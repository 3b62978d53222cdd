import re
from fractions import Fraction

import pytest


@pytest.fixture(autouse=True)
def record(tmp_path, monkeypatch):
    monkeypatch.setenv("EXAMPREP_DATA", str(tmp_path))
    return tmp_path


@pytest.fixture
def discounted():
    """The answer to a `return` variant, worked out from its words. `first` is the power of γ on the first reward."""

    def answer(text, first=0):
        rewards = re.findall(r"-?\d+", re.search(r"rewards ([-\d,\sand]+)", text)[1])
        gamma = Fraction(re.search(r"γ = (\d\.\d+)", text)[1])
        return str(sum(int(reward) * gamma**power for power, reward in enumerate(rewards, first)))

    return answer
