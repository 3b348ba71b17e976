-- Runs busted inside the program, which is how a sanitized build gets to run the specs:
--
--   cellua tests/support/busted.lua -- [BUSTED OPTION...] SPEC...
require "busted.runner" { standalone = false }
