// Golly's rule files: @RULE, then a @TABLE or a @TREE, and perhaps @COLORS.
#pragma once

#include "base/span.h"
#include "rule/create.h"

enum { RULE_FILE_MAX_BYTES = 32 << 20, RULE_DIAGRAM_MAX_BYTES = 48 << 20 };

typedef struct RuleFile {
    Span text;          // with '\n' line ends
    const char *path;   // for messages
    int64_t first_line; // likewise
    const char *name;   // the rule's, whatever the file says
    bool is_well_known; // other programs have it too, so the Rule needs no source
} RuleFile;

Rule *rule_file_parse(const RuleFile *file, Error *error);
// What follows "@RULE"; empty if the text has no such line.
Span rule_file_name(Span text);

// For the readers of sections: the lines up to the next heading, such as "@COLORS".
typedef struct Section {
    const RuleFile *file;
    Span rest;
    int64_t line; // of the line last taken
    Error *error;
} Section;

// The next line that has more than a comment, without the comment. False at the end.
bool section_next_line(Section *section, Span *line);
// Names the file and the line last taken.
bool section_fail(const Section *section, const char *format, ...) PRINTF_LIKE(2);
// Fails unless all of `word` is a number within the limits. `what` is such as "a state".
bool section_number(const Section *section, Span word, const char *what, int64_t lowest, int64_t highest,
                    int64_t *number);

// Each adds what it learns to the label.
Rule *rule_table_parse(Section *section, RuleLabel label);
Rule *rule_tree_parse(Section *section, RuleLabel label);

// For "%.*s".
#define QUOTED(span) (int)min64((int64_t)span_size(span), 60), (span).at
