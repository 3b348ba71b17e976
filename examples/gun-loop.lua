-- The Gosper gun as a seamless loop. Once its gliders reach the edge of the view, the picture repeats every
-- 30 generations, and a last frame that equals the first is left out.
return {
  pattern = "gosper-gun",
  stop = { generations = 150 },
  frames = {
    output = "out/gun.gif",
    from = 120,
    view = { x = -6, y = -4, width = 48, height = 27 },
    color_by = "trail",
    gridlines = true,
    fps = 15,
  },
}
