"""Signs, as bots and plugins meet them."""

from plugin_kit import serve
from programs import FLAT


def test_a_bot_writes_the_rest_of_its_line_and_another_reads_it(home):
    server = home.serve(*FLAT, "--mode", "creative")
    ada, bo = server.join("ada"), server.join("bo")
    ada.do("place 2 4 0 sign")
    for text in ("Мельница  水車 🌾", r'"a" \n %s <b>', "12"):
        assert ada.do(f"sign 2 4 0 {text}")["text"] == text
        assert bo.do("sign 2 4 0")["text"] == server.do("sign 2 4 0")["text"] == text
    assert ada.do(r'sign 2 4 0 "Mill\nlane"')["text"] == "Mill\nlane"
    assert ada.do('sign 2 4 0 ""')["text"] == ""
    assert ada.ask("sign 2 4 0 " + "é" * 128)["error"] == "bad_text"
    assert ada.ask("sign 2 3 0")["error"] == "no_sign"
    assert ada.ask("sign 900 4 0")["error"] == "not_loaded"


def test_a_plugins_filter_of_chat_covers_signs(home):
    server = serve(
        home,
        words="""
hamlet.on("chat", function(e)
  if e.text:find("bad word") then return false end
  print("wrote", e.x, e.y, e.z, e.block, "<" .. e.text .. ">")
end)""",
    )
    ada = server.join("ada")
    ada.do("place 2 4 0 sign")
    ada.do("sign 2 4 0 kind")
    assert ada.ask(r'sign 2 4 0 "bad\nword"')["error"] == "cancelled"
    assert ada.do("sign 2 4 0")["text"] == "kind"
    assert ada.do('sign 2 4 0 ""')["text"] == ""
    assert "wrote 2 4 0 sign[facing=north] <kind>" in server.log()
