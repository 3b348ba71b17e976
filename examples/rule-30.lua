-- Wolfram's rule 30 from one cell, with time running down the picture.
return {
  rule = "ECA30",
  pattern = "o!",
  stop = { generations = 255 },
  frames = { output = "out/rule-30.png", cell = 2, theme = "light" },
}
