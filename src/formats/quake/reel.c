#include "formats/quake/reel.h"

#include "formats/path.h"
#include "formats/quake/layout.h"
#include "formats/quake/space.h"
#include "formats/reading.h"
#include "formats/table.h"

#include <stdio.h>
#include <string.h>

#define SNAP 1e-3f /* of the time between two cues */

/* ---- Time ---- */

typedef struct span {
    uint32_t from, to;
    float blend;
} span;

/* Where a time falls among `count` others that lie `stride` bytes apart. */
static span locate(const float *times, size_t stride, uint32_t count, float seconds, bool stepped)
{
#define TIME(i) (*(const float *)((const char *)times + (i)*stride))
    uint32_t from = 0;
    for (uint32_t past = count; past - from > 1;) {
        const uint32_t middle = from + (past - from) / 2;
        *(TIME(middle) <= seconds ? &from : &past) = middle;
    }
    const uint32_t to = ZOE_MIN(from + 1, count - 1);
    const float blend = zoe_clamp((seconds - TIME(from)) / (TIME(to) - TIME(from)), 0, 1);
#undef TIME
    if (blend > 1 - SNAP)
        return (span){to, to};
    return stepped || blend < SNAP ? (span){from, from} : (span){from, to, blend};
}

/* Bakers and readers give a per-vertex model's nodes no cubic keys; their tangents are ignored. */
static void apply_channel(const zoe_channel *channel, float seconds, zoe_transform *pose)
{
    const span at = locate(channel->times, sizeof(float), channel->key_count, seconds,
                           channel->interpolation == ZOE_STEP);
    const size_t size = zoe_key_size(channel->path, channel->interpolation);
    const float *values = channel->values + (channel->interpolation == ZOE_CUBIC ? size / 3 : 0);
    const float *a = values + at.from * size, *b = values + at.to * size;
    if (channel->path == ZOE_PATH_ROTATION)
        pose->rotation = zoe_quat_normalize(zoe_quat_slerp(
            (zoe_quat){a[0], a[1], a[2], a[3]}, (zoe_quat){b[0], b[1], b[2], b[3]}, at.blend));
    else
        *(channel->path == ZOE_PATH_SCALE ? &pose->scale : &pose->translation) =
            zoe_vec3_lerp((zoe_vec3){a[0], a[1], a[2]}, (zoe_vec3){b[0], b[1], b[2]}, at.blend);
}

static bool sample(zoe_draft *draft, const zoe_draft_clip *clip, float seconds,
                   zoe_reel_frame *frame)
{
    const span at =
        locate(&clip->cues->seconds, sizeof(zoe_cue), clip->cue_count, seconds, draft->stepped);
    zoe_affine *matrices = ZOE_TAKE(&draft->arena, zoe_affine, draft->node_count);
    zoe_transform *poses = ZOE_TAKE(&draft->arena, zoe_transform, draft->node_count);
    if (!matrices || !poses)
        return false;
    *frame = (zoe_reel_frame){"", clip->cues[at.from].frame, clip->cues[at.to].frame, at.blend,
                              matrices};
    for (uint32_t n = 0; n < draft->node_count; n++)
        poses[n] = draft->nodes[n].rest;
    for (uint32_t c = 0; c < clip->channel_count; c++)
        if (clip->channels[c].path != ZOE_PATH_WEIGHT)
            apply_channel(&clip->channels[c], seconds, &poses[clip->channels[c].target]);
    for (uint32_t n = 0; n < draft->node_count; n++) {
        const uint32_t parent = draft->nodes[n].parent;
        matrices[n] = zoe_affine_mul(parent == ZOE_NONE ? ZOE_AFFINE_IDENTITY : matrices[parent],
                                     zoe_affine_from_transform(poses[n]));
    }
    return true;
}

/* Evenly timed cues become a frame each. Others are sampled as finely as their shortest gap. */
static zoe_clip_row plan_row(const zoe_draft_clip *clip)
{
    const float seconds = clip->duration_seconds;
    const zoe_cue *cues = clip->cues, *last = &cues[clip->cue_count - 1];
    zoe_clip_row row = {clip->name, .count = 1, .frames_per_second = 10};
    if (seconds < 1e-6f)
        return row;
    float gap = seconds;
    for (const zoe_cue *cue = cues; cue < last; cue++)
        gap = cue[1].seconds > cue->seconds ? zoe_min(gap, cue[1].seconds - cue->seconds) : gap;
    const float most = zoe_max((float)clip->cue_count, 60 * seconds);
    row.count = (uint32_t)(zoe_clamp(seconds / gap, 1, most) + 0.5f);
    row.frames_per_second = (float)row.count / seconds;
    /* A clip that ends on its first frame need not store it twice. */
    if (last->frame == cues->frame)
        row.looping = row.count;
    else
        row.count++;
    return row;
}

/* Other readers group frames by name, so a clip's stem must be its own and end in no digit. */
static const char *frame_stem(zoe_reel *reel, uint32_t clip, zoe_table *used)
{
    char *stem = ZOE_NEW(used->arena, char, 12);
    size_t length = 0;
    for (const char *c = reel->clips.rows[clip].name; stem && *c && length < 10; c++)
        if (strchr("0123456789_", *c) || ((*c | 32) >= 'a' && (*c | 32) <= 'z'))
            stem[length++] = *c;
    if (stem && (length == 0 || stem[length - 1] <= '9'))
        stem[length++] = 'x';
    const uint32_t owner = stem ? zoe_table_put(used, 0, stem, clip) : ZOE_NONE;
    if (owner == ZOE_NONE)
        return NULL;
    if (owner != clip)
        return zoe_format(used->arena, "%.8s%c%c%c", stem, 'A' + clip / 676 % 26,
                          'A' + clip / 26 % 26, 'A' + clip % 26);
    return stem;
}

static bool make_frames(zoe_reel *reel, const zoe_reel_format *format, zoe_error *error)
{
    zoe_draft *draft = &reel->draft;
    const zoe_draft_clip rest = {"rest", .cue_count = 1, .cues = &(zoe_cue){0}};
    const zoe_draft_clip *clips = draft->clip_count ? draft->clips : &rest;
    const uint32_t count = ZOE_MAX(draft->clip_count, 1);
    reel->clips =
        (zoe_clip_list){count, ZOE_NEW(&draft->arena, zoe_clip_row, count), draft->stepped};
    reel->frames = ZOE_NEW(&draft->arena, zoe_reel_frame, format->most_frames);
    if (!reel->clips.rows || !reel->frames)
        return zoe_fail_memory(error);
    uint64_t total = 0;
    for (uint32_t c = 0; c < count; c++) {
        reel->clips.rows[c] = plan_row(&clips[c]);
        total += reel->clips.rows[c].count;
    }
    if (total > format->most_frames)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "%s holds %u frames, and these clips need %.0f; bake fewer clips, or at a "
                        "lower frame rate",
                        format->name, format->most_frames, (double)total);

    zoe_table stems = {&draft->arena};
    for (uint32_t c = 0; c < count; c++) {
        zoe_clip_row *row = &reel->clips.rows[c];
        const char *stem = frame_stem(reel, c, &stems);
        row->first = reel->frame_count;
        for (uint32_t i = 0; i < row->count; i++) {
            zoe_reel_frame *frame = &reel->frames[reel->frame_count++];
            if (!stem || !sample(draft, &clips[c], (float)i / row->frames_per_second, frame))
                return zoe_fail_memory(error);
            snprintf(frame->name, sizeof frame->name, "%.11s%03u", stem, (i + 1) % 10000);
        }
    }
    return true;
}

/* ---- Space ---- */

static zoe_affine model_from_mesh(const zoe_reel *reel, uint32_t frame, uint32_t part)
{
    const uint32_t node = reel->draft.parts[part].node;
    return node == ZOE_NONE ? ZOE_AFFINE_IDENTITY : reel->frames[frame].model_from_node[node];
}

static zoe_vec3 vector_at(const zoe_reel *reel, uint32_t frame, uint32_t vertex, bool normal)
{
    const zoe_reel_frame *at = &reel->frames[frame];
    const zoe_reel_vertex *v = &reel->vertices[vertex];
    const zoe_draft_mesh *mesh = &reel->draft.meshes[reel->draft.parts[v->part].mesh];
    const zoe_vec3 *own = (normal ? mesh->normals : mesh->positions).vectors + v->index;
    return zoe_vec3_lerp(own[(size_t)at->from * mesh->vertex_count],
                         own[(size_t)at->to * mesh->vertex_count], at->blend);
}

zoe_vec3 zoe_reel_position(const zoe_reel *reel, uint32_t frame, uint32_t vertex)
{
    return zoe_affine_point(model_from_mesh(reel, frame, reel->vertices[vertex].part),
                            vector_at(reel, frame, vertex, false));
}

zoe_vec3 zoe_reel_normal(const zoe_reel *reel, uint32_t frame, uint32_t vertex)
{
    const zoe_affine matrix = model_from_mesh(reel, frame, reel->vertices[vertex].part);
    return zoe_vec3_normalize(
        zoe_affine_vector(zoe_affine_for_normals(matrix), vector_at(reel, frame, vertex, true)));
}

zoe_box zoe_reel_box(const zoe_reel *reel, uint32_t frame)
{
    zoe_box box = ZOE_BOX_EMPTY;
    for (uint32_t v = 0; v < reel->vertex_count; v++)
        box = zoe_box_include(box, zoe_reel_position(reel, frame, v));
    return box;
}

static void add_part(zoe_reel *reel, uint32_t part)
{
    const zoe_draft_mesh *mesh = &reel->draft.meshes[reel->draft.parts[part].mesh];
    const bool mirrored = zoe_affine_determinant(model_from_mesh(reel, 0, part)) < 0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        zoe_reel_triangle *triangle = &reel->triangles[reel->triangle_count++];
        triangle->material = mesh->material;
        for (size_t c = 0; c < 3; c++)
            triangle->corners[mirrored ? c : zoe_turned_corner(c)] =
                reel->vertex_count + mesh->indices[3 * t + c];
    }
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        reel->vertices[reel->vertex_count++] =
            (zoe_reel_vertex){part, v, mesh->uvs ? mesh->uvs[v] : (zoe_vec2){0}};
}

static bool make_reel(const zoe_model *model, const zoe_reel_format *format, zoe_reel *reel,
                      zoe_error *error)
{
    const uint32_t triangles = zoe_model_triangle_count(model);
    if (model->technique != ZOE_VERTEX || triangles == 0)
        return zoe_fail(error, ZOE_BAD_USAGE, "%s holds only triangles animated per vertex",
                        format->name);
    if (triangles > format->most_triangles)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "%s holds %u triangles, and the model has %u; bake it with fewer",
                        format->name, format->most_triangles, triangles);
    if (!zoe_draft_from_model(&reel->draft, model, error) || !make_frames(reel, format, error))
        return false;
    reel->vertices = ZOE_NEW(&reel->draft.arena, zoe_reel_vertex, zoe_model_vertex_count(model));
    reel->triangles = ZOE_NEW(&reel->draft.arena, zoe_reel_triangle, triangles);
    if (!reel->vertices || !reel->triangles)
        return zoe_fail_memory(error);
    for (uint32_t p = 0; p < model->part_count; p++)
        add_part(reel, p);
    return true;
}

/* ---- Files ---- */

static void warn_of_colors(const zoe_model *model, const char *format, const zoe_error *error)
{
    for (uint32_t m = 0; m < model->mesh_count; m++)
        for (uint32_t v = 0; model->meshes[m].colors && v < model->meshes[m].vertex_count; v++)
            if (model->meshes[m].colors[v] != ZOE_WHITE) {
                zoe_warn(error, "%s has no vertex colours, so they are left out", format);
                return;
            }
}

bool zoe_reel_export(const zoe_model *model, const zoe_reel_format *format, const char *path,
                     zoe_files *files, zoe_error *error)
{
    zoe_reel reel = {zoe_draft_create(&files->arena->allocator)};
    zoe_buffer out = {files->arena}, list = {files->arena};
    const bool ok =
        make_reel(model, format, &reel, error) && format->write(&reel, path, files, &out, error);
    if (ok) {
        zoe_clip_list_write(&reel.clips, &list);
        warn_of_colors(model, format->name, error);
    }
    zoe_draft_destroy(&reel.draft);
    return ok && zoe_files_add(files, path, &out, error) &&
           zoe_files_add(files, zoe_format(files->arena, "%s.cfg", path), &list, error);
}

void zoe_quake_write_name(zoe_buffer *out, const char *name, size_t size)
{
    size_t length = strnlen(name, size - 1);
    while (length > 0 && (name[length] & 0xc0) == 0x80)
        length--;
    zoe_buffer_add(out, name, length);
    zoe_buffer_extend(out, size - length);
}

const char *zoe_quake_texture_path(const char *path, const char *ending, zoe_arena *arena,
                                   zoe_error *error)
{
    const char *texture = ending ? zoe_path_with_ending(path, ending, arena) : NULL;
    if (!texture)
        (void)zoe_fail_memory(error);
    else if (strlen(zoe_path_name(texture)) >= QUAKE_NAME_BYTES)
        zoe_error_set(error, ZOE_BAD_USAGE,
                      "a texture's name may have 63 bytes at most; choose a shorter file name");
    else
        return texture;
    return NULL;
}
