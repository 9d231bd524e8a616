hamlet_unit_tests(tools)
