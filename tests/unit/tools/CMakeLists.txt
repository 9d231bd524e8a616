hamlet_unit_tests(import)
