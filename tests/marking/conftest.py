import csv

import pytest

BANDIT = """examprep: 1
title: Two arms
bandit:
  a1: {mean: 0.75, rewards: [1, 1, 0, 1, 1], hint: 0.91}
  a2: {mean: 0.25, rewards: [0, 1, 0], hint: 1.18}
parts: [{label: 1, ask: regret}, {label: 2, ask: ucb, marks: 3}, {label: 3, ask: thompson, marks: 3}]
"""


@pytest.fixture(scope="session")
def bandit():
    """Regret 1.5; indices 1.712 and 1.511, so a1; Beta(5, 2) and Beta(2, 3), so a1. One mark for each value."""
    return BANDIT


@pytest.fixture
def write_table(tmp_path):
    def write(rows, name="responses.csv", encoding="utf-8", **dialect):
        with (tmp_path / name).open("w", newline="", encoding=encoding) as file:
            csv.writer(file, **dialect).writerows(rows)
        return tmp_path / name

    return write


@pytest.fixture
def output(tmp_path):
    """The rows of a table that grading wrote into `out`."""

    def read(name="marks.csv"):
        with (tmp_path / "out" / name).open(newline="", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    return read
