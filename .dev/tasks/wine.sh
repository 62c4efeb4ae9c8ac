# test the bundle's Windows DLL under wine, against LuaJIT
source "$root/.dev/bundle.sh"
bundle "$root/build/wine-test/lib"
cd "$root/build/wine-test"
WINDOWS_LUA_PATH="?.lua;?/init.lua;Z:$root/?.lua" windows_luajit "Z:$root/spec/love/support/windows.lua"
