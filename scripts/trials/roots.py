"""Clean Debians in folders, and running commands in them."""

import os
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
SUITES = {"12": "bookworm", "13": "trixie"}
GRAPHICS = re.compile(r"^(libsdl|libgl[0-9vx]|libegl|libepoxy|libx11|libwayland)", re.MULTILINE)


def check(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def shown(command: Sequence[str | Path]) -> str:
    return " ".join(map(str, command))


def run(*command: str | Path, stdin: str = "") -> str:
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(
            f"{done.stdout}{done.stderr}FAILED: status {done.returncode} from {shown(command)}"
        )
    return done.stdout


@dataclass(frozen=True)
class Root:
    """A Debian in a folder.

    Each command is process 1 of its own namespaces, so that no process or mount outlives it.
    """

    path: Path
    user: str = "root:root"
    folder: str = "/"
    environment: list[str] = field(default_factory=list)

    def command(self, *words: str) -> list[str]:
        return [
            *("unshare", "--pid", "--kill-child", f"--mount-proc={self.path}/proc"),
            *("sh", "-c", 'mount --rbind /dev "$0/dev" && exec "$@"', str(self.path)),
            *("chroot", f"--userspec={self.user}", str(self.path)),
            *("env", "-i", "-C", self.folder, "LC_ALL=C.UTF-8", "DEBIAN_FRONTEND=noninteractive"),
            "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
            *self.environment,
            *words,
        ]

    def run(self, *words: str, stdin: str = "") -> str:
        return run(*self.command(*words), stdin=stdin)

    def install(self, *packages: str) -> None:
        self.run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)

    def has_graphics(self) -> bool:
        return bool(GRAPHICS.search(self.run("dpkg-query", "-W")))

    def copy_source_to(self, folder: str) -> None:
        """What a clone would hold if everything were committed."""
        listed = run("git", "-C", TOP, "ls-files", "-z", "-co", "--exclude-standard")
        for name in listed.split("\0")[:-1]:
            if os.path.lexists(TOP / name):
                copy = self.path / folder.lstrip("/") / name
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(TOP / name, copy, follow_symlinks=False)


def copy_of(base: Path, path: Path) -> Root:
    run("cp", "-a", base, path)
    root = Root(path)
    root.run("apt-get", "update", "-qq")
    return root


def apts_mirror() -> str | None:
    """A mirror has every release, whichever of them this machine runs."""
    known = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    return next((uri for uri in known if uri.startswith("http")), None)


def bootstrap(path: Path, release: str, mirror: str | None) -> Path:
    if not mirror and not apts_mirror():
        run("apt-get", "update", "-qq")
    mirror = mirror or apts_mirror()
    run("debootstrap", "--variant=minbase", SUITES[release], path, *([mirror] if mirror else []))
    # Debian's installer writes this, and debootstrap does not.
    (path / "etc/hosts").write_text(f"127.0.0.1 localhost {socket.gethostname()}\n")
    # The folder is thrown away, so dpkg need not wait for the disk.
    (path / "etc/dpkg/dpkg.cfg.d/no-sync").write_text("force-unsafe-io\n")
    Root(path).run("apt-get", "clean")
    return path
