/* Feeds a fuzz target the files named on the command line, without libFuzzer. */
#include "base/buffer.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (!file) {
            perror(argv[i]);
            return 1;
        }
        lw_buffer input = {0};
        char block[4096];
        for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;) {
            lw_buffer_add(&input, block, size);
        }
        fclose(file);
        /* An exact copy, so that the sanitizers see a read past its end. */
        uint8_t *exact = lw_duplicate(input.text, input.size);
        LLVMFuzzerTestOneInput(exact, input.size);
        free(exact);
        lw_buffer_release(&input);
    }
    printf("%d inputs replayed\n", argc - 1);
    return argc < 2;
}
