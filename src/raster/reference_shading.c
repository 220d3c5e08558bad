/* The colour of one pixel, for the plain rasterizer: texture, light, fog and blending. */
#include "raster/reference.h"

/* Red, green, blue and alpha, from 0 to 1. */
typedef struct rgba {
    float c[4];
} rgba;

static rgba unpack(zoe_color color)
{
    rgba result;
    for (int i = 0; i < 4; i++)
        result.c[i] = (float)zoe_color_channel(color, i) / 255;
    return result;
}

static zoe_color pack(rgba color)
{
    return zoe_color_from_floats(color.c[0], color.c[1], color.c[2], color.c[3]);
}

static rgba mix(rgba from, rgba to, float t)
{
    for (int i = 0; i < 4; i++)
        from.c[i] = zoe_lerp(from.c[i], to.c[i], t);
    return from;
}

/* Brings a texel's column or row into the image. */
static uint32_t wrap(float texel, uint32_t size, zoe_wrap mode)
{
    const float last = (float)(size - 1);
    if (mode != ZOE_WRAP_CLAMP) {
        const float period = (float)(mode == ZOE_WRAP_MIRROR ? 2 * size : size);
        texel -= period * floorf(texel / period);
        texel = texel > last ? period - 1 - texel : texel;
    }
    return (uint32_t)zoe_clamp(texel, 0, last);
}

static rgba fetch(const zoe_reference_surface *s, float x, float y)
{
    return unpack(zoe_image_at(s->image, wrap(x, s->image->width, s->wrap_u),
                               wrap(y, s->image->height, s->wrap_v)));
}

static rgba sample(const zoe_reference_surface *s, float u, float v)
{
    u *= (float)s->image->width;
    v *= (float)s->image->height;
    if (s->filter == ZOE_NEAREST)
        return fetch(s, floorf(u), floorf(v));
    /* A texel's colour belongs to its centre, so the four nearest centres are blended. */
    const float x = floorf(u - 0.5f), y = floorf(v - 0.5f);
    const float across = u - 0.5f - x, down = v - 0.5f - y;
    const rgba a = fetch(s, x, y), b = fetch(s, x + 1, y);
    const rgba c = fetch(s, x, y + 1), d = fetch(s, x + 1, y + 1);
    if (s->filter == ZOE_BILINEAR)
        return mix(mix(a, b, across), mix(c, d, across), down);
    /* The Nintendo 64 blends only the three corners of the nearer half of the square. */
    rgba result;
    for (int i = 0; i < 4; i++)
        result.c[i] =
            across + down < 1
                ? a.c[i] + across * (b.c[i] - a.c[i]) + down * (c.c[i] - a.c[i])
                : d.c[i] + (1 - across) * (c.c[i] - d.c[i]) + (1 - down) * (b.c[i] - d.c[i]);
    return result;
}

/* Most styles have their light in the vertex colours. Cel bands and light tables need it here. */
static rgba light(const zoe_style *style, rgba color, float level)
{
    const float bands = (float)style->cel_bands;
    if (bands > 0)
        level = zoe_min((floorf(level * bands) + 1) / bands, 1);
    const zoe_palette *palette = style->palette;
    if (palette && palette->row_count) {
        const float row = zoe_clamp((palette->brightest - level) / palette->row_step + 0.5f, 0,
                                    (float)(palette->row_count - 1));
        const uint8_t entry = palette->nearest[zoe_color_cell(pack(color))];
        rgba lit = unpack(palette->colors[palette->lit[(uint32_t)row][entry]]);
        lit.c[ZOE_ALPHA] = color.c[ZOE_ALPHA];
        return lit;
    }
    for (int i = 0; bands > 0 && i < 3; i++)
        color.c[i] *= level;
    return color;
}

/* The formulas stand beside zoe_blend. */
static rgba blend(zoe_blend mode, rgba back, rgba front)
{
    const float alpha = front.c[ZOE_ALPHA];
    front.c[ZOE_ALPHA] = 1;
    if (mode == ZOE_BLEND_ALPHA || mode == ZOE_BLEND_HALF)
        return mix(back, front, mode == ZOE_BLEND_HALF ? 0.5f : alpha);
    if (mode != ZOE_BLEND_ADD && mode != ZOE_BLEND_SUBTRACT)
        return front;
    for (int i = 0; i < 3; i++)
        back.c[i] += (mode == ZOE_BLEND_ADD ? alpha : -alpha) * front.c[i];
    return back;
}

bool zoe_reference_shade(const zoe_reference_surface *surface,
                         const float varyings[ZOE_VARYING_COUNT], int32_t x, int32_t y,
                         zoe_color *color)
{
    const zoe_style *style = surface->style;
    rgba front = surface->image ? sample(surface, varyings[ZOE_VARYING_U], varyings[ZOE_VARYING_V])
                                : unpack(ZOE_WHITE);
    for (int i = 0; i < 4; i++)
        front.c[i] *= varyings[ZOE_VARYING_RED + i];

    const uint32_t alpha = zoe_color_channel(pack(front), ZOE_ALPHA);
    const uint32_t least = surface->blend == ZOE_BLEND_MASK ? surface->cutoff : 1;
    if ((surface->blend != ZOE_BLEND_OPAQUE && alpha < least) ||
        (surface->blend == ZOE_BLEND_STIPPLE && (x + y) % 2))
        return false;

    front = light(style, front, varyings[ZOE_VARYING_LIGHT]);
    /* A light table has no fog colour. There, fog has already dimmed the light. */
    if (!style->palette || !style->palette->row_count) {
        rgba fog = unpack(style->fog_color);
        fog.c[ZOE_ALPHA] = front.c[ZOE_ALPHA];
        front = mix(front, fog, varyings[ZOE_VARYING_FOG]);
    }
    *color = pack(blend(surface->blend, unpack(*color), front));
    return true;
}
