-- Reads which seeds a sweep has, and which shard of it this process does.
local check = require "cellua.check"

local share = {}

---@param text string?
---@return integer?
local function whole(text)
  local number = text and text:find("^%s*[-+]?%d+%s*$") and tonumber(text)
  return math.type(number) == "integer" and number --[[@as integer]] or nil
end

---@param source string|integer[] A..B, or several seeds and ranges with commas between
---@return { first: integer, last: integer }[]? ranges nil if the text is none of those
function share.seeds(source)
  local ranges = {}
  if type(source) == "table" then
    for i, seed in ipairs(source) do ranges[i] = { first = seed, last = seed } end
    return ranges[1] and ranges
  end
  for part in (source .. ","):gmatch("([^,]*),") do
    local low, high = part:match("^(.-)%.%.(.*)$")
    local first, last = whole(low or part), whole(high or part)
    if not (first and last and first <= last) then return nil end
    ranges[#ranges + 1] = { first = first, last = last }
  end
  return ranges
end

---@class cellua.Shard
---@field number integer From 1.
---@field count integer
---@field is_automatic? boolean

-- The rank and size of Open MPI; of MPICH and Intel MPI; of MVAPICH; of srun.
local RANK_VARIABLES = {
  { "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE" },
  { "PMI_RANK", "PMI_SIZE" },
  { "MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE" },
  { "SLURM_PROCID", "SLURM_STEP_NUM_TASKS" },
}

---@param name string
---@return integer?
local function variable(name)
  local text = os.getenv(name)
  if text and text ~= "" and not whole(text) then check.refuse(text, name, "a whole number") end
  return whole(text)
end

---@param rank_name string
---@param size_name string
---@return integer? rank from 0
---@return integer? size
local function read_rank(rank_name, size_name)
  local rank, size = variable(rank_name), variable(size_name)
  if not (rank and size) then return nil end
  if rank < 0 or rank >= size then check.fail("%s is %d, but %s is %d", rank_name, rank, size_name, size) end
  return rank, size
end

---@return integer? rank from 0
---@return integer? size
local function array_rank()
  local task, least = variable "SLURM_ARRAY_TASK_ID", variable "SLURM_ARRAY_TASK_MIN"
  if not task then return nil end
  local most, count = variable "SLURM_ARRAY_TASK_MAX", variable "SLURM_ARRAY_TASK_COUNT"
  local step = math.max(variable "SLURM_ARRAY_TASK_STEP" or 1, 1)
  if not (least and (most or count)) then
    check.fail("SLURM_ARRAY_TASK_ID needs SLURM_ARRAY_TASK_MIN and SLURM_ARRAY_TASK_COUNT beside it")
  end
  local rank, size = (task - least) // step, most and (most - least) // step + 1 or count
  if size ~= (count or size) or rank < 0 or rank >= size then
    check.fail("the tasks of this Slurm array are not evenly spaced: give the shard as K/N")
  end
  return rank, size
end

---Each task of an array may start several ranks.
---@return cellua.Shard
local function find_shard()
  local task, tasks = array_rank()
  local rank, ranks
  for _, names in ipairs(RANK_VARIABLES) do
    if not rank then rank, ranks = read_rank(names[1], names[2]) end
  end
  if not (rank or task) then rank, ranks = read_rank("SLURM_PROCID", "SLURM_NTASKS") end
  if not (rank or task) then
    check.fail("the shard is auto, but neither Slurm nor MPI started this process: give it as K/N")
  end
  ranks = ranks or 1
  return { number = (task or 0) * ranks + (rank or 0) + 1, count = (tasks or 1) * ranks, is_automatic = true }
end

---@param text string K/N or "auto"
---@return cellua.Shard? shard nil if the text is neither
function share.shard(text)
  if text == "auto" then return find_shard() end
  local number, count = whole(text:match("^(%d+)/")), whole(text:match("^%d+/(%d+)$"))
  return number and count and number >= 1 and number <= count and { number = number, count = count } or nil
end

---results.csv becomes results.2-of-4.csv, unless the last number in the name is the shard's already. That
---holds for at most one shard of a name, so no two share a file.
---@param path string?
---@param shard cellua.Shard?
---@return string?
function share.own_path(path, shard)
  if not (path and shard) or path == "-" then return path end
  local stem, extension = path:match("^(.*)(%.[^./]*)$")
  local last_number = stem:gsub("[-_]?of[-_]?%d+$", ""):match("(%d+)[^%d/]*$")
  local is_numbered = not shard.is_automatic and tonumber(last_number or "") == shard.number
  return is_numbered and path or ("%s.%d-of-%d%s"):format(stem, shard.number, shard.count, extension)
end

return share
