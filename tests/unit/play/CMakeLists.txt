hamlet_unit_tests(app client_insides)
