-- Turns each way of naming a pattern into a Pattern.
local check = require "cellua.check"
local context = require "cellua.context"
local native = require "cellua.native"

local patterns = {}

---@class cellua.PatternFacts
---@field width? integer Of its own rows and columns; absent for a soup that takes the world's.
---@field height? integer
---@field folder? string Of its file.
---@field grid? cellua.Grid The one that it names.
---@field generation integer
---@field comments string[]
---@field format string The one that it came in, if that can be written; else "rle".

---@type fun(pattern: cellua.Pattern): cellua.PatternFacts
patterns.describe = native.describe_pattern

---@type fun(pattern: cellua.Pattern): cellua.Rule?
patterns.own_rule = native.pattern_own_rule

---@return cellua.Classic[]
function patterns.list()
  return (require "cellua.classics")
end

---@param name string
---@param folder string?
---@return string? path
function patterns.find_file(name, folder)
  local beside = folder and name:sub(1, 1) ~= "/" and folder .. "/" .. name
  if beside and native.path_kind(beside) == "file" then return beside end
  return native.path_kind(name) == "file" and name or nil
end

---@param name string
---@return string
local function simplified(name)
  return (name:lower():gsub("[%s_-]", ""))
end

---@param name string
---@return cellua.Classic?
local function find_classic(name)
  local wanted = simplified(name)
  for _, classic in ipairs(patterns.list()) do
    if simplified(classic.name) == wanted then return classic end
  end
end

---@param name string
local function refuse_name(name)
  if native.path_kind(name) == "folder" then check.fail("%s is a folder, not a pattern file", name) end
  if name:find("[./]") then check.fail("%s: no such file", name) end
  local names = {}
  for i, classic in ipairs(patterns.list()) do names[i] = classic.name end
  local nearest = native.nearest(name, names)
  check.fail("%s is not a file, a built-in pattern or an apgcode (%s)", check.show(name),
    nearest and ("did you mean %s?"):format(nearest) or "see `cellua list patterns`")
end

---@param text string
---@param folder string?
---@return cellua.Pattern
local function from_string(text, folder)
  if text:find("[\r\n]") or text:sub(-1) == "!" then
    return native.parse_pattern(text, "pattern text", folder)
  end
  local path = text == "-" and text or patterns.find_file(text, folder)
  if path then return native.load_pattern(path) end
  local classic = find_classic(text)
  if not classic and not text:find("^x[spq]%d+_[^./]*$") then refuse_name(text) end
  return native.parse_pattern(classic and classic.rle or text, text)
end

---@param source any a Pattern, rows, pattern text, a path, a built-in name or an apgcode
---@param folder string? where a file is looked for first; by default, beside the script
---@return cellua.Pattern
function patterns.resolve(source, folder)
  if type(source) == "string" then return from_string(source, folder or context.folder) end
  if type(source) == "table" then return native.pattern_from_rows(source) end
  if not native.is_pattern(source) then check.refuse(source, "a pattern", "a Pattern, rows or a string") end
  return source
end

---@param source cellua.PatternSource
---@return cellua.Pattern
function patterns.pattern(source)
  return patterns.resolve(source)
end

local SOUP = check.fields {
  width = check.integer(0),
  height = check.integer(0),
  density = check.number(0, 1),
  seed = check.integer(),
  symmetry = check.one_of(native.symmetries),
}

---@param options cellua.SoupOptions?
---@return cellua.Pattern
function patterns.soup(options)
  return native.pattern_from_soup(SOUP(options == nil and {} or options, "soup"))
end

return patterns
