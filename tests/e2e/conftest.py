import shutil

import pytest
from programs import Home


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path)
    yield home
    home.close()


@pytest.fixture
def world(home, original):
    """A copy, with its players' keys, of the world that the test's module builds as `original`."""
    shutil.copytree(original / "config", home.path / "config")
    return shutil.copytree(original / "world", home.path / "world")
