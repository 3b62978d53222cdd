import pytest

from examprep.web.app import create_app


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.setenv("EXAMPREP_DATA", str(tmp_path))
    return create_app()
