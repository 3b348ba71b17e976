-- cellua list patterns|rules|themes
local check = require "cellua.check"
local console = require "cellua.console"

---@type table<string, fun(): { name: string, rule: string?, description: string }[]>
local LISTS = {
  patterns = function() return require("cellua.patterns").list() end,
  rules = function() return require("cellua.rule").named() end,
  themes = function() return require("cellua.themes").list() end,
}

---@param items table[]
---@param key string
---@return integer
local function column_width(items, key)
  local width = 0
  for _, item in ipairs(items) do width = math.max(width, item[key] and #item[key] + 2 or 0) end
  return width
end

---@param text string
---@param width integer
---@return string
local function padded(text, width)
  return text .. (" "):rep(width - #text)
end

---@param request cellua.Request
return function(request)
  local kind = request.operands[1]
  if not LISTS[kind] then
    console.usage("cannot list %s%s", check.show(kind), check.hint(kind, check.sorted_keys(LISTS)))
  end
  local items, lines = LISTS[kind](), {}
  local name_width, rule_width = column_width(items, "name"), column_width(items, "rule")
  for i, item in ipairs(items) do
    lines[i] = padded(item.name, name_width) .. padded(item.rule or "", rule_width) .. item.description
  end
  console.write(table.concat(lines, "\n") .. "\n")
end
