-- Each player's island: its place, its blocks and its area.
local SPACING, REACH, Y, ROW = 256, 96, 61, 64

local islands = {}
local building = {} -- by name

-- Its middle. They lie in rows, east and south of the spawn.
local function middle_of(island)
  return island.number % ROW * SPACING, island.number // ROW * SPACING
end

local function arrive(name, island)
  local x, z = middle_of(island)
  hamlet.teleport(name, x + 0.5, Y + 3, z + 0.5)
  hamlet.set_respawn(name, x + 0.5, Y + 3, z + 0.5)
end

-- The last step notes that it is built. So a crash half-way only builds it again, and stocks it once.
local function build(name, island)
  local x, z = middle_of(island)
  building[name] = true
  hamlet.run({"area", "add", "island_" .. island.number, x - REACH, z - REACH, x + REACH, z + REACH, name}, function() end)
  hamlet.write_blocks(x - 3, Y, z - 3, assert(hamlet.structure("island")), function(changed, reason)
    building[name] = nil
    island.is_built = true
    if not changed or not hamlet.store.set("island:" .. name, island) then
      return hamlet.tell(name, {"Your island could not be made. Try /island later. ", reason or ""})
    end
    for _, item in ipairs(hamlet.settings.kit) do hamlet.give({x = x + 1, y = Y + 3, z = z - 2}, item) end
    arrive(name, island)
    hamlet.title(name, {text = "Your island", color = "green", subtitle = "/island brings you back"})
  end)
end

function islands.has(name)
  local island = hamlet.store.get("island:" .. name)
  return island and island.is_built
end

-- Takes a player to their island, once it is there.
function islands.go(name)
  local island = hamlet.store.get("island:" .. name)
  if not island then
    island = {number = (hamlet.store.get("count") or 0) + 1}
    local stored, reason = hamlet.store.set("count", island.number)
    if not stored then return nil, reason end
    hamlet.store.set("island:" .. name, island)
  end
  if island.is_built then
    arrive(name, island)
  elseif not building[name] then
    build(name, island)
  end
  return true
end

return islands
