-- The floor, the glass round it and the pit under it.
local x, y, z = table.unpack(hamlet.settings.centre)
local radius = hamlet.settings.radius
local reach = radius + 1
local DEPTH, HEIGHT = 6, 4

local arena = {}

hamlet.region("arena", x - reach, y - DEPTH, z - reach, x + reach, y + HEIGHT, z + reach)
hamlet.region("pit", x - radius, y - DEPTH, z - radius, x + radius, y - 2, z + radius)

-- An area of the server's keeps claims away. It trusts everyone, so that the handlers decide who digs.
hamlet.run({"area", "add", "spleef", x - reach, z - reach, x + reach, z + reach}, function(reply)
  local area = hamlet.area_at(x, y, z)
  if area and area.name == "spleef" and not area.owner and area.x0 == x - reach and area.z0 == z - reach then
    hamlet.run("area trust spleef *", function() end)
  else
    hamlet.log("The arena has no area. Remove the one in its way, and reload:", reply.message)
  end
end)

-- Builds it anew, and then calls `done`, if there is one.
function arena.build(done)
  local edge = 2 * reach
  local box = assert(hamlet.volume(edge + 1, DEPTH + HEIGHT + 1, edge + 1, "glass"))
  box:fill(1, 1, 1, edge - 1, DEPTH + HEIGHT, edge - 1, "air")
  box:fill(1, DEPTH, 1, edge - 1, DEPTH, edge - 1, "spleef_floor")
  assert(hamlet.write_blocks(x - reach, y - DEPTH, z - reach, box, function(changed, reason)
    assert(changed, reason)
    if done then done() end
  end))
end

-- Spreads players round the middle: each is a golden angle from the one before.
function arena.place(player, number)
  local angle, distance = number * 2.4, radius - 1.5
  return hamlet.teleport(player, x + 0.5 + distance * math.cos(angle), y + 1, z + 0.5 + distance * math.sin(angle))
end

return arena
