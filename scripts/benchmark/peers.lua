-- Where each program is, how it is called and how its answer is read.

local process = require "benchmark.process"

local peers = {}

---@class benchmark.Program
---@field path string
---@field name string With its version, where it tells one.
---@field absent? string Why it cannot be used.

---@param name string
---@param variable string The environment variable that names the binary.
---@param fallback string
---@param version? { option: string?, pattern: string }
---@return benchmark.Program
local function find(name, variable, fallback, version)
  local wanted = os.getenv(variable) or ""
  local path = process.try { "sh", "-c", 'command -v "$0"', wanted ~= "" and wanted or fallback }
  if not path then return { path = "", name = name, absent = "needs " .. name .. ": set " .. variable } end

  path = path:match "[^\n]+"
  if version then
    local banner = process.run { "sh", "-c", '"$@" || true', "sh", path, version.option }
    name = name .. " " .. (banner:match(version.pattern) or "of unknown version")
  end
  return { path = path, name = name }
end

peers.cellua = find("cellua", "CELLUA", "build/cellua", { option = "--version", pattern = "cellua ([^\n]+)" })
peers.bgolly = find("bgolly", "BGOLLY", "bgolly", { pattern = "bgolly (%S+)" })
peers.ffmpeg = find("ffmpeg", "FFMPEG", "ffmpeg", { option = "-version", pattern = "version n?([%d.]+)" })
peers.lua = find("Lua", "LUA", "lua5.4", { option = "-v", pattern = "Lua (%S+)" })
peers.lifealg = find("lifealg", "LIFEALGO", "lifealgo")
peers.limit = find("the limit", "LIMIT", "cellua-limit")
peers.encoder = find("bare ISA-L", "ENCODER", "build/bench-encoder")
peers.golly_folder = os.getenv "GOLLY_DIR" or "/usr/share/golly"

---Ends the trial as skipped if the program is absent.
---@param program benchmark.Program
---@return string path
function peers.need(program)
  if program.absent then error { absent = program.absent } end
  return program.path
end

---Says on standard error which binaries are used, and gives a sentence on the machine.
---@return string
function peers.describe()
  for _, key in ipairs { "cellua", "bgolly", "lifealg", "ffmpeg", "lua", "limit", "encoder" } do
    local program = peers[key]
    io.stderr:write(program.absent or program.name .. ": " .. program.path, "\n")
  end
  local processor = (process.try { "lscpu" } or ""):match "Model name:%s*([^\n]+)" or "an unknown processor"
  return ("%s on %d CPUs of %s."):format(peers.cellua.name, process.cpus(), processor)
end

---@param ... string|number|table
---@return benchmark.Command
function peers.cellua_command(...)
  return { peers.need(peers.cellua), { ... }, "--quiet" }
end

---@param path string Under Patterns, in Golly's collection.
---@return string
function peers.golly_pattern(path)
  local file = peers.golly_folder .. "/Patterns/" .. path
  if not process.try { "test", "-f", file } then error { absent = "needs patterns: set GOLLY_DIR" } end
  return file
end

---One step of all the generations, which is bgolly's fastest way.
---@param algorithm string
---@param generations integer
---@param ... string|number More options, then the file.
---@return benchmark.Command
function peers.bgolly_command(algorithm, generations, ...)
  return { peers.need(peers.bgolly), "-a", algorithm, "-m", generations, "-i", generations, { ... } }
end

local POPULATION_FORMS = { '"population":%s*(%d+)', "Final pop is (%d+)", "[%d,]+: ([%d,]+)%s*$" }

---The final population, in digits, from the output of `cellua --json`, lifealg or bgolly.
---@param output string
---@return string
function peers.population(output)
  for _, form in ipairs(POPULATION_FORMS) do
    local digits = output:match(form)
    if digits then return (digits:gsub(",", "")) end
  end
  error("no population in: " .. output:sub(-200), 0)
end

---@param ours string
---@param theirs string
function peers.check_populations(ours, theirs)
  ours, theirs = peers.population(ours), peers.population(theirs)
  if ours ~= theirs then error(("populations differ: %s here, %s there"):format(ours, theirs), 0) end
end

---bgolly saves no position, so cells are compared from their top-left corner.
---@param path string
---@return cellua.Pattern
local function cells_of(path)
  local pattern = require("cellua").pattern(path)
  local bounds = pattern:bounds() or { x = 0, y = 0 }
  return pattern:translate(-bounds.x, -bounds.y)
end

---Runs both once more, to save and compare their final cells.
---@param ours benchmark.Command
---@param bgolly benchmark.Command Without its file.
---@param file string
function peers.check_cells(ours, bgolly, file)
  local our_cells, their_cells = process.path "ours.rle", process.path "theirs.rle"
  process.run { ours, "--save", our_cells }
  process.run { bgolly, "-o", their_cells, file }
  if cells_of(our_cells) ~= cells_of(their_cells) then error("the cells differ", 0) end
end

return peers
