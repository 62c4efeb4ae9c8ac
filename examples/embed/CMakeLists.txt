cmake_minimum_required(VERSION 3.16)
project(embed LANGUAGES C)

# Sets LUA_INCLUDE_DIR, which wayfare is then compiled against. For another Lua, such as LuaJIT,
# give -DLUA_INCLUDE_DIR=... -DLUA_LIBRARY=...
find_package(Lua REQUIRED)

# An installed wayfare if CMAKE_PREFIX_PATH leads to one, else the sources around this example.
find_package(wayfare CONFIG QUIET)
if(NOT wayfare_FOUND)
  add_subdirectory(../.. wayfare)
endif()

add_executable(embed main.c)
target_include_directories(embed SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(embed PRIVATE wayfare::wayfare ${LUA_LIBRARIES})
