-- A round goes from "waiting" through "playing" to "building".
local arena = require("arena")

local game = {phase = "building", has_dug = {}}
local players = {} -- names, as they came
local wins = hamlet.store.get("wins") or {}
local seconds_left

local function number_of(name)
  for number, player in ipairs(players) do
    if player == name then return number end
  end
end

function game.has(name)
  return number_of(name) ~= nil
end

local function show_scores()
  local rows = {}
  for i, name in ipairs(players) do rows[i] = {label = name, value = wins[name] or 0} end
  table.sort(rows, function(a, b) return a.value > b.value or a.value == b.value and a.label < b.label end)
  local length = game.phase == "playing" and hamlet.settings.round or hamlet.settings.countdown
  local board = {
    anchor = "right",
    title = {text = "Spleef: wins", color = "aqua", bold = true},
    rows = rows,
    bar = {value = seconds_left or length, max = length, color = "aqua", label = seconds_left and seconds_left .. " s" or "Waiting"},
  }
  for _, name in ipairs(players) do hamlet.hud(name, "scores", board) end
end

-- Where a player came from is stored, so that it outlasts a crash or a reload.
function game.send_home(name)
  local home = hamlet.store.get("home:" .. name)
  if home and hamlet.teleport(name, home.x, home.y, home.z) then hamlet.store.set("home:" .. name, nil) end
  hamlet.hud(name, "scores", nil)
end

local function reset()
  game.phase, game.has_dug, players, seconds_left = "building", {}, {}, nil
  arena.build(function() game.phase = "waiting" end)
end

-- Friends can let each other win, under any names. So the wait between prizes is the arena's, and not each player's.
local function pay_prize(winner)
  if not game.has_dug[winner] then return hamlet.tell(winner, "There is no prize without digging.") end
  if hamlet.tick() < (hamlet.store.get("next_prize") or 0) then return hamlet.tell(winner, "The next prize is not due yet.") end
  if hamlet.store.set("next_prize", hamlet.tick() + hamlet.settings.prize_minutes * 60 * 20) then
    hamlet.call("shop", "add_money", winner, hamlet.settings.prize)
  end
end

local function finish(winner)
  if winner and hamlet.mods().shop then pay_prize(winner) end
  for _, name in ipairs(players) do game.send_home(name) end
  reset()
  if not winner then return hamlet.say("The round of spleef is a draw.") end
  wins[winner] = (wins[winner] or 0) + 1
  hamlet.store.set("wins", wins)
  hamlet.title(winner, {text = "You win!", color = "gold"})
  hamlet.say({{text = winner, color = "gold", bold = true}, " wins at spleef."})
end

function game.add(name)
  if game.phase ~= "waiting" then return nil, "A round is under way. Try again in a moment." end
  if #players == 16 then return nil, "The arena is full." end
  local player = assert(hamlet.player(name))
  if player.mode ~= "survival" then return nil, "Those who can fly cannot play." end
  local stored, reason = hamlet.store.set("home:" .. name, {x = player.x, y = player.y, z = player.z})
  if not stored then return nil, reason end
  table.insert(players, name)
  arena.place(name, #players)
  if #players == 2 then seconds_left = hamlet.settings.countdown end
  show_scores()
  return "You are in. /spleef again takes you back."
end

function game.remove(name)
  table.remove(players, number_of(name))
  game.send_home(name)
  if #players < 2 and game.phase == "playing" then return finish(players[1]) end
  if #players < 2 then seconds_left = nil end
  show_scores()
end

function game.pass_second()
  if not seconds_left then return end
  seconds_left = seconds_left - 1
  if game.phase == "playing" and seconds_left == 0 then return finish(nil) end
  if game.phase == "waiting" and seconds_left <= 3 then
    local title = {text = seconds_left > 0 and seconds_left or "Dig!", color = "aqua", seconds = 1}
    for _, name in ipairs(players) do hamlet.title(name, title) end
  end
  if seconds_left == 0 then game.phase, seconds_left = "playing", hamlet.settings.round end
  show_scores()
end

game.reset = reset
return game
