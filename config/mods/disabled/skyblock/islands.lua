-- Each player's island: its place, its blocks and its area.
local SPACING, REACH, Y, ROW, TRIES = 256, 96, 61, 64, 20

local islands = {}
local busy = {} -- by name: an area or an island is being made

-- Its middle. They lie in rows, east and south of the spawn.
local function middle_of(island)
  return island.number % ROW * SPACING, island.number // ROW * SPACING
end

local function arrive(name, island)
  local x, z = middle_of(island)
  hamlet.teleport(name, x + 0.5, Y + 3, z + 0.5)
  hamlet.set_respawn(name, x + 0.5, Y + 3, z + 0.5)
end

local function give_up(name, reason)
  busy[name] = nil
  hamlet.tell(name, "Your island could not be made. Try again later.")
  hamlet.log("No island for", name, reason)
end

-- The last step notes that it is built. So a crash half-way only builds it again, and stocks it once.
local function build(name, island)
  local x, z = middle_of(island)
  busy[name] = hamlet.write_blocks(x - 3, Y, z - 3, assert(hamlet.structure("island")), function(changed, reason)
    island.is_built = true
    if not changed or not hamlet.store.set("island:" .. name, island) then return give_up(name, reason) end
    busy[name] = nil
    for _, item in ipairs(hamlet.settings.kit) do hamlet.give({x = x + 1, y = Y + 3, z = z - 2}, item) end
    arrive(name, island)
    hamlet.title(name, {text = "Your island", color = "green", subtitle = "/island brings you back"})
  end)
end

-- Builds on the next plot whose area can be made: another area may have its ground or its name.
local function claim(name, restarts, tries)
  local island = {number = (hamlet.store.get("count") or 0) + 1, restarts = restarts}
  local stored, reason = hamlet.store.set("count", island.number)
  if not stored then return give_up(name, reason) end
  local x, z = middle_of(island)
  busy[name] = hamlet.run({"area", "add", "island_" .. island.number, x - REACH, z - REACH, x + REACH, z + REACH, name}, function(reply)
    if not reply.ok and tries > 1 then return claim(name, restarts, tries - 1) end
    if not reply.ok or not hamlet.store.set("island:" .. name, island) then return give_up(name, reply.message) end
    build(name, island)
  end)
end

-- Makes a player's island and takes them there, if it is missing. Otherwise it calls `if_there`.
function islands.ensure(name, if_there)
  if busy[name] then return end
  local island = hamlet.store.get("island:" .. name)
  if not island then return claim(name, 0, TRIES) end
  if not island.is_built then return build(name, island) end
  -- No player can dig its bedrock, so that is gone only after something like `regenerate`.
  local x, z = middle_of(island)
  hamlet.read_blocks(x, Y, z, x, Y, z, function(blocks, reason)
    if busy[name] then return end
    if not blocks then return give_up(name, reason) end
    if blocks:count("bedrock") == 0 then return build(name, island) end
    if if_there then if_there(name, island) end
  end)
end

function islands.go(name)
  islands.ensure(name, arrive)
  return "Off to your island."
end

-- It takes a new plot, so nobody's things are destroyed. Each brings a kit, so there is a limit.
function islands.start_over(name)
  local island = hamlet.store.get("island:" .. name)
  if busy[name] or not island then return nil, "Your island is not ready yet." end
  local restarts = island.restarts or 0
  if restarts >= hamlet.settings.restarts then return nil, "You have had all your new islands." end
  claim(name, restarts + 1, TRIES)
  return "Off to a new island. The old one stays as it is."
end

function islands.is_arrival(x, z)
  return x % SPACING == 0 and z % SPACING == 0
end

return islands
