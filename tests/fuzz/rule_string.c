// Any text gives a message or a rule, and a rule's canonical name stands for itself.
#include <string.h>

#include "base/span.h"
#include "rule/parse.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    memory_set_limit(FUZZ_MEMORY_LIMIT);
    Error error = {0};
    char *text = span_copy(span_trim((Span){(const char *)data, (const char *)data + size}), &error);
    GridSuffix suffix;
    Rule *rule = text ? rule_parse(text, NULL, &suffix, &error) : NULL;
    require(rule || error.message[0], "a refusal has a message");
    if (rule) {
        Rule *again = rule_parse(rule->name, NULL, NULL, &error);
        require(again ? strcmp(again->name, rule->name) == 0 : error.kind == ERROR_MEMORY,
                "a canonical name reads back as itself");
        rule_release(again);
    }
    rule_release(rule);
    memory_free(text);
    return 0;
}
