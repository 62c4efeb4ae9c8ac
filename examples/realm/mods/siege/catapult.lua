-- A catapult keeps to roads and open ground.
return {
  movement = { cost = { road = 1, bridge = 1, plain = 2 }, default = false },
  points = 2,
}
