hamlet_unit_tests(posix)
