hamlet_unit_tests(storage)
