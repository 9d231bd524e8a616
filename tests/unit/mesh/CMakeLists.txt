hamlet_unit_tests(mesh worldgen m)
