std = "lua54"
max_line_length = 110
include_files = { "scripts/bench", "scripts/**/*.lua", "examples/**/*.lua", "tests/**/*.lua", "*.rockspec" }

files["**/*_spec.lua"] = { std = "+busted" }
files["tests/support"] = { std = "+busted" }
-- Definitions have parameters but no bodies.
files["scripts/types"] = { unused_args = false }
