local islands = require("islands")

-- An area of the server's keeps the spawn clear. It is refused if it is there already.
hamlet.run("area add spawn -32 -32 32 32", function() end)

hamlet.on("join", function(event) islands.ensure(event.player) end)
hamlet.on("fall_out", function(event) islands.ensure(event.player) end)

hamlet.command("island", "player", "Takes you to your island, or starts over on another: island [new]", function(call)
  if not call.player then return nil, "Only a player has an island." end
  if call.text == "new" then return islands.start_over(call.player) end
  if call.text ~= "" then return nil, "Type /island, or /island new to start over." end
  return islands.go(call.player)
end)

-- The mod hands out the land. Players only choose who may do what on theirs.
hamlet.permission("skyblock.areas", "moderator", "Make, change and remove areas")
local FOR_ALL = {trust = true, untrust = true, allow = true, deny = true, list = true, at = true}
hamlet.on("command", function(event)
  local verb = event.command:match("^area (.*)")
  if not verb or FOR_ALL[verb] or hamlet.allowed(event.player, "skyblock.areas") then return end
  return false, "Here, land comes only with an island."
end)

-- Poured or flowing, it would kill at each respawn.
hamlet.on("place", {block = "lava"}, function(event)
  if islands.is_arrival(event.x, event.z) then return false, "Players arrive here." end
end)

-- A grave in the void would be out of reach.
hamlet.on("death", function(event)
  if event.player then event.keep_items = true end
end)

-- The land has no ore, so a little comes with the cobblestone.
hamlet.on("dig", {block = "cobblestone"}, function(event)
  if not event.drops.cobblestone then return end
  local luck = math.random(20)
  if luck <= 2 then event.drops = {[luck == 1 and "iron_ore" or "coal"] = 1} end
end)
