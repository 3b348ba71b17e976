// Tells the format of a text from its content.
#pragma once

#include "base/bytes.h"
#include "format/reader.h"

// Sets the document's format, and the reader's text to the pattern alone: titles and the like are blanked.
// Fails for text that is no pattern.
bool detect_format(Reader *reader, Bytes *text, Error *error);
