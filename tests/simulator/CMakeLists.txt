# threads.c defines all that the server's pool.c and writer.c do, so the linker leaves those in their
# libraries. A function that is added to either needs its counterpart there.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(simulate ${sources})
target_link_libraries(simulate PRIVATE app client_insides)
target_link_options(simulate PRIVATE LINKER:--wrap=log_line)

add_test(NAME simulator COMMAND ${HAMLET_PYTHON} -B -m pytest -q -p no:cacheprovider
  ${CMAKE_CURRENT_SOURCE_DIR}/test_simulator.py)
set_tests_properties(simulator PROPERTIES TIMEOUT 300
  ENVIRONMENT "HAMLET_TEST_SIMULATOR=$<TARGET_FILE:simulate>")
