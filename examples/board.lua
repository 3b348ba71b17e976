-- The classic exercise: advance an m x n board of 0s and 1s by one generation, in place.
-- It prints 000, 101, 000.
local cellua = require "cellua"

local board = {
  { 1, 0, 1 },
  { 1, 0, 1 },
  { 1, 0, 1 },
}

cellua.advance(board)

for _, row in ipairs(board) do print(table.concat(row)) end
