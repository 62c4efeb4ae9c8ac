# Each file in native/ becomes the Lua module native.NAME: a peer or a tool of the benchmarks.
find_library(TCOD_LIBRARY tcod REQUIRED)
file(GLOB peers CONFIGURE_DEPENDS native/*.c)
foreach(source ${peers})
  get_filename_component(name ${source} NAME_WE)
  add_library(peer_${name} MODULE ${source})
  target_include_directories(peer_${name} SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
  target_link_libraries(peer_${name} PRIVATE ${TCOD_LIBRARY} m)
  set_target_properties(peer_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    C_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/native)
endforeach()
