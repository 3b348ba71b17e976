-- Slow and plain answers about what becomes of a world, for checking the program's proofs.
local cellua = require "cellua"

local fates = {}

local LONGEST_PERIOD = 1000

---Groups of cells in which each is within `gap` of another.
---@param pattern cellua.Pattern
---@param rule string
---@param gap integer
---@return cellua.Pattern[]
local function clusters_of(pattern, rule, gap)
  local left, clusters = {}, {}
  for x, y, state in pattern:cells() do left[#left + 1] = { x = x, y = y, state = state } end
  while left[1] do
    local members = { table.remove(left) }
    local world <close> = cellua.world { rule = rule }
    for _, cell in ipairs(members) do
      world:set(cell.x, cell.y, cell.state)
      for i = #left, 1, -1 do
        local is_near = math.abs(left[i].x - cell.x) <= gap and math.abs(left[i].y - cell.y) <= gap
        if is_near then members[#members + 1] = table.remove(left, i) end
      end
    end
    clusters[#clusters + 1] = world:pattern()
  end
  return clusters
end

---@param pattern cellua.Pattern
---@param rule string
---@return { phases: cellua.Pattern[], dx: integer, dy: integer }
local function watch_alone(pattern, rule)
  local phases, first = { pattern }, assert(pattern:bounds())
  while #phases <= LONGEST_PERIOD do
    local later = phases[#phases]:evolve(1, rule)
    local box = assert(later:bounds(), "a part dies alone")
    local dx, dy = box.x - first.x, box.y - first.y
    if later == pattern:translate(dx, dy) then return { phases = phases, dx = dx, dy = dy } end
    phases[#phases + 1] = later
  end
  error("a part does not come back")
end

---Takes a world apart long after it has settled, and runs each part alone.
---@param start cellua.Pattern
---@param rule string without B0
---@param late integer a generation at which the ships have left the ash far behind
---@return fun(generation: integer): boolean is_as_foretold whether the world is then just those parts
---@return integer ships
---@return integer period of the ash
function fates.take_apart(start, rule, late)
  local parts, ships, period = {}, 0, 1
  for i, cluster in ipairs(clusters_of(start:evolve(late, rule), rule, 10)) do
    local part = watch_alone(cluster, rule)
    parts[i] = part
    if part.dx ~= 0 or part.dy ~= 0 then
      local fewest = math.maxinteger
      for _, phase in ipairs(part.phases) do fewest = math.min(fewest, #clusters_of(phase, rule, 1)) end
      ships = ships + fewest
    else
      local multiple = period
      while multiple % #part.phases ~= 0 do multiple = multiple + period end
      period = multiple
    end
  end
  return function(generation)
    local actual, whole, population = start:evolve(generation, rule), cellua.pattern "!", 0
    for _, part in ipairs(parts) do
      local laps, phase = (generation - late) // #part.phases, (generation - late) % #part.phases
      local cells = part.phases[phase + 1]:translate(laps * part.dx, laps * part.dy)
      whole, population = whole + cells, population + cells:population()
    end
    return whole == actual and population == actual:population()
  end, ships, period
end

return fates
