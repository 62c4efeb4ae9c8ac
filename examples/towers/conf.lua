function love.conf(t)
  t.identity = "wayfare-towers"
  t.window.title = "Towers"
  t.window.width, t.window.height = 1280, 750
  t.window.msaa = 4
  t.modules.audio, t.modules.sound = false, false
end
