"""The clients build without the server, and use no file of a package that only the server needs."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from programs import FLAT, ROOT


def output(*argv, **options):
    done = subprocess.run(argv, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def packages(*groups):
    """With no dpkg in its PATH, the script only names them."""
    said = output(
        shutil.which("bash"), ROOT / "scripts/install-packages", *groups, env={"PATH": "/none"}
    )
    return set(said.split(": ")[1].split())


@pytest.mark.skipif(not shutil.which("dpkg"), reason="only Debian can say which package has a file")
def test_the_clients_build_install_and_play_without_the_servers_libraries(home):
    build, prefix = home.path / "build", home.path / "prefix"
    flags = ("-DHAMLET_SERVER=OFF", "-DCMAKE_BUILD_TYPE=None", "-DHAMLET_PLAY=ON")
    output("cmake", "-S", ROOT, "-B", build, "-G", "Ninja", *flags)
    output("cmake", "--build", build)
    output("cmake", "--install", build, "--prefix", prefix)
    assert {path.name for path in (prefix / "bin").iterdir()} == {"hamlet-bot", "hamlet-play"}

    # The window's libpng-dev depends on zlib1g-dev.
    servers = packages("build") - packages("clients", "play") - {"zlib1g-dev"}
    assert {"libsqlite3-dev", "libuv1-dev"} <= servers
    theirs = set(output("dpkg", "--listfiles", *servers).splitlines())
    modules = re.findall(
        r"__pkg_config_arguments_.*=(.*)|_MODULE_NAME:INTERNAL=(.*)",
        (build / "CMakeCache.txt").read_text(),
    )
    asked_for = {f"{word}.pc" for pair in modules for word in ";".join(pair).split(";")}
    assert "libenet.pc" in asked_for
    assert not asked_for & {Path(file).name for file in theirs}

    words = output("ninja", "-C", build, "-t", "deps") + output(
        "ninja", "-C", build, "-t", "commands"
    )
    used = {(build / word).resolve() for word in set(words.split()) if "/" in word}
    assert Path("/usr/include/sodium.h") in used
    assert not used & {Path(file).resolve() for file in theirs if Path(file).is_file()}
    assert not set(words.split()) & {
        f"-l{Path(file).stem[3:]}" for file in theirs if file.endswith(".so")
    }

    server = home.serve(*FLAT)
    home.programs = prefix / "bin"
    assert server.join("ada").do("view 1 1")["mesh_chunks"] == 9
