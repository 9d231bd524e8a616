"""Servers that know each other's keys."""

import ctypes
import ctypes.util
import hmac
import os

from programs import FLAT

WORLDS = ("hub", "mines", "island")
PORTAL = """
hamlet.command("go", "player", "Travel", function(call)
  local sent, why = hamlet.transfer(call.player, call.text)
  if not sent then return false, why end
end)"""


class Network:
    def __init__(self, home, names=WORLDS):
        self.home, self.servers = home, {}
        self.keys = {name: home.tool("key", f"{name}.key")["key"] for name in names}
        home.write("plugins/portal.lua", PORTAL)
        home.write("network.yaml", "")
        for name in names:
            self.start(name)
        self.publish()

    def start(self, name):
        flags = ("--network", "network.yaml", "--server-key", f"{name}.key", "--plugins", "plugins")
        closed = ("--tickets-only", "true") if name != "hub" else ()
        self.servers[name] = self.home.serve(*FLAT, *flags, *closed, world=name)

    def publish(self):
        """Ports are picked at the start, so the file is written afterwards."""
        rows = [
            f'{name}: {{address: "{server.address}", key: "{self.keys[name]}"}}\n'
            for name, server in self.servers.items()
        ]
        self.home.write("network.yaml", "".join(rows))
        for server in self.servers.values():
            server.do("reload")

    def ticket(self, player_key, name, until, signer="hub"):
        """As docs/scaling.md describes it."""
        sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
        secret = bytes.fromhex((self.home.path / f"{signer}.key").read_text())
        mines, shared = bytes.fromhex(self.keys["mines"]), ctypes.create_string_buffer(32)
        assert sodium.crypto_box_beforenm(shared, mines, secret) == 0
        body = bytes.fromhex(self.keys["hub"]) + int(until).to_bytes(8, "little") + os.urandom(16)
        signed = b"hamlet ticket 1" + body + mines + player_key + name.encode()
        return body + hmac.digest(shared.raw, signed, "sha256")
