"""The Debian packages: built, linted, installed, upgraded and purged."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

from trials.roots import Root, check, copy_of
from trials.servers import follow_the_link, play, serving


def build(base: Path, work: Path) -> Path:
    """The folder of the packages."""
    builder = replace(copy_of(base, work / "builder"), folder="/source")
    builder.copy_source_to(builder.folder)
    packages = builder.run("scripts/package").split()
    builder.install("lintian")
    said = builder.run("lintian", "--allow-root", "--fail-on", "error,warning", *packages)
    check(not said, f"lintian has no error or warning for the {len(packages)} packages")
    return builder.path / "source/build/packages"


def try_deb(base: Path, work: Path) -> None:
    root = copy_of(base, work / "root")
    packages = shutil.copytree(build(base, work), root.path / "packages")
    files = {file.name.split("_")[0]: f"/packages/{file.name}" for file in packages.glob("*.deb")}
    root.install("systemd")
    root.install(files["hamlet"])
    check(not root.has_graphics(), "the server's package brings no graphics library")
    enabled = root.run("sh", "-c", "systemctl is-enabled hamlet || true")
    check(enabled == "disabled\n", "its service is not enabled")
    check(
        not root.run("sh", "-c", "systemd-analyze verify --man=no hamlet.service 2>&1"),
        "the unit is valid",
    )
    root.install(files["hamlet-bot"], files["libhamlet-client0"])

    unit = (root.path / "usr/lib/systemd/system/hamlet.service").read_text()
    keys = dict(re.findall(r"^(\w+)=(.*)$", unit, re.MULTILINE))
    service = Root(root.path, f"{keys['User']}:{keys['Group']}", keys["WorkingDirectory"])
    start = keys["ExecStart"].split()
    ctl = ("hamlet", "ctl", "--world", "/var/lib/hamlet/world", "--json")
    with serving(service, *start, log=work / "log") as server:
        play(root, server)
        follow_the_link(server, work / "log")
        root.run(*ctl, "setblock", "0", "200", "0", "glass")

    settings = root.path / "etc/hamlet/server.yaml"
    settings.write_text(settings.read_text() + "# The host's own line.\n")
    root.install("--reinstall", files["hamlet"])
    check("own line" in settings.read_text(), "an upgrade keeps the host's settings")
    root.run("apt-get", "purge", "-y", "-qq", "hamlet")
    check(not settings.exists(), "a purge removes them")
    root.install(files["hamlet"])
    with serving(service, *start, log=work / "log"):
        check("glass" in root.run(*ctl, "getblock", "0", "200", "0"), "the world outlasts a purge")

    root.install(files["hamlet-play"], files["libhamlet-client-dev"])
    check("hamlet-play" in root.run("hamlet-play", "--version"), "the client has its libraries")
