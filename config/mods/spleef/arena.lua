-- The floor, the glass round it and the pit under it.
local x, y, z = table.unpack(hamlet.settings.centre)
local radius = hamlet.settings.radius
local reach = radius + 1
local DEPTH, HEIGHT = 6, 4

local arena = {}

hamlet.region("arena", x - reach, y - DEPTH, z - reach, x + reach, y + HEIGHT, z + reach)
hamlet.region("pit", x - radius, y - DEPTH, z - radius, x + radius, y - 2, z + radius)

-- Builds it anew, and then calls `done`.
function arena.build(done)
  local edge = 2 * reach
  local box = assert(hamlet.volume(edge + 1, DEPTH + HEIGHT + 1, edge + 1, "glass"))
  box:fill(1, 1, 1, edge - 1, DEPTH + HEIGHT, edge - 1, "air")
  box:fill(1, DEPTH, 1, edge - 1, DEPTH, edge - 1, "spleef_floor")
  assert(hamlet.write_blocks(x - reach, y - DEPTH, z - reach, box, function(changed, reason)
    assert(changed, reason)
    done()
  end))
end

-- Spreads players round the middle: each is a golden angle from the one before.
function arena.place(player, number)
  local angle, distance = number * 2.4, radius - 1.5
  return hamlet.teleport(player, x + 0.5 + distance * math.cos(angle), y + 1, z + 0.5 + distance * math.sin(angle))
end

return arena
