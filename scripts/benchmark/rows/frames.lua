-- PNG frames, against ffmpeg's `life` source.

local peers = require "benchmark.peers"
local process = require "benchmark.process"
local report = require "benchmark.report"
local soups = require "benchmark.soups"

local WIDTH, HEIGHT, FRAMES = 1920, 1080, 300
local ENLARGE = (",scale=%d:%d:flags=neighbor:sws_dither=none"):format(WIDTH, HEIGHT)
local TUNED = { "-compression_level", 1 }

---@param ... string|number|table
---@return benchmark.Command
local function ffmpeg(...)
  return { peers.need(peers.ffmpeg), "-nostdin", "-y", "-loglevel", "error", ... }
end

---@param cell integer
---@param options benchmark.Command
---@return table command
local function ffmpeg_frames(cell, options)
  local world <close> = soups.torus(WIDTH // cell, HEIGHT // cell)
  local lines = {}
  for y, row in ipairs(world:rows()) do
    lines[y] = table.concat(row):gsub("0", " ") .. "\n"
  end
  local source = ("life=filename='%s'"):format(process.write("soup.txt", table.concat(lines)))
  if cell > 1 then source = source .. ENLARGE end

  local folder = process.path "theirs/"
  local output = { "-frames:v", FRAMES, "-pix_fmt", "monob", "-start_number", 0, folder .. "frame_%06d.png" }
  return { ffmpeg("-f", "lavfi", "-i", source, options, output), writes = folder }
end

---@param source string|benchmark.Command
---@param ... string|number
---@return table command
local function our_frames(source, ...)
  local folder = process.path "ours/"
  return { peers.cellua_command(source, "-g", FRAMES - 1, "-o", folder, ...), writes = folder }
end

---Decodes a folder of frames to one file of bits, a set one for each light pixel.
---@param folder string
---@return string path
local function decode(folder)
  local bits = folder:gsub("/$", ".bits")
  local threshold = "format=gray,lut=c0='255*gt(val,127)',scale=sws_dither=none,format=monob"
  process.run(ffmpeg("-i", folder .. "frame_%06d.png", "-vf", threshold, "-f", "rawvideo", bits))
  return bits
end

---@param folder string
---@return number
local function bytes_a_frame(folder)
  return tonumber(process.run { "du", "--bytes", "--summarize", folder }:match "%d+") / FRAMES
end

---@param name string
---@param cell integer
---@param target number
---@return benchmark.Row
local function plain_frames(name, cell, target)
  local width, height = WIDTH // cell, HEIGHT // cell
  local work = ("%d PNG frames, %d x %d soup, %d px a cell"):format(FRAMES, width, height, cell)

  local function trial()
    local ours, theirs = our_frames(soups.options(width, height), "--cell", cell), ffmpeg_frames(cell, TUNED)
    local our_time, their_time = process.race(ours, theirs)
    local bits = decode(ours.writes)
    if not process.try { "cmp", bits, decode(theirs.writes) } then error("the frames differ", 0) end
    report.faster {
      work = work, ours = our_time.seconds,
      against = peers.ffmpeg.name .. ", tuned", theirs = their_time.seconds, target = target,
    }

    process.run(ffmpeg_frames(cell, {}))
    report.within {
      work = "size of a frame", unit = report.BYTES, ours = bytes_a_frame(ours.writes),
      against = peers.ffmpeg.name .. ", default", theirs = bytes_a_frame(theirs.writes), target = 1.2,
    }

    local rate = tonumber(process.run { peers.need(peers.encoder), bits, WIDTH, HEIGHT })
    report.share {
      work = "share of the encoder's own rate", unit = report.FRAME_RATE, ours = FRAMES / our_time.seconds,
      against = ("%s x %d CPUs"):format(peers.encoder.name, process.cpus()), theirs = rate * process.cpus(),
    }
  end
  return { name = name, trial }
end

---@param color_by string
---@return fun()
local function coloured_frames(color_by)
  return function()
    local frames = 'frames = { cell = 4, label = "gen {generation}  pop {population}" }'
    local scenario = soups.scenario(WIDTH // 4, HEIGHT // 4, frames)
    local ours, theirs = process.race(our_frames(scenario, "--color-by", color_by), ffmpeg_frames(4, TUNED))
    report.faster {
      work = ("F2 coloured by %s, with a label"):format(color_by), ours = ours.seconds,
      against = peers.ffmpeg.name .. ", tuned, plain", theirs = theirs.seconds, target = 1.5,
    }
  end
end

return {
  plain_frames("F1", 1, 30),
  plain_frames("F2", 4, 25),
  { name = "looks", coloured_frames "age", coloured_frames "trail" },
}
