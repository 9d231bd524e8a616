-- /sethome remembers where a player stands, and /home takes them back, once a minute.
local WAIT_SECONDS = 60
local last_trip = {}

hamlet.command("sethome", "player", "Remember where you stand", function(call)
  if not call.player then return false, "only players have homes" end
  local at = hamlet.player(call.player)
  local kept, why = hamlet.store.set(call.player, string.format("%.2f %.2f %.2f", at.x, at.y, at.z))
  if not kept then return false, why end
  return "This is your home now."
end)

hamlet.command("home", "player", "Go back to your home", function(call)
  local home = call.player and hamlet.store.get(call.player)
  if not home then return false, "use /sethome first" end
  local wait = (last_trip[call.player] or -WAIT_SECONDS) + WAIT_SECONDS - hamlet.now()
  if wait > 0 then return false, string.format("wait %d s", wait) end
  last_trip[call.player] = hamlet.now()
  local x, y, z = home:match("(%S+) (%S+) (%S+)")
  hamlet.teleport(call.player, tonumber(x), tonumber(y), tonumber(z))
  return "Welcome home."
end)
