-- Runs an RLE file that lies beside this script, under the rule that the file names.
return {
  pattern = "replicator.rle",
  step    = 4,
  stop    = { generations = 180 },
  frames  = "out/replicator",
  save    = "out/replicator-180.rle",
}
