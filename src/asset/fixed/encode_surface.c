/* Converts a mesh's material. Its colour is multiplied into the texture, so the device need not. */
#include "asset/fixed/encoder.h"

enum { ONE_REPEAT = 1 << ZOE_FIXED_UV_BITS, MOST_REPEATS = 65536 / ONE_REPEAT };

/* Converts every second number of `uvs`. Returns false if the texture repeats too often. */
static bool encode_axis(const float *uvs, size_t count, zoe_wrap wrap, uint16_t *out)
{
    const float scale = wrap == ZOE_WRAP_MIRROR ? 0.5f : 1;
    float low = INFINITY, high = -INFINITY;
    for (size_t v = 0; v < count; v++) {
        low = zoe_min(low, uvs[2 * v] * scale);
        high = zoe_max(high, uvs[2 * v] * scale);
    }
    /* A coordinate on the border would wrap around to the far side, so it moves in a little. */
    const float start = wrap == ZOE_WRAP_CLAMP ? 0 : floorf(low + 0.001f);
    const float repeats = wrap == ZOE_WRAP_CLAMP ? 1 : zoe_max(ceilf(high - 0.001f) - start, 1);
    for (size_t v = 0; v < count && repeats <= MOST_REPEATS; v++)
        out[2 * v] = (uint16_t)zoe_clamp((uvs[2 * v] * scale - start) * ONE_REPEAT + 0.5f, 1,
                                         repeats * ONE_REPEAT - 2);
    return repeats <= MOST_REPEATS;
}

static zoe_color mean_color(const zoe_draft_mesh *mesh, bool *varies)
{
    uint32_t sums[4] = {0};
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        *varies |= mesh->colors[v] != mesh->colors[0];
        for (int c = 0; c < 4; c++)
            sums[c] += zoe_color_channel(mesh->colors[v], c);
    }
    const uint32_t n = ZOE_MAX(mesh->vertex_count, 1);
    return ZOE_RGBA(sums[0] / n, sums[1] / n, sums[2] / n, sums[3] / n);
}

static uint32_t find_texture(zoe_encoder *e, zoe_surface_encoder *s, const zoe_draft_mesh *mesh)
{
    const zoe_color tint = mesh->colors ? mean_color(mesh, &s->tints) : ZOE_WHITE;
    for (uint32_t i = 0; i < s->count; i++)
        if (s->uses[i].material == mesh->material && s->uses[i].tint == tint)
            return i;
    zoe_material material = e->draft.materials[mesh->material];
    material.color = zoe_color_mul(material.color, tint);
    s->uses[s->count] = (zoe_texture_use){mesh->material, tint};
    s->textures[s->count] = zoe_encode_texture(e, &e->draft.images[material.image], &material, true,
                                               &s->uses[s->count].cuts_out);
    return s->count++;
}

bool zoe_encode_surface(zoe_encoder *e, zoe_surface_encoder *surfaces, const zoe_draft_mesh *mesh,
                        zoe_fixed_part *part)
{
    const zoe_material material =
        mesh->material == ZOE_NONE ? ZOE_MATERIAL_DEFAULT : e->draft.materials[mesh->material];
    const size_t count = mesh->vertex_count;
    uint16_t *numbers = ZOE_NEW(&e->draft.arena, uint16_t, 2 * count);
    if (!numbers)
        return zoe_fail_memory(e->error);
    part->flags = (uint16_t)((material.double_sided ? ZOE_FIXED_DOUBLE_SIDED : 0) |
                             (material.unlit ? ZOE_FIXED_UNLIT : 0));
    part->color = zoe_rgb565(material.color);
    part->texture = ZOE_FIXED_NONE;
    surfaces->blends |= material.blend > ZOE_BLEND_MASK;
    if (material.image == ZOE_NONE || !mesh->uvs) {
        for (size_t v = 0; mesh->colors && v < count; v++)
            numbers[v] = zoe_rgb565(zoe_color_mul(mesh->colors[v], material.color));
        part->colors = zoe_encoder_add(e, numbers, mesh->colors ? count * sizeof *numbers : 0);
        return true;
    }
    const float *uvs = (const void *)mesh->uvs;
    if (!encode_axis(uvs, count, material.wrap_u, numbers) ||
        !encode_axis(uvs + 1, count, material.wrap_v, numbers + 1))
        return zoe_fail(e->error, ZOE_PAST_LIMIT,
                        "in a fixed-point pack a texture repeats at most %d times across a mesh",
                        MOST_REPEATS);
    part->uvs = zoe_encoder_add(e, numbers, 2 * count * sizeof *numbers);
    part->texture = (uint16_t)find_texture(e, surfaces, mesh);
    part->flags |= surfaces->uses[part->texture].cuts_out ? ZOE_FIXED_CUT_OUT : 0;
    return true;
}
