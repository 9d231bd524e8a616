"""The events `damage` and `death`."""

from event_kit import FAILED, at, cell, items, notes, refusal, serve_noting
from plugin_kit import heard
from programs import eventually

POST = "model: cow\nsize: [0.9, 1.3]\nhealth: 10\nspeed: [2, 3]\nbehaviours: [trade]\n"
POST += "drops: {coal: 2}\n"


def serve_with_posts(home, text):
    """A post stays where it is summoned."""
    home.write("own/creatures/post.yaml", POST)
    server = serve_noting(home, text, "--content", "own")
    return server, server.join("ada")


def summon(server, ada):
    (post,) = server.do("summon post 0.5 4 -1.5")["ids"]
    ada.do("sync")
    return post


def strike(bot, victim):
    eventually(lambda: bot.ask(f"attack {victim}").get("error") != "too_fast")


def healths(server):
    return [entity["health"] for entity in server.do("entities 0 0 9")["entities"]]


def fall(server, bot, blocks):
    server.do(f"tp {bot.name} 9.5 {4 + blocks} 0.5")


def test_a_blow_is_refused_or_changed_and_a_death_drops_what_is_chosen(home):
    server, ada = serve_with_posts(
        home,
        """
        hamlet.on("damage", {creature = "post"}, function(event)
          if not event.item then return false, "Use a stick" end
          note(event)
          event.amount = event.amount * 5.8
        end)
        local lives = 2
        hamlet.on("death", {creature = "post"}, function(event)
          note(event.drops)
          event.drops = {coin = 3}
          lives = lives - 1
          return lives == 0
        end)
        """,
    )
    post = summon(server, ada)
    server.do("fill -1 4 -3 1 5 -3 stone")
    assert refusal(ada, f"attack {post}") == "Use a stick"
    server.do("give ada stick")
    strike(ada, post)
    blow = {"attacker": "ada", "kind": "blow", "item": "stick", "amount": 1}
    assert notes(server) == [{"entity": post, "creature": "post", **at(0, 4, -2), **blow}]
    assert healths(server) == [4]
    strike(ada, post)
    assert (healths(server), notes(server)[1]) == ([1], {"coal": 2})
    strike(ada, post)
    assert healths(server) == []
    ada.stand(0, 4, -2)
    eventually(lambda: items(ada) == {"stick": 1, "coin": 3})


def test_a_players_death_is_refused_and_then_changed(home):
    server, ada = serve_with_posts(
        home,
        """
        local lives = 2
        hamlet.on("damage", function(event) event.amount = 100 end)
        hamlet.on("death", function(event)
          note(event)
          lives = lives - 1
          if lives > 0 then return false, "One life is left" end
          event.keep_items = true
          event.respawn = {x = 40.5, y = 4, z = -7.5}
          event.message = event.player .. " is out"
        end)
        """,
    )
    server.do("give ada coal 3")
    fall(server, ada, 5)
    death = {"kind": "fall", "message": "ada fell from a height", "keep_items": False}
    assert notes(server, 1) == [{"player": "ada", **at(9, 4, 0), **death}]
    assert "One life is left" in heard(ada)
    assert server.do("player ada")["health"] <= 2
    fall(server, ada, 5)
    eventually(lambda: cell(server, "ada") == [40, 4, -8])
    assert heard(ada) == ["ada is out"]
    assert (items(ada), server.do("player ada")["health"]) == ({"coal": 3}, 20)


def test_the_grave_is_where_they_died_though_a_handler_sends_them_far(home):
    server, ada = serve_with_posts(
        home,
        """
        hamlet.on("damage", function(event) event.amount = 100 end)
        hamlet.on("death", function(event) hamlet.teleport(event.player, 5000, 4, 5000) end)
        """,
    )
    server.do("give ada coal 3")
    fall(server, ada, 5)
    eventually(lambda: cell(server, "ada") == [5000, 4, 5000])
    assert items(ada) == {}
    assert any("grave at 9 4 0" in line for line in heard(ada))


def test_a_broken_mod_stops_players_blows_but_makes_nobody_immortal(home):
    server, ada = serve_with_posts(
        home,
        """
        hamlet.on("damage", function() error("broken") end)
        hamlet.on("death", function(event)
          event.keep_items = true
          event.respawn = {x = 0, y = -5, z = 0}
        end)
        """,
    )
    assert refusal(ada, f"attack {summon(server, ada)}") == FAILED
    server.do("give ada coal 3")
    fall(server, ada, 30)
    eventually(lambda: ada.do("vitals")["deaths"] == 1)
    assert items(ada) == {}


def test_a_handler_may_remove_the_victim_and_the_attacker(home):
    server, ada = serve_with_posts(
        home,
        """
        hamlet.on("damage", function(event)
          note(event)
          hamlet.remove_entity(event.entity or event.attacker_entity)
        end)
        """,
    )
    ada.do(f"attack {summon(server, ada)}")
    assert len(notes(server)) == 1
    server.do("time 18000")
    (zombie,) = server.do("summon zombie 0.5 4 -1.5")["ids"]
    (bite,) = notes(server, 1)
    assert bite.items() >= {"attacker_entity": zombie, "attacker_creature": "zombie"}.items()
    assert healths(server) == []
    assert server.do("player ada")["health"] < 20


def test_what_a_handler_does_itself_is_not_asked(home):
    server, ada = serve_with_posts(
        home,
        """
        hamlet.on("damage", function(event)
          note(event)
          hamlet.hurt(event.entity, 3)
        end)
        """,
    )
    strike(ada, summon(server, ada))
    assert (len(notes(server)), healths(server)) == (1, [6])
