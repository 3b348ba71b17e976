-- Runs busted inside the program, which is how a sanitized build gets to run the specs:
--
--   cellua tests/support/run_busted.lua -- [BUSTED OPTION...] SPEC...
require "busted.runner" { standalone = false }
