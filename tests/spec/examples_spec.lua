-- Runs every example, and every `lua` and `sh` block of the README and the manual.
local lfs = require "lfs"
local support = require "support.scratch"

local function files_in(folder, extension)
  local paths = {}
  for name in lfs.dir(folder) do
    if name:match("%.(%w+)$") == extension then paths[#paths + 1] = folder .. "/" .. name end
  end
  table.sort(paths)
  return paths
end

local function read(path)
  local file <close> = assert(io.open(path))
  return file:read("a")
end

local function blocks_in(page)
  local blocks, open, number = {}, nil, 0
  for line in io.lines(page) do
    number = number + 1
    local language = line:match("^%s*```(%S*)")
    if not language then
      if open then open.text = open.text .. line .. "\n" end
    elseif open then
      blocks[#blocks + 1], open = open, nil
    else
      open = { language = language, place = page .. ":" .. number, text = "" }
    end
  end
  assert(not open, page .. " ends inside a block")
  return blocks
end

local pages = { "README.md", table.unpack(files_in("docs", "md")) }
local scratch = support.each(before_each, after_each)

local function succeed(script, place)
  local run = scratch:shell("set -e\n" .. script)
  assert(run.status == 0, ("%s exits %d:\n%s%s"):format(place, run.status, run.out:sub(-1000), run.err))
end

local function run_lua(path, place)
  local program = path:find("_spec%.lua$") and 'lua5.4 "$(command -v busted)"' or "cellua"
  succeed(program .. " " .. support.quote(path), place)
end

before_each(function() succeed("cp -R " .. support.quote(support.root .. "/examples") .. " .", "cp") end)

describe("the example #unsanitized", function()
  for _, example in ipairs(files_in("examples", "lua")) do
    it(example .. " runs, and writes only under out/", function()
      run_lua(example, example)
      succeed("rm -rf out", "rm")
      assert.same({ "examples" }, scratch:list())
    end)
  end
end)

describe("the page #unsanitized", function()
  for _, page in ipairs(pages) do
    -- A page's blocks share a folder. A Lua block that opens with `-- NAME.lua` is saved under that name.
    it(page .. " has snippets that run", function()
      for _, block in ipairs(blocks_in(page)) do
        if block.language == "sh" then
          succeed(block.text, block.place)
        elseif block.language == "lua" then
          local name = block.text:match("^%-%- ([%w_-]+%.lua)") or "snippet.lua"
          scratch:write(name, block.text)
          run_lua(name, block.place)
        end
      end
    end)

    it(page .. " links to files that exist", function()
      local missing = {}
      for target in read(page):gsub("```.-```", ""):gsub("`.-`", ""):gmatch("%]%(([^)#]+)") do
        local path = (page:match(".*/") or "") .. target
        if not target:find("^%a+:") and not lfs.attributes(path) then missing[#missing + 1] = target end
      end
      assert.same({}, missing)
    end)
  end
end)
