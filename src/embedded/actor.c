/* Models, actors and their clocks. */
#include "embedded/frame.h"

#include <string.h>

const char *zoe_embedded_open(zoe_embedded_model *model, const void *pack, size_t size,
                              const zoe_embedded_technique *technique)
{
    memset(model, 0, sizeof *model);
    const char *problem = zoe_fixed_check(pack, size);
    if (problem)
        return problem;
    const zoe_fixed_model *stored = pack;
    if (!technique || stored->technique != technique->number)
        return "the pack holds another technique; its first line or \"zoetrope info\" names it";
    model->pack = pack;
    model->technique = technique;
    model->clip_count = (int32_t)stored->clips.count;
    memcpy(model->low, stored->low, sizeof model->low);
    memcpy(model->high, stored->high, sizeof model->high);
    return NULL;
}

static const zoe_fixed_clip *clip_at(const zoe_embedded_model *model, int32_t clip)
{
    if (!model || clip < 0 || clip >= model->clip_count)
        return NULL;
    const zoe_fixed_model *stored = model->pack;
    return ZOE_FIXED_ITEMS(stored, zoe_fixed_clip, stored->clips) + clip;
}

const char *zoe_embedded_clip_name(const zoe_embedded_model *model, int32_t clip)
{
    const zoe_fixed_clip *found = clip_at(model, clip);
    return found ? ZOE_FIXED_AT(model->pack, char, found->name) : "";
}

uint32_t zoe_embedded_clip_ms(const zoe_embedded_model *model, int32_t clip)
{
    const zoe_fixed_clip *found = clip_at(model, clip);
    return found ? found->duration_ms : 0;
}

int32_t zoe_embedded_find_clip(const zoe_embedded_model *model, const char *name)
{
    for (int32_t clip = 0; clip < model->clip_count; clip++)
        if (strcmp(zoe_embedded_clip_name(model, clip), name) == 0)
            return clip;
    return ZOE_EMBEDDED_NONE;
}

int32_t zoe_embedded_find_node(const zoe_embedded_model *model, const char *name)
{
    const zoe_fixed_model *stored = model->pack;
    for (uint32_t node = 0; stored && node < stored->nodes.count; node++)
        if (strcmp(ZOE_FIXED_AT(stored, char,
                                ZOE_FIXED_ITEMS(stored, zoe_fixed_node, stored->nodes)[node].name),
                   name) == 0)
            return (int32_t)node;
    return ZOE_EMBEDDED_NONE;
}

zoe_embedded_actor zoe_embedded_actor_of(const zoe_embedded_model *model)
{
    return (zoe_embedded_actor){.model = model,
                                .world_from_model = zoe_embedded_place(0, 0, 0, 0, ZOE_FIXED_ONE),
                                .clip = clip_at(model, 0) ? 0 : ZOE_EMBEDDED_NONE,
                                .previous_clip = ZOE_EMBEDDED_NONE};
}

void zoe_embedded_play(zoe_embedded_actor *actor, int32_t clip, uint32_t fade_ms)
{
    /* Only two clips can be mixed. During a fade, the heavier one is kept. */
    if (actor->fade_left_ms <= actor->fade_ms / 2) {
        actor->previous_clip = actor->clip;
        actor->previous_time_ms = actor->time_ms;
    }
    actor->clip = clip;
    actor->time_ms = 0;
    actor->fade_ms = actor->fade_left_ms = fade_ms;
}

static uint32_t later(const zoe_fixed_clip *clip, uint32_t ms, uint32_t elapsed_ms)
{
    if (!clip || clip->duration_ms == 0)
        return 0;
    const uint32_t duration = clip->duration_ms;
    if (clip->once)
        return ms < duration && elapsed_ms < duration - ms ? ms + elapsed_ms : duration;
    return (ms % duration + elapsed_ms % duration) % duration;
}

void zoe_embedded_advance(zoe_embedded_actor *actor, uint32_t elapsed_ms)
{
    actor->time_ms = later(clip_at(actor->model, actor->clip), actor->time_ms, elapsed_ms);
    actor->previous_time_ms =
        later(clip_at(actor->model, actor->previous_clip), actor->previous_time_ms, elapsed_ms);
    actor->fade_left_ms -= elapsed_ms < actor->fade_left_ms ? elapsed_ms : actor->fade_left_ms;
}

zoe_embedded_transform zoe_embedded_locate(const zoe_embedded_actor *actor, int32_t node)
{
    zoe_embedded_transform result = actor->world_from_model;
    const zoe_fixed_model *model = actor->model ? actor->model->pack : NULL;
    if (!model || (uint32_t)node >= model->nodes.count)
        return result;
    zoe_fixed_mix mix;
    zoe_fixed_affine world, local;
    zoe_fixed_mix_of(actor, &mix);
    zoe_fixed_model_from_node(&mix, (uint32_t)node, &local);
    memcpy(&world, &result, sizeof world);
    zoe_fixed_affine_mul(&world, &world, &local);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            result.rows[row][column] = zoe_scale_by_bits(
                world.rows[row][column],
                column < 3 ? ZOE_FIXED_ITEMS(model, zoe_fixed_node, model->nodes)[node].unit_bits
                           : 0);
    return result;
}
