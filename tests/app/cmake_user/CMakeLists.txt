# Another project that takes Zoetrope in as a folder. `make test-cmake` builds and runs it.
cmake_minimum_required(VERSION 3.13)
project(user C)
add_subdirectory(../../.. zoetrope)
add_executable(user ../../../demos/examples/fade.c)
target_link_libraries(user PRIVATE zoetrope)
