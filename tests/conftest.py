import pytest


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """No test sees the folders or the record of whoever runs it."""
    monkeypatch.setenv("EXAMPREP_DATA", str(tmp_path_factory.mktemp("data")))
