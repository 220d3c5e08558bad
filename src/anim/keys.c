#include "anim/keys.h"

zoe_flip zoe_flip_at(const zoe_model *model, uint32_t clip, float seconds)
{
    if (clip >= model->clip_count || model->clips[clip].cue_count == 0)
        return (zoe_flip){.cue_seconds = seconds};
    const zoe_cue *cues = model->clips[clip].cues;
    const zoe_span span =
        zoe_find_keys(&cues->seconds, sizeof *cues, model->clips[clip].cue_count, seconds);
    return (zoe_flip){{cues[span.from].frame, cues[span.to].frame, span.fraction},
                      cues[span.from].seconds};
}
