// Takes a pasted pattern out of its wrapping: mail quoting, Markdown fences and forum tags.
#pragma once

#include "base/bytes.h"
#include "base/span.h"

// Returns the part of the text that holds the pattern. Quote marks become spaces, so nothing moves.
Span unwrap(Bytes *text);

// Turns a part of the text into spaces.
void unwrap_blank(Bytes *text, Span part);
