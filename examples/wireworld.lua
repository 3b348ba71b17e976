-- A clock feeds two diodes. The upper one lets its electrons through; the lower one is turned round.
local DRAWING = [[
                 ##
          ######## ##########
  ~@###  #       ##
 #     ###
  #####  #       ##
          ####### ###########
                 ##
]]

local STATES = { ["@"] = 1, ["~"] = 2, ["#"] = 3 } -- an electron's head, its tail, and wire

local rows = {}
for line in DRAWING:gmatch("[^\n]+") do
  local row = {}
  for x = 1, 30 do row[x] = STATES[line:sub(x, x)] or 0 end
  rows[#rows + 1] = row
end

return {
  rule = "wireworld",
  pattern = rows,
  stop = { generations = 59 },
  frames = { output = "out/wireworld.gif", from = 36, fps = 10, gridlines = true },
}
