/* The validator of version 2. Any values are safe to play; only places and counts can do harm. */
#include "asset/fixed/layout.h"

/* `bytes` is wide, so that a product of two counts cannot overflow. */
static bool holds(const zoe_fixed_model *model, uint32_t offset, uint64_t bytes)
{
    if (offset % 4 || offset > model->header.size)
        return false;
    return bytes == 0 || (offset >= sizeof *model && bytes <= model->header.size - offset);
}

static bool holds_array(const zoe_fixed_model *model, zoe_fixed_array array, uint32_t item_bytes,
                        uint32_t most)
{
    return array.count <= most && holds(model, array.offset, (uint64_t)array.count * item_bytes);
}

/* The pack's last byte is zero, so every name ends. */
static bool is_name(const zoe_fixed_model *model, uint32_t name)
{
    return holds(model, name, 1);
}

static bool is_node(const zoe_fixed_model *model, uint32_t node)
{
    return node == ZOE_FIXED_NONE || node < model->nodes.count;
}

static bool check_rig(const zoe_fixed_model *model)
{
    const zoe_fixed_node *nodes = ZOE_FIXED_ITEMS(model, zoe_fixed_node, model->nodes);
    for (uint32_t i = 0; i < model->nodes.count; i++)
        if (!is_name(model, nodes[i].name) ||
            (nodes[i].parent != ZOE_FIXED_NONE && nodes[i].parent >= i) ||
            nodes[i].unit_bits < -ZOE_FIXED_MAX_UNIT_BITS ||
            nodes[i].unit_bits > ZOE_FIXED_MAX_UNIT_BITS)
            return false;
    for (uint32_t i = 0; i < model->weights.count; i++)
        if (!is_name(model, ZOE_FIXED_ITEMS(model, zoe_fixed_weight, model->weights)[i].name))
            return false;
    return true;
}

static bool check_channel(const zoe_fixed_model *model, const zoe_fixed_channel *channel)
{
    const uint32_t count = channel->key_count, frames = zoe_fixed_frame_property(model);
    if (count == 0 || channel->value_shift > 16 || channel->property > frames ||
        !holds(model, channel->times, (uint64_t)count * 2) ||
        !holds(model, channel->values,
               (uint64_t)count * 2 * zoe_fixed_components(model, channel->property)))
        return false;
    const uint16_t *times = ZOE_FIXED_AT(model, uint16_t, channel->times);
    const uint16_t *values = ZOE_FIXED_AT(model, uint16_t, channel->values);
    for (uint32_t k = 0; k < count; k++)
        if ((k > 0 && times[k] < times[k - 1]) ||
            (channel->property == frames && values[k] >= model->frame_count))
            return false;
    return true;
}

static bool check_clip(const zoe_fixed_model *model, const zoe_fixed_clip *clip)
{
    if (!is_name(model, clip->name) || clip->time_shift > 16 || clip->duration_ms > INT32_MAX ||
        !holds_array(model, clip->channels, sizeof(zoe_fixed_channel), UINT32_MAX))
        return false;
    const zoe_fixed_channel *channels = ZOE_FIXED_ITEMS(model, zoe_fixed_channel, clip->channels);
    for (uint32_t i = 0; i < clip->channels.count; i++)
        if (!check_channel(model, &channels[i]) ||
            (i > 0 && channels[i].property <= channels[i - 1].property))
            return false;
    return true;
}

static bool check_texture(const zoe_fixed_model *model, const zoe_fixed_texture *texture)
{
    const uint32_t bits = texture->bits;
    return (bits == 4 || bits == 8 || bits == 16) && texture->width > 0 && texture->height > 0 &&
           texture->width <= ZOE_FIXED_MAX_TEXTURE_SIDE &&
           texture->height <= ZOE_FIXED_MAX_TEXTURE_SIDE &&
           holds(model, texture->texels,
                 ((uint32_t)texture->width * texture->height * bits + 7) / 8) &&
           holds(model, texture->palette, bits == 16 ? 0 : 4u << bits);
}

static bool is_power_of_two(uint32_t side)
{
    return side > 1 && (side & (side - 1)) == 0;
}

static bool check_surface(const zoe_fixed_model *model, const zoe_fixed_part *part)
{
    const uint64_t count = part->vertex_count;
    if (!holds(model, part->colors, part->colors ? count * 2 : 0) ||
        !holds(model, part->uvs, part->texture == ZOE_FIXED_NONE ? 0 : count * 4))
        return false;
    if (part->texture >= model->textures.count)
        return part->texture == ZOE_FIXED_NONE;
    const zoe_fixed_texture *texture =
        ZOE_FIXED_ITEMS(model, zoe_fixed_texture, model->textures) + part->texture;
    return is_power_of_two(texture->width) && is_power_of_two(texture->height);
}

static bool check_shapes(const zoe_fixed_model *model, const zoe_fixed_part *part)
{
    const uint32_t count = part->shapes.count;
    if (count == 0 ||
        !holds_array(model, part->shapes, sizeof(zoe_fixed_shape), ZOE_FIXED_MAX_COUNT))
        return false;
    if (model->frame_count ? count != 1 && count != model->frame_count
                           : part->first_weight + count - 1 > model->weights.count)
        return false;
    for (uint32_t s = 0; s < count; s++) {
        const zoe_fixed_shape *shape = ZOE_FIXED_ITEMS(model, zoe_fixed_shape, part->shapes) + s;
        const bool whole = s == 0 || model->frame_count;
        if ((shape->bits != 8 && shape->bits != 16) || (s == 0 && shape->bits != 16) ||
            shape->first + shape->count > part->vertex_count ||
            (whole && shape->count != part->vertex_count) ||
            !holds(model, shape->positions, (uint64_t)shape->count * 3 * shape->bits / 8) ||
            !holds(model, shape->normals, whole || shape->normals ? (uint64_t)shape->count * 3 : 0))
            return false;
    }
    return true;
}

static bool check_skin(const zoe_fixed_model *model, const zoe_fixed_part *part)
{
    if (part->bones.count == 0 ||
        !holds_array(model, part->bones, sizeof(zoe_fixed_bone), ZOE_FIXED_MAX_BONES))
        return false;
    for (uint32_t b = 0; b < part->bones.count; b++)
        if (!is_node(model, ZOE_FIXED_ITEMS(model, zoe_fixed_bone, part->bones)[b].node))
            return false;
    uint32_t used = 0;
    for (uint32_t v = 0; part->influences && v < part->vertex_count; v++)
        for (int32_t left = 1 << ZOE_FIXED_WEIGHT_BITS; left > 0; used++) {
            if (!holds(model, part->influences, ((uint64_t)used + 1) * sizeof(zoe_fixed_influence)))
                return false;
            const zoe_fixed_influence influence =
                ZOE_FIXED_AT(model, zoe_fixed_influence, part->influences)[used];
            if (influence.bone >= part->bones.count || influence.weight == 0 ||
                influence.weight > left)
                return false;
            left -= influence.weight;
        }
    return true;
}

static bool check_part(const zoe_fixed_model *model, const zoe_fixed_part *part)
{
    const uint32_t corners = 3u * part->triangle_count;
    if (!is_name(model, part->name) || !holds(model, part->indices, (uint64_t)corners * 2))
        return false;
    for (uint32_t i = 0; i < corners; i++)
        if (ZOE_FIXED_AT(model, uint16_t, part->indices)[i] >= part->vertex_count)
            return false;
    return check_surface(model, part) && check_shapes(model, part) && check_skin(model, part);
}

static bool check_cells(const zoe_fixed_model *model)
{
    if (model->cells.count != model->frame_count * model->direction_count ||
        !is_node(model, model->node))
        return false;
    const zoe_fixed_texture *textures = ZOE_FIXED_ITEMS(model, zoe_fixed_texture, model->textures);
    for (uint32_t i = 0; i < model->cells.count; i++) {
        const zoe_fixed_cell *cell = ZOE_FIXED_ITEMS(model, zoe_fixed_cell, model->cells) + i;
        if (cell->width > 0 && (cell->texture >= model->textures.count ||
                                cell->x + cell->width > textures[cell->texture].width ||
                                cell->y + cell->height > textures[cell->texture].height))
            return false;
    }
    return true;
}

static bool check_model(const zoe_fixed_model *model)
{
    const uint32_t most = ZOE_FIXED_MAX_COUNT;
    bool ok = model->header.size > sizeof *model &&
              *ZOE_FIXED_AT(model, char, model->header.size - 1) == 0 &&
              model->position_bits <= ZOE_FIXED_MAX_POSITION_BITS &&
              model->frame_count <= ZOE_FIXED_MAX_FRAMES &&
              holds_array(model, model->nodes, sizeof(zoe_fixed_node), most) &&
              holds_array(model, model->weights, sizeof(zoe_fixed_weight), most) &&
              holds_array(model, model->clips, sizeof(zoe_fixed_clip), most) &&
              holds_array(model, model->textures, sizeof(zoe_fixed_texture), most) &&
              holds_array(model, model->parts, sizeof(zoe_fixed_part), most) &&
              holds_array(model, model->cells, sizeof(zoe_fixed_cell), UINT32_MAX) &&
              check_rig(model);
    for (int axis = 0; ok && axis < 3; axis++)
        ok = model->low[axis] <= model->high[axis] && model->low[axis] > -(1 << 29) &&
             model->high[axis] < 1 << 29;
    for (uint32_t i = 0; ok && i < model->clips.count; i++)
        ok = check_clip(model, ZOE_FIXED_ITEMS(model, zoe_fixed_clip, model->clips) + i);
    for (uint32_t i = 0; ok && i < model->textures.count; i++)
        ok = check_texture(model, ZOE_FIXED_ITEMS(model, zoe_fixed_texture, model->textures) + i);
    for (uint32_t i = 0; ok && i < model->parts.count; i++)
        ok = check_part(model, ZOE_FIXED_ITEMS(model, zoe_fixed_part, model->parts) + i);
    return ok && check_cells(model);
}

const char *zoe_fixed_check(const void *pack, size_t size)
{
    zoe_pack_contents contents;
    const char *problem = zoe_pack_check(pack, size, &contents);
    if (problem)
        return problem;
    if (contents.version == ZOE_PACK_FLOAT_VERSION)
        return "this pack holds floating-point numbers; bake it with --target";
    if (contents.version != ZOE_PACK_FIXED_VERSION)
        return "this pack needs a newer Zoetrope";
    return check_model(pack) ? NULL : "the pack is damaged; bake it again";
}
