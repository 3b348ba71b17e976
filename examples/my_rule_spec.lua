-- Tests of a rule of your own. Run them with: lua5.4 "$(command -v busted)" examples/my_rule_spec.lua
local cellua = require "cellua"

-- Life, except that a cell with all eight neighbours alive lives on.
local crowded = cellua.rule {
  by_count = function(state, count)
    return (count[1] == 3 or state == 1 and (count[1] == 2 or count[1] == 8)) and 1 or 0
  end,
}

describe("the crowded rule", function()
  it("is B3/S238", function()
    assert.equal("B3/S238", tostring(crowded))
  end)

  it("keeps the glider", function()
    assert.equal("c/4 diagonal", cellua.identify("glider", { rule = crowded }).speed)
  end)

  it("spares the middle of a full square", function()
    local square = { { 1, 1, 1 }, { 1, 1, 1 }, { 1, 1, 1 } }
    assert.same({ { 1, 0, 1 }, { 0, 1, 0 }, { 1, 0, 1 } }, cellua.advance(square, crowded))
  end)

  it("lets soups settle", function()
    local scenario = { rule = crowded, pattern = cellua.soup(), stop = { settled = true } }
    for _, row in ipairs(cellua.sweep(scenario, { seeds = "1..10" })) do
      assert.not_equal("grows", row.class)
    end
  end)
end)
