"""What the scripts ask of the programs that they run, seen through stand-ins."""

import shutil
import subprocess

import pytest
from programs import PATIENCE_S, ROOT


def stand_in(home, name, body):
    home.write(name, f"#!/bin/sh\n{body}\n").chmod(0o755)


def output_of(home, script, *flags):
    copy = shutil.copy(ROOT / "scripts" / script, home.path / "scripts")
    env = home.env | {"PATH": f"{home.path}/bin:{home.env['PATH']}"}
    return subprocess.run(
        [copy, *flags], capture_output=True, text=True, env=env, timeout=PATIENCE_S, check=False
    ).stdout.splitlines()


@pytest.mark.parametrize("name", [(), ("--name", "My valley"), ("--name=My valley",)])
def test_run_gives_the_server_its_name(home, name):
    stand_in(home, "scripts/install-packages", "")
    stand_in(home, "bin/cmake", "")
    stand_in(home, "build/release/bin/hamlet", 'printf "%s\\n" "$@"')
    assert output_of(home, "run", *name, "--seed", "7") == ["serve", "--seed", "7", *name]


def test_run_builds_the_page_when_asked_and_passes_on_the_servers_own_flag(home):
    stand_in(home, "scripts/install-packages", 'echo "$@"')
    stand_in(home, "bin/cmake", "")
    stand_in(home, "build/release/bin/hamlet", 'echo "$@"')
    assert output_of(home, "run", "--web", "--seed", "7") == ["build web", "serve --seed 7"]
    assert output_of(home, "run", "--web", "false") == ["build", "serve --web false"]


def test_package_installs_graphics_only_for_the_client(home):
    stand_in(home, "scripts/install-packages", 'echo "$@"; exit 1')
    assert output_of(home, "package") == ["build package web play"]
    assert output_of(home, "package", "-DHAMLET_PLAY=OFF") == ["build package web"]
