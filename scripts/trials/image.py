"""docker/Dockerfile: built with buildah, and run as process 1."""

import json
import os
import subprocess
from pathlib import Path

from trials.roots import TOP, Root, check, run
from trials.servers import Server, follow_the_link, play, serving


def try_image(base: Path, work: Path, base_image: str | None) -> None:
    # Neither needs a daemon or a kernel feature. A named base image comes from the usual store.
    os.environ["BUILDAH_ISOLATION"] = "chroot"
    store = ["--root", f"{work}/store", "--runroot", f"{work}/state", "--storage-driver", "vfs"]

    def buildah(*words: str | Path) -> str:
        return run("buildah", *store, *words).strip()

    if not base_image:
        empty = buildah("from", "scratch")
        run("cp", "-a", f"{base}/.", buildah("mount", empty))
        base_image = buildah("commit", "--quiet", "--rm", empty)
    buildah(
        *("bud", "--format", "docker", "--build-arg", f"BASE={base_image}"),
        *("-f", TOP / "docker/Dockerfile", "-t", "hamlet", TOP),
    )
    print(buildah("images"))
    image = json.loads(buildah("inspect", "--type", "image", "hamlet"))["Docker"]["config"]
    container = buildah("from", "--pull-never", "hamlet")
    root = Root(Path(buildah("mount", container)), image["User"], image["WorkingDir"], image["Env"])
    check(root.run("id", "-u") != "0\n", "the image's user is not root")
    check(not root.has_graphics(), "it holds no graphics library")
    check(not (root.path / "usr/bin/gcc").exists(), "it holds no compiler")

    def is_healthy(server: Server) -> bool:
        port = f"HAMLET_PORT={server.address.split(':')[1]}"
        probe = root.command(port, "sh", "-c", image["Healthcheck"]["Test"][1])
        return subprocess.run(probe, capture_output=True, check=False).returncode == 0

    with serving(root, *image["Entrypoint"], *image["Cmd"], log=work / "log") as server:
        play(root, server)
        follow_the_link(server, work / "log")
        check("players" in root.run("hamlet", "ctl", "status"), "hamlet ctl needs no flag")
        check(is_healthy(server), "the health check passes")
    check(not is_healthy(server), "and fails once the server has stopped")
    (volume,) = image["Volumes"]
    check((root.path / volume[1:] / "world/world.db").exists(), "the world is in the volume")
