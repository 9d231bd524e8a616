hamlet_unit_tests(content)
