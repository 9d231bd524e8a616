add_executable(steady_player steady_player.c)
target_include_directories(steady_player PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(steady_player PRIVATE hamlet-client)
set_target_properties(steady_player PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

set(timeout 300)
if(HAMLET_SANITIZE MATCHES thread) # which slows the programs about tenfold
  set(timeout 1800)
endif()

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME e2e/${name} COMMAND ${HAMLET_PYTHON} -B -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties(e2e/${name} PROPERTIES TIMEOUT ${timeout}
    ENVIRONMENT "HAMLET_TEST_BUILD=${PROJECT_BINARY_DIR}")
  if(e2e/${name} IN_LIST quick_e2e_tests)
    hamlet_quick_test(e2e/${name} ${programs})
  endif()
endforeach()

if(HAMLET_SANITIZE MATCHES thread)
  # ThreadSanitizer holds signals back while code that it did not compile runs. This needs them at once.
  set_tests_properties(e2e/test_terminal PROPERTIES DISABLED TRUE)
  # Mono cannot load it, and it cannot see the locks of Mesa's threads. Our clients have one thread.
  set_tests_properties(e2e/test_library e2e/test_screens e2e/test_lobby e2e/test_sound e2e/test_window
    e2e/test_mod_window
    PROPERTIES DISABLED TRUE)
endif()
