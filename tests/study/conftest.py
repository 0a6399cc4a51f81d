import pytest

from heapgame._study import classic
from study.helpers import SMALL_PART


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Where a study of many small parts may be written."""
    monkeypatch.setattr(classic, "PART_ROWS", SMALL_PART)
    return tmp_path / "study"
