local function money_of(player)
  player:run("sync")
  for _, element in ipairs(player:run("hud").elements) do
    if element.item == "coin" then return tonumber(element.text) end
  end
end

local function shopkeepers()
  return run("entities 0 0 50").entities
end

-- Returns a player who has the menu open.
local function visit_shop()
  local ada = join("ada")
  run("summon shopkeeper 2.5 4 0.5")
  tick(5)
  ada:run("interact %d", shopkeepers()[1].id)
  return ada
end

test("buying and selling move items and money", function()
  local ada = visit_shop()
  equal(ada:run("form").title, "Shop")
  ada:run("click bread")
  equal(ada:run("inventory").items, {bread = 4})
  equal(money_of(ada), 14)
  ada:run("click bread secondary")
  equal(ada:run("inventory").items, {})
  equal(money_of(ada), 16)

  restart()
  equal(money_of(join("ada")), 16)
end)

test("nothing changes without the money, the goods or the room", function()
  local ada = visit_shop()
  ada:run("click iron_pickaxe")
  contains(ada:heard(), "not have enough money")
  ada:run("click wheat")
  contains(ada:heard(), "You need 16 × Wheat")
  run("give ada dirt %d", 35 * 64)
  run("give ada torch 60")
  ada:run("click torch")
  contains(ada:heard(), "no room")
  equal(ada:run("inventory").items.torch, 60)
  equal(money_of(ada), 20)
end)

test("the menu does not work from afar", function()
  local ada = visit_shop()
  run("tp ada 40 4 0")
  ada:try("click bread")
  equal(money_of(ada), 20)
  equal(ada:try("form").error, "no_form")
end)

test("only those with the permission set up a shopkeeper, who cannot be hurt", function()
  local ada = join("ada")
  ada:say("/shopkeeper")
  equal(#shopkeepers(), 0)
  run("permission grant ada shop.manage")
  contains(ada:say("/shopkeeper"), "open")
  ada:run("walk 2 0")
  ada:try("attack %d", shopkeepers()[1].id)
  equal(shopkeepers()[1].health, 20)
  contains(ada:say("/shopkeeper"), "closed")
  tick()
  equal(#shopkeepers(), 0)
end)

test("players pay each other in a form", {mod_settings = "shop.starting_money=50"}, function()
  local ada, bo = join("ada"), join("bo")
  ada:say("/pay")
  equal(ada:try('answer Pay {"To": "bo", "Amount": -5}').ok, false)
  ada:run('answer Pay {"To": "BO", "Amount": 30}')
  contains(bo:heard(), "ada pays bo 30.")
  equal({money_of(ada), money_of(bo)}, {20, 80})
end)
