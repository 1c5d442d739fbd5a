import pytest


@pytest.fixture(autouse=True)
def store(settings, tmp_path):
    """A data folder of the test's own, and its file store."""
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "files"
    return settings.MEDIA_ROOT
