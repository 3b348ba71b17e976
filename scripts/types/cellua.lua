---@meta cellua
-- What an editor needs to complete and check scenarios. docs/scenarios.md and docs/lua.md are the manual.

---@class cellua.Rect
---@field x integer
---@field y integer
---@field width integer
---@field height integer

---Cell (x, y) is `rows[y + 1][x + 1]`.
---@alias cellua.Rows integer[][]
---A string is pattern text, a file, a built-in name or an apgcode.
---@alias cellua.PatternSource cellua.Pattern|cellua.Rows|string
---A string is a rule string, a name or a .rule file.
---@alias cellua.RuleSource cellua.Rule|string
---@alias cellua.Edges "dead"|"torus"|"wrap-x"|"wrap-y"|"klein"|"cross"|"sphere"
---@alias cellua.ThemeName "dark"|"light"|"print"|"colorblind"|"ember"|"ocean"|"phosphor"
---@alias cellua.CellIterator fun(): integer, integer, integer

---@class cellua.Grid
---@field width? integer
---@field height? integer
---@field fit? boolean Take the pattern's own rows and columns.
---@field edges? cellua.Edges Default "dead".
---@field distinct? boolean On a narrow torus, count each other cell once.

---@class cellua.WorldOptions
---@field pattern? cellua.PatternSource|fun(world: cellua.World)
---@field rule? cellua.RuleSource Default: the pattern's own, else B3/S23.
---@field grid? cellua.Grid|"fit"|"infinite" Default: the infinite plane.
---@field seed? integer Feeds soups, chance and `world:random()`. Default 0.
---@field engine? "auto"|"direct"|"hashlife"

---The table that a scenario script returns.
---@class cellua.Scenario: cellua.WorldOptions
---@field step? integer|fun(world: cellua.World): integer Generations per step. Default 1.
---@field stop? cellua.Stop Default: 100 generations.
---@field frames? cellua.Frames|string
---@field save? string File for the final pattern.
---@field save_every? number Seconds between checkpoints.
---@field stats? string A .csv or .jsonl file with a row per step.
---@field plot? string A PNG chart of the population.
---@field plot_theme? cellua.ThemeName Default: that of `frames`.
---@field on_step? fun(world: cellua.World): table? Returned fields join the row of `stats`.
---@field on_finish? fun(world: cellua.World, result: cellua.Result)
---@field expect? table<string, any> Fields that the result must have.

---The first condition that is met ends the run.
---@class cellua.Stop
---@field generations? integer
---@field extinct? boolean
---@field cycle? boolean A step repeats an earlier one, in place or shifted.
---@field settled? boolean As `cycle`, ignoring spaceships that have escaped.
---@field population_above? integer
---@field population_below? integer
---@field size_above? integer The longer side of the bounding box.
---@field seconds? number
---@field when? fun(world: cellua.World): any

---@class cellua.Frames
---@field output? string|string[] A folder, name_%04d.png, or a .png, .gif, .apng, .mp4, .webm or .npy file.
---@field from? integer First generation to record.
---@field cell? number Pixels per cell: a whole number, or below 1 to zoom out.
---@field size? { width: integer, height: integer } In pixels.
---@field view? "auto"|"follow"|"core"|cellua.Rect|fun(world: cellua.World): cellua.Rect?
---@field theme? cellua.ThemeName
---@field colors? table<integer, string> By state, from 0.
---@field color_by? "state"|"age"|"trail"
---@field gridlines? boolean
---@field label? string|fun(world: cellua.World): string May hold {generation}, {population}, {rule}, {seed}.
---@field columns? integer Of a contact sheet.
---@field spacetime? integer How many past rows of a one-dimensional rule a frame stacks.
---@field fps? number Default 25.
---@field loop? boolean Default true.
---@field compression? "fast"|"small"
---@field limit? integer Most frames that a run may write. Default 100,000.

---@class cellua.Result
---@field reason string The key of `stop` that ended the run, or "interrupted".
---@field generation integer
---@field population number
---@field bounds? cellua.Rect Absent when no cell is alive.
---@field rule string
---@field seed integer
---@field frames integer
---@field seconds number
---@field period? integer
---@field dx? integer
---@field dy? integer
---@field since? integer The first generation of the final cycle.
---@field escaped? integer How many spaceships.
---@field world cellua.World

---Cells at rest. A Pattern never changes.
---@class cellua.Pattern
---@field rule? string
---@field population fun(self: cellua.Pattern): number
---@field bounds fun(self: cellua.Pattern): cellua.Rect?
---@field cells fun(self: cellua.Pattern): cellua.CellIterator Gives x, y and state in reading order.
---@field rows fun(self: cellua.Pattern): cellua.Rows
---@field translate fun(self: cellua.Pattern, dx: integer, dy: integer): cellua.Pattern
---@field rotate fun(self: cellua.Pattern, quarter_turns_clockwise: integer): cellua.Pattern
---@field flip fun(self: cellua.Pattern, how: "left-right"|"top-bottom"): cellua.Pattern
---@field evolve fun(self: cellua.Pattern, generations: integer, rule?: cellua.RuleSource): cellua.Pattern
---@field encode fun(self: cellua.Pattern, format?: string): string
---@field save fun(self: cellua.Pattern, path: string, format?: string)
---@operator add(cellua.Pattern): cellua.Pattern

---A rule, a grid and its cells, at some generation.
---@class cellua.World
---@field step fun(self: cellua.World, generations?: integer): cellua.World
---@field get fun(self: cellua.World, x: integer, y: integer): integer
---@field set fun(self: cellua.World, x: integer, y: integer, state: integer)
---@field put fun(self: cellua.World, pattern: cellua.PatternSource, x?: integer, y?: integer)
---@field clear fun(self: cellua.World, area?: cellua.Rect)
---@field generation fun(self: cellua.World): integer
---@field population fun(self: cellua.World): number
---@field bounds fun(self: cellua.World): cellua.Rect?
---@field cells fun(self: cellua.World): cellua.CellIterator Gives x, y and state in reading order.
---@field rows fun(self: cellua.World): cellua.Rows
---@field pattern fun(self: cellua.World, area?: cellua.Rect): cellua.Pattern
---@field background fun(self: cellua.World): integer
---@field random fun(self: cellua.World): number From 0 up to 1, drawn from the seed.
---@field clone fun(self: cellua.World): cellua.World
---@field save fun(self: cellua.World, path: string)
---@field close fun(self: cellua.World)

---@class cellua.Recorder
---@field add fun(self: cellua.Recorder, world: cellua.World|cellua.World[]) A list makes a contact sheet.
---@field close fun(self: cellua.Recorder)

---`tostring` gives its canonical form.
---@class cellua.Rule

---@class cellua.Chance

---@alias cellua.Outcome integer|cellua.Chance

---@class cellua.RuleOptions
---@field states? integer Default 2.
---@field neighborhood? "moore"|"vonneumann"|"hex"|integer[][] A name, or a list of {dx, dy}.
---@field range? integer Widens a named neighbourhood.
---@field by_count? fun(state: integer, count: table<integer, integer>): cellua.Outcome
---@field by_cells? fun(state: integer, neighbours: table<string|integer, integer>): cellua.Outcome

---@class cellua.SoupOptions
---@field width? integer Default: the grid's, or 16 on the plane.
---@field height? integer
---@field density? number Default 0.5.
---@field seed? integer Default: the world's.
---@field symmetry? "C1"|"C2"|"C4"|"D2"|"D4"|"D8"

---@class cellua.IdentifyOptions
---@field rule? cellua.RuleSource
---@field grid? cellua.Grid|"fit"|"infinite"
---@field limit? integer Most generations to watch; 100,000 by default.
---@field within? cellua.Rect

---@class cellua.Identity
---@field kind "extinct"|"still life"|"oscillator"|"spaceship"|"gun"|"settles"|"grows"|"undecided"
---@field proved? boolean For "grows": false if it rests only on the population so far.
---@field period? integer
---@field dx? integer
---@field dy? integer
---@field speed? string Such as "c/4 diagonal".
---@field since? integer
---@field population? number At `since`.
---@field escaped? integer How many ships leave, for "settles".
---@field apgcode? string
---@field min_rule? string
---@field max_rule? string

---@class cellua.SweepOptions
---@field rules? string|cellua.RuleSource[] A list, a file, MIN..MAX or "all".
---@field seeds? string|integer[] A list, or A..B.
---@field output? string A .csv or .jsonl file.
---@field report? string An HTML page.
---@field shard? string K/N, or "auto".

---@class cellua.SweepResult
---@field rule string
---@field seed integer
---@field grid string Such as "64x64 torus".
---@field reason string As in a Result, or "error".
---@field generation? integer
---@field population? number
---@field period? integer
---@field since? integer
---@field dx? integer
---@field dy? integer
---@field escaped? integer
---@field bounds? cellua.Rect
---@field density? number
---@field activity? number
---@field class? "dies"|"still"|"periodic"|"chaotic"|"grows"
---@field error? string

local cellua = {}

---@param source cellua.PatternSource
---@return cellua.Pattern
function cellua.pattern(source) end

---A random pattern.
---@param options? cellua.SoupOptions
---@return cellua.Pattern
function cellua.soup(options) end

---@param options? cellua.WorldOptions
---@return cellua.World
function cellua.world(options) end

---Advances a board one generation in place, with dead edges.
---@param rows cellua.Rows
---@param rule? cellua.RuleSource
---@return cellua.Rows rows
function cellua.advance(rows, rule) end

---@param frames cellua.Frames|string
---@return cellua.Recorder
function cellua.recorder(frames) end

---@param scenario cellua.Scenario
---@return cellua.Result
function cellua.run(scenario) end

---The defaults, overridden by `--set NAME=VALUE`.
---@generic T: table
---@param defaults T
---@return T
function cellua.params(defaults) end

---@param source cellua.RuleSource|cellua.RuleOptions
---@return cellua.Rule
function cellua.rule(source) end

---For a rule's function to return: `outcome` with the given probability, else `otherwise`.
---@param probability number
---@param outcome cellua.Outcome
---@param otherwise cellua.Outcome
---@return cellua.Chance
function cellua.chance(probability, outcome, otherwise) end

---Finds what a pattern does.
---@param pattern cellua.PatternSource
---@param options? cellua.IdentifyOptions
---@return cellua.Identity
function cellua.identify(pattern, options) end

---Runs a scenario once for each rule and seed.
---@param scenario cellua.Scenario
---@param options cellua.SweepOptions
---@return cellua.SweepResult[]
function cellua.sweep(scenario, options) end

return cellua
