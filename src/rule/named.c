#include "rule/named.h"

#include "base/number.h"
#include "base/span.h"

// 1 is an electron's head, 2 its tail and 3 wire.
static const char WIREWORLD[] = "@RULE WireWorld\n"
                                "@TABLE\n"
                                "n_states:4\n"
                                "neighborhood:Moore\n"
                                "symmetries:permute\n"
                                "var a={0,1,2,3}\nvar b={a}\nvar c={a}\nvar d={a}\n"
                                "var e={a}\nvar f={a}\nvar g={a}\nvar h={a}\n"
                                "var p={0,2,3}\nvar q={p}\nvar r={p}\nvar s={p}\nvar t={p}\nvar u={p}\n"
                                "1,a,b,c,d,e,f,g,h,2\n"
                                "2,a,b,c,d,e,f,g,h,3\n"
                                "3,1,a,p,q,r,s,t,u,1\n"
                                "@COLORS\n"
                                "1 64 160 255\n"
                                "2 240 80 64\n"
                                "3 200 152 48\n";

// 0 and 1 are the colours. 2 to 5 are an ant on colour 0 that came heading north, east, south or west, and
// turns right; 6 to 9 the same on colour 1, turning left. Ants that enter one cell together vanish.
static const char LANGTONS_ANT[] = "@RULE Langtons-Ant\n"
                                   "@TABLE\n"
                                   "n_states:10\n"
                                   "neighborhood:vonNeumann\n"
                                   "symmetries:none\n"
                                   "var leaves0={0,6,7,8,9}\nvar leaves1={1,2,3,4,5}\n"
                                   "var up={5,7}\nvar right={2,8}\nvar down={3,9}\nvar left={4,6}\n"
                                   "var n={0,1,up,right,left}\nvar e={0,1,up,right,down}\n"
                                   "var s={0,1,right,down,left}\nvar w={0,1,up,down,left}\n"
                                   "var a={leaves0,leaves1}\nvar b={a}\nvar c={a}\nvar d={a}\n"
                                   "leaves0,n,e,up,w,2\n"
                                   "leaves0,n,e,s,right,3\n"
                                   "leaves0,down,e,s,w,4\n"
                                   "leaves0,n,left,s,w,5\n"
                                   "leaves0,a,b,c,d,0\n"
                                   "leaves1,n,e,up,w,6\n"
                                   "leaves1,n,e,s,right,7\n"
                                   "leaves1,down,e,s,w,8\n"
                                   "leaves1,n,left,s,w,9\n"
                                   "leaves1,a,b,c,d,1\n"
                                   "@COLORS\n"
                                   "240 80 64 240 80 64\n"
                                   "1 144 160 184\n";

const NamedRule NAMED_RULES[] = {
    {"life", "B3/S23", "Conway's Game of Life"},
    {"highlife", "B36/S23", "like Life, with a small replicator"},
    {"seeds", "B2/S", "every cell dies at once, yet most patterns explode"},
    {"day-and-night", "B3678/S34678", "live and dead cells behave alike"},
    {"life-without-death", "B3/S012345678", "inkblots that send out ladders"},
    {"34-life", "B34/S34", "small oscillators and ships; large patterns explode"},
    {"2x2", "B36/S125", "patterns of 2 x 2 blocks stay such patterns"},
    {"amoeba", "B357/S1358", "large restless blobs"},
    {"anneal", "B4678/S35678", "regions merge and their borders straighten"},
    {"assimilation", "B345/S4567", "stable diamonds"},
    {"coagulations", "B378/S235678", "grows for ever, leaving clots"},
    {"coral", "B3/S45678", "slow growth with a coral texture"},
    {"diamoeba", "B35678/S5678", "diamonds with wavering edges"},
    {"drylife", "B37/S23", "like Life, but soups slowly explode"},
    {"flock", "B3/S12", "soups settle quickly into small pieces"},
    {"gnarl", "B1/S1", "one cell grows into a gnarled square"},
    {"maze", "B3/S12345", "grows into a maze"},
    {"mazectric", "B3/S1234", "a maze with longer, straighter halls"},
    {"morley", "B368/S245", "slow ships and puffers; also called Move"},
    {"pedestrian-life", "B38/S23", "like Life, with a natural oblique puffer"},
    {"long-life", "B345/S5", "oscillators of very high period"},
    {"fredkin", "B1357/S02468", "the parity of the 3 x 3 square; every pattern makes copies"},
    {"replicator", "B1357/S1357", "every pattern makes copies of itself"},
    {"serviettes", "B234/S", "lace from any small seed"},
    {"stains", "B3678/S235678", "stable ink stains"},
    {"vote", "B5678/S45678", "each cell joins the majority"},
    {"walled-cities", "B45678/S2345", "busy cities inside polygonal walls"},
    {"just-friends", "B2-a/S12", "isotropic: birth from two parents that do not touch"},
    {"tlife", "B3/S2-i34q", "isotropic: like Life, and the T-tetromino travels"},
    {"brians-brain", "/2/3", "Generations: a storm of small ships"},
    {"star-wars", "345/2/4", "Generations: ships, guns and fortresses"},
    {"frogs", "12/34/3", "Generations: hopping blobs"},
    {"fireworks", "2/13/21", "Generations: bursts with long trails"},
    {"bosco", "R5,C0,M1,S34..58,B34..45,NM", "Larger than Life: round ships called bugs"},
    {"majority", "R4,C0,M1,S41..81,B41..81,NM", "Larger than Life: a vote among 81 cells"},
    {"waffle", "R7,C0,M1,S100..200,B75..170,NM", "Larger than Life: a growing lattice"},
    {"wireworld", WIREWORLD, "electrons on wires: 1 is a head, 2 a tail, 3 wire"},
    {"langtons-ant", LANGTONS_ANT, "an ant (states 2 to 9) that flips cells and turns"},
};

const size_t NAMED_RULE_COUNT = COUNT_OF(NAMED_RULES);

static const struct {
    const char *alias, *name;
} ALIASES[] = {
    {"conway", "life"}, {"conways-life", "life"}, {"game-of-life", "life"}, {"conways-game-of-life", "life"},
    {"move", "morley"}, {"bugs", "bosco"},        {"boscos-rule", "bosco"},
};

// Gives the letters and digits of a name one by one, with "&" spelled out. 0 at the end.
static char next_letter(const char **name, const char **pending) {
    while (!**pending && **name && !is_letter(**name) && !is_digit(**name))
        if (*(*name)++ == '&') *pending = "and";
    return (char)(**pending ? *(*pending)++ : **name ? *(*name)++ | 0x20 : 0);
}

static bool is_spelling_of(const char *word, const char *name) {
    const char *word_pending = "", *name_pending = "";
    for (;;) {
        char letter = next_letter(&word, &word_pending);
        if (letter != next_letter(&name, &name_pending)) return false;
        if (!letter) return true;
    }
}

const NamedRule *named_rule_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++)
        if (is_spelling_of(name, ALIASES[i].alias)) name = ALIASES[i].name;
    for (size_t i = 0; i < NAMED_RULE_COUNT; i++)
        if (is_spelling_of(name, NAMED_RULES[i].name)) return &NAMED_RULES[i];
    return NULL;
}
