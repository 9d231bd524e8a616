-- Run these with: hamlet mod test

test("the block counts its uses, over a restart too", function()
  local ada = join("ada")
  contains(ada:say("/MODNAME_gift"), "Place it")
  ada:run("place 2 4 0 MODNAME_block")
  ada:run("use 2 4 0")
  contains(ada:heard(), "Uses of this block: 1")

  restart()
  ada = join("ada")
  ada:run("use 2 4 0")
  contains(ada:heard(), "Uses of this block: 2")
end)
