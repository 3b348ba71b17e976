-- Runs and measures whole processes.

local process = {}

local MOST_ROUNDS = 15
local SECONDS_A_RACE = 8

process.INTERRUPTED = {}

---A program and its arguments. A nested list is spliced in.
---@alias benchmark.Command (string|number|table)[]

local scratch

---@param command benchmark.Command
---@return string
function process.quote(command)
  local words = {}
  for index, word in ipairs(command) do
    words[index] = type(word) == "table" and process.quote(word)
      or "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
  end
  return table.concat(words, " ")
end

---Gives standard output and standard error together, or nil and why the command failed.
---@param command benchmark.Command
---@return string? output
---@return string? problem
function process.try(command)
  local pipe = assert(io.popen("exec " .. process.quote(command) .. " 2>&1 < /dev/null"))
  local output = pipe:read "a"
  local succeeded, how, code = pipe:close()
  if code == (how == "signal" and 2 or 130) then error(process.INTERRUPTED) end
  if succeeded then return output end
  return nil, ("%s %s: %s"):format(how, code, output:sub(-300))
end

---@param command benchmark.Command
---@return string output
function process.run(command)
  local output, problem = process.try(command)
  return output or error(problem, 0)
end

---Makes the folder for `process.path`, which goes when the returned value is closed.
---@return table
function process.open_scratch()
  scratch = process.run { "mktemp", "-d" }:match "[^\n]+"
  return setmetatable({}, { __close = function() process.run { "rm", "-rf", scratch } end })
end

---@param name string
---@return string
function process.path(name)
  return scratch .. "/" .. name
end

---@param name string
---@param text string
---@return string path
function process.write(name, text)
  local file <close> = assert(io.open(process.path(name), "wb"))
  assert(file:write(text))
  return process.path(name)
end

---@class benchmark.Timing
---@field seconds number The best of the rounds.
---@field output string

-- The clock is read right beside the command, so that starting the shell is not counted.
local STOPWATCH = [[start=$EPOCHREALTIME; "$@" > "$0" || exit; echo " $start $EPOCHREALTIME"]]

---@param command benchmark.Command
---@return benchmark.Timing
local function time_once(command)
  local writes = command --[[@as table]].writes
  if writes then process.run { "rm", "-rf", writes } end
  if writes and writes:find "/$" then process.run { "mkdir", writes } end

  local clock = process.run { "env", "LC_ALL=C", "bash", "-c", STOPWATCH, process.path "stdout", command }
  local start, finish = clock:match "(%S+) (%S+)\n$"
  local stdout <close> = assert(io.open(process.path "stdout"))
  return { seconds = tonumber(finish) - tonumber(start), output = stdout:read "a" }
end

---Times the commands in turn, round after round, so that all meet the same noise.
---A command's `writes` field names a file, or a folder ending in /, that is cleared before each round.
---@param ... benchmark.Command
---@return benchmark.Timing ...
function process.race(...)
  local best, spent = {}, 0
  for _ = 1, MOST_ROUNDS do
    for index, command in ipairs { ... } do
      local timing = time_once(command)
      spent = spent + timing.seconds
      if not best[index] or timing.seconds < best[index].seconds then best[index] = timing end
    end
    if spent > SECONDS_A_RACE then break end
  end
  return table.unpack(best)
end

---@param command benchmark.Command
---@return number bytes The largest resident set.
function process.peak_memory(command)
  if not process.try { "env", "time", "--version" } then error { absent = "needs GNU time" } end
  return 1024 * tonumber(process.run { "env", "time", "-f", "%M", command }:match "(%d+)\n$")
end

---@return integer
function process.cpus()
  return math.tointeger(process.run { "nproc" }) or 1
end

return process
