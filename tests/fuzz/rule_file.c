// Any text, as the rule file of a rule named Fuzz, gives a message or a rule.
#include "base/span.h"
#include "rule/parse.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    memory_set_limit(FUZZ_MEMORY_LIMIT);
    Error error = {0};
    char *text = span_copy((Span){(const char *)data, (const char *)data + size}, &error);
    RuleOrigin origin = {.embedded = text, .embedded_line = 1};
    Rule *rule = text ? rule_parse("Fuzz", &origin, NULL, &error) : NULL;
    require(rule ? rule->states >= 2 && rule->states <= 256 : error.message[0], "a rule, or a message");
    rule_release(rule);
    memory_free(text);
    return 0;
}
