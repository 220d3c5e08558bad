/* The parts of a pack are found by counting it again with a part left out, so this file need not
 * know how a pack is laid out. */
#include "measure/shipping.h"

#include "asset/fixed/codec.h"
#include "technique/cost.h"

typedef struct counter {
    bool fixed_point;
    zoe_arena *scratch;
    zoe_error *error;
    bool failed;
} counter;

static const zoe_fixed_model *encode(counter *c, zoe_model model)
{
    model.fixed_pack = NULL;
    const zoe_fixed_model *pack = c->failed ? NULL : zoe_fixed_encode(&model, c->scratch, c->error);
    c->failed = !pack;
    return pack;
}

static size_t pack_bytes(counter *c, const zoe_model *model)
{
    if (!c->fixed_point)
        return zoe_cost_bytes(zoe_model_cost(model)) + zoe_model_cost(model).textures;
    const zoe_fixed_model *pack = encode(c, *model);
    return pack ? pack->header.size : 0;
}

/* Equal arrays are stored once, so leaving something out may not make a pack smaller. */
static size_t saving(size_t with, size_t without)
{
    return with - ZOE_MIN(with, without);
}

static size_t texture_bytes(counter *c, const zoe_model *model, size_t total)
{
    if (!c->fixed_point || !zoe_model_traits(model)->has_mesh)
        return zoe_model_cost(model).textures;
    zoe_model plain = *model;
    zoe_image *images = ZOE_COPY(c->scratch, model->images, model->image_count);
    for (uint32_t i = 0; images && i < model->image_count; i++)
        images[i].width = images[i].height = 1;
    plain.images = images;
    return images ? saving(total, pack_bytes(c, &plain)) : 0;
}

/* Returns the bytes of all frames but the first, in a model that has no clips. */
static size_t later_frame_bytes(counter *c, const zoe_model *model)
{
    if (!zoe_model_traits(model)->plays_frames || model->frame_count < 2)
        return 0;
    zoe_model less = *model;
    zoe_mesh *meshes = ZOE_COPY(c->scratch, model->meshes, model->mesh_count);
    zoe_image *images = ZOE_COPY(c->scratch, model->images, model->image_count);
    if (!meshes || !images)
        return 0;
    if (zoe_model_traits(model)->has_mesh) {
        for (uint32_t m = 0; m < model->mesh_count; m++)
            meshes[m].positions.count = meshes[m].normals.count = 1;
        less.meshes = meshes;
        less.frame_count = 1;
        return saving(pack_bytes(c, model), pack_bytes(c, &less));
    }
    for (uint32_t i = 0; i < model->image_count; i++)
        images[i].height = 0;
    less.images = images;
    less.frame_count = 0;
    const size_t frames = saving(pack_bytes(c, model), pack_bytes(c, &less));
    return frames - frames / model->frame_count;
}

/* Building drops a channel that stays at its rest value, so any channel is a use. */
static void mark_used_weights(const zoe_model *model, bool *used)
{
    for (uint32_t w = 0; w < model->weight_count; w++)
        used[w] = model->weights[w].rest != 0;
    for (const zoe_clip *clip = model->clips; clip < model->clips + model->clip_count; clip++)
        for (const zoe_track *t = clip->tracks; t < clip->tracks + clip->track_count; t++)
            for (uint32_t c = 0; t->path == ZOE_PATH_WEIGHT && c < t->channel_count; c++)
                used[clip->targets[t->first_target + c]] = true;
}

static size_t unused_target_bytes(counter *c, const zoe_model *model)
{
    zoe_arena *scratch = c->scratch;
    bool *used = ZOE_NEW(scratch, bool, model->weight_count);
    zoe_mesh *meshes = ZOE_COPY(scratch, model->meshes, model->mesh_count);
    uint32_t *kept = ZOE_NEW(scratch, uint32_t, model->mesh_count);
    if (!used || !meshes || !kept || model->weight_count == 0)
        return 0;
    mark_used_weights(model, used);
    for (const zoe_part *part = model->parts; part < model->parts + model->part_count; part++) {
        uint32_t count = 0;
        for (uint32_t t = 0; t < meshes[part->mesh].position_deltas.count; t++)
            count += used[part->first_weight + t];
        kept[part->mesh] = ZOE_MAX(kept[part->mesh], count);
    }
    for (uint32_t m = 0; m < model->mesh_count; m++) {
        meshes[m].position_deltas.count = kept[m];
        meshes[m].normal_deltas.count = ZOE_MIN(meshes[m].normal_deltas.count, kept[m]);
    }
    zoe_model plain = *model;
    plain.meshes = meshes;
    return saving(pack_bytes(c, model), pack_bytes(c, &plain));
}

bool zoe_shipping_of(const zoe_model *baked, bool fixed_point, zoe_arena *scratch,
                     zoe_shipping *shipping, zoe_error *error)
{
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    zoe_error quiet = {0}; /* the export gives the warnings, and only once */
    counter c = {fixed_point, scratch, &quiet};
    zoe_model still = *baked;
    still.clip_count = 0;
    zoe_shipping s = {.total = pack_bytes(&c, baked)};
    for (uint32_t i = 0; i < baked->clip_count; i++)
        s.seconds += baked->clips[i].duration_seconds;
    s.textures = texture_bytes(&c, baked, s.total);
    if (s.seconds > 0)
        s.animation = saving(s.total, pack_bytes(&c, &still)) + later_frame_bytes(&c, &still);
    s.extras = unused_target_bytes(&c, baked);
    s.model = saving(s.total, s.textures + s.animation + s.extras);
    *shipping = s;
    zoe_arena_rewind(scratch, mark);
    if (c.failed)
        return zoe_fail(error, quiet.cause, "%s", quiet.message);
    return !scratch->failed || zoe_fail_memory(error);
}

double zoe_shipping_crossing(const zoe_shipping *a, const zoe_shipping *b)
{
    const double gap = zoe_shipping_at(b, 0) - zoe_shipping_at(a, 0);
    const double closing = zoe_shipping_per_second(a) - zoe_shipping_per_second(b);
    return gap * closing > 0 ? gap / closing : 0;
}

/* The lower envelope of the lines. Each turn goes to a flatter line, so none comes twice. */
uint32_t zoe_shipping_smallest(const zoe_shipping *const lines[ZOE_TECHNIQUE_COUNT],
                               zoe_smallest turns[ZOE_TECHNIQUE_COUNT])
{
    zoe_smallest next = {ZOE_NONE, 0};
    for (uint32_t i = 0; i < ZOE_TECHNIQUE_COUNT; i++)
        if (lines[i] && (next.line == ZOE_NONE ||
                         zoe_shipping_once(lines[i]) < zoe_shipping_once(lines[next.line])))
            next.line = i;
    uint32_t count = 0;
    while (next.line != ZOE_NONE) {
        count -= count > 0 && turns[count - 1].seconds >= next.seconds;
        turns[count++] = next;
        const zoe_shipping *lowest = lines[next.line];
        next = (zoe_smallest){ZOE_NONE, INFINITY};
        for (uint32_t i = 0; i < ZOE_TECHNIQUE_COUNT; i++)
            if (lines[i] && zoe_shipping_per_second(lines[i]) < zoe_shipping_per_second(lowest) &&
                zoe_shipping_crossing(lowest, lines[i]) < next.seconds)
                next = (zoe_smallest){i, zoe_shipping_crossing(lowest, lines[i])};
    }
    return count;
}
