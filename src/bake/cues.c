/* Both kinds of flipbook store a repeated frame once: a loop's end, a pause, a pose that clips
 * share. */
#include "asset/order.h"
#include "bake/baker.h"

uint32_t *zoe_cue_frames(zoe_baker *baker, const zoe_timeline *timeline, const uint64_t *hashes)
{
    zoe_draft *draft = &baker->draft;
    const uint32_t *firsts = zoe_first_with_key(hashes, timeline->count, &baker->task.arena);
    uint32_t *moments = ZOE_TAKE(&baker->task.arena, uint32_t, timeline->count);
    zoe_cue *cues = ZOE_TAKE(&draft->arena, zoe_cue, timeline->count);
    if (!firsts || !moments || !cues)
        return NULL;
    draft->frame_count = 0;
    for (uint32_t m = 0; m < timeline->count; m++) {
        if (firsts[m] == m) {
            moments[draft->frame_count] = m;
            cues[m].frame = draft->frame_count++;
        }
        cues[m] = (zoe_cue){timeline->times[m], cues[firsts[m]].frame};
    }
    for (uint32_t c = 0; c < draft->clip_count; c++) {
        draft->clips[c].cues = cues + timeline->starts[c];
        draft->clips[c].cue_count = timeline->starts[c + 1] - timeline->starts[c];
    }
    return moments;
}
