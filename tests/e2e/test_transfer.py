"""Real servers pass players between them, and refuse tickets that are not good."""

import time

from network import WORLDS, Network
from programs import Bot, eventually
from raw_client import KICKED, VERDICT, X25519DH, RawClient

ARRIVE, TRANSFER = 19, 87


def online(server):
    return server.do("status")["players"]


def test_a_round_of_three_worlds_loses_nothing_when_one_is_killed(home):
    network = Network(home)
    servers = network.servers
    assert Bot(servers["mines"], "ada").joined["error"] == "ticket_needed"
    ada = servers["hub"].join("ada", "--cache", "cache")
    ada.do("view 2 2")
    ada.do("dig 1 3 0")
    servers["hub"].do("transfer ada mines")
    assert ada.do("arrival")["world"] == "mines"
    eventually(lambda: online(servers["hub"]) == 0)
    assert (ada.do("inventory")["items"], ada.block(1, 3, 0)) == ({}, "grass")
    ada.do("dig 0 3 1")
    ada.do("dig 0 3 -1")
    ada.do("say /go island")
    assert ada.do("arrival")["world"] == "island"

    servers["mines"].kill()
    ada.do("say /go mines")
    assert ada.ask("arrival")["error"] == "no_answer"
    ada.do("dig -1 3 0")
    assert servers["island"].block(-1, 3, 0) == "air"

    network.start("mines")
    network.publish()
    ada.do("say /go mines")
    ada.do("arrival")
    assert (ada.do("inventory")["items"], ada.block(0, 3, -1)) == ({"dirt": 2}, "air")
    assert "this world" in ada.ask("say /go mines")["message"]
    assert "no world" in ada.ask("say /go moon")["message"]
    ada.do("say /go hub")
    ada.do("arrival")
    assert (ada.do("inventory")["items"], ada.block(1, 3, 0)) == ({"dirt": 1}, "air")


def test_a_destination_that_refuses_or_has_another_key_leaves_the_player_where_they_were(home):
    network = Network(home, WORLDS[:2])
    hub, mines = network.servers.values()
    ada = hub.join("ada")
    home.write("plugins/door.lua", 'hamlet.on("join", function() return false end)')
    mines.do("reload")
    hub.do("transfer ada mines")
    assert ada.ask("arrival")["error"] == "cancelled"
    network.keys["mines"] = home.tool("key", "other.key")["key"]
    network.publish()
    hub.do("transfer ada mines")
    assert ada.ask("arrival")["error"] == "server_key_changed"
    ada.do("dig 1 3 0")
    assert (hub.block(1, 3, 0), online(mines)) == ("air", 0)


def test_only_a_good_ticket_admits_and_only_once(home):
    network = Network(home)
    servers, key = network.servers, X25519DH().generate_keypair()

    def refusal(ticket, world="mines", name="ada", own=key):
        client = RawClient(servers[world].port).shake_hands(key=own)
        client.send(ARRIVE, 1, name, ticket)
        while not any(message[0] in (KICKED, VERDICT) for message in client.messages):
            client.receive()
        kicks = [message[1:] for message in client.messages if message[0] == KICKED]
        assert all(code == "bad_ticket" for code, _ in kicks)
        return kicks[0][1] if kicks else None

    def made(seconds, signer="hub"):
        return network.ticket(key.public.data, "ada", time.time() + seconds, signer)

    assert "expired" in refusal(made(-5))
    assert "not made for you" in refusal(made(30, signer="island"))
    assert refusal(made(30)) is None

    ada = RawClient(servers["hub"].port).join("ada", key)
    servers["hub"].do("transfer ada mines")
    world, _, port, server_key, ticket, *_ = ada.expect(TRANSFER)
    assert (world, port, server_key.hex()) == (
        "mines",
        servers["mines"].port,
        network.keys["mines"],
    )
    later = ticket[:32] + bytes([ticket[32] ^ 1]) + ticket[33:]
    for forged in (b"", ticket[:-1], later):
        assert "not made for you" in refusal(forged)
    assert "not made for you" in refusal(ticket, world="island")
    assert "not made for you" in refusal(ticket, name="bo")
    assert "not made for you" in refusal(ticket, own=X25519DH().generate_keypair())
    assert refusal(ticket) is None
    assert "been used" in refusal(ticket)
    servers["mines"].do("time noon")  # answered once all before it is on disk
    servers["mines"].kill()
    network.start("mines")
    assert "been used" in refusal(ticket)


def test_a_wrong_network_file_is_refused_with_its_line(home):
    home.write("network.yaml", "hub:\n  address: 127.0.0.1\n  key: abc\n")
    assert "network.yaml:3" in home.refusal(2, "check", "--network", "network.yaml")
    assert "network file" in home.refusal(2, "check", "--tickets-only", "true")
