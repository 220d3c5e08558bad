#include "app/switches.h"

/* Each list is in the order of its enum in raster/style.h. */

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

static const char *blends(uint32_t i) /* from ZOE_BLEND_ALPHA on */
{
    return ZOE_WORD_AT(i, "alpha", "half", "add", "subtract", "stipple");
}

static const char *off_on(uint32_t i)
{
    return ZOE_WORD_AT(i, "off", "on");
}

typedef enum switch_id {
    SHADING,
    MAPPING,
    FILTER,
    DEPTH,
    COLOR,
    SHADOW,
    BLEND,
    TEXTURES,
    MIPMAPS,
    SNAP,
    PALETTE,
    FOG,
    SOFTEN,
    CEL,
    SHINE,
    SWITCH_COUNT
} switch_id;

static const zoe_switch switches[SWITCH_COUNT] = {
    [SHADING] = {"shading", shadings, "how triangles are lit"},
    [MAPPING] = {"mapping", mappings, "how textures are laid on"},
    [FILTER] = {"filter", filters, "how texels are sampled"},
    [DEPTH] = {"depth", hidings, "a depth buffer, or sorting"},
    [COLOR] = {"color", color_depths, "the picture's precision"},
    [SHADOW] = {"shadow", shadows, "on the floor"},
    [BLEND] = {"blend", blends, "of translucent things"},
    [TEXTURES] = {"textures", off_on, "or one colour a triangle"},
    [MIPMAPS] = {"mipmaps", off_on, "smaller textures far away"},
    [SNAP] = {"snap", off_on, "vertices on whole pixels"},
    [PALETTE] = {"palette", off_on, "256 colours, a light table"},
    [FOG] = {"fog", off_on, "fading with distance"},
    [SOFTEN] = {"soften", off_on, "a composite cable's blur"},
    [CEL] = {"cel", NULL, "bands of light; 0 is smooth", 16},
    [SHINE] = {"shine", NULL, "sphere map, in percent", 100},
};

const zoe_switch *zoe_switch_at(uint32_t i)
{
    return i < SWITCH_COUNT ? &switches[i] : NULL;
}

const char *zoe_switch_keys(uint32_t i)
{
    return i < SWITCH_COUNT ? switches[i].key : NULL;
}

/* A look that has no palette or fog of its own borrows that of a machine known for it. */
static void set_palette(zoe_look *look, bool on)
{
    const zoe_look *from = look->light_rows ? look : zoe_look_find("quake");
    look->brightest = from->brightest;
    look->row_step = from->row_step;
    look->light_rows = on ? from->light_rows : 0;
}

static void set_fog(zoe_look *look, bool on)
{
    const zoe_look *from = look->fog_end > look->fog_start ? look : zoe_look_find("n64");
    look->style.fog_color = from->style.fog_color;
    look->fog_start = on ? from->fog_start : 0;
    look->fog_end = on ? from->fog_end : 0;
}

static void set(zoe_look *look, switch_id id, uint32_t value)
{
    zoe_style *style = &look->style;
    /* clang-format off */
    switch (id) {
    case SHADING:  style->shading = (zoe_shading)value; break;
    case MAPPING:  style->mapping = (zoe_mapping)value; break;
    case FILTER:   style->filter = (zoe_filter)value; break;
    case DEPTH:    style->hiding = (zoe_hiding)value; break;
    case COLOR:    style->color_depth = (zoe_color_depth)value; break;
    case SHADOW:   style->shadow = (zoe_shadow)value; break;
    case BLEND:    style->translucency = (zoe_blend)(value ? ZOE_BLEND_ALPHA + value : 0); break;
    case TEXTURES: style->untextured = !value; break;
    case MIPMAPS:  style->mipmaps = value; break;
    case SNAP:     style->snap = value; break;
    case PALETTE:  set_palette(look, value); break;
    case FOG:      set_fog(look, value); break;
    case SOFTEN:   style->soften = value; break;
    case CEL:      style->cel_bands = value; break;
    case SHINE:    style->shine = (float)value / 100; break;
    case SWITCH_COUNT: break;
    }
    /* clang-format on */
}

bool zoe_switches_apply(zoe_look *look, char *list, zoe_error *error)
{
    while (list) {
        const zoe_item item = zoe_next_item(&list, zoe_switch_keys);
        uint32_t id, value;
        if (!zoe_read_word("--style", item.key, zoe_switch_keys, &id, error))
            return false;
        const zoe_switch *row = &switches[id];
        const char *text = item.value ? item.value : row->words == off_on ? "on" : "";
        if (row->words ? !zoe_read_word(row->key, text, row->words, &value, error)
                       : !zoe_read_whole(row->key, text, 0, row->most, &value, error))
            return zoe_fail_in(error, "--style");
        set(look, (switch_id)id, value);
    }
    return true;
}
