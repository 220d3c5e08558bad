/* Letters are traced into masks, once for each size. Their heights are moved to whole pixels, so
 * that the baseline and the tops are sharp; across, they keep their true spacing. */
#include "ui/text.h"

#include "core/hash.h"
#include "formats/io/system_font.h"
#include "ui/font.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    SLOTS = 2048,
    POOL_BYTES = 1 << 20,
    PHASES = 3, /* places within a pixel at which a letter may start */
    ELLIPSIS = 0x2026,
};

typedef struct mask {
    uint64_t key;      /* zero in an empty slot */
    int32_t left, top; /* from the start of the baseline */
    int32_t width, height;
    uint8_t *coverage;
} mask;

/* When either the slots or the pool fill up, both are emptied. */
struct zoe_glyph_cache {
    mask masks[SLOTS];
    size_t mask_count, pool_used;
    uint8_t pool[POOL_BYTES];
    zoe_arena *font_arena; /* NULL once the system font has been looked for */
    const zoe_system_font *system_font;
};

static void forget_masks(zoe_glyph_cache *cache)
{
    memset(cache->masks, 0, sizeof cache->masks);
    cache->mask_count = cache->pool_used = 0;
}

zoe_glyph_cache *zoe_glyph_cache_create(zoe_arena *arena)
{
    zoe_glyph_cache *cache = ZOE_TAKE(arena, zoe_glyph_cache, 1);
    if (!cache)
        return NULL;
    forget_masks(cache);
    cache->font_arena = arena;
    cache->system_font = NULL;
    return cache;
}

/* ---- One letter ---- */

/* In pixels. */
typedef struct face {
    float size, radius, small_height, capital_height;
    bool bold;
} face;

static face face_of(const zoe_canvas *canvas, zoe_pen pen)
{
    const float size = floorf(zoe_clamp(pen.size * canvas->scale, 1, 600) * 8 + 0.5f) / 8;
    /* Light strokes on a dark ground look thinner than they are, the small ones most. */
    const float radius = size * (pen.bold ? 0.062f : 0.038f) + 0.12f;
    return (face){size, radius, floorf(size * 0.55f + 0.6f), floorf(size * 0.73f + 0.6f), pen.bold};
}

/* From the font's units to pixels right of and below the start of the baseline. */
static zoe_vec2 place(const face *type, zoe_vec2 point, float shift)
{
    const float low = type->radius, small = type->small_height - low;
    const float capital = type->capital_height - low;
    const float rise =
        (point.y - ZOE_FONT_SMALL_HEIGHT) / (ZOE_FONT_CAPITAL_HEIGHT - ZOE_FONT_SMALL_HEIGHT);
    const float y = rise > 0 ? zoe_lerp(small, capital, rise)
                             : zoe_lerp(low, small, point.y / ZOE_FONT_SMALL_HEIGHT);
    return (zoe_vec2){point.x * type->size / 100 + shift, -y};
}

static void trace_stroke(const mask *letter, zoe_pen_stroke stroke, float radius)
{
    if (stroke.from.x == stroke.to.x && stroke.from.y == stroke.to.y)
        radius *= 1.35f;
    for (int32_t y = 0; y < letter->height; y++) {
        const float down = (float)(y + letter->top) + 0.5f;
        if (down < zoe_min(stroke.from.y, stroke.to.y) - radius - 1 ||
            down > zoe_max(stroke.from.y, stroke.to.y) + radius + 1)
            continue;
        for (int32_t x = 0; x < letter->width; x++) {
            const zoe_vec2 pixel = {(float)(x + letter->left) + 0.5f, down};
            const uint8_t share =
                (uint8_t)(zoe_stroke_coverage(pixel, stroke.from, stroke.to, radius) * 255);
            uint8_t *held = &letter->coverage[y * letter->width + x];
            *held = ZOE_MAX(*held, share);
        }
    }
}

static mask *slot_for(zoe_glyph_cache *cache, uint64_t key)
{
    size_t slot = (size_t)(zoe_hash(0, key) >> 40) % SLOTS;
    while (cache->masks[slot].key && cache->masks[slot].key != key)
        slot = (slot + 1) % SLOTS;
    return &cache->masks[slot];
}

static float width_of(uint32_t code)
{
    return zoe_is_full_width(code) ? 100 : zoe_font_advance(code);
}

/* The font is large, so it is read only when a name first needs it. */
static bool draw_from_system_font(zoe_glyph_cache *cache, const face *type, uint32_t code,
                                  const mask *letter)
{
    if (!zoe_is_full_width(code))
        return false;
    if (cache->font_arena)
        cache->system_font = zoe_system_font_open(cache->font_arena);
    cache->font_arena = NULL;
    const zoe_glyph_image image = {letter->left, letter->top, letter->width, letter->height,
                                   letter->coverage};
    return zoe_system_font_draw(cache->system_font, code, type->size, &image);
}

static const mask *mask_for(zoe_glyph_cache *cache, const face *type, uint32_t code, uint32_t phase)
{
    const uint64_t key = (uint64_t)(type->size * 8) << 32 | code << 3 | phase << 1 | type->bold;
    const mask *known = slot_for(cache, key);
    if (known->key)
        return known;

    mask letter = {key, -2, -(int32_t)(type->size * 1.08f) - 2};
    letter.width = (int32_t)(width_of(code) * type->size / 90) + 5;
    letter.height = (int32_t)(type->size * 0.3f) + 2 - letter.top;
    const size_t bytes = (size_t)letter.width * (size_t)letter.height;
    if (cache->mask_count >= SLOTS / 2 || bytes > POOL_BYTES - cache->pool_used)
        forget_masks(cache);
    letter.coverage = memset(cache->pool + cache->pool_used, 0, bytes);
    cache->pool_used += bytes;
    cache->mask_count++;

    zoe_pen_stroke strokes[ZOE_MAX_STROKES];
    const uint32_t count =
        draw_from_system_font(cache, type, code, &letter) ? 0 : zoe_font_strokes(code, strokes);
    const float shift = (float)phase / PHASES;
    for (uint32_t i = 0; i < count; i++) {
        const zoe_pen_stroke placed = {place(type, strokes[i].from, shift),
                                       place(type, strokes[i].to, shift)};
        trace_stroke(&letter, placed, type->radius);
    }
    mask *slot = slot_for(cache, key);
    *slot = letter;
    return slot;
}

/* ---- Lines ---- */

/* Steps over one character. A byte that is not UTF-8 is read as Latin-1, as old tools meant it. */
static uint32_t next_code(const char **text)
{
    const uint8_t *bytes = (const uint8_t *)*text;
    const int more = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : bytes[0] >= 0xc0 ? 1 : 0;
    uint32_t code = bytes[0] & (more ? 0x3fu >> more : 0xffu);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            *text += 1;
            return bytes[0];
        }
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    *text += 1 + more;
    return code < ' ' || code == 0xa0 ? ' ' : code;
}

bool zoe_can_draw_text(const char *text)
{
    while (*text)
        if (!zoe_font_has(next_code(&text)))
            return false;
    return true;
}

static float advance_of(zoe_pen pen, uint32_t code)
{
    return (width_of(code) + (pen.bold ? 3.5f : 0)) * pen.size / 100;
}

/* The longest start of a text that is no wider than `room`. */
typedef struct run {
    const char *start, *end;
    float width;
} run;

static run fit(zoe_pen pen, const char *text, const char *limit, float room)
{
    run part = {text, text, 0};
    while (*text && text != limit) {
        const float width = part.width + advance_of(pen, next_code(&text));
        if (width > room + 0.01f)
            break;
        part = (run){part.start, text, width};
    }
    return part;
}

float zoe_text_width(zoe_pen pen, const char *text)
{
    return fit(pen, text, NULL, INFINITY).width;
}

static void draw_letter(const zoe_canvas *canvas, const face *type, uint32_t code, float x,
                        int32_t baseline, zoe_color color)
{
    if (code == ' ' || !(x > -type->size && x < (float)canvas->clip.right))
        return;
    const float pixel = floorf(x);
    const mask *letter = mask_for(canvas->glyphs, type, code, (uint32_t)((x - pixel) * PHASES));
    zoe_draw_mask(canvas, (int32_t)pixel + letter->left, baseline + letter->top, letter->coverage,
                  letter->width, letter->height, color);
}

static float draw_run(const zoe_canvas *canvas, zoe_rect rect, zoe_pen pen, run part, bool cut)
{
    const face type = face_of(canvas, pen);
    const float width = part.width + (cut ? advance_of(pen, ELLIPSIS) : 0);
    const float middle = (rect.y + rect.height / 2) * canvas->scale;
    const int32_t baseline =
        (int32_t)floorf(zoe_clamp(middle + type.capital_height / 2 + 0.5f, -1e6f, 1e6f));
    float x = rect.x + (rect.width - width) * (float)pen.align / 2;
    for (const char *text = part.start; text < part.end;) {
        const uint32_t code = next_code(&text);
        draw_letter(canvas, &type, code, x * canvas->scale, baseline, pen.color);
        x += advance_of(pen, code);
    }
    if (cut)
        draw_letter(canvas, &type, ELLIPSIS, x * canvas->scale, baseline, pen.color);
    return width;
}

float zoe_draw_text(const zoe_canvas *canvas, zoe_rect rect, zoe_pen pen, const char *text)
{
    const run all = fit(pen, text, NULL, rect.width);
    if (!*all.end)
        return draw_run(canvas, rect, pen, all, false);
    const float room = rect.width - advance_of(pen, ELLIPSIS);
    return room < 0 ? 0 : draw_run(canvas, rect, pen, fit(pen, text, NULL, room), true);
}

float zoe_draw_textf(const zoe_canvas *canvas, zoe_rect rect, zoe_pen pen, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return zoe_draw_text(canvas, rect, pen, text);
}

/* Ends at the last space that fits, or within a word that is longer than the line. */
static run next_line(zoe_pen pen, const char *text, float room)
{
    const run most = fit(pen, text, strchr(text, '\n'), zoe_max(room, 1.1f * pen.size));
    if (!*most.end || *most.end == '\n')
        return most;
    const char *space = most.end;
    while (space > text && *space != ' ')
        space--;
    return space > text ? fit(pen, text, space, INFINITY) : most;
}

float zoe_draw_paragraph(const zoe_canvas *canvas, zoe_rect rect, zoe_pen pen, const char *text)
{
    zoe_rect row = {rect.x, rect.y, rect.width, zoe_line_height(pen)};
    while (*text) {
        const run line = next_line(pen, text, rect.width);
        if (canvas)
            draw_run(canvas, row, pen, line, false);
        row.y += row.height;
        text = line.end + (*line.end == ' ' || *line.end == '\n');
    }
    return row.y - rect.y;
}

void zoe_draw_tag(const zoe_canvas *canvas, zoe_vec2 at, zoe_pen pen, const char *text)
{
    const float margin = pen.size * 0.45f, height = pen.size * 1.6f;
    const float width = zoe_text_width(pen, text) + 2 * margin;
    const zoe_rect plate = {at.x - width * (float)pen.align / 2, at.y - height / 2, width, height};
    zoe_draw_box(canvas, plate, 5, ZOE_RGBA(12, 14, 22, 205));
    zoe_draw_text(canvas, plate, zoe_pen_aligned(pen, ZOE_CENTRE), text);
}
