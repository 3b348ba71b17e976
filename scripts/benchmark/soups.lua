-- The random boards that the rows start from. The same size always gives the same cells.

local cellua = require "cellua"
local process = require "benchmark.process"

local soups = {}

soups.DENSITY = 0.37
local SEED = 1

---Options that have cellua make the soup itself, on a torus.
---@param width integer
---@param height integer
---@return benchmark.Command
function soups.options(width, height)
  return { "soup:" .. soups.DENSITY, "--seed", SEED, "--grid", width .. "x" .. height, "--edges", "torus" }
end

---@param width integer
---@param height integer
---@return cellua.Pattern
function soups.pattern(width, height)
  return cellua.soup { width = width, height = height, density = soups.DENSITY, seed = SEED }
end

---The soup of `soups.options`.
---@param width integer
---@param height integer
---@param rule? string
---@return cellua.World
function soups.torus(width, height, rule)
  return cellua.world {
    rule = rule,
    grid = { width = width, height = height, edges = "torus" },
    pattern = cellua.soup { density = soups.DENSITY },
    seed = SEED,
  }
end

---How a job on that torus is named in the table.
---@param side integer
---@param generations integer
---@return string
function soups.describe(side, generations)
  return ("%d x %d torus, %d gens"):format(side, side, generations)
end

---@param cells cellua.Pattern|cellua.World
---@return string path
function soups.save(cells)
  cells:save(process.path "soup.rle")
  return process.path "soup.rle"
end

---A scenario script with the soup of `soups.options`.
---@param width integer
---@param height integer
---@param fields string More of the table, as Lua.
---@return string path
function soups.scenario(width, height, fields)
  return process.write("scenario.lua", ([[
    local cellua = require "cellua"
    return {
      grid = { width = %d, height = %d, edges = "torus" },
      pattern = cellua.soup { density = %s },
      seed = %d,
      %s
    }]]):format(width, height, soups.DENSITY, SEED, fields))
end

return soups
