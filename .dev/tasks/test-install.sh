# install by CMake and by LuaRocks into empty folders, and use each result
source "$root/.dev/specs.sh"
need git luarocks zip unzip binutils clang g++ pkgconf liblua5.3-dev liblua5.4-dev
run_specs --run=install "$@"
