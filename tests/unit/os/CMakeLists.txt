hamlet_unit_tests(os)
