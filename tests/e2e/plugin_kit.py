"""Small plugins, and a server that runs them."""

import pytest
from programs import BUILD, FLAT, eventually

SEEKS_RACES = "HAMLET_SANITIZE:STRING=thread" in (BUILD / "CMakeCache.txt").read_text()
# Where Lua calls no hook, as in a finalizer or a search, only the timer's signal ends a call.
needs_signals = pytest.mark.skipif(SEEKS_RACES, reason="ThreadSanitizer holds signals back")
needs_speed = pytest.mark.skipif(SEEKS_RACES, reason="ThreadSanitizer makes a call run out of time")

PING = 'hamlet.command("ping", "player", "Answers", function() return "pong" end)\n'
EVALUATE = """
local steps = {%s}
hamlet.command("try", "admin", "Runs a step", function(call)
  local results = table.pack(steps[call.text]())
  for i = 1, results.n do results[i] = tostring(results[i]) end
  return table.concat(results, " ")
end)
"""


def serve(home, *flags, **plugins):
    for name, text in plugins.items():
        home.write(f"plugins/{name}.lua", text)
    return home.serve(*FLAT, "--mode", "creative", "--plugins", "plugins", *flags)


def steps(**bodies):
    return EVALUATE % ", ".join(f"{name} = function() {body} end" for name, body in bodies.items())


def answer(server, line):
    return "\n".join(server.do(line)["lines"])


def heard(bot):
    bot.do("sync")
    return [line["text"] for line in bot.do("heard")["lines"]]


def lines_with(server, text):
    """Of the log, once all that has happened so far is in it."""
    mark = f"mark {len(server.log())}"
    server.do(f"hamlet:say {mark}")
    eventually(lambda: mark in server.log())
    return [line for line in server.log().splitlines() if text in line]
