# A project of its own: cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_HAMLET_IS_INSTALLED
cmake_minimum_required(VERSION 3.22)
project(survey LANGUAGES C)

find_package(hamlet 0.1 REQUIRED)
add_executable(survey survey.c)
target_link_libraries(survey PRIVATE hamlet::client m)
