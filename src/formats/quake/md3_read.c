/* An MD3, or the three that make a Quake 3 player, as one per-vertex model.
 * The game plays legs and torso apart and attaches each piece to a tag of the one below. Here the
 * pieces are put together once for every frame of every clip, and the tags become locators. */
#include "formats/quake/quake.h"

#include "asset/validate.h"
#include "core/letters.h"
#include "formats/flipbook.h"
#include "formats/io/path.h"
#include "formats/quake/clips.h"
#include "formats/quake/md3_file.h"
#include "formats/quake/shader.h"
#include "formats/quake/space.h"
#include "formats/reading.h"
#include "formats/texture.h"

#define FRAMES_PER_SECOND 15 /* where no list says */

enum { LEGS, TORSO, HEAD, PIECES };

/* Rows of animation.cfg, which are known by their position. */
enum { FIRST_TORSO = 6, TORSO_STAND = 11, FIRST_LEGS = 13, LEGS_IDLE = 22, AFTER_LEGS = 25 };
static const char *const row_names[] = {
    "BOTH_DEATH1",   "BOTH_DEAD1",      "BOTH_DEATH2",  "BOTH_DEAD2",     "BOTH_DEATH3",
    "BOTH_DEAD3",    "TORSO_GESTURE",   "TORSO_ATTACK", "TORSO_ATTACK2",  "TORSO_DROP",
    "TORSO_RAISE",   "TORSO_STAND",     "TORSO_STAND2", "LEGS_WALKCR",    "LEGS_WALK",
    "LEGS_RUN",      "LEGS_BACK",       "LEGS_SWIM",    "LEGS_JUMP",      "LEGS_LAND",
    "LEGS_JUMPB",    "LEGS_LANDB",      "LEGS_IDLE",    "LEGS_IDLECR",    "LEGS_TURN",
    "TORSO_GETFLAG", "TORSO_GUARDBASE", "TORSO_PATROL", "TORSO_FOLLOWME", "TORSO_AFFIRMATIVE",
    "TORSO_NEGATIVE"};

/* Which frame of each piece a frame of the model shows. */
typedef struct selection {
    uint32_t frames[PIECES];
} selection;

typedef struct assembly {
    uint32_t piece_count;
    zoe_md3 pieces[PIECES];
    uint32_t hooks[PIECES]; /* the tag of the piece below that each is attached to */
    selection *selections;  /* one for each frame of the draft */
} assembly;

static zoe_affine model_from_piece(const assembly *a, uint32_t frame, uint32_t piece)
{
    zoe_affine matrix = ZOE_AFFINE_IDENTITY;
    for (uint32_t p = 1; p <= piece; p++)
        matrix =
            zoe_affine_mul(matrix, zoe_md3_tag(&a->pieces[p - 1],
                                               a->selections[frame].frames[p - 1], a->hooks[p]));
    return matrix;
}

/* ---- Finding the pieces ---- */

static uint32_t find_tag(const zoe_md3 *file, const char *name)
{
    for (uint32_t t = 0; t < file->tag_count; t++)
        if (zoe_same_letters(file->tag_names[t], name))
            return t;
    return ZOE_NONE;
}

static bool is_legs(const zoe_md3 *file)
{
    const char *name = file->source.path ? zoe_path_name(file->source.path) : "";
    return zoe_md3_without_detail(name, (size_t)(zoe_path_extension(name) - name)) == 5 &&
           zoe_starts_like(name, "lower", 5) && find_tag(file, "tag_torso") != ZOE_NONE;
}

static bool open_upper_pieces(const zoe_source *source, assembly *a, zoe_error *error)
{
    static const char *const stems[] = {"lower", "upper", "head"};
    static const char *const hooks[] = {"", "tag_torso", "tag_head"};
    for (uint32_t p = TORSO; p < PIECES; a->piece_count = ++p) {
        /* At the legs' level of detail if there is one, as in the game. */
        const char *name =
            zoe_format(source->scratch, "%s%s", stems[p], zoe_path_name(source->path) + 5);
        if (name && !zoe_path_find(source->path, name, source->scratch))
            name = zoe_format(source->scratch, "%s.md3", stems[p]);
        const bool exists = name && zoe_path_find(source->path, name, source->scratch);
        if (source->scratch->failed)
            return zoe_fail_memory(error);
        a->hooks[p] = find_tag(&a->pieces[p - 1], hooks[p]);
        if (!exists || a->hooks[p] == ZOE_NONE) {
            zoe_warn(error, "the player is incomplete: there is no %s", exists ? hooks[p] : name);
            return true;
        }
        zoe_source file;
        if (!zoe_source_open(source, name, &file, error))
            return false;
        if (!zoe_md3_open(&file, &a->pieces[p], error))
            return zoe_fail_in(error, "%s", file.path);
    }
    return true;
}

/* ---- Choosing the frames ---- */

/* A frame that a piece lacks becomes its last. */
static selection select_frames(const assembly *a, uint32_t legs, uint32_t torso, bool *lacking)
{
    selection made = {{legs, torso}};
    for (uint32_t p = 0; p < a->piece_count; p++) {
        *lacking |= made.frames[p] >= a->pieces[p].frame_count;
        made.frames[p] = ZOE_MIN(made.frames[p], a->pieces[p].frame_count - 1);
    }
    return made;
}

static bool plan_file_frames(assembly *a, zoe_draft *draft, zoe_error *error)
{
    bool lacking = false;
    draft->frame_count = a->pieces[LEGS].frame_count;
    a->selections = ZOE_NEW(a->pieces[LEGS].source.scratch, selection, draft->frame_count);
    for (uint32_t f = 0; a->selections && f < draft->frame_count; f++)
        a->selections[f] = select_frames(a, f, f, &lacking);
    return a->selections || zoe_fail_memory(error);
}

/* A clip for one half shows the other half standing. Frame 0, the rest pose, shows both so. */
static bool plan_player_frames(assembly *a, zoe_clip_list list, zoe_draft *draft, zoe_error *error)
{
    if (list.count < AFTER_LEGS)
        return zoe_fail(error, ZOE_BAD_INPUT, "animation.cfg has %u rows, but a player needs %u",
                        list.count, (unsigned)AFTER_LEGS);
    draft->clip_count = ZOE_MIN(list.count, (uint32_t)ZOE_COUNT(row_names));
    uint32_t total = 1;
    for (uint32_t r = 0; r < draft->clip_count; r++)
        total += list.rows[r].count;
    if (!zoe_validate_count(total, ZOE_MAX_FRAMES, "frames in animation.cfg", error))
        return false;
    a->selections = ZOE_NEW(a->pieces[LEGS].source.scratch, selection, total);
    draft->clips = ZOE_NEW(&draft->arena, zoe_draft_clip, draft->clip_count);
    if (!a->selections || !draft->clips)
        return zoe_fail_memory(error);

    /* The list counts the torso's own frames, which lower.md3 leaves out. */
    const uint32_t skipped = list.rows[FIRST_LEGS].first - list.rows[FIRST_TORSO].first;
    const uint32_t idle = list.rows[LEGS_IDLE].first - skipped,
                   stand = list.rows[TORSO_STAND].first;
    bool lacking = false;
    a->selections[draft->frame_count++] = select_frames(a, idle, stand, &lacking);
    for (uint32_t r = 0; r < draft->clip_count; r++) {
        zoe_clip_row row = list.rows[r];
        const bool both = r < FIRST_TORSO, legs = r >= FIRST_LEGS && r < AFTER_LEGS;
        for (uint32_t i = 0, f = row.first; i < row.count; i++, f++) {
            const uint32_t below = both ? f : legs ? f - skipped : idle;
            a->selections[draft->frame_count + i] =
                select_frames(a, below, legs ? stand : f, &lacking);
        }
        row.name = row_names[r];
        row.first = draft->frame_count;
        draft->frame_count += row.count;
        if (!zoe_clip_from_row(&row, &draft->arena, &draft->clips[r]))
            return zoe_fail_memory(error);
    }
    if (lacking)
        zoe_warn(error, "animation.cfg asks for frames that the model lacks; showing its last");
    return true;
}

static bool plan_frames(const zoe_source *source, assembly *a, zoe_draft *draft, zoe_error *error)
{
    if (!is_legs(&a->pieces[LEGS]))
        return plan_file_frames(a, draft, error);
    if (!open_upper_pieces(source, a, error))
        return false;
    if (!zoe_path_find(source->path, "animation.cfg", source->scratch)) {
        zoe_warn(error, "there is no animation.cfg, so the player's clips are unknown");
        return plan_file_frames(a, draft, error);
    }
    zoe_source file;
    zoe_clip_list list;
    return zoe_source_open(source, "animation.cfg", &file, error) &&
           zoe_clip_list_read(&file, &list, error) && plan_player_frames(a, list, draft, error);
}

/* ---- Surfaces ---- */

static bool read_mesh(const assembly *a, uint32_t piece, zoe_md3_surface surface, zoe_draft *draft,
                      zoe_draft_mesh *mesh)
{
    zoe_arena *arena = &draft->arena;
    const size_t count = surface.vertex_count, corners = 3 * (size_t)surface.triangle_count;
    const uint32_t frames = draft->frame_count;
    *mesh = (zoe_draft_mesh){.name = zoe_arena_text(arena, surface.name),
                             .vertex_count = surface.vertex_count,
                             .triangle_count = surface.triangle_count,
                             .indices = ZOE_TAKE(arena, uint32_t, corners),
                             .positions = {frames, 16, ZOE_TAKE(arena, zoe_vec3, frames * count)},
                             .normals = {frames, 8, ZOE_TAKE(arena, zoe_vec3, frames * count)},
                             .uvs = ZOE_TAKE(arena, zoe_vec2, count)};
    if (arena->failed)
        return false;
    for (size_t corner = 0; corner < corners; corner++)
        mesh->indices[zoe_turned_corner(corner)] = zoe_cursor_u32(&surface.triangles);
    for (size_t v = 0; v < count; v++) {
        mesh->uvs[v].x = zoe_cursor_float(&surface.uvs);
        mesh->uvs[v].y = zoe_cursor_float(&surface.uvs);
    }
    for (uint32_t f = 0; f < frames; f++)
        zoe_md3_frame(&surface, a->selections[f].frames[piece], model_from_piece(a, f, piece),
                      mesh->positions.vectors + f * count, mesh->normals.vectors + f * count);
    return true;
}

static bool check_size(const assembly *a, uint32_t frame_count, zoe_error *error)
{
    uint64_t vertices = 0, triangles = 0;
    for (uint32_t p = 0; p < a->piece_count; p++)
        for (uint32_t s = 0; s < a->pieces[p].surface_count; s++) {
            vertices += a->pieces[p].surfaces[s].vertex_count;
            triangles += a->pieces[p].surfaces[s].triangle_count;
        }
    return zoe_validate_count(triangles, ZOE_MAX_TRIANGLES, "triangles", error) &&
           zoe_validate_count(vertices * frame_count, ZOE_MAX_SHAPE_VERTICES, "vertices in frames",
                              error);
}

static bool add_surface(const assembly *a, uint32_t piece, const zoe_md3_surface *surface,
                        const zoe_shaders *shaders, zoe_textures *textures, zoe_draft *draft,
                        zoe_error *error)
{
    const zoe_source *source = &a->pieces[piece].source;
    const uint32_t n = draft->mesh_count;
    const zoe_shader *shader = zoe_shaders_find(shaders, surface->shader);
    const char *texture = shader && shader->texture ? shader->texture : surface->shader;
    zoe_material material = shader ? shader->material : ZOE_MATERIAL_DEFAULT;
    if (shader && shader->simplified)
        zoe_warn(error, "the shader %s is drawn as one still texture", surface->shader);
    if (*texture) {
        const char *found = zoe_texture_find_any_kind(source, texture);
        if (!zoe_texture_add(source, found ? found : texture, textures, draft, &material.image,
                             error))
            return false;
    }
    if (!ZOE_APPEND(&draft->arena, draft->meshes, n) ||
        !ZOE_APPEND(&draft->arena, draft->materials, n) ||
        !ZOE_APPEND(&draft->arena, draft->parts, n) ||
        !read_mesh(a, piece, *surface, draft, &draft->meshes[n]))
        return zoe_fail_memory(error);
    draft->meshes[n].material = n;
    draft->materials[n] = material;
    draft->parts[n] = (zoe_part){n, ZOE_NONE, ZOE_NONE};
    draft->mesh_count = draft->material_count = draft->part_count = n + 1;
    return true;
}

/* ---- Tags ---- */

static zoe_transform tag_at(const assembly *a, uint32_t piece, uint32_t tag, uint32_t frame)
{
    const zoe_affine own = zoe_md3_tag(&a->pieces[piece], a->selections[frame].frames[piece], tag);
    zoe_transform placed =
        zoe_transform_from_affine(zoe_affine_mul(model_from_piece(a, frame, piece), own));
    placed.scale = (zoe_vec3){1, 1, 1};
    return placed;
}

static bool add_tag(const assembly *a, uint32_t piece, uint32_t tag, zoe_draft *draft)
{
    zoe_arena *arena = &draft->arena;
    const uint32_t node = draft->node_count;
    if (!ZOE_APPEND(arena, draft->nodes, node))
        return false;
    draft->nodes[draft->node_count++] =
        (zoe_node){zoe_arena_text(arena, a->pieces[piece].tag_names[tag]), ZOE_NONE,
                   tag_at(a, piece, tag, 0), true};
    for (uint32_t c = 0; c < draft->clip_count; c++) {
        zoe_draft_clip *clip = &draft->clips[c];
        const uint32_t keys = clip->frame_key_count;
        float *times = ZOE_TAKE(arena, float, keys);
        zoe_vec3 *places = ZOE_TAKE(arena, zoe_vec3, keys);
        zoe_quat *turns = ZOE_TAKE(arena, zoe_quat, keys);
        for (uint32_t k = 0; !arena->failed && k < keys; k++) {
            const zoe_transform placed = tag_at(a, piece, tag, clip->frame_keys[k].frame);
            times[k] = clip->frame_keys[k].seconds;
            places[k] = placed.translation;
            turns[k] = placed.rotation;
        }
        const zoe_interpolation how = draft->stepped ? ZOE_STEP : ZOE_LINEAR;
        const zoe_channel pair[] = {{ZOE_PATH_TRANSLATION, how, node, keys, times, (float *)places},
                                    {ZOE_PATH_ROTATION, how, node, keys, times, (float *)turns}};
        for (size_t i = 0; i < ZOE_COUNT(pair); i++) {
            if (arena->failed || !ZOE_APPEND(arena, clip->channels, clip->channel_count))
                return false;
            clip->channels[clip->channel_count++] = pair[i];
        }
    }
    return !arena->failed;
}

static bool add_tags(const assembly *a, zoe_draft *draft, zoe_error *error)
{
    uint64_t keys = 0, tags = 0;
    for (uint32_t c = 0; c < draft->clip_count; c++)
        keys += draft->clips[c].frame_key_count;
    for (uint32_t p = 0; p < a->piece_count; p++)
        tags += a->pieces[p].tag_count;
    if (!zoe_validate_count(draft->clip_count, ZOE_MAX_CLIPS, "clips", error) ||
        !zoe_validate_count(keys * tags, ZOE_MAX_FRAME_KEYS, "tags in frames", error))
        return false;
    for (uint32_t p = 0; p < a->piece_count; p++)
        for (uint32_t t = 0; t < a->pieces[p].tag_count; t++) {
            /* Both sides of a joint carry its tag. */
            const bool shared =
                p > 0 && find_tag(&a->pieces[p - 1], a->pieces[p].tag_names[t]) != ZOE_NONE;
            if (!shared && !add_tag(a, p, t, draft))
                return zoe_fail_memory(error);
        }
    return true;
}

bool zoe_md3_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    assembly a = {.piece_count = 1};
    zoe_textures textures = {{source->scratch}};
    zoe_shaders shaders;
    draft->technique = ZOE_VERTEX;
    if (!zoe_md3_open(source, &a.pieces[LEGS], error) || !plan_frames(source, &a, draft, error) ||
        !check_size(&a, draft->frame_count, error) || !zoe_shaders_read(source, &shaders, error))
        return false;
    for (uint32_t p = 0; p < a.piece_count; p++) {
        if (!zoe_md3_apply_skin(&a.pieces[p], error))
            return false;
        for (uint32_t s = 0; s < a.pieces[p].surface_count; s++)
            if (a.pieces[p].surfaces[s].triangle_count &&
                !add_surface(&a, p, &a.pieces[p].surfaces[s], &shaders, &textures, draft, error))
                return false;
    }
    return (draft->clip_count || zoe_quake_find_clips(source, a.pieces[LEGS].frame_names,
                                                      FRAMES_PER_SECOND, draft, error)) &&
           add_tags(&a, draft, error) && zoe_textures_decode(&textures, false, draft, error);
}
