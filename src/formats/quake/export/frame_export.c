#include "formats/quake/export/frame_export.h"

#include "formats/quake/export/game.h"
#include "formats/quake/frame_names.h"
#include "formats/quake/layout.h"
#include "formats/quake/space.h"
#include "formats/reading.h"

#include <string.h>

#define SNAP 1e-3f /* of the time between two frame keys */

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
                   zoe_frame_export_frame *frame)
{
    const span at = locate(&clip->frame_keys->seconds, sizeof(zoe_frame_key), clip->frame_key_count,
                           seconds, draft->stepped);
    zoe_affine *matrices = ZOE_TAKE(&draft->arena, zoe_affine, draft->node_count);
    zoe_transform *poses = ZOE_TAKE(&draft->arena, zoe_transform, draft->node_count);
    if (!matrices || !poses)
        return false;
    *frame = (zoe_frame_export_frame){"", clip->frame_keys[at.from].frame,
                                      clip->frame_keys[at.to].frame, at.blend, matrices};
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

/* Evenly timed frame keys become a frame each. Others are sampled at their shortest gap. */
static zoe_clip_row plan_row(const zoe_draft_clip *clip)
{
    const float seconds = clip->duration_seconds;
    const zoe_frame_key *frame_keys = clip->frame_keys,
                        *last = &frame_keys[clip->frame_key_count - 1];
    zoe_clip_row row = {clip->name, .count = 1, .frames_per_second = 10};
    if (seconds < 1e-6f)
        return row;
    float gap = seconds;
    for (const zoe_frame_key *frame_key = frame_keys; frame_key < last; frame_key++)
        gap = frame_key[1].seconds > frame_key->seconds
                  ? zoe_min(gap, frame_key[1].seconds - frame_key->seconds)
                  : gap;
    const float most = zoe_max((float)clip->frame_key_count, 60 * seconds);
    row.count = (uint32_t)(zoe_clamp(seconds / gap, 1, most) + 0.5f);
    row.frames_per_second = (float)row.count / seconds;
    /* A loop that ends on its first frame need not store it twice. */
    if (last->frame == frame_keys->frame && !clip->once)
        row.looping = row.count;
    else
        row.count++;
    return row;
}

static bool make_frames(zoe_frame_export *frame_export, const zoe_frame_export_format *format,
                        zoe_error *error)
{
    zoe_draft *draft = &frame_export->draft;
    const zoe_draft_clip rest = {"rest", .frame_key_count = 1, .frame_keys = &(zoe_frame_key){0}};
    const zoe_draft_clip *clips = draft->clip_count ? draft->clips : &rest;
    const uint32_t count = ZOE_MAX(draft->clip_count, 1);
    frame_export->clips =
        (zoe_clip_list){count, ZOE_NEW(&draft->arena, zoe_clip_row, count), draft->stepped};
    frame_export->frames = ZOE_NEW(&draft->arena, zoe_frame_export_frame, format->most_frames);
    if (!frame_export->clips.rows || !frame_export->frames)
        return zoe_fail_memory(error);
    uint64_t total = 0;
    for (uint32_t c = 0; c < count; c++) {
        frame_export->clips.rows[c] = plan_row(&clips[c]);
        total += frame_export->clips.rows[c].count;
    }
    if (total > format->most_frames)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "%s holds %u frames, and these clips need %.0f; bake fewer clips, or at a "
                        "lower frame rate",
                        format->name, format->most_frames, (double)total);

    zoe_table stems = {&draft->arena};
    for (uint32_t c = 0; c < count; c++) {
        zoe_clip_row *row = &frame_export->clips.rows[c];
        const int digits = row->count < 100 ? 2 : row->count < 1000 ? 3 : 4;
        const char *stem =
            zoe_frame_stem(row->name, (size_t)(QUAKE_FRAME_NAME_BYTES - 1 - digits), &stems);
        row->first = frame_export->frame_count;
        for (uint32_t i = 0; i < row->count; i++) {
            zoe_frame_export_frame *frame = &frame_export->frames[frame_export->frame_count++];
            if (!stem || !sample(draft, &clips[c], (float)i / row->frames_per_second, frame))
                return zoe_fail_memory(error);
            if (!(frame->name = zoe_format(&draft->arena, "%s%0*u", stem, digits, i + 1)))
                return zoe_fail_memory(error);
        }
    }
    return true;
}

/* ---- Space ---- */

static zoe_affine model_from_mesh(const zoe_frame_export *frame_export, uint32_t frame,
                                  uint32_t part)
{
    const uint32_t node = frame_export->draft.parts[part].node;
    return node == ZOE_NONE ? ZOE_AFFINE_IDENTITY
                            : frame_export->frames[frame].model_from_node[node];
}

static zoe_vec3 vector_at(const zoe_frame_export *frame_export, uint32_t frame, uint32_t vertex,
                          bool normal)
{
    const zoe_frame_export_frame *at = &frame_export->frames[frame];
    const zoe_frame_export_vertex *v = &frame_export->vertices[vertex];
    const zoe_draft_mesh *mesh =
        &frame_export->draft.meshes[frame_export->draft.parts[v->part].mesh];
    const zoe_vec3 *own = (normal ? mesh->normals : mesh->positions).vectors + v->index;
    return zoe_vec3_lerp(own[(size_t)at->from * mesh->vertex_count],
                         own[(size_t)at->to * mesh->vertex_count], at->blend);
}

zoe_vec3 zoe_frame_export_position(const zoe_frame_export *frame_export, uint32_t frame,
                                   uint32_t vertex)
{
    return zoe_affine_point(
        model_from_mesh(frame_export, frame, frame_export->vertices[vertex].part),
        vector_at(frame_export, frame, vertex, false));
}

zoe_vec3 zoe_frame_export_normal(const zoe_frame_export *frame_export, uint32_t frame,
                                 uint32_t vertex)
{
    const zoe_affine matrix =
        model_from_mesh(frame_export, frame, frame_export->vertices[vertex].part);
    return zoe_vec3_normalize(zoe_affine_vector(zoe_affine_for_normals(matrix),
                                                vector_at(frame_export, frame, vertex, true)));
}

zoe_box zoe_frame_export_box(const zoe_frame_export *frame_export, uint32_t frame)
{
    zoe_box box = ZOE_BOX_EMPTY;
    for (uint32_t v = 0; v < frame_export->vertex_count; v++)
        box = zoe_box_include(box, zoe_frame_export_position(frame_export, frame, v));
    return box;
}

static void add_part(zoe_frame_export *frame_export, uint32_t part)
{
    const zoe_draft_mesh *mesh = &frame_export->draft.meshes[frame_export->draft.parts[part].mesh];
    const bool mirrored = zoe_affine_determinant(model_from_mesh(frame_export, 0, part)) < 0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        zoe_frame_export_triangle *triangle =
            &frame_export->triangles[frame_export->triangle_count++];
        triangle->material = mesh->material;
        for (size_t c = 0; c < 3; c++)
            triangle->corners[mirrored ? c : zoe_turned_corner(c)] =
                frame_export->vertex_count + mesh->indices[3 * t + c];
    }
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        frame_export->vertices[frame_export->vertex_count++] =
            (zoe_frame_export_vertex){part, v, mesh->uvs ? mesh->uvs[v] : (zoe_vec2){0}};
}

static bool make_frame_export(const zoe_model *model, const zoe_frame_export_format *format,
                              zoe_frame_export *frame_export, zoe_error *error)
{
    const uint32_t triangles = zoe_model_triangle_count(model);
    if (model->technique != ZOE_VERTEX || triangles == 0)
        return zoe_fail(error, ZOE_BAD_USAGE, "%s holds only triangles animated per vertex",
                        format->name);
    if (triangles > format->most_triangles)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "%s holds %u triangles, and the model has %u; bake it with fewer",
                        format->name, format->most_triangles, triangles);
    if (!zoe_draft_from_model(&frame_export->draft, model, error) ||
        !make_frames(frame_export, format, error))
        return false;
    frame_export->vertices =
        ZOE_NEW(&frame_export->draft.arena, zoe_frame_export_vertex, zoe_model_vertex_count(model));
    frame_export->triangles =
        ZOE_NEW(&frame_export->draft.arena, zoe_frame_export_triangle, triangles);
    if (!frame_export->vertices || !frame_export->triangles)
        return zoe_fail_memory(error);
    for (uint32_t p = 0; p < model->part_count; p++)
        add_part(frame_export, p);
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

bool zoe_frame_export_write(zoe_frame_export frame_export, const zoe_model *model,
                            const zoe_frame_export_format *format, zoe_files *files,
                            zoe_error *error)
{
    const char *path = frame_export.path;
    zoe_buffer out = {files->arena}, list = {files->arena};
    frame_export.draft = zoe_draft_create(&files->arena->allocator);
    const bool ok = make_frame_export(model, format, &frame_export, error) &&
                    format->write(&frame_export, files, &out, error);
    if (ok) {
        zoe_clip_list_write(&frame_export.clips, &list);
        warn_of_colors(model, format->name, error);
        zoe_quake_advise_folder(&frame_export, error);
    }
    zoe_draft_destroy(&frame_export.draft);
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
