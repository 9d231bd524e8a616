"""The manual as `cmake --install` leaves it, moved away from the source."""

import re
import subprocess

import pytest
from programs import BUILD, ROOT

FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    install = ["cmake", "--install", BUILD, "--component", "server", "--prefix", folder / "first"]
    subprocess.run(install, check=True)
    return (folder / "first").rename(folder / "moved")


def prose(page):
    return FENCED.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_an_installed_file_and_to_a_heading_that_it_has(prefix):
    links = [
        (page, link)
        for page in prefix.rglob("*.md")
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub("`[^`]*`", "", prose(page)))
    ]
    assert len(links) > 50

    def is_alive(page, link):
        name, _, anchor = link.partition("#")
        target = (page.parent / (name or page.name)).resolve()
        installed = target.exists() and target.is_relative_to(prefix)
        return installed and (not anchor or anchor in anchors(target))

    assert [f"{page.name}: {link}" for page, link in links if not is_alive(page, link)] == []


def test_it_has_the_examples(prefix):
    patterns = (
        "client/examples/*.py",
        "client/examples/c*/*.*",
        "config/plugins/*",
        "docker/agones/*",
    )
    for pattern in patterns:
        examples = list(ROOT.glob(pattern))
        assert examples
        for example in examples:
            installed = prefix / "share/doc/hamlet" / example.relative_to(ROOT)
            assert installed.read_bytes() == example.read_bytes()
