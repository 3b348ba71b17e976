// A hash of cells that can be added up from parts and moved, so that every store gives the same value
// however it cuts the plane: the sum of c(state) * 2^x * B^y modulo a prime. Equal digests are a hint only.
#pragma once

#include "pattern/block.h"

typedef uint64_t Digest; // 0 for no cells

// With the block's top-left cell at (0, 0).
Digest digest_of_block(const Block *block);
// Of two sets of cells that do not overlap.
Digest digest_add(Digest a, Digest b);

// Moving cells multiplies their digest by a factor, which is slow to find and worth keeping.
Digest digest_move_factor(int64_t dx, int64_t dy);
Digest digest_multiply(Digest digest, Digest factor);
