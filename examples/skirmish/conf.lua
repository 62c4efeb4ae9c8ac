function love.conf(t)
  t.identity = "wayfare-skirmish"
  t.window.title = "Skirmish"
  t.window.width, t.window.height = 1280, 760
  t.window.minwidth, t.window.minheight = 1100, 540
  t.window.resizable = true
  t.window.msaa = 4
  t.modules.audio, t.modules.sound, t.modules.joystick, t.modules.physics =
    false, false, false, false
end
