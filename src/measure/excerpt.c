#include "measure/excerpt.h"

#include "asset/draft.h"

float zoe_clip_set_seconds(const zoe_model *model, zoe_clip_set clips)
{
    float seconds = 0;
    for (uint32_t i = 0; i < zoe_clip_set_count(clips, model); i++)
        seconds += model->clips[zoe_clip_set_at(clips, i)].duration_seconds;
    return seconds;
}

/* The first key past the end is kept and moved to the end, so that a slow channel still moves. */
static void shorten(zoe_draft_clip *clip, float seconds)
{
    clip->duration_seconds = zoe_min(clip->duration_seconds, seconds);
    while (clip->frame_key_count > 1 &&
           clip->frame_keys[clip->frame_key_count - 2].seconds >= seconds)
        clip->frame_key_count--;
    for (uint32_t k = 0; k < clip->frame_key_count; k++)
        clip->frame_keys[k].seconds = zoe_min(clip->frame_keys[k].seconds, seconds);
    for (zoe_channel *c = clip->channels; c < clip->channels + clip->channel_count; c++) {
        while (c->key_count > 1 && c->times[c->key_count - 2] >= seconds)
            c->key_count--;
        c->times[c->key_count - 1] = zoe_min(c->times[c->key_count - 1], seconds);
    }
}

zoe_model *zoe_excerpt(const zoe_model *model, float seconds, const zoe_allocator *allocator,
                       zoe_error *error)
{
    zoe_draft draft = zoe_draft_create(allocator);
    const bool ok = zoe_draft_from_model(&draft, model, error);
    draft.borrow_images = true;
    for (uint32_t c = 0; ok && c < draft.clip_count; c++)
        shorten(&draft.clips[c], seconds);
    zoe_model *excerpt = ok ? zoe_model_build(&draft, error) : NULL;
    zoe_draft_destroy(&draft);
    return excerpt;
}
