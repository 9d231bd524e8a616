hamlet_unit_tests(identity)
