-- Runs inside LÖVE, in the manual's game with a Tiled renderer.
return function(it)
  it("lines up clicks and overlays with an isometric map that is not square", function(t)
    t.frame(true)
    local centers = require("tiles").centers
    t.send("mousepressed", centers["2,1"][1], centers["2,1"][2], 1)
    local shot, filled = t.screenshot(), {}
    for tile, center in pairs(centers) do
      local on_screen = center[1] >= 0 and center[1] < shot:getWidth()
      if on_screen and select(3, shot:getPixel(center[1], center[2])) > 0 then
        table.insert(filled, tile)
      end
    end
    table.sort(filled)
    t.equal("2,1 3,1", table.concat(filled, " "))
  end)
end
