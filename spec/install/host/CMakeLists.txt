cmake_minimum_required(VERSION 3.16)
project(host LANGUAGES CXX)

find_package(wayfare 0.1 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua${LUA})

add_executable(host host.cpp)
target_compile_options(host PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(host PRIVATE wayfare::wayfare PkgConfig::lua)
