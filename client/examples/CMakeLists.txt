# Gives the C example a compile command, for editors and lint. The tests build it as a user would.
add_library(example_survey OBJECT EXCLUDE_FROM_ALL c/survey.c)
target_include_directories(example_survey PRIVATE ../lib)
