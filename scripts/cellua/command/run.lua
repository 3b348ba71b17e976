-- cellua [run] SCENARIO.lua|PATTERN
local arguments = require "cellua.command.arguments"
local console = require "cellua.console"
local run = require "cellua.run"

local JSON_KEYS = {
  "reason", "generation", "population", "bounds", "rule", "seed", "frames", "seconds",
  "period", "dx", "dy", "since", "escaped",
}
local JSON_ORDER = table.move(JSON_KEYS, 1, #JSON_KEYS, 5, { "x", "y", "width", "height" })

---@param result cellua.Result
---@param digits string
---@return string
local function as_json(result, digits)
  local json, fields = require "cellua.json", {}
  for _, key in ipairs(JSON_KEYS) do fields[key] = result[key] end
  fields.population = json.digits(digits)
  fields.seconds = math.floor(result.seconds * 1e6) / 1e6
  return json.encode(fields, JSON_ORDER) .. "\n"
end

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param result cellua.Result
---@param stop cellua.Stop
---@return string
local function explain(result, stop)
  local reason = result.reason
  if result.period then
    local moves = result.dx ~= 0 or result.dy ~= 0
    return ("%s with period %d since generation %d%s%s"):format(reason, result.period, result.since,
      moves and (", moving by (%d, %d)"):format(result.dx, result.dy) or "",
      result.escaped > 0 and ", " .. counted(result.escaped, "ship") .. " escaped" or "")
  end
  if reason == "generations" then return counted(stop.generations, "generation") .. " done" end
  if reason == "seconds" then return ("ran for %g seconds"):format(stop.seconds) end
  if reason == "when" then return "stop.when was met" end
  return math.type(stop[reason]) and ("%s %d"):format(reason:gsub("_", " "), stop[reason]) or reason
end

---@param scenario cellua.CheckedScenario
---@param result cellua.Result
---@param digits string
---@param saved string?
---@return string
local function closing_line(scenario, result, digits, saved)
  local is_plain = result.reason == "generations" and result.generation == scenario.stop.generations
  local parts = {
    is_plain and "Ran " .. counted(result.generation, "generation")
      or ("Stopped at generation %d: %s"):format(result.generation, explain(result, scenario.stop)),
    ("population %s"):format(digits),
  }
  if scenario.frames then
    local paths = table.concat(scenario.frames.output --[=[@as string[]]=], ", ")
    parts[#parts + 1] = ("%s in %s"):format(counted(result.frames, "frame"), paths)
  end
  for _, key in ipairs { "stats", "plot", "save" } do
    local path, content = scenario[key], key ~= "save" and key or saved
    if path and path ~= "-" and content then parts[#parts + 1] = ("%s in %s"):format(content, path) end
  end
  if saved == "checkpoint" and result.reason == "interrupted" then parts[#parts + 1] = "--resume goes on" end
  return ("%s (%.2f s)"):format(table.concat(parts, "; "), result.seconds)
end

---@param request cellua.Request
return function(request)
  local options, scenario = request.options, arguments.scenario(request)
  if not scenario then return end
  for _, name in ipairs { "format", "resume" } do
    if options[name] and not scenario.save then console.usage("--%s needs --save FILE", name) end
  end
  for _, key in ipairs { "save", "stats" } do
    if options.json and scenario[key] == "-" then
      console.usage("--json and --%s - cannot share standard output", key)
    end
  end
  local result, digits, saved =
    run.execute(scenario, { resume = options.resume, format = options.format, shows_progress = true })
  if options.json then console.write(as_json(result, digits)) end
  local is_bare = not next(options) and not arguments.is_script(request.operands[1])
  local tip = is_bare and ". For a picture, add -o NAME.gif" or ""
  console.note(closing_line(scenario, result, digits, saved) .. tip)
  run.verify(scenario, result)
end
