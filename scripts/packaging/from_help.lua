-- Fills a template from `cellua --help`, so that the man page and the completions list the program's own
-- commands and options.
--
--   cellua from_help.lua TEMPLATE PROGRAM

local template, program = ...

-- No line is indented this far but the text of an option that is too long to have it alongside.
local FOLD = (" "):rep(8)

---@class packaging.Option
---@field name string With its dashes.
---@field letter? string With its dash.
---@field value? string
---@field text string
---@field heading? string Of the group that it opens.

---@param arguments string
---@return string
local function ask(arguments)
  local pipe = assert(io.popen(("'%s' %s"):format(program, arguments)))
  local text = pipe:read "a"
  assert(pipe:close())
  return text
end

---@param line string
---@return packaging.Option?
local function parse_option(line)
  local flags, text = line:match "^(%-.-)  +(.*)$"
  if not flags then return nil end
  local name, value = flags:match "(%-%-%S+) ?(.*)"
  return { name = name, letter = flags:match "^%-%a", value = value ~= "" and value or nil, text = text }
end

---@class packaging.Help
---@field usage string[]
---@field summary string[]
---@field examples string[]
---@field options packaging.Option[]

---@param command string
---@return packaging.Help
local function read_help(command)
  local help = { usage = {}, summary = {}, examples = {}, options = {} }
  local heading, is_first = "", false
  local unfolded = ask(command .. " --help"):gsub("\n" .. FOLD, "  ")
  for indent, line in unfolded:gmatch "( *)([^\n]+)" do
    local option = parse_option(line)
    if indent == "" and line:find "^%a+:$" then
      heading, is_first = line:sub(1, -2), true
    elseif option then
      option.heading, is_first = is_first and heading or nil, false
      table.insert(help.options, option)
    else
      table.insert(indent == "" and help.summary or assert(help[heading:lower()], line), line)
    end
  end
  return help
end

---@generic T
---@param list T[]
---@param separator string
---@param show fun(item: T): string?
---@return string
local function join(list, separator, show)
  local parts = {}
  for _, item in ipairs(list) do
    parts[#parts + 1] = show(item)
  end
  return table.concat(parts, separator)
end

local whole = read_help ""
local commands, help_of = {}, {}
for _, line in ipairs(whole.usage) do
  local command = line:match "^cellua %[?(%l+)"
  if not help_of[command] then
    table.insert(commands, command)
    help_of[command] = read_help(command)
  end
end

local RULES = "rules; _cellua_offer files"
local LISTED = { ["--rule"] = RULES, ["--rules"] = RULES, ["--theme"] = "themes" }
local PATHS = { FILE = "files", PATH = "files", DIR = "folders" }

---What both completion scripts offer as an option's value, as the arguments of their `_cellua_offer`.
---@param option packaging.Option
---@return string
local function offer(option)
  if not option.value:find "|" then return LISTED[option.name] or PATHS[option.value] or "nothing" end
  return "words " .. option.value:gsub("[^|]*%u[^|]*", ""):gsub("|", " "):match "^ *(.-) *$"
end

---@param text string
---@return string
local function roff(text)
  return (text:gsub("\\", "\\e"):gsub("%-", "\\-"):gsub("^[.']", "\\&%0"))
end

---@param option packaging.Option
---@return string
local function manual_entry(option)
  local flags = (option.letter and option.letter .. ", " or "") .. option.name
  local entry = (".TP\n\\fB%s\\fR \\fI%s\\fR\n"):format(roff(flags), roff(option.value or ""))
  return (option.heading and ".SS " .. option.heading .. "\n" or "") .. entry .. roff(option.text)
end

local fields = {
  VERSION = ask "--version":match "%S+ %S+",
  SYNOPSIS = join(whole.usage, "\n", roff),
  EXAMPLES = join(whole.examples, "\n", roff),
  MANUAL_OPTIONS = join(whole.options, "\n", manual_entry),
  MANUAL_COMMANDS = join(commands, "\n", function(command)
    return (".TP\n.B %s\n%s"):format(command, join(help_of[command].summary, "\n", roff))
  end),

  COMMANDS = table.concat(commands, " "),
  OPTION_CASES = join(commands, "\n", function(command)
    local names = join(help_of[command].options, " ", function(option) return option.name end)
    return ("        %s) _cellua_offer words %s ;;"):format(command, names)
  end),
  VALUE_CASES = join(whole.options, "\n", function(option)
    local names = (option.letter and option.letter .. "|" or "") .. option.name
    return option.value and ("        %s) _cellua_offer %s ;;"):format(names, offer(option))
  end),
}

-- In a shell template, a field of whole lines is written as a comment, so that the template can be checked.
local text = assert(io.open(template)):read("a"):gsub(" *# (@[%u_]+@)", "%1")
io.write((text:gsub("@([%u_]+)@", function(name) return assert(fields[name], name) end)))
