-- A temporary folder in which tests run the program:
--
--   local scratch = require("support.scratch").each(before_each, after_each)
--   it("...", function()
--     scratch:write("a.lua", "return {}")
--     local run = scratch:cellua("a.lua", "-g", 4)
--     assert.equal(0, run.status)
--   end)
local json = require "dkjson"
local lfs = require "lfs"

---@class Scratch
---@field folder string
local Scratch = {}
Scratch.__index = Scratch

---@class Transcript
---@field status integer
---@field out string
---@field err string

local scratch = {}

scratch.root = assert(lfs.currentdir())
scratch.program = os.getenv("CELLUA") or scratch.root .. "/build/cellua"

---One word for the shell.
---@param word string|number
---@return string
function scratch.quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

---@param program string
---@return boolean
function scratch.has(program)
  return os.execute(("command -v %s > /dev/null"):format(program)) == true
end

---@return Scratch
function scratch.new()
  local pipe <close> = assert(io.popen("mktemp -d"))
  return setmetatable({ folder = assert(pipe:read("l")) }, Scratch)
end

---One value that stands for a fresh folder in each test.
---@param before_each fun(callback: function)
---@param after_each fun(callback: function)
---@return Scratch
function scratch.each(before_each, after_each)
  local current = setmetatable({}, Scratch)
  before_each(function() current.folder = scratch.new().folder end)
  after_each(function() current:remove() end)
  return current
end

function Scratch:remove()
  os.execute(("chmod -R u+rwx %s; rm -rf %s"):format(scratch.quote(self.folder), scratch.quote(self.folder)))
end
Scratch.__close = Scratch.remove

---@param name string
---@return string
function Scratch:path(name)
  return self.folder .. "/" .. name
end

---Makes folders as needed, and gives the full path.
---@param name string
---@param bytes string
---@return string
function Scratch:write(name, bytes)
  for slash in name:gmatch("()/") do lfs.mkdir(self:path(name:sub(1, slash - 1))) end
  local file <close> = assert(io.open(self:path(name), "wb"))
  assert(file:write(bytes))
  return self:path(name)
end

---@param name string
---@return string? bytes nil if there is no such file
function Scratch:read(name)
  local file <close> = io.open(self:path(name), "rb")
  return file and file:read("a")
end

---The sorted names in a folder, hidden ones too.
---@param name string?
---@return string[]
function Scratch:list(name)
  local names = {}
  for entry in lfs.dir(self:path(name or ".")) do
    if entry ~= "." and entry ~= ".." then names[#names + 1] = entry end
  end
  table.sort(names)
  return names
end

---Runs a shell script in the folder, with the program on the PATH.
---@param script string
---@return Transcript
function Scratch:shell(script)
  local errors = os.tmpname()
  local programs = scratch.quote(scratch.program:match("^(.*)/"))
  local pipe = assert(io.popen(("exec </dev/null 2>%s; cd %s && PATH=%s:$PATH && (%s\n)"):format(
    scratch.quote(errors), scratch.quote(self.folder), programs, script)))
  local out = pipe:read("a")
  local _, how, status = pipe:close()
  local file <close> = assert(io.open(errors, "rb"))
  os.remove(errors)
  return { status = how == "signal" and 128 + status or status, out = out, err = file:read("a") }
end

---Runs the program in the folder; each argument is one word.
---@param ... string|number
---@return Transcript
function Scratch:cellua(...)
  local words = { "cellua" }
  for i, word in ipairs { ... } do words[i + 1] = scratch.quote(word) end
  return self:shell(table.concat(words, " "))
end

---Runs the program with --json, requires success, and gives the decoded result.
---@param ... string|number
---@return table
function Scratch:json(...)
  local words = { ... }
  words[#words + 1] = "--json"
  local run = self:cellua(table.unpack(words))
  assert(run.status == 0, run.err)
  return assert(json.decode(run.out), run.out)
end

---The objects of a JSON Lines file.
---@param name string
---@return table[]
function Scratch:rows(name)
  local rows = {}
  for line in io.lines(self:path(name)) do rows[#rows + 1] = assert(json.decode(line), line) end
  return rows
end

return scratch
