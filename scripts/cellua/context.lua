-- What the program knows about the script that it runs. In a stock Lua it stays empty.

---@class cellua.Context
---@field folder? string The script's, where files that it reads are looked for first.
---@field settings table<string, string> From `--set`.
---@field has_params? boolean Whether the script has called cellua.params.
local context = { settings = {} }

return context
