# Lua and wayfare as WebAssembly. `./dev playground` builds this with Emscripten.
cmake_minimum_required(VERSION 3.16)
project(playground LANGUAGES C)

# LUA_INCLUDE_DIR holds Lua's sources too.
file(GLOB lua_sources ${LUA_INCLUDE_DIR}/*.c)
list(FILTER lua_sources EXCLUDE REGEX "/luac?\\.c$")

# Emscripten turns wayfare's SSE2 into WebAssembly's vector instructions.
add_compile_options(-msimd128 -msse2)
add_subdirectory(../.. wayfare)

add_executable(wayfare host.c ${lua_sources})
target_include_directories(wayfare SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(wayfare PRIVATE wayfare::wayfare)
target_link_options(wayfare PRIVATE
  --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB -sTOTAL_STACK=1MB
  -sEXPORTED_FUNCTIONS=_start_lua,_push,_run,_take,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=UTF8ToString)
