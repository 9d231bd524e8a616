local function feet(player)
  player:run("sync")
  local x, y, z = table.unpack(player:run("where").pos)
  return math.floor(x), math.floor(y), math.floor(z)
end

local function is_in_arena(player)
  return feet(player) > 1000
end

local function play(player)
  player:say("/spleef")
  wait_until(function() return player:heard():find("You are in") end, 5)
  return player
end

local function enter(name)
  return play(join(name))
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

test("the arena cannot be claimed, and the ground below stays open", function()
  local ada = join("ada")
  run("tp ada 2000.5 4 2000.5")
  tick(20)
  ada:say("/area add mine 1990 1990 2010 2010")
  equal(try("area remove mine").ok, false)
  ada:run("dig 2001 3 2000")
end)

test("no teleport leads into the arena, or saves a player in it", function()
  local ada, bo = join("ada"), enter("bo")
  contains(bo:say("/sethome"), "Not during a round")
  contains(bo:say("/hamlet:home"), "Not during a round")
  ada:say("/tpa bo")
  contains(bo:say("/tpaccept"), "Not during a round")
  run("tp ada bo")
  tick(5)
  equal(is_in_arena(ada), false)
end)

test("the arena comes back after regenerate", function()
  local ada = join("ada")
  tick(20)
  run("regenerate 1980 1980 2020 2020")
  play(ada)
  enter("bo")
  tick(200)
  contains(ada:run("titles"), "Dig!")
end)

test("it is no way out of a fall or a fight", function()
  local ada, bo = join("ada"), join("bo")
  run("tp ada 0.5 250 0.5")
  ada:say("/spleef")
  tick(65)
  contains(ada:heard(), "you stay here")

  bo:say("/spleef")
  run("summon zombie 1.5 4 0.5")
  tick(65)
  contains(bo:heard(), "you stay here")
end)

test("a prize takes digging, and is not paid again at once", function()
  local ada, bo = join("ada"), join("bo")
  if not try("money ada").ok then return end -- without the mod shop
  local function win(digs)
    play(ada)
    play(bo)
    tick(200)
    if digs then ada:run("dig %d 230 %d", feet(ada) + 2, select(3, feet(ada))) end
    bo:say("/spleef")
    return run("money ada")
  end
  contains(win(false), "ada has 0.")
  contains(win(true), "ada has 10.")
  contains(win(true), "ada has 10.")
  run("tick 12000")
  contains(win(true), "ada has 20.")
end)
