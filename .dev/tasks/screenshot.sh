# make skirmish.png and towers.png in docs/pictures, and each board in build/screenshot; or: playground
if [[ ${1:-} == playground ]]; then
  source "$root/.dev/playground.sh"
  with_browser .dev/playground_screenshot.mjs
  exit
fi

need love xvfb xauth libgl1-mesa-dri
build jit jit
folder=$root/build/screenshot
rm -rf "$folder"
mkdir -p "$folder" "$root/docs/pictures"
cp -R "$root/examples/skirmish" "$folder/game"
cat "$root/.dev/screenshot.lua" >>"$folder/game/conf.lua"
cd "$folder"
quietly xvfb-run -a -s "-screen 0 1400x900x24" timeout 120 love game
cp hex.png "$root/docs/pictures/skirmish.png"
cp -R "$root/examples/towers" towers
cat "$root/.dev/screenshot_towers.lua" >>towers/conf.lua
quietly xvfb-run -a -s "-screen 0 1400x900x24" timeout 120 love towers
cp towers.png "$root/docs/pictures/towers.png"
