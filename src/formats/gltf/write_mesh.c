/* Meshes. A draft's mesh is stored once, however many parts show it. */
#include "formats/gltf/writer.h"

#include <stdio.h>

typedef struct mesh_job {
    gltf_writer *writer;
    const zoe_draft_mesh *mesh;
    bool skinned;
    void *room; /* for four floats to a vertex */
} mesh_job;

static void add_attribute(const mesh_job *job, cJSON *json, const char *key, gltf_data data)
{
    data.count = job->mesh->vertex_count;
    data.target = GLTF_VERTEX_DATA;
    zoe_glb_number(job->writer, json, key, zoe_glb_accessor(job->writer, data));
}

static void add_floats(const mesh_job *job, cJSON *json, const char *key, const void *floats,
                       uint32_t width)
{
    add_attribute(job, json, key, (gltf_data){floats, .width = width, GLTF_FLOAT});
}

static void add_positions(const mesh_job *job, cJSON *json, const zoe_vec3 *positions)
{
    add_attribute(job, json, "POSITION",
                  (gltf_data){positions, .width = 3, GLTF_FLOAT, .bounded = true});
}

static zoe_vec3 unit_normal(zoe_vec3 normal)
{
    const zoe_vec3 unit = zoe_vec3_normalize(normal);
    return fabsf(zoe_vec3_length(unit) - 1) < 1e-4f ? unit : (zoe_vec3){0, 1, 0};
}

/* ---- Skin weights ---- */

typedef struct influences {
    uint32_t count;
    uint16_t joints[ZOE_MAX_INFLUENCES];
    float weights[ZOE_MAX_INFLUENCES];
} influences;

/* glTF requires each joint once, and a sum of 1. The heaviest come first, for engines that read
 * only four. */
static influences tidy_influences(const zoe_draft_mesh *mesh, uint32_t vertex)
{
    influences tidy = {0};
    const size_t first = (size_t)vertex * mesh->influence_count;
    double sum = 0;
    for (size_t i = first; i < first + mesh->influence_count; i++)
        sum += zoe_max(mesh->weights[i], 0);
    for (size_t i = first; i < first + mesh->influence_count; i++) {
        if (mesh->weights[i] <= 0)
            continue;
        uint32_t at = 0;
        while (at < tidy.count && tidy.joints[at] != mesh->joints[i])
            at++;
        tidy.count = ZOE_MAX(tidy.count, at + 1);
        const float weight = tidy.weights[at] + (float)(mesh->weights[i] / sum);
        for (; at > 0 && tidy.weights[at - 1] < weight; at--) {
            tidy.joints[at] = tidy.joints[at - 1];
            tidy.weights[at] = tidy.weights[at - 1];
        }
        tidy.joints[at] = mesh->joints[i];
        tidy.weights[at] = zoe_min(weight, 1);
    }
    return tidy.count ? tidy : (influences){1, {0}, {1}};
}

static void add_influences(const mesh_job *job, cJSON *attributes)
{
    const zoe_draft_mesh *mesh = job->mesh;
    uint16_t *joints = ZOE_TAKE(job->writer->scratch, uint16_t, 4 * mesh->vertex_count);
    float *weights = job->room;
    for (uint32_t set = 0, most = 1; joints && 4 * set < most; set++) {
        for (uint32_t v = 0; v < mesh->vertex_count; v++) {
            const influences tidy = tidy_influences(mesh, v);
            most = ZOE_MAX(most, tidy.count);
            for (uint32_t k = 0; k < 4; k++) {
                joints[4 * v + k] = tidy.joints[4 * set + k];
                weights[4 * v + k] = tidy.weights[4 * set + k];
            }
        }
        char key[32];
        snprintf(key, sizeof key, "JOINTS_%u", set);
        add_attribute(job, attributes, key, (gltf_data){joints, .width = 4, GLTF_UNSIGNED_SHORT});
        snprintf(key, sizeof key, "WEIGHTS_%u", set);
        add_floats(job, attributes, key, weights, 4);
    }
}

/* ---- Primitives ---- */

static void add_attributes(const mesh_job *job, cJSON *attributes)
{
    const zoe_draft_mesh *mesh = job->mesh;
    const zoe_draft *draft = job->writer->draft;
    add_positions(job, attributes, mesh->positions.vectors);

    zoe_vec3 *normals = job->room;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        normals[v] = unit_normal(mesh->normals.vectors[v]);
    add_floats(job, attributes, "NORMAL", normals, 3);

    if (mesh->uvs)
        add_floats(job, attributes, "TEXCOORD_0", mesh->uvs, 2);
    else if (mesh->material != ZOE_NONE && draft->materials[mesh->material].image != ZOE_NONE)
        add_floats(job, attributes, "TEXCOORD_0",
                   ZOE_NEW(job->writer->scratch, zoe_vec2, mesh->vertex_count), 2);
    if (mesh->colors) {
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            zoe_color_to_linear(&job->writer->gamma, mesh->colors[v], (float *)job->room + 4 * v);
        add_floats(job, attributes, "COLOR_0", job->room, 4);
    }
    if (job->skinned)
        add_influences(job, attributes);
}

static void add_frame(const mesh_job *job, cJSON *target, uint32_t frame)
{
    const uint32_t count = job->mesh->vertex_count;
    const zoe_vec3 *positions = job->mesh->positions.vectors, *normals = job->mesh->normals.vectors;
    zoe_vec3 *deltas = job->room;
    for (uint32_t v = 0; v < count; v++)
        deltas[v] = zoe_vec3_sub(positions[frame * count + v], positions[v]);
    add_positions(job, target, deltas);
    for (uint32_t v = 0; v < count; v++)
        deltas[v] = zoe_vec3_sub(unit_normal(normals[frame * count + v]), unit_normal(normals[v]));
    add_floats(job, target, "NORMAL", deltas, 3);
}

static void add_targets(const mesh_job *job, cJSON *targets)
{
    const zoe_draft_mesh *mesh = job->mesh;
    for (uint32_t t = 0; t < zoe_glb_target_count(mesh); t++) {
        cJSON *target = zoe_glb_object(job->writer, targets, NULL);
        const size_t first = (size_t)t * mesh->vertex_count;
        if (mesh->positions.count > 1) {
            add_frame(job, target, t + 1);
            continue;
        }
        add_positions(job, target, mesh->position_deltas.vectors + first);
        if (mesh->normal_deltas.count)
            add_floats(job, target, "NORMAL", mesh->normal_deltas.vectors + first, 3);
    }
}

static uint32_t write_indices(gltf_writer *writer, const zoe_draft_mesh *mesh)
{
    gltf_data data = {mesh->indices, 3 * mesh->triangle_count, 1, GLTF_UNSIGNED_INT,
                      GLTF_INDEX_DATA};
    /* 65535 cannot be an index, because graphics cards use it to restart a strip. */
    if (mesh->vertex_count <= UINT16_MAX) {
        uint16_t *narrow = ZOE_TAKE(writer->scratch, uint16_t, data.count);
        for (uint32_t i = 0; narrow && i < data.count; i++)
            narrow[i] = (uint16_t)mesh->indices[i];
        data.elements = narrow;
        data.component = GLTF_UNSIGNED_SHORT;
    }
    return zoe_glb_accessor(writer, data);
}

static void write_primitive(gltf_writer *writer, cJSON *json, zoe_draft_mesh mesh, bool skinned)
{
    const mesh_job job = {writer, &mesh, skinned,
                          ZOE_TAKE(writer->scratch, float, 4 * mesh.vertex_count)};
    /* Without normals a glTF is faceted, but a draft is smooth. */
    if (!job.room ||
        (!mesh.normals.count && !zoe_draft_mesh_smooth_normals(&mesh, writer->scratch))) {
        writer->json.failed = true;
        return;
    }
    add_attributes(&job, zoe_glb_object(writer, json, "attributes"));
    zoe_glb_number(writer, json, "indices", write_indices(writer, &mesh));
    if (mesh.material != ZOE_NONE)
        zoe_glb_number(writer, json, "material", mesh.material);
    if (zoe_glb_target_count(&mesh))
        add_targets(&job, zoe_glb_array(writer, json, "targets"));
}

static void add_weights(gltf_writer *writer, cJSON *json, const gltf_group *group)
{
    cJSON *rests = zoe_glb_array(writer, json, "weights");
    cJSON *names = zoe_glb_array(writer, zoe_glb_object(writer, json, "extras"), "targetNames");
    for (uint32_t t = 0; t < group->target_count; t++) {
        char frame[32];
        snprintf(frame, sizeof frame, "frame %u", t + 1);
        const zoe_morph_weight weight = writer->draft->technique == ZOE_VERTEX
                                            ? (zoe_morph_weight){frame}
                                            : writer->draft->weights[group->first_weight + t];
        zoe_glb_number(writer, rests, NULL, weight.rest);
        zoe_json_add_text(&writer->json, names, NULL, weight.name);
    }
}

void zoe_glb_write_meshes(gltf_writer *writer)
{
    const zoe_draft *draft = writer->draft;
    /* [mesh][skinned]: the primitive that was first written for it. */
    cJSON **written = ZOE_NEW(writer->scratch, cJSON *, 2 * draft->mesh_count);
    for (uint32_t g = 0; written && g < writer->group_count; g++) {
        const gltf_group *group = &writer->groups[g];
        const zoe_part *parts = draft->parts + group->first_part;
        const bool skinned = group->skin != ZOE_NONE;
        cJSON *json = zoe_glb_item(writer, &writer->meshes, draft->meshes[parts->mesh].name);
        cJSON *primitives = zoe_glb_array(writer, json, "primitives");
        for (uint32_t p = 0; p < group->part_count; p++) {
            cJSON **primitive = &written[2 * parts[p].mesh + skinned];
            if (*primitive) {
                zoe_json_add(&writer->json, primitives, NULL, cJSON_Duplicate(*primitive, true));
                continue;
            }
            *primitive = zoe_glb_object(writer, primitives, NULL);
            write_primitive(writer, *primitive, draft->meshes[parts[p].mesh], skinned);
        }
        if (group->target_count)
            add_weights(writer, json, group);
    }
}
