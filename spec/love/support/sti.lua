-- Stands in for STI on an isometric map. It draws nothing, and notes where on the screen STI would
-- have put each tile's center: the top of the first tile is half the map's width from the left.
return function(path)
  local tiles = love.filesystem.load(path)()

  function tiles.update() end

  function tiles:drawLayer(layer)
    self.centers = {}
    for row = 0, layer.height - 1 do
      for col = 0, layer.width - 1 do
        local x = (layer.width + col - row) * self.tilewidth / 2
        local y = (col + row + 1) * self.tileheight / 2
        self.centers[col .. "," .. row] = { love.graphics.transformPoint(x, y) }
      end
    end
  end

  package.loaded.tiles = tiles
  return tiles
end
