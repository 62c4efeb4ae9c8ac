-- How town.tmx marks what is in the way: options for wf.load, or for the command's --options.
return {
  paint = {
    { terrain = "tree", shapes = true },
    { terrain = "water", objects = "pond" },
    { terrain = "wall", objects = "Walls" },
  },
}
