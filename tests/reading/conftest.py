import pytest

from examprep.reading.checks import leftovers


@pytest.fixture
def rules_only(monkeypatch):
    """A test of a rule must neither lean on the learned check of unread words, nor change when that is fitted anew."""
    monkeypatch.setattr(leftovers, "doubts", lambda piece, part: [])
