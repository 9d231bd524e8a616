local islands = require("islands")

-- An area of the server's keeps the spawn clear. It is refused if it is there already.
hamlet.run("area add spawn -32 -32 32 32", function() end)

hamlet.on("join", function(event)
  if not islands.has(event.player) then islands.go(event.player) end
end)

hamlet.command("island", "player", "Takes you to your island", function(call)
  if not call.player then return nil, "Only a player has an island." end
  return islands.go(call.player)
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
