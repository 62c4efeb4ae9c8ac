# test the bundle's Windows DLL under wine, against LuaJIT
source "$root/.dev/bundle.sh"
bundle "$root/build/wine-test/lib" windows-x64
test_windows_bundle "$root/build/wine-test"
