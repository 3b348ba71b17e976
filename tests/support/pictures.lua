-- Pictures as an outside decoder, ffmpeg, sees them.
local lfs = require "lfs"
local support = require "support.scratch"

local quote = support.quote
local pictures = {}

---@class Picture
---@field width integer
---@field height integer
---@field bytes string four to a pixel
local Picture = {}
Picture.__index = Picture

pictures.can_decode = support.has "ffmpeg"

---@param x integer
---@param y integer
---@return string color such as "ff8800ff"
function Picture:at(x, y)
  return ("%08x"):format(string.unpack(">I4", self.bytes, 4 * (y * self.width + x) + 1))
end

---How many pixels have each colour.
---@return table<string, integer>
function Picture:census()
  local counts = {}
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      local color = self:at(x, y)
      counts[color] = (counts[color] or 0) + 1
    end
  end
  return counts
end

---Rows between slashes, with a character for each colour: `key` gives them, and "?" is any other.
---@param key table<string, string>
---@return string
function Picture:sketch(key)
  local rows = {}
  for y = 0, self.height - 1 do
    local row = {}
    for x = 0, self.width - 1 do row[x + 1] = key[self:at(x, y)] or "?" end
    rows[y + 1] = table.concat(row)
  end
  return table.concat(rows, "/")
end

---Every frame of a file, or of a folder of numbered frames.
---@param scratch Scratch
---@param name string
---@return Picture[]
function pictures.decode(scratch, name)
  local is_folder = lfs.attributes(scratch:path(name), "mode") == "directory"
  local input = is_folder and quote(name .. "/frame_%06d.png") or "- <" .. quote("./" .. name)
  if name:match("%.mp4$") or name:match("%.apng$") then input = quote("file:" .. name) end
  local run = scratch:shell(
    ("ffmpeg -nostdin -v error -i %s -vsync passthrough -pix_fmt rgba -c:v pam -f image2pipe -"):format(input)
  )
  assert(run.status == 0 and run.err == "", run.err)
  local decoded, at = {}, 1
  while at <= #run.out do
    local width, height, start = run.out:match("^P7\nWIDTH (%d+)\nHEIGHT (%d+)\n.-ENDHDR\n()", at)
    at = start + 4 * width * height // 1
    decoded[#decoded + 1] = setmetatable(
      { width = tonumber(width), height = tonumber(height), bytes = run.out:sub(start, at - 1) }, Picture)
  end
  return decoded
end

---A PNG file's header and text chunks, which need no decoder.
---@param bytes string?
---@return table info with `width`, `height`, `depth` and each text chunk by its key
function pictures.describe(bytes)
  assert(bytes, "there is no such file")
  local info, at = {}, 9
  info.width, info.height, info.depth = string.unpack(">I4I4B", bytes, 17)
  while at < #bytes do
    local size, kind = string.unpack(">I4c4", bytes, at)
    if kind == "tEXt" then
      local key, value = bytes:sub(at + 8, at + 7 + size):match("^(.-)\0(.*)$")
      info[key] = value
    end
    at = at + 12 + size
  end
  return info
end

---Runs a scenario whose fields are given as Lua text, requires success, and gives the result.
---@param scratch Scratch
---@param fields string
---@return table
function pictures.film(scratch, fields, ...)
  scratch:write("scene.lua", 'local cellua = require "cellua"\nreturn {' .. fields .. "}")
  return scratch:json("scene.lua", ...)
end

return pictures
