"""How CMake finds the libraries, as other systems describe them to pkg-config."""

import subprocess
from pathlib import Path

import pytest
from programs import PATIENCE_S, ROOT

PROJECT = f"""
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES C)
set(HAMLET_SERVER ON)
include("{ROOT}/cmake/libraries.cmake")
add_library(user STATIC user.c)
target_link_libraries(user PRIVATE PkgConfig::lua PkgConfig::msgpack)
message(STATUS "Chose Lua ${{lua_VERSION}}")
"""


class System:
    """This system's libraries, but for Lua and MessagePack."""

    def __init__(self, home):
        self.home = home
        home.write("CMakeLists.txt", PROJECT)
        home.write("user.c", "")
        folders = subprocess.check_output(["pkg-config", "--variable=pc_path", "pkg-config"])
        for folder in folders.decode().strip().split(":"):
            for file in Path(folder).glob("*.pc"):
                if not file.name.startswith(("lua", "msgpack")):
                    home.write(f"known/{file.name}", file.read_bytes())
        self.describe("msgpack", "4.0.0")

    def describe(self, name, version, flags=""):
        text = f"Name: {name}\nDescription: -\nVersion: {version}\nCflags: {flags}\n"
        self.home.write(f"known/{name}.pc", text)

    def configure(self):
        """The status, and what was said on one line."""
        done = subprocess.run(
            ["cmake", "-S", self.home.path, "-B", self.home.path / "build", "-G", "Ninja"],
            env=self.home.env | {"PKG_CONFIG_LIBDIR": f"{self.home.path}/known"},
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
            check=False,
        )
        return done.returncode, " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize(
    ("version", "found"), [("5.5.0", "only Lua 5.5.0"), ("5.3.6", "only Lua 5.3.6"), (None, "none")]
)
def test_another_lua_is_refused_until_the_right_one_is_installed_beside_it(home, version, found):
    system = System(home)
    if version:
        system.describe("lua", version)
    status, said = system.configure()
    assert status == 1
    assert f"Hamlet needs Lua 5.4, and pkg-config finds {found}." in said

    system.describe("lua5.4", "5.4.8")
    status, said = system.configure()
    assert status == 0, said
    assert "Chose Lua 5.4.8" in said


def test_msgpack_6_may_name_a_relative_folder_and_lua_may_have_no_number_in_its_name(home):
    system = System(home)
    system.describe("lua", "5.4.8")
    system.describe("msgpack-c", "6.0.1", f"-Iinclude -I{home.path}/known")
    status, said = system.configure()
    assert status == 0, said
    assert f"-isystem {home.path}/known" in (home.path / "build/build.ninja").read_text()
