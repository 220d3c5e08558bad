#include "formats/laya/mesh.h"

#include "asset/validate.h"
#include "formats/io/table.h"
#include "formats/reading.h"

#include <string.h>

enum { V0301, V0400, V0401, V05, V0501, PACKED_05, PACKED_0501 };
static const char *const versions[] = {"LAYAMODEL:0301",
                                       "LAYAMODEL:0400",
                                       "LAYAMODEL:0401",
                                       "LAYAMODEL:05",
                                       "LAYAMODEL:0501",
                                       "LAYAMODEL:COMPRESSION_05",
                                       "LAYAMODEL:COMPRESSION_0501",
                                       NULL};

static bool is_old(const zoe_laya_mesh *mesh)
{
    return mesh->file.version < V05;
}

static bool is_packed(const zoe_laya_mesh *mesh)
{
    return mesh->file.version >= PACKED_05;
}

static bool has_float_slots(const zoe_laya_mesh *mesh)
{
    return mesh->file.version < V0401;
}

/* ---- The MESH block ---- */

static bool read_layout(zoe_laya_mesh *mesh, const char *layout, zoe_error *error)
{
    static const struct {
        const char *name;
        uint32_t plain, packed; /* bytes */
    } attributes[] = {{"POSITION", 12, 6}, {"NORMAL", 12, 3},      {"COLOR", 16, 4},
                      {"UV", 8, 4},        {"BLENDWEIGHT", 16, 4}, {"BLENDINDICES", 4, 4},
                      {"TANGENT", 16, 4},  {"UV1", 8, 4}};
    memset(mesh->offsets, 0xff, sizeof mesh->offsets);
    for (size_t length; *layout; layout += length + (layout[length] == ',')) {
        length = strcspn(layout, ",");
        size_t a = 0;
        while (a < ZOE_COUNT(attributes) &&
               (strncmp(layout, attributes[a].name, length) != 0 || attributes[a].name[length]))
            a++;
        if (a == ZOE_COUNT(attributes))
            return zoe_fail(error, ZOE_UNSUPPORTED, "the vertex attribute \"%.*s\" is unknown",
                            (int)ZOE_MIN(length, 40), layout);
        if (a < ZOE_LAYA_USED_ATTRIBUTES)
            mesh->offsets[a] = mesh->stride;
        mesh->stride += a == ZOE_LAYA_SLOTS && has_float_slots(mesh) ? 16
                        : is_packed(mesh)                            ? attributes[a].packed
                                                                     : attributes[a].plain;
    }
    return mesh->offsets[ZOE_LAYA_POSITION] != ZOE_NONE ||
           zoe_fail(error, ZOE_BAD_INPUT, "its vertices have no POSITION");
}

/* Reads an offset and a size in bytes. */
static zoe_cursor read_span(zoe_laya_file *file)
{
    const uint32_t offset = zoe_cursor_u32(&file->in), size = zoe_cursor_u32(&file->in);
    return zoe_bytes_section(file->in.bytes, file->base + offset, size, 1);
}

static bool read_mesh_block(zoe_laya_mesh *mesh, zoe_arena *scratch, zoe_error *error)
{
    zoe_laya_file *file = &mesh->file;
    mesh->name = zoe_laya_string(file);
    const uint32_t buffers = zoe_cursor_u16(&file->in);
    const uint32_t offset = zoe_cursor_u32(&file->in), size = zoe_cursor_u32(&file->in);
    const char *layout = zoe_laya_string(file);
    if (file->in.failed)
        return zoe_laya_fail_short(error);
    if (buffers != 1)
        return zoe_fail(error, ZOE_UNSUPPORTED, "it has %u vertex buffers, not one", buffers);
    if (!read_layout(mesh, layout, error))
        return false;
    mesh->vertex_count = is_old(mesh) ? size / mesh->stride : size;
    mesh->vertices =
        zoe_bytes_section(file->in.bytes, file->base + offset, mesh->vertex_count, mesh->stride);
    mesh->index_size = !is_old(mesh) && mesh->vertex_count > 65535 ? 4 : 2;
    mesh->indices = read_span(file);
    if (file->version == V0501 || file->version == PACKED_0501)
        zoe_cursor_take(&file->in, 6, sizeof(float)); /* bounds */

    mesh->bone_count = zoe_cursor_u16(&file->in);
    mesh->bone_names = ZOE_NEW(scratch, const char *, mesh->bone_count);
    if (!mesh->bone_names)
        return zoe_fail_memory(error);
    for (uint32_t b = 0; b < mesh->bone_count; b++)
        mesh->bone_names[b] = zoe_laya_string(file);
    /* Old files hold the bind matrices first, and their inverses second. */
    if (is_old(mesh))
        read_span(file);
    mesh->matrices = read_span(file);
    return (!file->in.failed && !mesh->vertices.failed && !mesh->indices.failed &&
            mesh->matrices.bytes.size / 64 >= mesh->bone_count) ||
           zoe_laya_fail_short(error);
}

bool zoe_laya_mesh_open(const zoe_source *source, zoe_laya_mesh *mesh, zoe_error *error)
{
    *mesh = (zoe_laya_mesh){0};
    zoe_laya_file *file = &mesh->file;
    if (!zoe_laya_open(source, versions, file, error))
        return false;
    mesh->submeshes = ZOE_NEW(source->scratch, uint32_t, file->block_count);
    if (!mesh->submeshes)
        return zoe_fail_memory(error);
    for (uint32_t b = 0; b < file->block_count; b++) {
        zoe_cursor_seek(&file->in, zoe_cursor_u32(&file->blocks));
        zoe_cursor_u32(&file->blocks);
        const char *kind = zoe_laya_string(file);
        if (file->in.failed)
            return zoe_laya_fail_short(error);
        if (strcmp(kind, b == 0 ? "MESH" : "SUBMESH") != 0)
            return zoe_fail(error, ZOE_BAD_INPUT, "block %u is \"%.40s\", which is out of place", b,
                            kind);
        if (b > 0)
            mesh->submeshes[mesh->submesh_count++] = (uint32_t)file->in.at;
        else if (!read_mesh_block(mesh, source->scratch, error))
            return false;
    }
    return true;
}

bool zoe_laya_bind_matrices(const zoe_laya_mesh *mesh, zoe_arena *arena, zoe_skin *skin)
{
    zoe_affine *matrices = ZOE_TAKE(arena, zoe_affine, mesh->bone_count);
    zoe_vec3 *bottom_rows = ZOE_TAKE(arena, zoe_vec3, mesh->bone_count);
    zoe_cursor in = mesh->matrices;
    for (uint32_t b = 0; matrices && bottom_rows && b < mesh->bone_count; b++) {
        float columns[16];
        for (int i = 0; i < 16; i++)
            columns[i] = zoe_cursor_float(&in);
        matrices[b] = zoe_affine_from_columns(columns);
        bottom_rows[b] = (zoe_vec3){columns[3], columns[7], columns[11]};
    }
    skin->joint_count = mesh->bone_count;
    skin->joint_from_mesh = matrices;
    skin->bottom_rows = bottom_rows;
    return matrices && bottom_rows;
}

/* ---- SUBMESH blocks ---- */

typedef struct batch {
    uint32_t first_index, index_count;
    zoe_cursor palette;
} batch;

typedef struct pick {
    uint32_t vertex;
    const batch *in;
} pick;

static void read_attribute(const zoe_laya_mesh *mesh, uint32_t vertex, int attribute, int count,
                           float *values)
{
    zoe_cursor in = mesh->vertices;
    zoe_cursor_seek(&in, (uint64_t)vertex * mesh->stride + mesh->offsets[attribute]);
    for (int i = 0; i < count; i++) {
        if (attribute == ZOE_LAYA_SLOTS && !has_float_slots(mesh))
            values[i] = zoe_cursor_u8(&in);
        else if (!is_packed(mesh) || attribute == ZOE_LAYA_POSITION || attribute == ZOE_LAYA_UV)
            values[i] = zoe_laya_number(&in, is_packed(mesh));
        else if (attribute == ZOE_LAYA_NORMAL)
            values[i] = (float)zoe_cursor_u8(&in) / 127.5f - 1;
        else
            values[i] = (float)zoe_cursor_u8(&in) / 255;
    }
}

static bool read_influences(const zoe_laya_mesh *mesh, pick from, uint16_t joints[4],
                            float weights[4], zoe_error *error)
{
    const uint32_t entry_size = mesh->file.version == V0301 ? 1 : 2;
    float slots[4];
    read_attribute(mesh, from.vertex, ZOE_LAYA_WEIGHTS, 4, weights);
    read_attribute(mesh, from.vertex, ZOE_LAYA_SLOTS, 4, slots);
    for (int i = 0; i < 4; i++) {
        if (weights[i] == 0)
            continue;
        zoe_cursor palette = from.in->palette;
        zoe_cursor_seek(&palette, entry_size * (uint64_t)zoe_clamp(slots[i], 0, 1e9f));
        joints[i] = entry_size == 1 ? zoe_cursor_u8(&palette) : zoe_cursor_u16(&palette);
        if (palette.failed || !(slots[i] >= 0) || joints[i] >= mesh->bone_count)
            return zoe_fail(error, ZOE_BAD_INPUT, "vertex %u names a bone that is not there",
                            from.vertex);
    }
    return true;
}

static bool read_vertices(const zoe_laya_mesh *mesh, const pick *picks, bool skinned,
                          zoe_arena *arena, zoe_draft_mesh *out, zoe_error *error)
{
    const size_t count = out->vertex_count;
    out->positions = (zoe_draft_shapes){1, 0, ZOE_TAKE(arena, zoe_vec3, count)};
    if (mesh->offsets[ZOE_LAYA_NORMAL] != ZOE_NONE)
        out->normals = (zoe_draft_shapes){1, 0, ZOE_TAKE(arena, zoe_vec3, count)};
    out->uvs = mesh->offsets[ZOE_LAYA_UV] != ZOE_NONE ? ZOE_TAKE(arena, zoe_vec2, count) : NULL;
    out->colors =
        mesh->offsets[ZOE_LAYA_COLOR] != ZOE_NONE ? ZOE_TAKE(arena, zoe_color, count) : NULL;
    if (skinned) {
        out->influence_count = 4;
        out->joints = ZOE_NEW(arena, uint16_t, 4 * count);
        out->weights = ZOE_NEW(arena, float, 4 * count);
    }
    if (arena->failed)
        return zoe_fail_memory(error);
    for (size_t v = 0; v < count; v++) {
        float n[4];
        read_attribute(mesh, picks[v].vertex, ZOE_LAYA_POSITION, 3, n);
        out->positions.vectors[v] = (zoe_vec3){n[0], n[1], n[2]};
        if (out->normals.vectors) {
            read_attribute(mesh, picks[v].vertex, ZOE_LAYA_NORMAL, 3, n);
            out->normals.vectors[v] = zoe_vec3_normalize((zoe_vec3){n[0], n[1], n[2]});
        }
        if (out->uvs) {
            read_attribute(mesh, picks[v].vertex, ZOE_LAYA_UV, 2, n);
            out->uvs[v] = (zoe_vec2){n[0], n[1]};
        }
        if (out->colors) {
            read_attribute(mesh, picks[v].vertex, ZOE_LAYA_COLOR, 4, n);
            out->colors[v] = zoe_color_from_floats(n[0], n[1], n[2], n[3]);
        }
        if (skinned &&
            !read_influences(mesh, picks[v], out->joints + 4 * v, out->weights + 4 * v, error))
            return false;
    }
    return true;
}

static bool read_batches(const zoe_laya_mesh *mesh, uint32_t submesh, zoe_arena *scratch,
                         batch **batches, uint32_t *count, zoe_error *error)
{
    zoe_laya_file file = mesh->file;
    zoe_cursor_seek(&file.in, mesh->submeshes[submesh] + (is_old(mesh) ? 10u : 2u));
    const uint32_t first_index = zoe_cursor_u32(&file.in), index_count = zoe_cursor_u32(&file.in);
    const uint32_t listed = zoe_cursor_u16(&file.in);
    *count = ZOE_MAX(listed, 1);
    *batches = ZOE_NEW(scratch, batch, *count);
    if (!*batches)
        return zoe_fail_memory(error);
    **batches = (batch){first_index, index_count};
    for (batch *b = *batches; b < *batches + listed; b++) {
        b->first_index = zoe_cursor_u32(&file.in);
        b->index_count = zoe_cursor_u32(&file.in);
        b->palette = read_span(&file);
    }
    uint64_t total = 0;
    const size_t held = mesh->indices.bytes.size / mesh->index_size;
    for (const batch *b = *batches; b < *batches + *count; b++) {
        total += b->index_count;
        if (file.in.failed || (uint64_t)b->first_index + b->index_count > held || total > held ||
            b->index_count % 3)
            return zoe_laya_fail_short(error);
    }
    return zoe_validate_count(total / 3, ZOE_MAX_TRIANGLES, "triangles", error);
}

bool zoe_laya_submesh(const zoe_laya_mesh *mesh, uint32_t submesh, bool skinned, zoe_arena *arena,
                      zoe_arena *scratch, zoe_draft_mesh *out, zoe_error *error)
{
    batch *batches;
    uint32_t batch_count;
    if (!read_batches(mesh, submesh, scratch, &batches, &batch_count, error))
        return false;
    *out = (zoe_draft_mesh){.name = zoe_arena_text(arena, mesh->name)};
    for (uint32_t b = 0; b < batch_count; b++)
        out->triangle_count += batches[b].index_count / 3;
    out->indices = ZOE_TAKE(arena, uint32_t, 3 * (size_t)out->triangle_count);
    pick *picks = ZOE_NEW(scratch, pick, 3 * (size_t)out->triangle_count);
    if (!out->indices || !picks)
        return zoe_fail_memory(error);

    zoe_table numbers = {scratch};
    for (uint32_t b = 0, corner = 0; b < batch_count; b++) {
        zoe_cursor in = mesh->indices;
        zoe_cursor_seek(&in, (uint64_t)batches[b].first_index * mesh->index_size);
        for (uint32_t i = 0; i < batches[b].index_count; i++, corner++) {
            const uint32_t vertex =
                mesh->index_size == 2 ? zoe_cursor_u16(&in) : zoe_cursor_u32(&in);
            if (vertex >= mesh->vertex_count)
                return zoe_fail(error, ZOE_BAD_INPUT, "a triangle names vertex %u, of only %u",
                                vertex, mesh->vertex_count);
            const uint32_t own =
                zoe_table_put(&numbers, (uint64_t)b << 32 | vertex, NULL, out->vertex_count);
            if (own == ZOE_NONE)
                return zoe_fail_memory(error);
            if (own == out->vertex_count)
                picks[out->vertex_count++] = (pick){vertex, &batches[b]};
            out->indices[zoe_turned_corner(corner)] = own;
        }
    }
    return read_vertices(mesh, picks, skinned, arena, out, error);
}
