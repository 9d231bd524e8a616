local steps = {}

local function locket(of) return {item = "locket", wear = 3, data = {of = of}} end

local function villager(variant)
  for _, found in ipairs(hamlet.creatures("villager")) do
    if found.variant == variant then return found.id end
  end
end

function steps.store()
  assert(hamlet.store.set("ledger", {coins = 12, owed = {"bo", "cy"}, rate = 0.5, open = true}))
  assert(hamlet.store.set("motto", "Größe"))
  assert(hamlet.set_data(1, 120, 6, {ashes = "Rex"}))
  assert(hamlet.set_data(2, 120, 6, "dug by bo"))
  assert(hamlet.set_timer(1, 120, 6, 600))
  assert(hamlet.give("ada", locket("ada")))
  assert(hamlet.give("cy", locket("cy")))
  assert(hamlet.set_slot({x = 4, y = 120, z = 6}, 27, locket("the chest")))
  assert(hamlet.drop(14, 120, 14, locket("the floor")))
  assert(hamlet.summon("statue", 14.5, 120, 1.5, {name = "Mo", yaw = 90, data = {age = 300}}))
end

function steps.name_engineer()
  return villager("engineer") and hamlet.name_entity(villager("engineer"), "Elder")
end

function steps.smith() return villager("smith") end
function steps.kill_ada() return hamlet.hurt("ada", 100) end
function steps.kill_cy() return hamlet.hurt("cy", 100) end
function steps.hurt_ada() return hamlet.hurt("ada", 3), hamlet.feed("ada", -6) end

function steps.values() return hamlet.store.get("ledger"), hamlet.store.get("motto") end
function steps.urns() return hamlet.get_data(1, 120, 6), hamlet.get_data(2, 120, 6) end
function steps.timer() return hamlet.get_timer(1, 120, 6) end
function steps.statues() return hamlet.creatures("statue") end

function steps.lockets()
  local found = {}
  for _, holder in ipairs({hamlet.inventory("cy"), hamlet.container(4, 120, 6),
                           hamlet.inventory("ada")}) do
    local own = {}
    for _, stack in ipairs(holder.slots) do
      if stack and stack.item == "locket" then own[stack.data.of] = stack.wear end
    end
    found[#found + 1] = own
  end
  return table.unpack(found)
end

return steps
