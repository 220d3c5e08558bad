/* usage: bench RESULTS.json ONLY CORPUS, where the last two may be empty. */
#include "formats/io/file.h"
#include "tests/bench/rows.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "usage: make bench [ONLY=word] [CORPUS=folder]\n");
        return 2;
    }
    bench b = {.only = *argv[2] ? argv[2] : NULL,
               .corpus = *argv[3] ? argv[3] : NULL,
               .rows = cJSON_CreateArray()};
    printf("%-26s %9s %-10s %9s %-10s %7s", "", "Zoetrope", "", "peer", "", "speedup");
    bench_real(&b);
    bench_raster(&b);
    bench_poses(&b);
    bench_skins(&b);
    bench_characters(&b);
    bench_baking(&b);
    printf("\n");

    zoe_error error = {0};
    char *text = cJSON_Print(b.rows);
    bench_require(
        text && zoe_file_write(argv[1], (zoe_bytes){(const uint8_t *)text, strlen(text)}, &error),
        &error);
    cJSON_free(text);
    cJSON_Delete(b.rows);
    return b.failed;
}
