#include "scene/switches.h"

#define WIRE_COLOR ZOE_RGB(240, 242, 248)

static const uint32_t texel_limits[] = {0, 256 * 256, 128 * 128, 64 * 64, 32 * 32, 16 * 16};
static const uint32_t order_slots[] = {0, 128, 32, 8};
static const uint32_t translucencies[] = {0, ZOE_BLEND_HALF, ZOE_BLEND_ADD, ZOE_BLEND_SUBTRACT,
                                          ZOE_BLEND_STIPPLE};

static float index_in(const uint32_t *values, size_t count, uint32_t value)
{
    while (--count && values[count] != value)
        continue;
    return (float)count;
}

void zoe_switches_read(const zoe_look *look, float values[ZOE_SWITCH_COUNT])
{
    const zoe_style *style = &look->style;
    values[ZOE_SWITCH_SHADING] = (float)style->shading;
    values[ZOE_SWITCH_TEXTURES] = (float)!style->untextured;
    values[ZOE_SWITCH_MAPPING] = (float)style->mapping;
    values[ZOE_SWITCH_FILTER] = (float)style->filter;
    values[ZOE_SWITCH_MIPMAPS] = style->mipmaps;
    values[ZOE_SWITCH_TEXEL_LIMIT] =
        index_in(texel_limits, ZOE_COUNT(texel_limits), style->texel_limit);
    values[ZOE_SWITCH_HIDING] = (float)style->hiding;
    values[ZOE_SWITCH_ORDER_SLOTS] =
        index_in(order_slots, ZOE_COUNT(order_slots), style->order_slots);
    values[ZOE_SWITCH_SNAP] = style->snap;
    values[ZOE_SWITCH_SUBDIVIDE] = style->subdivide;
    values[ZOE_SWITCH_COARSE] = zoe_look_is_coarse(look);
    values[ZOE_SWITCH_COLOR_DEPTH] = (float)style->color_depth;
    values[ZOE_SWITCH_PALETTE] = (float)(look->light_rows > 0);
    values[ZOE_SWITCH_SOFTEN] = style->soften;
    values[ZOE_SWITCH_SHADOW] = (float)style->shadow;
    values[ZOE_SWITCH_TRANSLUCENCY] =
        index_in(translucencies, ZOE_COUNT(translucencies), style->translucency);
    values[ZOE_SWITCH_FOG] = (float)(look->fog_end > look->fog_start);
    values[ZOE_SWITCH_CEL_BANDS] = (float)style->cel_bands;
    values[ZOE_SWITCH_SHINE] = style->shine;
    values[ZOE_SWITCH_RASTERIZER] = (float)style->rasterizer;
}

/* A switch that needs several numbers takes them from a look that has the effect. */
void zoe_switch_write(zoe_look *look, zoe_switch_id which, float value)
{
    zoe_style *style = &look->style;
    const uint32_t number = (uint32_t)value;
    const zoe_look *quake = zoe_look_find("quake"), *n64 = zoe_look_find("n64");
    switch (which) {
    case ZOE_SWITCH_SHADING:
        style->shading = (zoe_shading)number;
        style->wire_color = number == ZOE_WIREFRAME ? WIRE_COLOR : 0;
        break;
    case ZOE_SWITCH_TEXTURES:
        style->untextured = !number;
        break;
    case ZOE_SWITCH_MAPPING:
        style->mapping = (zoe_mapping)number;
        break;
    case ZOE_SWITCH_FILTER:
        style->filter = (zoe_filter)number;
        break;
    case ZOE_SWITCH_MIPMAPS:
        style->mipmaps = number;
        break;
    case ZOE_SWITCH_TEXEL_LIMIT:
        style->texel_limit = texel_limits[number];
        break;
    case ZOE_SWITCH_HIDING:
        style->hiding = (zoe_hiding)number;
        break;
    case ZOE_SWITCH_ORDER_SLOTS:
        style->order_slots = order_slots[number];
        break;
    case ZOE_SWITCH_SNAP:
        style->snap = number;
        break;
    case ZOE_SWITCH_SUBDIVIDE:
        style->subdivide = number;
        break;
    case ZOE_SWITCH_COARSE:
        look->name = "custom";
        look->width = number ? n64->width : 0;
        look->height = number ? n64->height : 0;
        break;
    case ZOE_SWITCH_COLOR_DEPTH:
        style->color_depth = (zoe_color_depth)number;
        break;
    case ZOE_SWITCH_PALETTE:
        look->light_rows = number ? quake->light_rows : 0;
        look->brightest = quake->brightest;
        look->row_step = quake->row_step;
        break;
    case ZOE_SWITCH_SOFTEN:
        style->soften = number;
        break;
    case ZOE_SWITCH_SHADOW:
        style->shadow = (zoe_shadow)number;
        break;
    case ZOE_SWITCH_TRANSLUCENCY:
        style->translucency = (zoe_blend)translucencies[number];
        break;
    case ZOE_SWITCH_FOG:
        look->fog_start = number ? n64->fog_start : 0;
        look->fog_end = number ? n64->fog_end : 0;
        break;
    case ZOE_SWITCH_CEL_BANDS:
        style->cel_bands = number;
        break;
    case ZOE_SWITCH_SHINE:
        style->shine = value;
        break;
    case ZOE_SWITCH_RASTERIZER:
        style->rasterizer = (zoe_rasterizer)number;
        break;
    }
}

/* ---- Switches as text ---- */

/* Each list is in the order of its switch's values. */

static const char *shadings(uint32_t i)
{
    return ZOE_WORD_AT(i, "gouraud", "flat", "wireframe");
}

static const char *mappings(uint32_t i)
{
    return ZOE_WORD_AT(i, "perspective", "subdivided", "affine");
}

static const char *filters(uint32_t i)
{
    return ZOE_WORD_AT(i, "nearest", "three-point", "bilinear");
}

static const char *hidings(uint32_t i)
{
    return ZOE_WORD_AT(i, "float", "16-bit", "painter");
}

static const char *color_depths(uint32_t i)
{
    return ZOE_WORD_AT(i, "true", "15-bit", "ps1-dither", "n64-dither");
}

static const char *shadows(uint32_t i)
{
    return ZOE_WORD_AT(i, "none", "blob", "planar");
}

static const char *blends(uint32_t i)
{
    return ZOE_WORD_AT(i, "alpha", "half", "add", "subtract", "stipple");
}

static const char *rasterizers(uint32_t i)
{
    return ZOE_WORD_AT(i, "vector", "scanline", "reference");
}

static const char *off_on(uint32_t i)
{
    return ZOE_WORD_AT(i, "off", "on");
}

static const zoe_style_key keys[] = {
    {"shading", shadings, "how triangles are lit", ZOE_SWITCH_SHADING},
    {"mapping", mappings, "how textures are laid on", ZOE_SWITCH_MAPPING},
    {"filter", filters, "how texels are sampled", ZOE_SWITCH_FILTER},
    {"depth", hidings, "a depth buffer, or sorting", ZOE_SWITCH_HIDING},
    {"color", color_depths, "the picture's precision", ZOE_SWITCH_COLOR_DEPTH},
    {"shadow", shadows, "on the floor", ZOE_SWITCH_SHADOW},
    {"blend", blends, "of translucent things", ZOE_SWITCH_TRANSLUCENCY},
    {"textures", off_on, "or one colour for each triangle", ZOE_SWITCH_TEXTURES},
    {"mipmaps", off_on, "smaller textures far away", ZOE_SWITCH_MIPMAPS},
    {"snap", off_on, "vertices on whole pixels", ZOE_SWITCH_SNAP},
    {"subdivide", off_on, "split large triangles near the camera", ZOE_SWITCH_SUBDIVIDE},
    {"palette", off_on, "256 colours and a light table", ZOE_SWITCH_PALETTE},
    {"fog", off_on, "fading with distance", ZOE_SWITCH_FOG},
    {"soften", off_on, "a composite cable's blur", ZOE_SWITCH_SOFTEN},
    {"cel", NULL, "bands of light; 0 is smooth", ZOE_SWITCH_CEL_BANDS, 8},
    {"shine", NULL, "a sphere map, in percent", ZOE_SWITCH_SHINE, 100},
    {"rasterizer", rasterizers, "the code that draws", ZOE_SWITCH_RASTERIZER},
};

const zoe_style_key *zoe_style_key_at(uint32_t i)
{
    return i < ZOE_COUNT(keys) ? &keys[i] : NULL;
}

const char *zoe_style_keys(uint32_t i)
{
    return i < ZOE_COUNT(keys) ? keys[i].key : NULL;
}

bool zoe_style_apply(zoe_look *look, const char *name, char *list, zoe_error *error)
{
    while (list) {
        const zoe_item item = zoe_next_item(&list, zoe_style_keys);
        uint32_t id, value;
        if (!zoe_read_word(name, item.key, zoe_style_keys, &id, error))
            return false;
        const zoe_style_key *row = &keys[id];
        const char *text = item.value ? item.value : row->words == off_on ? "on" : "";
        if (row->words ? !zoe_read_word(row->key, text, row->words, &value, error)
                       : !zoe_read_whole(row->key, text, 0, row->most, &value, error))
            return zoe_fail_in(error, "%s", name);
        zoe_switch_write(look, row->id,
                         (float)value / (row->id == ZOE_SWITCH_SHINE ? 100.0f : 1.0f));
    }
    return true;
}
