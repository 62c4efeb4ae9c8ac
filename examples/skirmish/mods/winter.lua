-- A mod states only what it changes. The river freezes, snow slows the horses, and days are dark.
return {
  season = "winter",
  movement = {
    foot = { cost = { water = 1 } },
    horse = { cost = { plain = 1.5, farm = 1.5, water = 2 } },
  },
  units = { archer = { sight = 4 }, scout = { sight = 5 } },
}
