"""Small mods, and a server that runs them."""

from programs import FLAT


def write_mod(home, name, manifest="", files=None, version="1.0"):
    home.write(f"mods/{name}/mod.yaml", f"version: {version}\n{manifest}")
    for path, text in (files or {}).items():
        home.write(f"mods/{name}/{path}", text)


def serve(home, *flags, **options):
    return home.serve(*FLAT, "--mode", "creative", "--mods", "mods", *flags, **options)


def refusal(home, *flags):
    return home.refusal(2, "check", "--mods", "mods", *flags)
