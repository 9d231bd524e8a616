hamlet_unit_tests(plugin)
