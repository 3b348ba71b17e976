#include "cli/commands.h"

#include <stdint.h>

// clang-format off
const Command COMMANDS[] = {
    {"run", RUN, 1, SIZE_MAX,
     .usage = "  cellua [run] SCENARIO.lua [ARG...] [options]\n"
              "  cellua [run] PATTERN [options]\n",
     .summary = "Runs a cellular automaton and writes what happens as PNG frames or an animation.\n"
                "A PATTERN is a file, - for standard input, a built-in name, an apgcode, or soup[:DENSITY].\n"
                "A SCENARIO is a Lua script such as this; an option replaces only its own key of it:\n"
                "return { pattern = \"acorn\", rule = \"B3/S23\", stop = { generations = 500 }, frames = \"out/\" }\n",
     .examples = "  cellua glider -o glider.gif\n"
                 "  cellua soup:0.35 --grid 256x256 --edges torus -r highlife -g 500 -o frames/\n"
                 "  cellua acorn -g 1000 --view core --color-by trail --label 'gen {generation}' -o acorn.gif\n"
                 "  cellua dot -r ECA30 -g 250 -o rule-30.png\n"
                 "  cellua r-pentomino --until settled --json\n"
                 "  cellua examples/soup.lua --set density=0.5\n"},
    {"identify", IDENTIFY, 1, 1,
     .usage = "  cellua identify SCENARIO.lua|PATTERN [options]\n",
     .summary = "Tells what a pattern does: its kind, period, speed and apgcode.\n",
     .examples = "  cellua identify lwss\n"},
    {"convert", CONVERT, 2, 2,
     .usage = "  cellua convert IN OUT [options]\n",
     .summary = "Writes a pattern in the format that the extension of OUT names; - is standard output.\n",
     .examples = "  cellua convert gosper-gun gun.mc\n"},
    {"sweep", SWEEP, 1, SIZE_MAX,
     .usage = "  cellua sweep SCENARIO.lua|PATTERN --rules RULES -o RESULTS.csv [options]\n",
     .summary = "Runs one scenario under many rules and seeds, and writes a row for each run.\n",
     .examples = "  cellua sweep soup --grid 64x64 --until cycle -g 256 --rules B3/S23..B38/S238 -o rules.csv\n"},
    {"report", REPORT, 1, SIZE_MAX,
     .usage = "  cellua report RESULTS.csv... -o REPORT.html\n",
     .summary = "Makes one web page from the results of a sweep, or of all its shards.\n",
     .examples = "  cellua report rules.csv -o rules.html\n"},
    {"list", LIST, 1, 1,
     .usage = "  cellua list patterns|rules|themes\n",
     .summary = "Lists the names that are built in.\n",
     .examples = "  cellua list patterns\n"},
    {0},
};

const Option OPTIONS[MAX_OPTIONS] = {
    {"rule", 'r', "RULE", RUN | IDENTIFY | SWEEP | CONVERT, .help = "a rule string, a name or a .rule file",
     .heading = "World"},
    {"rules-dir", 0, "DIR", ANY_COMMAND, .help = "another folder to look in for NAME.rule", .repeats = true},
    {"grid", 0, "WxH|fit|infinite", RUN | IDENTIFY | SWEEP, .help = "how many cells there are (default infinite)"},
    {"edges", 0, "dead|torus|wrap-x|wrap-y|klein|cross|sphere", RUN | IDENTIFY | SWEEP,
     .help = "what lies past the grid (default dead)"},
    {"seed", 0, "N", RUN | IDENTIFY | SWEEP, .help = "for soups and chance (default 0)"},
    {"engine", 0, "auto|direct|hashlife", RUN | SWEEP, .help = "changes only the speed"},
    {"set", 0, "NAME=VALUE", RUN | IDENTIFY | SWEEP, .help = "a value for the script's cellua.params",
     .repeats = true},

    {"generations", 'g', "N", RUN | SWEEP, .help = "stop after N generations (100 if nothing else stops it)",
     .heading = "Running"},
    {"until", 0, "extinct|cycle|settled", RUN | SWEEP, .help = "also stop then", .repeats = true},
    {"step", 0, "N", RUN | SWEEP, .help = "generations from one frame or row to the next"},

    {"output", 'o', "PATH", RUN,
     .help = "a folder, NAME_%04d.png, .png, .gif, .apng, .mp4, .webm or .npy; repeatable", .repeats = true,
     .heading = "Frames"},
    {"from", 0, "N", RUN, .help = "the first generation to record"},
    {"cell", 0, "N", RUN, .help = "pixels per cell; below 1 zooms out"},
    {"size", 0, "WxH", RUN, .help = "of a frame, in pixels"},
    {"view", 0, "auto|follow|core|X,Y,W,H", RUN,
     .help = "all of the run; a camera; one that lets ships go; these cells"},
    {"theme", 0, "NAME", RUN, .help = "see cellua list themes"},
    {"colors", 0, "LIST", RUN, .help = "by state from 0, such as transparent,gold"},
    {"color-by", 0, "state|age|trail", RUN, .help = "what colours show"},
    {"gridlines", 0, NULL, RUN, .help = "draw lines between cells"},
    {"label", 0, "TEXT", RUN, .help = "a caption; {generation}, {population}, {rule} and {seed} are filled in"},
    {"fps", 0, "N", RUN, .help = "frames per second of an animation (default 25)"},
    {"frame-limit", 0, "N", RUN, .help = "fail rather than write more frames (default 100000)"},
    {"no-frames", 0, NULL, RUN, .help = "leave out the scenario's frames"},

    {"save", 0, "FILE", RUN, .help = "write the final pattern; - prints it", .heading = "Results"},
    {"format", 0, "NAME", RUN | CONVERT, .help = "the pattern's format, such as rle, plaintext or json"},
    {"save-every", 0, "SECONDS", RUN, .help = "also write it that often, as a checkpoint"},
    {"resume", 0, NULL, RUN | SWEEP, .help = "go on from where the same command was stopped"},
    {"stats", 0, "FILE", RUN, .help = "a .csv or .jsonl file with a row per step"},
    {"plot", 0, "FILE", RUN, .help = "a PNG chart of the population"},
    {"json", 0, NULL, RUN | IDENTIFY | SWEEP, .help = "print the result as one JSON object"},

    {"limit", 0, "N", IDENTIFY, .help = "the most generations to watch", .heading = "Identify"},
    {"within", 0, "X,Y,W,H", IDENTIFY, .help = "ask only about this rectangle"},

    {"rules", 0, "RULES", SWEEP, .help = "a list, a file, MIN..MAX or all", .heading = "Sweep"},
    {"seeds", 0, "A..B", SWEEP, .help = "run each rule with each of these seeds"},
    {"output", 'o', "FILE", SWEEP, .help = "a .csv or .jsonl file with a row per run", .repeats = true},
    {"report", 0, "FILE", SWEEP, .help = "also write an HTML page"},
    {"shard", 0, "K/N", SWEEP, .help = "do part K of N; auto asks Slurm or MPI"},

    {"output", 'o', "FILE", REPORT, .help = "an .html page, or a .csv or .jsonl file for the merged rows",
     .repeats = true, .heading = "Report"},

    {"threads", 'j', "N", ANY_COMMAND, .help = "default: the CPUs that this process may use",
     .heading = "General"},
    {"memory", 0, "SIZE", ANY_COMMAND, .help = "such as 500M or 4G; default: half of what it may use"},
    {"quiet", 'q', NULL, ANY_COMMAND, .help = "print no progress and no closing line"},
    {"help", 'h', NULL, ANY_COMMAND, .help = "show this help, or after a command its own"},
    {"version", 0, NULL, ANY_COMMAND, .help = "show the version and the instruction set in use"},
};
// clang-format on
