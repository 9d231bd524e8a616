local function feet(player)
  player:run("sync")
  local x, y, z = table.unpack(player:run("where").pos)
  return math.floor(x), math.floor(y), math.floor(z)
end

local function is_in_arena(player)
  return feet(player) > 1000
end

local function enter(name)
  local player = join(name)
  wait_until(function() return player:say("/spleef"):find("You are in") end)
  return player
end

local function dig_own_floor(player)
  local x, y, z = feet(player)
  player:run("walk %.1f %.1f", x + 0.5, z + 0.5)
  return player:try("dig %d %d %d", x, y - 1, z), x, y - 1, z
end

test("the last one standing wins, and the floor comes back", function()
  local ada, bo = enter("ada"), enter("bo")
  contains(dig_own_floor(bo).message, "Wait for the start")
  tick(200)
  contains(ada:run("titles"), "Dig!")

  local reply, x, y, z = dig_own_floor(bo)
  assert(reply.ok, reply.message)
  wait_until(function() return not is_in_arena(bo) end)
  contains(bo:heard(), "ada wins at spleef")
  equal(is_in_arena(ada), false)
  equal(bo:run("vitals").health, 20)
  wait_until(function() return run("getblock %d %d %d", x, y, z).block == "spleef_floor" end)

  restart()
  contains(enter("ada"):run("hud"), {label = "ada", value = "1"})
end)

test("the arena cannot be built in or broken", function()
  local ada = enter("ada")
  run("give ada dirt 1")
  run("tp ada 2008.5 231 2000.5")
  ada:run("sync")
  contains(ada:try("place 2007 231 2000 dirt").message, "Nothing can be built")
  contains(ada:try("dig 2009 231 2000").message, "belongs to the arena")
end)

test("whoever leaves a round, or is in one at a reload, is back where they were", function()
  local ada, bo, cy = enter("ada"), enter("bo"), enter("cy")
  tick(200)
  cy:leave()
  equal(is_in_arena(join("cy")), false)
  equal(is_in_arena(ada), true)
  run("reload")
  equal({is_in_arena(ada), is_in_arena(bo)}, {false, false})
end)

test("a round that nobody wins ends", {mod_settings = "spleef.round=10"}, function()
  local ada = enter("ada")
  enter("bo")
  tick(420)
  contains(ada:heard(), "a draw")
  equal(is_in_arena(ada), false)
end)
