-- The named sets of colours that frames and plots are drawn in.
local themes = {}

---@class cellua.Theme
---@field name string
---@field description string
---@field background string
---@field live string
---@field text string
---@field ramp string[] Four stops from fresh to old, for ages, trails and decaying states.
---@field accents string[] Eight for unrelated states. The first also draws a plot's line.

---@type cellua.Theme[]
local THEMES = {
  {
    name = "dark",
    description = "near-white on ink blue (the default)",
    background = "#10141f",
    live = "#f4f6fb",
    text = "#c3cad9",
    ramp = { "#fff3c4", "#ffa94d", "#d6457f", "#4a4fb5" },
    accents = { "#5cc8ff", "#ffd166", "#ff6b6b", "#5fd9a4", "#b794f6", "#ff9f55", "#f78fc7", "#c9d1e0" },
  },
  {
    name = "light",
    description = "navy on warm white",
    background = "#fbfaf7",
    live = "#1d2742",
    text = "#39425c",
    ramp = { "#c2255c", "#7048b8", "#2f86c9", "#9fd3d6" },
    accents = { "#1f6fd0", "#e8890c", "#d6336c", "#1d9a6c", "#7950c9", "#0c98a8", "#8f6b3d", "#4a5368" },
  },
  {
    name = "print",
    description = "black and greys on white, for paper",
    background = "#ffffff",
    live = "#000000",
    text = "#000000",
    ramp = { "#000000", "#555555", "#999999", "#cccccc" },
    accents = { "#000000", "#b4b4b4", "#646464", "#dcdcdc", "#323232", "#8c8c8c", "#c8c8c8", "#4b4b4b" },
  },
  {
    -- The accents are Okabe and Ito's, and the ramp runs from yellow to blue with falling brightness.
    name = "colorblind",
    description = "safe for every common kind of colour blindness",
    background = "#0d0f14",
    live = "#ffffff",
    text = "#d9dde5",
    ramp = { "#ffe945", "#bcae6c", "#6f7f96", "#1f4e9c" },
    accents = { "#56b4e9", "#e69f00", "#f0e442", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#ffffff" },
  },
  {
    name = "ember",
    description = "firelight on charcoal",
    background = "#160d0b",
    live = "#ffe3a8",
    text = "#e6c3a1",
    ramp = { "#fff4cf", "#ffb03b", "#e04e1b", "#7a1c24" },
    accents = { "#ffb03b", "#e04e1b", "#fff0c2", "#9c2f3a", "#c9b458", "#f08a76", "#8a6a52", "#7fa6a0" },
  },
  {
    name = "ocean",
    description = "sea green on deep blue",
    background = "#06202e",
    live = "#9ff5df",
    text = "#a9d3dc",
    ramp = { "#e6fff6", "#52e0c4", "#1f9bc4", "#1c4f8f" },
    accents = { "#52e0c4", "#ffd98a", "#3d8fe0", "#ff8f7a", "#e6fff6", "#a394f0", "#8fcf5f", "#5b8494" },
  },
  {
    name = "phosphor",
    description = "the green glow of an old terminal",
    background = "#050d07",
    live = "#6dff8f",
    text = "#5fd47c",
    ramp = { "#d8ffd9", "#52f078", "#1fa851", "#0f5a33" },
    accents = { "#52f078", "#ffbf3d", "#1a8a45", "#d8ffd9", "#35c9c0", "#b3702a", "#b5e04a", "#5d7a66" },
  },
}

---The default comes first.
---@return cellua.Theme[]
function themes.list()
  return THEMES
end

---@param name string?
---@return cellua.Theme the default, unless one has this name
function themes.named(name)
  for _, theme in ipairs(THEMES) do
    if theme.name == name then return theme end
  end
  return THEMES[1]
end

return themes
