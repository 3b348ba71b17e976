# Installing and packaging.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
LUA_MODULE_DIR ?= $(PREFIX)/lib/lua/5.4
ZSH_COMPLETION_DIR ?= $(DATADIR)/zsh/site-functions

FROM_HELP := $(BUILD)/cellua.1 $(BUILD)/cellua.bash $(BUILD)/cellua.zsh

# What goes where, once for both directions: the argument is `put` or `take`.
define each_binary
$(call $(1),755,$(BUILD)/cellua,$(BINDIR)/cellua)
$(call $(1),644,$(BUILD)/cellua.so,$(LUA_MODULE_DIR)/cellua.so)
endef

define each_other_file
$(call $(1),644,$(BUILD)/cellua.1,$(DATADIR)/man/man1/cellua.1)
$(call $(1),644,$(BUILD)/cellua.bash,$(DATADIR)/bash-completion/completions/cellua)
$(call $(1),644,$(BUILD)/cellua.zsh,$(ZSH_COMPLETION_DIR)/_cellua)
$(call $(1),644,scripts/types/cellua.lua,$(DATADIR)/cellua/types/cellua.lua)
$(foreach file,$(shell find README.md docs examples -type f),$(call $(1),644,$(file),$(DATADIR)/cellua/$(file)))
endef

# Each ends in an empty line, which makes every call a command of its own.
define put
@install -D -m $(1) $(2) "$(DESTDIR)$(3)"

endef

define take
@rm -f "$(DESTDIR)$(3)"

endef

.PHONY: install install-binaries uninstall dist deb

install: install-binaries $(FROM_HELP)
	$(call each_other_file,put)
	@echo "Installed $(DESTDIR)$(BINDIR)/cellua, with its manual and examples in $(DESTDIR)$(DATADIR)/cellua."

install-binaries: all
	$(call each_binary,put)

uninstall:
	$(call each_binary,take)
	$(call each_other_file,take)
	@[ ! -d "$(DESTDIR)$(DATADIR)/cellua" ] || find "$(DESTDIR)$(DATADIR)/cellua" -type d -empty -delete

$(FROM_HELP): $(BUILD)/cellua.%: scripts/packaging/cellua.% scripts/packaging/from_help.lua $(BUILD)/cellua
	$(call say,help) $(BUILD)/cellua scripts/packaging/from_help.lua $< $(BUILD)/cellua > $@

dist:
	@mkdir -p $(BUILD)
	@tar --create --gzip --file $(BUILD)/cellua-$(VERSION).tar.gz --transform 's,^,cellua-$(VERSION)/,S' \
		--sort=name --owner=0 --group=0 --numeric-owner --exclude-backups \
		src scripts examples tests docs Makefile README.md *.rockspec .ci .clang-* .lua* .gitignore
	@echo $(BUILD)/cellua-$(VERSION).tar.gz

deb: all $(FROM_HELP)
	@rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory install DESTDIR=$(BUILD)/deb/root PREFIX=/usr \
		ZSH_COMPLETION_DIR=/usr/share/zsh/vendor-completions > /dev/null
	@scripts/packaging/make-deb $(BUILD)/deb $(VERSION) $(BUILD)
