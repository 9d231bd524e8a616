"""A client is sent the messages of the features that it names, and no others."""

import pytest
from network import WORLDS, Network
from raw_client import CHAT, ENTITIES, SYNC, SYNCED, VERDICT, VIEW, RawClient

ASK, GUIDE, TRANSFER = 16, 84, 87
MESSAGE_OF_BIT = {1: ENTITIES, 2: GUIDE, 4: TRANSFER}
UNKNOWN_BIT = 1 << 40


@pytest.mark.parametrize("trailing", [(), (0,), (1,), (2 + UNKNOWN_BIT, "later"), (4,)])
def test_only_the_messages_of_its_features_reach_a_client(home, trailing):
    features = trailing[0] if trailing else 7
    hub = Network(home, WORLDS[:2]).servers["hub"]
    hub.join("ada")
    client = RawClient(hub.port).join("thin", trailing=trailing)
    assert client.welcome[11] & 7 == 7

    client.send(VIEW, 2, 1, 0)
    client.send(ASK, 3, "index", "")
    assert [client.expect(VERDICT)[:2] for _ in range(2)] == [[2, ""], [3, ""]]
    reply = hub.ask("transfer thin mines")
    assert reply["ok"] if features & 4 else "cannot follow" in reply["message"]
    hub.do("say done")
    while client.expect(CHAT)[1] != "done":
        pass
    # Each takes a tick, and each tick tells of those who are near.
    for request in range(4, 14):
        client.send(SYNC, request, 0)
        client.expect(SYNCED)

    came = {message[0] for message in client.messages} & set(MESSAGE_OF_BIT.values())
    assert came == {message for bit, message in MESSAGE_OF_BIT.items() if features & bit}
