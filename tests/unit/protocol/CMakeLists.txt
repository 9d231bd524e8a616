hamlet_unit_tests(wire)
