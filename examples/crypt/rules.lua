-- How two kinds of unit see in the crypt.
return {
  vision = {
    -- Sees in straight lines, and into smoke only from next to it.
    hero = { opaque = { "wall", "door" }, corners = "never", cover = { smoke = 1.5 } },
    -- Smells its way around corners, and under doors at a price.
    hound = { model = "flood", cost = { wall = false, door = 3 }, default = 1 },
  },
}
