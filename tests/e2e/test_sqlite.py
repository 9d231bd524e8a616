"""Shows that a run of scripts/test-newest-sqlite tests the library that it fetched."""

import os
import re
from pathlib import Path

import pytest
from programs import FLAT

LIBRARY = os.environ.get("HAMLET_TEST_SQLITE")


@pytest.mark.skipif(not LIBRARY, reason="only scripts/test-newest-sqlite chooses a library")
def test_a_server_loads_the_chosen_library_and_no_other(home):
    maps = Path(f"/proc/{home.serve(*FLAT).process.pid}/maps").read_text()
    assert set(re.findall(r"/.*libsqlite3.*", maps)) == {os.path.realpath(LIBRARY)}
