-- Opens reports in headless Chromium, and works their controls with a script added to the page.
local json = require "dkjson"
local support = require "support.scratch"
local scratch = support.each(before_each, after_each)

local PROBE = [[<script>
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((node) => node.textContent);
  const rules = () => texts("#runs .rule");
  const type = (text) => Object.assign(one("#filter"), { value: text }).dispatchEvent(new Event("input"));
  const press = (text) => all("button").find((button) => button.textContent.startsWith(text)).click();
  const seen = {};
  try { %s } catch (error) { seen.error = String(error); }
  document.body.textContent = `seen ${encodeURIComponent(JSON.stringify(seen))} end`;
</script></body>]]

local CHROMIUM = [[HOME=$PWD timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run \
  --disable-background-networking --disable-component-update --disable-sync --user-data-dir=profile \
  $([ "$(id -u)" = 0 ] && echo --no-sandbox) --dump-dom "file://$PWD/probe.html"]]

---Makes a report of the sweep, and gives what the script has put in `seen`.
local function browse(sweep, script)
  local run = scratch:shell("cellua sweep --report a.html " .. sweep)
  assert.equal(0, run.status, run.err)
  local page = scratch:read("a.html"):gsub("</body>", { ["</body>"] = PROBE:format(script) })
  scratch:write("probe.html", page)
  run = scratch:shell(CHROMIUM)
  local text = assert(run.out:match("<body>seen (%S+) end"), run.err)
  return json.decode((text:gsub("%%(%x%x)", function(code) return string.char(tonumber(code, 16)) end)))
end

it("a report needs no other file", function()
  scratch:cellua("sweep", "glider", "--rules", "life", "--report", "a.html")
  local page = assert(scratch:read "a.html")
  assert.matches("B3/S23", page)
  for _, reference in ipairs { "%ssrc=", 'href="[^d]', "url%(", "@import" } do
    assert.not_matches(reference, page)
  end
end)

if not support.has "chromium" then return pending "needs Chromium" end

describe("a report #unsanitized", function()
  it("draws each run, and sorts and filters them", function()
    assert.same({
      title = "4 rules, infinite plane", lit = 3, curves = 4,
      sorted = { "B1/S", "B3/S23", "B/S12", "B/S" }, by_number = { "B3/S23" }, by_word = { "B/S" },
      by_class = { "B/S12" }, cards = 1, command = { "cellua blinker -g 9 --rule B/S12 --seed 0" },
    }, browse("blinker -g 9 --rules life,B/S,B1/S,B/S12", [[
      seen.title = one("h1").textContent;
      const canvas = one("#runs canvas");
      const bytes = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
      seen.lit = bytes.filter((byte, at) => at % 4 === 3 && byte > 0).length;
      seen.curves = all("#runs polyline").length;
      press("population"); press("population"); seen.sorted = rules();
      type("activity > 0 population<4"); seen.by_number = rules();
      type("dies"); seen.by_word = rules();
      type(""); press("still"); seen.by_class = rules();
      press("Gallery"); seen.cards = all(".card").length;
      one(".card").click(); seen.command = texts("dialog[open] code");]]))
  end)

  it("draws many runs a page at a time", function()
    assert.same({ first = "1–192 of 2,048", second = "193–384 of 2,048", drawn = 192 },
      browse("glider --grid 8x8 -g 1 --rules B3/S..B378/S012345678", [[
        seen.first = one("#range").textContent;
        one("#next").click();
        seen.second = one("#range").textContent;
        seen.drawn = rules().length;]]))
  end)

  it("keeps names and messages as text", function()
    scratch:write("<b>&lt.rule", "@RULE b\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n")
    scratch:write("a.lua", [[return { pattern = "blinker", on_step = function(world)
      if world:population() == 0 then error("</script><!--<img src=x> {{about}}", 0) end end }]])
    local seen = browse("a.lua --rules '<b>&lt.rule,B/S'", [[
      seen.rules = rules(); seen.failures = texts(".failure"); seen.marked = all("#runs b, img").length;]])
    assert.same({ { "<b>&lt", "B/S" }, 0 }, { seen.rules, seen.marked })
    assert.matches("</script><!--<img src=x> {{about}}", seen.failures[1], 1, true)
  end)
end)
