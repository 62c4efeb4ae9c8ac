# Writes the Lua files as C: cmake -DFOLDER=lua -DOUTPUT=sources.c -P sources.cmake
# They are arrays of bytes, since MSVC limits the length of a string.
file(GLOB_RECURSE files RELATIVE "${FOLDER}" "${FOLDER}/wayfare/*.lua")
list(FILTER files EXCLUDE REGEX "^wayfare/(cli|types)/")

string(REPEAT "[0-9a-f]" 64 line)
set(arrays "")
set(entries "")
foreach(file ${files})
  string(REGEX REPLACE "(/init)?\\.lua$" "" module "${file}")
  string(REPLACE "/" "." module "${module}")
  string(MAKE_C_IDENTIFIER "${file}" array)
  file(READ "${FOLDER}/${file}" bytes HEX)
  string(REGEX REPLACE "${line}" "\\0\n" bytes "${bytes}")
  string(REGEX REPLACE "[0-9a-f][0-9a-f]" "0x\\0," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char ${array}[] = {\n${bytes}};\n")
  string(APPEND entries "{\"${module}\", \"@${file}\", ${array}, sizeof ${array}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"embed/sources.h\"\n${arrays}"
     "const wfl_source wfl_sources[] = {\n${entries}{NULL, NULL, NULL, 0}};\n")
