# wayfare::wayfare: the native module and the Lua files, as one static library.
set(lua_folder ${PROJECT_SOURCE_DIR}/lua)
file(GLOB_RECURSE lua_files CONFIGURE_DEPENDS ${lua_folder}/wayfare/*.lua)
add_custom_command(
  OUTPUT sources.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${lua_folder} -DOUTPUT=sources.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/sources.cmake
  DEPENDS sources.cmake ${lua_files}
  VERBATIM)

add_library(wayfare_static STATIC preload.c ${CMAKE_CURRENT_BINARY_DIR}/sources.c
            $<TARGET_OBJECTS:wayfare_objects>)
add_library(wayfare::wayfare ALIAS wayfare_static)
set_target_properties(wayfare_static PROPERTIES OUTPUT_NAME wayfare EXPORT_NAME wayfare)
target_include_directories(wayfare_static PRIVATE ..
                           INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(wayfare_static SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(wayfare_static PRIVATE ${libraries})

if(top_level)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(wayfareConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(TARGETS wayfare_static EXPORT wayfare ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
  install(FILES include/wayfare.h DESTINATION include)
  install(EXPORT wayfare NAMESPACE wayfare:: FILE wayfareConfig.cmake DESTINATION lib/cmake/wayfare)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wayfareConfigVersion.cmake DESTINATION lib/cmake/wayfare)
endif()
