"""One handler of `open` guards a container against every way in."""

from event_kit import at, items, notes, refusal, serve_noting
from programs import eventually

LOCK = """
local is_open = false
hamlet.command("toggle", "admin", "", function() is_open = not is_open end)
hamlet.on("placed", {block = "chest"}, function(e) hamlet.set_data(e.x, e.y, e.z, e.player) end)
hamlet.on("open", {block = "chest"}, function(event)
  local owner = hamlet.get_data(event.x, event.y, event.z)
  if owner and owner ~= event.player and not is_open then
    note(event)
    return false, "This chest is " .. owner .. "'s"
  end
end)
"""
LOCKED = "This chest is ada's"


def stock_a_chest(home, text, *flags):
    """It is at 2 5 0, with air below."""
    server = serve_noting(home, text, "--mode", "creative", *flags)
    ada, bo = server.join("ada"), server.join("bo")
    server.do("setblock 3 5 0 stone")
    server.do("give ada coal 5")
    ada.do("place 2 5 0 chest")
    ada.do("open 2 5 0")
    ada.do("put coal")
    bo.do("sync")
    return server, ada, bo


def ways(server, count=0):
    return {note.get("through") for note in notes(server, count)}


def test_hands_are_kept_out(home):
    home.write(
        "own/multiblocks/safe.yaml",
        "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {B: bookshelf, C: chest}\nlayers: [B, C]\n",
    )
    server, ada, bo = stock_a_chest(home, LOCK, "--content", "own")
    assert refusal(bo, "open 2 5 0") == LOCKED
    (asked,) = notes(server)
    assert asked.pop("block").startswith("chest")
    assert asked == {"player": "bo", **at(2, 5, 0)}
    assert refusal(bo, "dig 2 5 0") == LOCKED
    assert refusal(bo, "hammer 2 5 0 west") == LOCKED
    assert ways(server) == {"dig", "hammer"}
    bo.do("place 2 4 0 bookshelf")
    assert refusal(bo, "hammer 2 4 0 west") == LOCKED
    server.do("toggle")
    bo.do("open 2 5 0")
    bo.do("take coal 1")
    server.do("toggle")
    assert refusal(bo, "take coal") == LOCKED
    assert ways(server) == {"hammer", "move"}
    ada.do("take coal")
    assert (items(ada), items(bo)) == ({"coal": 4}, {"coal": 1})


def test_anothers_hopper_takes_nothing_until_it_may(home):
    server, _, bo = stock_a_chest(home, LOCK)
    bo.do("place 2 4 0 hopper")
    assert {(note["player"], note["through"]) for note in notes(server, 1)} == {("bo", "hopper")}
    server.do("tick 100")
    assert bo.do("open 2 4 0")["items"] == {}
    server.do("toggle")
    server.do("tick 100")
    assert bo.do("open 2 4 0")["items"] == {"coal": 5}


def test_anothers_conveyor_puts_nothing_in_and_the_owners_hopper_works(home):
    server, ada, bo = stock_a_chest(home, LOCK)
    server.do("setblock 3 5 1 stone")
    bo.do("sync")
    bo.do("place 2 5 1 conveyor[facing=north]")
    server.do("give bo stick")
    bo.do("open 2 5 1")
    bo.do("put stick")
    ada.do("place 2 4 0 hopper")
    server.do("tick 100")
    assert ways(server, 1) == {"hopper"}
    assert ada.do("open 2 4 0")["items"] == {"coal": 5}


def test_a_handler_may_remove_both_ends_of_a_move(home):
    server, _, bo = stock_a_chest(
        home,
        """
        hamlet.on("open", function(event)
          if event.through == "hopper" then
            hamlet.set_block(2, 4, 0, "air")
            hamlet.set_block(2, 5, 0, "air")
          end
        end)
        """,
    )
    bo.do("place 2 4 0 hopper")
    eventually(lambda: server.block(2, 5, 0) == "air")
    bo.stand(2, 4, 0)
    eventually(lambda: items(bo) == {"coal": 5})
