cmake_minimum_required(VERSION 3.16)
project(wayfare VERSION 0.2.0 LANGUAGES C)

# Built alone, wayfare is a Lua module first. Under add_subdirectory it is only the static library.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)

set(WAYFARE_LUA "5.4" CACHE STRING "The Lua to build for: 5.1, 5.2, 5.3, 5.4, 5.5 or jit")
option(WAYFARE_WERROR "Treat warnings as errors" OFF)
option(WAYFARE_BENCH "Build the peers that the benchmarks measure; needs libtcod" OFF)
option(WAYFARE_COMMAND "Install bin/wayfare; LuaRocks makes its own" ON)
option(WAYFARE_STATIC "Build wayfare::wayfare, the static library for embedding" ON)
option(WAYFARE_ZSTD "Read zstd-compressed Tiled layers, if libzstd is found" ${top_level})

if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

if(WAYFARE_LUA STREQUAL "jit")
  set(lua_version 5.1)
  set(lua_names luajit luajit-2.1 luajit-2.0)
elseif(WAYFARE_LUA MATCHES "^5\\.([1-5])$")
  set(lua_version ${WAYFARE_LUA})
  set(lua_names lua${WAYFARE_LUA} lua-${WAYFARE_LUA} lua5${CMAKE_MATCH_1})
else()
  message(FATAL_ERROR "WAYFARE_LUA must be 5.1, 5.2, 5.3, 5.4, 5.5 or jit, not '${WAYFARE_LUA}'")
endif()

# What was found for another Lua, in the same build folder, is no use for this one.
set(per_lua LUA_INCLUDE_DIR LUA_EXECUTABLE WAYFARE_LUA_DIR WAYFARE_LIB_DIR)
foreach(name ${per_lua})
  if(top_level AND NOT WAYFARE_LUA STREQUAL last_WAYFARE_LUA
     AND "${${name}}" STREQUAL "${last_${name}}")
    unset(${name} CACHE)
  endif()
endforeach()

# LuaRocks gives Windows paths with backslashes, which an install script would read as escapes.
foreach(name ${per_lua} LUA_LIBRARY CMAKE_INSTALL_PREFIX)
  if("${${name}}" MATCHES "\\\\")
    string(REPLACE "\\" "/" path "${${name}}")
    set(${name} "${path}" CACHE STRING "" FORCE)
  endif()
endforeach()

if(NOT LUA_INCLUDE_DIR)
  find_path(LUA_INCLUDE_DIR lua.h PATH_SUFFIXES ${lua_names})
  if(LUA_INCLUDE_DIR)
    # A lua.h in a folder with no version in its name may be any Lua's.
    string(REPLACE "5." "" minor ${lua_version})
    file(STRINGS ${LUA_INCLUDE_DIR}/lua.h same_version
         REGEX "LUA_VERSION_(NUM[ \t]+50|MINOR_N[ \t]+)${minor}")
    if(NOT same_version)
      unset(LUA_INCLUDE_DIR CACHE)
    endif()
  endif()
endif()
if(NOT LUA_INCLUDE_DIR)
  message(FATAL_ERROR "No lua.h for Lua ${WAYFARE_LUA}: install its headers or set LUA_INCLUDE_DIR")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(MSVC)
  add_compile_options(/fp:precise /utf-8 /D_CRT_SECURE_NO_WARNINGS)
else()
  # Answers must not depend on the processor, or on the flags of a project around this one. A fused
  # multiply-add rounds differently, and so does the x87, which 32-bit x86 uses by default.
  add_compile_options(-fno-fast-math -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                      -Wstrict-prototypes -Wmissing-prototypes $<$<BOOL:${WAYFARE_WERROR}>:-Werror>)
  # A binding is mostly short calls of Lua's API, which are quicker without a stub in between.
  add_compile_options($<$<PLATFORM_ID:Linux>:-fno-plt>)
  include(CheckSymbolExists)
  check_symbol_exists(__i386__ "" WAYFARE_X86)
  if(WAYFARE_X86)
    add_compile_options(-msse2 -mfpmath=sse)
  endif()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS csrc/core/*.c csrc/bind/*.c)
add_library(wayfare_objects OBJECT ${sources})
target_include_directories(wayfare_objects PRIVATE csrc)
target_include_directories(wayfare_objects SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_compile_definitions(wayfare_objects PRIVATE WF_VERSION="${PROJECT_VERSION}")

set(libraries "")
if(UNIX)
  list(APPEND libraries m)
endif()
if(WAYFARE_ZSTD)
  find_path(ZSTD_INCLUDE_DIR zstd.h)
  find_library(ZSTD_LIBRARY zstd)
  if(ZSTD_INCLUDE_DIR AND ZSTD_LIBRARY)
    target_compile_definitions(wayfare_objects PRIVATE WF_HAVE_ZSTD)
    target_include_directories(wayfare_objects SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
    list(APPEND libraries ${ZSTD_LIBRARY})
  endif()
endif()

if(WAYFARE_STATIC)
  add_subdirectory(csrc/embed)
endif()
if(NOT top_level)
  return()
endif()

add_library(wayfare MODULE $<TARGET_OBJECTS:wayfare_objects>)
target_link_libraries(wayfare PRIVATE ${libraries})
# The generator expression keeps Visual Studio and Xcode from adding a folder such as Release.
set_target_properties(wayfare PROPERTIES PREFIX "" OUTPUT_NAME core
                      LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/wayfare>)

# The host program supplies Lua. Only Windows needs to be told which library that is.
if(WIN32)
  set(LUA_LIBRARY "" CACHE FILEPATH "The import library of the host's Lua DLL")
  target_link_libraries(wayfare PRIVATE ${LUA_LIBRARY})
elseif(APPLE)
  target_link_options(wayfare PRIVATE -undefined dynamic_lookup)
endif()

set(WAYFARE_LUA_DIR "share/lua/${lua_version}" CACHE STRING "Where Lua modules are installed")
set(WAYFARE_LIB_DIR "lib/lua/${lua_version}" CACHE STRING "Where native modules are installed")
install(TARGETS wayfare LIBRARY DESTINATION ${WAYFARE_LIB_DIR}/wayfare)
install(DIRECTORY lua/wayfare DESTINATION ${WAYFARE_LUA_DIR} FILES_MATCHING PATTERN "*.lua")

if(WAYFARE_COMMAND AND NOT WIN32)
  # A Lua that was installed with the headers comes first; there it may be called just "lua".
  find_program(LUA_EXECUTABLE NAMES ${lua_names} lua
               PATHS ${LUA_INCLUDE_DIR}/../bin NO_DEFAULT_PATH)
  find_program(LUA_EXECUTABLE NAMES ${lua_names} HINTS ${LUA_INCLUDE_DIR}/../../bin)
  list(GET lua_names 0 lua_program)
  if(LUA_EXECUTABLE)
    set(lua_program ${LUA_EXECUTABLE})
  endif()
  configure_file(lua/wayfare/cli/wayfare.sh.in bin/wayfare @ONLY)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/wayfare DESTINATION bin)
endif()

foreach(name WAYFARE_LUA ${per_lua})
  set(last_${name} "${${name}}" CACHE INTERNAL "")
endforeach()

if(WAYFARE_BENCH)
  add_subdirectory(bench)
endif()
