-- A breeder, filmed to generation 2^30. The step doubles every six frames, so the camera keeps pulling out.
return {
  pattern = "breeder",
  step = function(world)
    local step = 8
    while step * 12 <= world:generation() do step = step * 2 end
    return step
  end,
  stop = { generations = 1 << 30 },
  frames = {
    output = "out/breeder.gif",
    size = { width = 640, height = 400 },
    view = "follow",
    label = "generation {generation}   population {population}",
    fps = 15,
  },
}
