-- For `luarocks --lua-version 5.4 make`, which builds the folder that it is run in.
rockspec_format = "3.0"
package = "cellua"
version = "dev-1"
source = { url = "git+file://." }

description = { summary = "Cellular automata from Lua scenarios to PNG frames" }
dependencies = { "lua ~> 5.4" }

build = {
  type = "make",
  install_target = "install-binaries",
  variables = { BUILD = "build/rock", CFLAGS = "$(CFLAGS)" },
  install_variables = { BINDIR = "$(BINDIR)", LUA_MODULE_DIR = "$(LIBDIR)" },
  copy_directories = { "docs", "examples" },
}
