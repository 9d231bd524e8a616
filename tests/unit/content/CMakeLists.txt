hamlet_unit_tests(worldgen tools)
