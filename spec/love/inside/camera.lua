-- Runs inside LÖVE, in a window of 800 x 600.
local function new(options)
  return require("wayfare.love").camera(options)
end

return function(it)
  it("looks at the middle of the window", function(t)
    local camera = new { x = 100, y = 50, zoom = 2 }
    t.equal("400 300", table.concat({ camera:to_screen(100, 50) }, " "))
    t.equal("-100 -100 400 300", table.concat({ camera:view() }, " "))
  end)

  it("converts pixels as it draws them", function(t)
    for _, viewport in ipairs { { 0, 0, 800, 600 }, { 130, 70, 333, 201 } } do
      local camera = new { x = 12.3, y = -45.6, zoom = 1.7, viewport = viewport }
      camera:attach()
      local drawn_x, drawn_y = love.graphics.transformPoint(31, 17)
      t.equal(table.concat(viewport, " "), table.concat({ love.graphics.getScissor() }, " "))
      camera:detach()
      t.equal(nil, love.graphics.getScissor())
      t.near(drawn_x, camera:to_screen(31, 17), 1e-3)
      t.near(17, select(2, camera:to_world(drawn_x, drawn_y)), 1e-3)
    end
  end)

  it("drags the world with the mouse", function(t)
    local camera = new { zoom = 2 }
    camera:pan(30, -20)
    t.equal("430 280", table.concat({ camera:to_screen(0, 0) }, " "))
  end)

  it("zooms about a pixel, up to its limits", function(t)
    local camera = new { max_zoom = 3, viewport = { 50, 50, 400, 400 } }
    local x, y = camera:to_world(100, 420)
    for _, factor in ipairs { 1.3, 100, 0.001 } do
      camera:zoom_by(factor, 100, 420)
      t.near(100, camera:to_screen(x, y), 1)
      t.near(420, select(2, camera:to_screen(x, y)), 1)
    end
    t.equal(0.25, camera.zoom)
    camera:zoom_by(100)
    t.equal(3, camera.zoom)
  end)

  it("fits a rectangle and stays within its bounds", function(t)
    local camera = new { bounds = { 0, 0, 1600, 600 } }
    camera:fit(0, 0, 1600, 600)
    t.equal("0 -300 1600 1200", table.concat({ camera:view() }, " "))
    camera:pan(1e6, -1e6)
    t.equal("0 600", camera.x .. " " .. camera.y)
  end)

  it("names what is wrong, and stays as it was", function(t)
    t.fails('zom: unknown key (did you mean "zoom"?)', new, { zom = 2 })
    t.fails("zoom: expected a number above 0, got 0", new, { zoom = 0 })
    t.fails("max_zoom: expected at least min_zoom", new, { min_zoom = 2, max_zoom = 1 })
    t.fails("viewport: expected { x, y, width, height }", new, { viewport = { 1, 2 } })
    local camera = new()
    t.fails("dy: expected a finite number, got nan", camera.pan, camera, 1, 0 / 0)
    t.fails("y: expected a finite number, got nil", camera.zoom_by, camera, 2, 10)
    t.equal("0 0 1", table.concat({ camera.x, camera.y, camera.zoom }, " "))
  end)
end
