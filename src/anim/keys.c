#include "anim/keys.h"

zoe_flip zoe_flip_at(const zoe_model *model, uint32_t clip, float seconds)
{
    if (clip >= model->clip_count || model->clips[clip].frame_key_count == 0)
        return (zoe_flip){.key_seconds = seconds};
    const zoe_frame_key *frame_keys = model->clips[clip].frame_keys;
    const zoe_span span = zoe_find_keys(&frame_keys->seconds, sizeof *frame_keys,
                                        model->clips[clip].frame_key_count, seconds);
    return (zoe_flip){{frame_keys[span.from].frame, frame_keys[span.to].frame, span.fraction},
                      frame_keys[span.from].seconds};
}
