#include "formats/quake/export/game.h"

#include "core/letters.h"
#include "formats/io/path.h"
#include "formats/quake/layout.h"

#define PLAYER_SIZE 56.0f /* a player's height in both games */
#define SMALLEST_SIZE 40.0f

/* ---- Scale ---- */

static float longest(zoe_vec3 v)
{
    return zoe_max(v.x, zoe_max(v.y, v.z));
}

static float reach_of(const zoe_frame_export *frame_export)
{
    float reach = 0;
    for (uint32_t f = 0; f < frame_export->frame_count; f++) {
        const zoe_box box = zoe_frame_export_box(frame_export, f);
        reach = zoe_max(reach, zoe_max(longest(box.max), longest(zoe_vec3_scale(box.min, -1))));
    }
    return reach;
}

/* Rounds down to two significant digits, so that the user can type the same scale again. */
static float short_number(float value)
{
    double unit = 1;
    while (value / unit >= 100)
        unit *= 10;
    while (value / unit < 10)
        unit /= 10;
    return (float)(floor(value / unit) * unit);
}

/* For a game, a model gets a player's size. Otherwise the scale is a power of two, which loses no
 * precision, and only MD3's fixed grid needs one. */
static float automatic_scale(const zoe_frame_export *frame_export, float reach, float farthest)
{
    const float side = longest(zoe_box_size(zoe_frame_export_box(frame_export, 0)));
    const bool measurable = side > 1e-20f && side < 1e20f;
    float scale = 1;
    if (frame_export->engine && measurable && (side < SMALLEST_SIZE || side > 2 * SMALLEST_SIZE))
        scale = short_number(PLAYER_SIZE / side);
    while (isfinite(farthest) && measurable && side * scale < SMALLEST_SIZE)
        scale *= 2;
    while (reach * scale > farthest)
        scale /= 2;
    return scale;
}

bool zoe_quake_choose_scale(zoe_frame_export *frame_export, float farthest, zoe_error *error)
{
    const float reach = reach_of(frame_export);
    if (frame_export->keep_scale && reach > farthest)
        return zoe_fail(error, ZOE_BAD_USAGE,
                        "MD3 reaches %.0f units from the origin, and at this scale the model "
                        "reaches %.0f; give a smaller --scale",
                        (double)farthest, (double)reach);
    frame_export->scale =
        frame_export->keep_scale ? 1 : automatic_scale(frame_export, reach, farthest);
    if (frame_export->scale != 1)
        zoe_warn(error,
                 "scaled by %g, to suit Quake's units; give --scale %g to what must match it",
                 (double)frame_export->scale, (double)frame_export->scale);
    return true;
}

/* ---- Paths ---- */

/* Where the part of `path` that lies inside the game's folder starts, or NULL. Both games keep
 * models under "models", and Quake 2 keeps players under "players". */
static const char *inside_game(const char *path)
{
    const char *models = NULL, *players = NULL;
    for (const char *at = path; *at; at++) {
        if (at > path && !zoe_is_separator(at[-1]))
            continue;
        if (zoe_starts_like(at, "models", 6) && zoe_is_separator(at[6]))
            models = at;
        if (zoe_starts_like(at, "players", 7) && zoe_is_separator(at[7]))
            players = at;
    }
    return models ? models : players;
}

static int stem_length(const char *name)
{
    return (int)(zoe_path_extension(name) - name);
}

const char *zoe_quake_reference(const zoe_frame_export *frame_export, const char *texture_path,
                                zoe_arena *arena, zoe_error *error)
{
    const char *model = zoe_path_name(frame_export->path), *name = zoe_path_name(texture_path);
    const char *inside = frame_export->engine ? inside_game(texture_path) : name;
    char *reference = inside ? zoe_arena_text(arena, inside)
                             : zoe_format(arena, "models/%.*s/%s", stem_length(model), model, name);
    if (!reference) {
        (void)zoe_fail_memory(error);
        return NULL;
    }
    for (char *c = reference; *c; c++)
        *c = (char)(zoe_is_separator(*c) ? '/' : *c);
    if (strlen(reference) < QUAKE_NAME_BYTES && !strpbrk(reference, "\"\r\n"))
        return reference;
    zoe_error_set(
        error, ZOE_BAD_USAGE,
        "a texture's name may have 63 bytes at most, and no quotes, unlike %.200s; choose "
        "another file name",
        reference);
    return NULL;
}

bool zoe_quake_add_script(const zoe_frame_export *frame_export, const zoe_buffer *script,
                          zoe_files *files, zoe_error *error)
{
    const char *path = frame_export->path, *inside = inside_game(path);
    if (!frame_export->engine || !inside)
        return zoe_files_add(files, zoe_path_with_ending(path, ".shader", files->arena), script,
                             error);
    /* Every player has a lower.md3, so the script is named after the model's folders too. */
    const char *below = inside + strcspn(inside, "/\\") + 1;
    char *name = zoe_format(files->arena, "%.*s", stem_length(below), below);
    for (char *c = name; c && *c; c++)
        *c = (char)(zoe_is_separator(*c) ? '_' : *c);
    const char *whole =
        name ? zoe_format(files->arena, "%.*sscripts/%s.shader", (int)(inside - path), path, name)
             : NULL;
    if (!zoe_files_add(files, whole, script, error))
        return false;
    files->items[files->count - 1].make_folder = true;
    return true;
}

void zoe_quake_advise_folder(const zoe_frame_export *frame_export, const zoe_error *error)
{
    const char *name = zoe_path_name(frame_export->path);
    if (frame_export->engine && !inside_game(frame_export->path))
        zoe_warn(error, "the game will look for these files in models/%.*s/%s", stem_length(name),
                 name,
                 frame_export->engine == ZOE_QUAKE3 ? ", and for the .shader in scripts/" : "");
}
