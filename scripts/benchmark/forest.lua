-- The forest fire as one would write it without cellua: a Lua function called for each cell of a torus.
--
--   lua5.4 forest.lua SIDE GENERATIONS

local EMPTY, TREE, FIRE = 0, 1, 2
local side, generations = math.tointeger(arg[1]), math.tointeger(arg[2])
local random = math.random

---@param state integer
---@param north integer
---@param west integer
---@param east integer
---@param south integer
---@return integer
local function next_state(state, north, west, east, south)
  if state == FIRE then return EMPTY end
  if state == EMPTY then return random() < 0.01 and TREE or EMPTY end
  if north == FIRE or west == FIRE or east == FIRE or south == FIRE then return FIRE end
  return random() < 1e-4 and FIRE or TREE
end

local board, spare = {}, {}
for y = 1, side do
  board[y], spare[y] = {}, {}
  for x = 1, side do
    board[y][x] = EMPTY
  end
end

for _ = 1, generations do
  for y = 1, side do
    local above, row, below, new_row = board[(y - 2) % side + 1], board[y], board[y % side + 1], spare[y]
    for x = 1, side do
      new_row[x] = next_state(row[x], above[x], row[(x - 2) % side + 1], row[x % side + 1], below[x])
    end
  end
  board, spare = spare, board
end

local population = 0
for _, row in ipairs(board) do
  for _, state in ipairs(row) do
    if state ~= EMPTY then population = population + 1 end
  end
end
print(('{"population": %d}'):format(population))
