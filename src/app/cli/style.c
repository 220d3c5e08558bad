#include "app/cli/style.h"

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
    {"palette", off_on, "256 colours and a light table", ZOE_SWITCH_PALETTE},
    {"fog", off_on, "fading with distance", ZOE_SWITCH_FOG},
    {"soften", off_on, "a composite cable's blur", ZOE_SWITCH_SOFTEN},
    {"cel", NULL, "bands of light; 0 is smooth", ZOE_SWITCH_CEL_BANDS, 8},
    {"shine", NULL, "a sphere map, in percent", ZOE_SWITCH_SHINE, 100},
};

const zoe_style_key *zoe_style_key_at(uint32_t i)
{
    return i < ZOE_COUNT(keys) ? &keys[i] : NULL;
}

const char *zoe_style_keys(uint32_t i)
{
    return i < ZOE_COUNT(keys) ? keys[i].key : NULL;
}

bool zoe_style_apply(zoe_look *look, char *list, zoe_error *error)
{
    while (list) {
        const zoe_item item = zoe_next_item(&list, zoe_style_keys);
        uint32_t id, value;
        if (!zoe_read_word("--style", item.key, zoe_style_keys, &id, error))
            return false;
        const zoe_style_key *row = &keys[id];
        const char *text = item.value ? item.value : row->words == off_on ? "on" : "";
        if (row->words ? !zoe_read_word(row->key, text, row->words, &value, error)
                       : !zoe_read_whole(row->key, text, 0, row->most, &value, error))
            return zoe_fail_in(error, "--style");
        zoe_switch_write(look, row->id,
                         (float)value / (row->id == ZOE_SWITCH_SHINE ? 100.0f : 1.0f));
    }
    return true;
}
