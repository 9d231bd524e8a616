hamlet_unit_tests(mesh m)
