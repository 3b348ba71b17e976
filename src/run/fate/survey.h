// Proves that a world has settled: that it is made of convoys which will never come near each other.
//
// Which cell flies with which is only guessed, by running each island alone. The proof does not lean on the
// guess: each convoy is run whole until it comes back, and the boxes that hold all of its phases are checked
// against those of the others for all time to come. Convoys that share no neighbour cannot affect each other.
#pragma once

#include "run/fate/convoy.h"

typedef struct Survey {
    World *stage;
    Convoy *convoys; // no two with one velocity; none if nothing was proved
    size_t count, capacity;
} Survey;

// Both fill a zeroed Survey, which must be destroyed even if they fail.
// An island gets `patience` generations to come back.
bool survey_take(Survey *survey, World *world, int64_t patience, Error *error);
// For a world that is known to come back as a whole.
bool survey_of_cycle(Survey *survey, World *world, Motion motion, Error *error);
void survey_destroy(Survey *survey);

// The first generation from which the world has been just these convoys. `origin` is the world at its start.
bool survey_since(const Survey *survey, World *origin, int64_t *since, Error *error);

// The generations that it takes every convoy to come back at least once.
int64_t survey_longest_period(const Survey *survey);
// That of the ash. With no ash, that of the only convoy, or else that of empty space.
Motion survey_motion(const Survey *survey);
