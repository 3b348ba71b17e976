// Runs a fuzz target on the given files, and on each of their beginnings, without libFuzzer.
#include "base/bytes.h"
#include "target.h"

int main(int count, char **paths) {
    for (int i = 1; i < count; i++) {
        Bytes bytes = {0};
        Error error;
        require(bytes_read_file(&bytes, paths[i], &error), "the case can be read");
        size_t in_use = memory_in_use();
        for (size_t size = 0; size <= bytes.size; size++) {
            LLVMFuzzerTestOneInput((const uint8_t *)bytes.data, size);
            require(memory_in_use() == in_use, paths[i]);
        }
        memory_free(bytes.data);
    }
    return 0;
}
