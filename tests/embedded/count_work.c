/* count-work TARGET PACK: prints what the estimate counts, for fitting its costs to the emulators.
 */
#include "formats/io/file.h"
#include "measure/estimate.h"

#include <stdio.h>
#include <string.h>

int main(int count, char **arguments)
{
    const zoe_target *target = zoe_targets;
    while (count == 3 && target < zoe_targets + ZOE_TARGET_COUNT - 1 &&
           strcmp(target->name, arguments[1]) != 0)
        target++;
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    zoe_error error = {.message = "usage: count-work TARGET PACK"};
    zoe_bytes pack;
    zoe_estimate estimate;
    double counts[ZOE_WORK_KINDS];
    size_t block_bytes;
    const bool ok =
        count == 3 && zoe_file_read(arguments[2], &arena, &pack, &error) &&
        !zoe_fixed_check(pack.data, pack.size) &&
        zoe_count_frames((const void *)pack.data, target, &arena, counts, &block_bytes, &error) &&
        zoe_estimate_pack((const void *)pack.data, target, &arena, &estimate, &error);
    if (ok)
        printf("%.0f %zu %zu", zoe_estimate_work(&estimate), estimate.ram_bytes, block_bytes);
    for (int kind = 0; ok && kind < ZOE_WORK_KINDS; kind++)
        printf(" %.1f", counts[kind]);
    puts(ok ? "" : error.message);
    zoe_arena_destroy(&arena);
    return !ok;
}
