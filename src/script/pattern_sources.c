// The ways to make a Pattern, and to learn what came with it, for scripts/cellua/patterns.lua.
#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/span.h"
#include "format/format.h"
#include "frame/image.h"
#include "pattern/builder.h"
#include "script/pattern_value.h"
#include "script/rule.h"
#include "script/values.h"

static int is_pattern(lua_State *lua) {
    lua_pushboolean(lua, pattern_value_test(lua, 1) != NULL);
    return 1;
}

// "file", "folder" or nothing. What cannot be looked at counts as a file, so that opening it says why.
static int path_kind(lua_State *lua) {
    struct stat status;
    bool is_seen = stat(script_string(lua, 1, "a pattern's name"), &status) == 0;
    if (!is_seen && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG)) return 0;
    lua_pushstring(lua, is_seen && S_ISDIR(status.st_mode) ? "folder" : "file");
    return 1;
}

static int load_pattern(lua_State *lua) {
    const char *path = script_string(lua, 1, "the path");
    PatternValue *value = pattern_value_push(lua);
    Error error;
    return pattern_value_finish(lua, value, format_load(path, image_read, &error), &error);
}

// Takes the text, a name for messages and perhaps a folder for its rule.
static int parse_pattern(lua_State *lua) {
    size_t size = 0;
    const char *text = luaL_checklstring(lua, 1, &size);
    const char *name = luaL_checkstring(lua, 2);
    const char *folder = luaL_optstring(lua, 3, NULL);
    PatternValue *value = pattern_value_push(lua);
    Error error;
    pattern_value_finish(lua, value, format_parse(text, size, name, image_read, &error), &error);
    if (folder && !(value->source->folder = memory_copy_string(folder, &error))) script_raise(lua, &error);
    return 1;
}

static int check_cell(lua_State *lua, int64_t x, int64_t y) {
    int is_whole = 0;
    lua_Integer state = lua_type(lua, -1) == LUA_TNUMBER ? lua_tointegerx(lua, -1, &is_whole) : 0;
    if (is_whole && state >= 0 && state < MAX_STATES) return (int)state;
    script_fail(lua, "rows[%" PRId64 "][%" PRId64 "] must be a state from 0 to 255, not %s", y + 1, x + 1,
                lua_type(lua, -1) == LUA_TNUMBER ? luaL_tolstring(lua, -1, NULL) : luaL_typename(lua, -1));
}

// The length of the list on top of the stack, or -1 if it is something else.
static int64_t list_length(lua_State *lua) {
    if (!lua_istable(lua, -1)) return -1;
    int64_t keys = 0;
    int64_t highest = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); keys++) {
        lua_pop(lua, 1);
        lua_Integer key = lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0;
        highest = key < 1 ? INT64_MAX : max64(highest, key);
    }
    return keys == highest ? keys : -1;
}

// Of the row on top of the stack.
static void add_row(lua_State *lua, PatternBuilder *builder, int64_t y, Rect *frame) {
    int64_t width = list_length(lua);
    if (width < 0)
        script_fail(lua, "rows[%" PRId64 "] must be a list of states, numbered from 1 without gaps", y + 1);
    if (y == 0) frame->width = width;
    if (width != frame->width)
        script_fail(lua, "the rows differ in length: rows[%" PRId64 "] has %" PRId64 " cells, not %" PRId64,
                    y + 1, width, frame->width);
    for (int64_t x = 0; x < width; x++) {
        lua_rawgeti(lua, -1, x + 1);
        int state = check_cell(lua, x, y);
        lua_pop(lua, 1);
        Error error;
        if (state && !builder_add_run(builder, x, y, 1, state, &error)) script_raise(lua, &error);
    }
}

static void release_builder(void *builder) {
    builder_destroy(builder);
}

static int pattern_from_rows(lua_State *lua) {
    static const HandleType BUILDER_TYPE = {.name = "pattern builder", .release = release_builder};
    lua_settop(lua, 1);
    Rect frame = {.height = list_length(lua)};
    if (frame.height < 0)
        script_fail(lua,
                    "a pattern's rows must be a list such as {{0, 1}, {1, 1}}, numbered from 1 without gaps");
    Handle *builder = handle_push(lua, &BUILDER_TYPE);
    Error error;
    builder->object = builder_create(&error);
    if (!builder->object) script_raise(lua, &error);
    for (int64_t y = 0; y < frame.height; y++) {
        script_check_interrupt(lua);
        lua_rawgeti(lua, 1, y + 1);
        add_row(lua, builder->object, y, &frame);
        lua_pop(lua, 1);
    }
    PatternValue *value = pattern_value_push(lua);
    Pattern *cells = builder_finish(builder->object, &error);
    builder->object = NULL;
    pattern_value_finish(lua, value, document_create(cells, ANCHOR_NONE, &error), &error);
    value->source->format = FORMAT_JSON;
    value->source->frame = frame;
    return 1;
}

static bool take_field(lua_State *lua, const char *key, int64_t *number) {
    bool is_given = lua_getfield(lua, 1, key) != LUA_TNIL;
    lua_pop(lua, 1);
    *number = script_integer_field(lua, 1, key, 0);
    return is_given;
}

static int pattern_from_soup(lua_State *lua) {
    SoupRecipe recipe = {.soup.density = script_number_field(lua, 1, "density", 0.5),
                         .soup.symmetry =
                             (Symmetry)script_choice_field(lua, 1, "symmetry", SYMMETRY_NAMES, SYMMETRY_C1)};
    int64_t seed = 0;
    recipe.has_width = take_field(lua, "width", &recipe.soup.width);
    recipe.has_height = take_field(lua, "height", &recipe.soup.height);
    recipe.has_seed = take_field(lua, "seed", &seed);
    recipe.soup.seed = (uint64_t)seed;
    Error error;
    if (recipe.has_width && recipe.has_height && !soup_check(&recipe.soup, &error)) script_raise(lua, &error);
    pattern_value_push(lua)->recipe = recipe;
    return 1;
}

static void set_comments(lua_State *lua, const char *comments) {
    lua_newtable(lua);
    Span rest = span_of(comments ? comments : "");
    for (lua_Integer count = 1; !span_is_empty(rest); count++) {
        Span line = span_take_line(&rest);
        lua_pushlstring(lua, line.at, span_size(line));
        lua_rawseti(lua, -2, count);
    }
    lua_setfield(lua, -2, "comments");
}

static int describe_pattern(lua_State *lua) {
    const PatternValue *value = pattern_value_check(lua, 1);
    const SoupRecipe *recipe = &value->recipe;
    Document of_soup = {.grid = GRID_PLANE, .frame = {0, 0, recipe->soup.width, recipe->soup.height}};
    const Document *document = value->source ? value->source : &of_soup;
    lua_newtable(lua);
    if (value->source || recipe->has_width) script_set_integer(lua, "width", document->frame.width);
    if (value->source || recipe->has_height) script_set_integer(lua, "height", document->frame.height);
    script_set_integer(lua, "generation", document->generation);
    set_comments(lua, document->comments);
    lua_pushstring(lua, format_name(format_for_reply(document->format)));
    lua_setfield(lua, -2, "format");
    lua_pushstring(lua, document->folder);
    lua_setfield(lua, -2, "folder");
    if (grid_is_plane(&document->grid)) return 1;
    script_push_grid(lua, &document->grid);
    lua_setfield(lua, -2, "grid");
    return 1;
}

static int pattern_own_rule(lua_State *lua) {
    const Document *document = pattern_value_check(lua, 1)->source;
    if (!document || !document->rule) return 0;
    ScriptRule *own = script_rule_new(lua);
    Error error;
    own->rule = document_rule(document, &error);
    if (!own->rule) script_raise(lua, &error);
    return 1;
}

void script_pattern_register(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {{"describe_pattern", describe_pattern},
                                         {"is_pattern", is_pattern},
                                         {"load_pattern", load_pattern},
                                         {"parse_pattern", parse_pattern},
                                         {"path_kind", path_kind},
                                         {"pattern_from_rows", pattern_from_rows},
                                         {"pattern_from_soup", pattern_from_soup},
                                         {"pattern_own_rule", pattern_own_rule},
                                         {0}};
    luaL_setfuncs(lua, FUNCTIONS, 0);
    script_push_names(lua, SYMMETRY_NAMES);
    lua_setfield(lua, -2, "symmetries");
}
