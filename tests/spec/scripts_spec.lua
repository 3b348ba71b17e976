-- scripts/setup, the layering check, and what is made from --help.
local support = require "support.scratch"

local scratch = support.each(before_each, after_each)

local function script(path)
  return support.quote(support.root .. "/scripts/" .. path)
end

describe("scripts/setup", function()
  -- Stand-ins that find no library and only log, so that nothing is installed.
  local function setup(arguments, user_id)
    scratch:write("bin/pkg-config", "#!/bin/sh\nexit 1\n")
    scratch:write("bin/id", "#!/bin/sh\necho " .. user_id .. "\n")
    scratch:write("bin/apt-get", '#!/bin/sh\necho "ran apt-get $*"\n')
    scratch:write("bin/sudo", '#!/bin/sh\necho "ran sudo"; "$@"\n')
    return scratch:shell("chmod +x bin/*; PKG_CONFIG= PATH=$PWD/bin:$PATH " .. script("setup") .. arguments)
  end

  it("prints its commands before it runs them", function()
    local run = setup(" speed", 0)
    assert.equal(0, run.status)
    assert.matches("^scripts/setup will run:\n.*libisal%-dev\nran apt%-get %-q update\n", run.out)
    assert.matches("ran apt%-get %-q install [^\n]* libisal%-dev\n$", run.out)
    assert.no.matches("sudo", run.out)
  end)

  it("uses sudo for anyone but root", function()
    assert.matches("ran sudo\nran apt%-get %-q install", setup(" speed", 1000).out)
  end)

  it("only names the packages with --check", function()
    local run = setup(" --check build", 0)
    assert.same({ 1, "" }, { run.status, run.out })
    assert.matches("Debian, Ubuntu: +liblua5.4%-dev libpng%-dev zlib1g%-dev", run.err)
    assert.matches("Fedora: +lua%-devel libpng%-devel zlib%-devel", run.err)
  end)

  it("refuses an unknown group", function()
    local run = setup(" biuld", 0)
    assert.same({ 2, "" }, { run.status, run.out })
  end)
end)

describe("scripts/check-includes", function()
  it("names each include that points up or strays from its folder", function()
    scratch:write("src/base/a.c", '#include "base/a.h"\n#include "rule/rule.h"\n')
    scratch:write("src/run/b.c", "#include <lua.h>\n#include <png.h>\n#include <immintrin.h>\n")
    scratch:write("src/script/c.c", '#include "run/b.h"\n#include <lua.h>\n')
    scratch:shell("mkdir scripts; cp " .. script("check-includes") .. " scripts")
    assert.equal(1, scratch:shell("scripts/check-includes > log").status)
    assert.equal([[
src/base/a.c:2: base/ may not include rule/rule.h, which is above it
src/run/b.c:1: only script/ may include lua.h
src/run/b.c:2: only frame/ may include png.h
src/run/b.c:3: only kernel/ may include immintrin.h
]], scratch:shell("sort log").out)
  end)
end)

describe("from --help comes", function()
  local function fill(name)
    local run = scratch:shell(("cellua %s %s cellua > %s"):format(
      script("packaging/from_help.lua"), script("packaging/" .. name), name))
    assert(run.status == 0, run.err)
    return scratch:read(name)
  end

  it("a man page with every option", function()
    local page = fill("cellua.1"):gsub("\\%-", "-")
    assert.matches("\\fB-g, --generations\\fR \\fIN\\fR\n", page, 1, true)
    for option in scratch:cellua("--help").out:gmatch("%-%-[%l-]+") do
      assert.matches(option .. "\\fR", page, 1, true)
    end
  end)

  it("completion for bash", function()
    fill("cellua.bash")
    scratch:write("glide path.rle", "")
    scratch:write("complete", [[
      source ./cellua.bash
      COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
      _cellua cellua "${@: -1}" "${@: -2:1}"
      IFS=,; echo -n "${COMPREPLY[*]}"]])
    local function complete(words) return scratch:shell("bash complete cellua " .. words).out end

    assert.equal("identify", complete("id"))
    assert.equal("glider,glide path.rle", complete("glide"))
    assert.equal("--save,--save-every", complete("glider --sa"))
    assert.equal("--shard", complete("sweep --sh"))
    assert.equal("", complete("convert --sh"))
    assert.equal("wrap-x,wrap-y", complete("--edges wr"))
    assert.equal("torus", complete("--edges = to"))
    assert.equal("auto,follow,core", complete("--view ''"))
    assert.equal("highlife", complete("-r highl"))
    assert.equal("", complete("-g ''"))
  end)

  it("completion that zsh can read", function()
    if scratch:shell("command -v zsh").status ~= 0 then return pending("needs zsh") end
    assert.matches("--until) _cellua_offer words extinct cycle settled ;;", fill("cellua.zsh"), 1, true)
    assert.equal(0, scratch:shell("zsh -n cellua.zsh").status)
  end)
end)
