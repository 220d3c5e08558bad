/* Sprites and per-vertex frames both store a repeated frame only once. Frames repeat at the end of
 * a loop, in a pause, and where clips share a pose. */
#include "bake/techniques/frame_keys.h"
#include "asset/build/order.h"

uint32_t *zoe_make_frame_keys(zoe_baker *baker, const zoe_timeline *timeline,
                              const uint64_t *hashes)
{
    zoe_draft *draft = &baker->draft;
    const uint32_t *firsts = zoe_first_with_key(hashes, timeline->count, &baker->task.arena);
    uint32_t *moments = ZOE_TAKE(&baker->task.arena, uint32_t, timeline->count);
    zoe_frame_key *frame_keys = ZOE_TAKE(&draft->arena, zoe_frame_key, timeline->count);
    if (!firsts || !moments || !frame_keys)
        return NULL;
    draft->frame_count = 0;
    for (uint32_t m = 0; m < timeline->count; m++) {
        if (firsts[m] == m) {
            moments[draft->frame_count] = m;
            frame_keys[m].frame = draft->frame_count++;
        }
        frame_keys[m] = (zoe_frame_key){timeline->times[m], frame_keys[firsts[m]].frame};
    }
    for (uint32_t c = 0; c < draft->clip_count; c++) {
        draft->clips[c].frame_keys = frame_keys + timeline->starts[c];
        draft->clips[c].frame_key_count = timeline->starts[c + 1] - timeline->starts[c];
    }
    return moments;
}
