-- Loads the module before busted starts to insulate specs, which would otherwise open it again for each.
require "cellua"
