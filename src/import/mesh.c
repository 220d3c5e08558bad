/* Triangles, vertices and morph targets. */
#include "core/hash.h"
#include "import/import.h"

#include <assimp/material.h>
#include <string.h>

static zoe_draft_shapes copy_shape(const struct aiVector3D *vectors, uint32_t count,
                                   zoe_arena *arena)
{
    zoe_draft_shapes shape = {1, .vectors = ZOE_TAKE(arena, zoe_vec3, count)};
    for (uint32_t v = 0; shape.vectors && v < count; v++)
        shape.vectors[v] = import_vec3(vectors[v]);
    return shape;
}

/* Assimp's targets are whole shapes, and ours are differences. */
static zoe_draft_shapes subtract_base(const struct aiMesh *from, bool normals, zoe_arena *arena)
{
    const size_t count = from->mNumVertices;
    const struct aiVector3D *base = normals ? from->mNormals : from->mVertices;
    zoe_vec3 *deltas = ZOE_NEW(arena, zoe_vec3, from->mNumAnimMeshes * count);
    for (uint32_t t = 0; deltas && t < from->mNumAnimMeshes; t++) {
        const struct aiAnimMesh *target = from->mAnimMeshes[t];
        const struct aiVector3D *shape = normals ? target->mNormals : target->mVertices;
        for (size_t v = 0; shape && v < ZOE_MIN(count, target->mNumVertices); v++)
            deltas[t * count + v] = zoe_vec3_sub(import_vec3(shape[v]), import_vec3(base[v]));
    }
    return (zoe_draft_shapes){from->mNumAnimMeshes, .vectors = deltas};
}

/* Files have normals that are zero, and Assimp marks unknown ones with NaN. */
static bool has_usable_normals(const struct aiMesh *from)
{
    bool any = false;
    for (uint32_t v = 0; from->mNormals && v < from->mNumVertices; v++) {
        const float length = zoe_vec3_length(import_vec3(from->mNormals[v]));
        if (!isfinite(length))
            return false;
        any |= length > 0;
    }
    return any;
}

static zoe_vec2 *copy_uvs(const importer *job, const struct aiMesh *from)
{
    const struct aiMaterial *material = job->scene->mMaterials[from->mMaterialIndex];
    int set = 0;
    float placing[4] = {0, 0, 1, 1}; /* offset and tiling */
    unsigned size = ZOE_COUNT(placing);
    aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC_DIFFUSE(0), &set, NULL);
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), placing, &size);
    const bool exists =
        set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS && from->mTextureCoords[set];
    const struct aiVector3D *given = from->mTextureCoords[exists ? set : 0];
    zoe_vec2 *uvs = given ? ZOE_TAKE(job->arena, zoe_vec2, from->mNumVertices) : NULL;
    for (uint32_t v = 0; uvs && v < from->mNumVertices; v++)
        uvs[v] = (zoe_vec2){given[v].x * placing[2] + placing[0],
                            1 - (given[v].y * placing[3] + placing[1])};
    return uvs;
}

bool import_mesh(const importer *job, const struct aiMesh *from, zoe_draft_mesh *mesh)
{
    zoe_arena *arena = job->arena;
    const uint32_t count = from->mNumVertices;
    *mesh = (zoe_draft_mesh){.name = from->mName.data,
                             .vertex_count = count,
                             .material = from->mMaterialIndex,
                             .indices = ZOE_TAKE(arena, uint32_t, 3 * (size_t)from->mNumFaces),
                             .positions = copy_shape(from->mVertices, count, arena),
                             .position_deltas = subtract_base(from, false, arena),
                             .uvs = copy_uvs(job, from)};
    for (uint32_t f = 0; mesh->indices && f < from->mNumFaces; f++) {
        const uint32_t *corners = from->mFaces[f].mIndices;
        if (from->mFaces[f].mNumIndices == 3 &&
            ZOE_MAX(ZOE_MAX(corners[0], corners[1]), corners[2]) < count)
            memcpy(mesh->indices + 3 * mesh->triangle_count++, corners, 3 * sizeof *corners);
    }
    if (has_usable_normals(from)) {
        mesh->normals = copy_shape(from->mNormals, count, arena);
        mesh->normal_deltas = subtract_base(from, true, arena);
    }
    mesh->colors = from->mColors[0] ? ZOE_TAKE(arena, zoe_color, count) : NULL;
    for (uint32_t v = 0; mesh->colors && v < count; v++) {
        const struct aiColor4D color = from->mColors[0][v];
        mesh->colors[v] = zoe_color_from_floats(color.r, color.g, color.b, color.a);
    }
    return !arena->failed;
}

/* ---- Welding ---- */

static void describe_shapes(zoe_buffer *record, const zoe_draft_shapes *shapes, size_t count,
                            uint32_t vertex)
{
    for (uint32_t s = 0; s < shapes->count; s++)
        zoe_buffer_add(record, &shapes->vectors[s * count + vertex], sizeof(zoe_vec3));
}

/* Everything about a vertex, as bytes. */
static void describe(zoe_buffer *record, const zoe_draft_mesh *mesh, uint32_t vertex)
{
    const size_t slots = mesh->influence_count;
    record->size = 0;
    describe_shapes(record, &mesh->positions, mesh->vertex_count, vertex);
    describe_shapes(record, &mesh->normals, mesh->vertex_count, vertex);
    describe_shapes(record, &mesh->position_deltas, mesh->vertex_count, vertex);
    describe_shapes(record, &mesh->normal_deltas, mesh->vertex_count, vertex);
    if (mesh->uvs)
        zoe_buffer_add(record, &mesh->uvs[vertex], sizeof *mesh->uvs);
    if (mesh->colors)
        zoe_buffer_u32(record, mesh->colors[vertex]);
    if (slots) {
        zoe_buffer_add(record, mesh->joints + vertex * slots, slots * sizeof *mesh->joints);
        zoe_buffer_add(record, mesh->weights + vertex * slots, slots * sizeof *mesh->weights);
    }
}

bool import_weld(zoe_draft_mesh *mesh, zoe_arena *arena)
{
    uint32_t *picks = ZOE_NEW(arena, uint32_t, mesh->vertex_count), kept = 0;
    zoe_table seen = {arena};
    zoe_buffer record = {arena}, other = {arena};
    for (size_t i = 0; picks && i < 3 * (size_t)mesh->triangle_count; i++) {
        describe(&record, mesh, mesh->indices[i]);
        uint64_t key = 1;
        for (size_t at = 0; at < record.size; at++)
            key = zoe_hash(key, record.data[at]);
        /* Should unlike vertices share a hash, the later one takes the next key. */
        uint32_t vertex;
        do {
            vertex = zoe_table_put(&seen, key++, NULL, kept);
            if (vertex == kept)
                picks[kept++] = mesh->indices[i];
            if (vertex != ZOE_NONE)
                describe(&other, mesh, picks[vertex]);
            if (!record.data || !other.data || arena->failed)
                return false;
        } while (memcmp(record.data, other.data, record.size) != 0);
        mesh->indices[i] = vertex;
    }
    return picks && zoe_draft_mesh_pick_vertices(mesh, picks, kept, arena);
}
