/* Meshes, in two passes. The first reads each primitive's triangles and learns which vertices they
 * use: primitives often share one long vertex array, and must not each copy all of it. The second,
 * once the totals are known to be within the limits, fetches those vertices. */
#include "formats/gltf/reader.h"

#include <stdio.h>

typedef struct primitive {
    const cJSON *json;
    uint32_t mesh, number;  /* for messages */
    uint32_t element_count; /* of each of its attributes */
    uint32_t *picks;        /* the element that each vertex comes from */
    zoe_json_list targets;
} primitive;

typedef struct mesh_plan {
    primitive *primitives; /* one for each of the draft's meshes */
    uint32_t *vertex_of;   /* for an element, its vertex plus one; all zero between primitives */
    uint32_t vertex_of_size;
    uint64_t vertices, triangles, shape_vertices;
    bool skipped; /* points or lines */
} mesh_plan;

/* ---- Triangles ---- */

/* Where in a primitive's list of indices a triangle's corner stands. */
static uint32_t corner_place(uint32_t mode, uint32_t triangle, uint32_t corner)
{
    if (mode == GLTF_TRIANGLE_FAN)
        return corner == 2 ? 0 : triangle + corner + 1;
    if (mode == GLTF_TRIANGLE_STRIP) /* every other triangle is turned round */
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    return 3 * triangle + corner;
}

static bool gather_triangles(const gltf_reader *reader, mesh_plan *plan, primitive *from,
                             const gltf_accessor *indices, uint32_t mode, zoe_draft_mesh *mesh)
{
    const uint32_t corners = 3 * mesh->triangle_count;
    if (from->element_count > plan->vertex_of_size) {
        plan->vertex_of_size = 2 * from->element_count;
        plan->vertex_of = ZOE_NEW(reader->scratch, uint32_t, plan->vertex_of_size);
    }
    from->picks = ZOE_TAKE(reader->scratch, uint32_t, ZOE_MIN(corners, from->element_count));
    mesh->indices = ZOE_TAKE(&reader->draft->arena, uint32_t, corners);
    if (!plan->vertex_of || !from->picks || !mesh->indices)
        return zoe_fail_memory(reader->error);

    for (uint32_t i = 0; i < corners; i++) {
        const uint32_t place = corner_place(mode, i / 3, i % 3);
        const uint32_t element = indices ? zoe_gltf_unsigned_at(indices, place) : place;
        if (element >= from->element_count)
            return zoe_fail(reader->error, ZOE_BAD_INPUT,
                            "index %u is %u, but there are only %u vertices", place, element,
                            from->element_count);
        if (!plan->vertex_of[element]) {
            from->picks[mesh->vertex_count] = element;
            plan->vertex_of[element] = ++mesh->vertex_count;
        }
        mesh->indices[i] = plan->vertex_of[element] - 1;
    }
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        plan->vertex_of[from->picks[v]] = 0;
    return true;
}

static bool add_to_plan(gltf_reader *reader, mesh_plan *plan, const primitive *from,
                        const zoe_draft_mesh *mesh)
{
    zoe_draft *draft = reader->draft;
    gltf_mesh *group = &reader->meshes[from->mesh];
    /* Flat normals give each corner its own vertex. */
    const bool flat = !zoe_json_get(zoe_json_get(from->json, "attributes"), "NORMAL");
    const uint64_t vertices = flat ? 3 * mesh->triangle_count : mesh->vertex_count;
    plan->vertices += vertices * group->uses;
    plan->shape_vertices += vertices * (1 + from->targets.count);
    if (!zoe_validate_count(plan->vertices, ZOE_MAX_VERTICES, "vertices", reader->error) ||
        !zoe_validate_count(plan->shape_vertices, ZOE_MAX_SHAPE_VERTICES,
                            "vertices times morph targets", reader->error) ||
        !zoe_validate_count(draft->mesh_count + 1, ZOE_MAX_PARTS, "primitives", reader->error))
        return false;

    const uint32_t index = draft->mesh_count;
    ZOE_APPEND(&draft->arena, draft->meshes, index);
    ZOE_APPEND(reader->scratch, plan->primitives, index);
    if (!draft->meshes || !plan->primitives)
        return zoe_fail_memory(reader->error);
    draft->meshes[draft->mesh_count++] = *mesh;
    plan->primitives[index] = *from;
    group->count++;
    group->target_count = ZOE_MAX(group->target_count, from->targets.count);
    return true;
}

static bool plan_primitive(gltf_reader *reader, mesh_plan *plan, primitive from, const char *name)
{
    const cJSON *attributes = zoe_json_get(from.json, "attributes");
    zoe_draft_mesh mesh = {name};
    uint32_t mode = GLTF_TRIANGLES;
    if (!cJSON_IsObject(attributes))
        return zoe_fail(reader->error, ZOE_BAD_INPUT, "\"attributes\" must be an object");
    if (!zoe_json_below(from.json, "mode", GLTF_TRIANGLE_FAN + 1, &mode, reader->error) ||
        !zoe_gltf_optional(reader, from.json, "material", &reader->json.materials,
                           &mesh.material) ||
        !zoe_json_array(from.json, "targets", reader->scratch, &from.targets, reader->error))
        return false;
    plan->skipped |= mode < GLTF_TRIANGLES;
    if (mode < GLTF_TRIANGLES || !zoe_json_get(attributes, "POSITION"))
        return true;

    gltf_accessor draco_indices = {0};
    if (!zoe_gltf_decode_draco(reader, from.json, &draco_indices))
        return false;
    const gltf_accessor *positions = zoe_gltf_accessor(reader, attributes, "POSITION", 3);
    const gltf_accessor *indices = NULL;
    if (!positions ||
        !zoe_validate_count(positions->count, ZOE_MAX_VERTICES, "vertices", reader->error))
        return false;
    if (draco_indices.width) {
        indices = &draco_indices;
        mode = GLTF_TRIANGLES;
    } else if (zoe_json_get(from.json, "indices")) {
        indices = zoe_gltf_accessor(reader, from.json, "indices", 1);
        if (!indices)
            return false;
        if (indices->component == GLTF_FLOAT)
            return zoe_fail(reader->error, ZOE_BAD_INPUT, "the indices must be integers");
    }
    const uint32_t listed = indices ? indices->count : positions->count;
    if (listed < 3)
        return true;
    from.element_count = positions->count;
    mesh.triangle_count = mode == GLTF_TRIANGLES ? listed / 3 : listed - 2;
    plan->triangles += (uint64_t)mesh.triangle_count * reader->meshes[from.mesh].uses;
    return zoe_validate_count(plan->triangles, ZOE_MAX_TRIANGLES, "triangles", reader->error) &&
           gather_triangles(reader, plan, &from, indices, mode, &mesh) &&
           add_to_plan(reader, plan, &from, &mesh);
}

static bool plan_mesh(gltf_reader *reader, mesh_plan *plan, uint32_t index)
{
    const cJSON *json = reader->json.meshes.items[index];
    const char *name = zoe_gltf_name(reader, json);
    zoe_json_list list;
    if (!zoe_json_array(json, "primitives", reader->scratch, &list, reader->error))
        return zoe_fail_in(reader->error, "meshes[%u]", index);
    reader->meshes[index].first = reader->draft->mesh_count;
    for (uint32_t i = 0; i < list.count; i++)
        if (!plan_primitive(reader, plan, (primitive){list.items[i], index, i}, name))
            return zoe_fail_in(reader->error, "meshes[%u].primitives[%u]", index, i);
    return true;
}

/* ---- Vertices ---- */

typedef struct vertex_job {
    gltf_reader *reader;
    const primitive *from;
    const cJSON *attributes;
    zoe_draft_mesh *mesh;
    zoe_arena *arena;
} vertex_job;

static const gltf_accessor *attribute(const vertex_job *job, const cJSON *object, const char *key,
                                      uint32_t width)
{
    const gltf_accessor *accessor = zoe_gltf_accessor(job->reader, object, key, width);
    if (!accessor || accessor->count >= job->from->element_count)
        return accessor;
    zoe_error_set(job->reader->error, ZOE_BAD_INPUT, "%s has %u elements, but POSITION has %u", key,
                  accessor->count, job->from->element_count);
    return NULL;
}

/* `floats` is NULL if there was no memory for it. */
static bool fetch(const vertex_job *job, const cJSON *object, const char *key, uint32_t width,
                  void *floats)
{
    if (!floats)
        return zoe_fail_memory(job->reader->error);
    const gltf_accessor *accessor = attribute(job, object, key, width);
    return accessor && zoe_gltf_floats(job->reader, accessor, job->from->picks,
                                       job->mesh->vertex_count, floats);
}

static bool read_shape(const vertex_job *job, const char *key, zoe_draft_shapes *shapes,
                       zoe_draft_shapes *deltas)
{
    const uint32_t count = job->mesh->vertex_count;
    const zoe_json_list *targets = &job->from->targets;
    *shapes = (zoe_draft_shapes){1, .vectors = ZOE_TAKE(job->arena, zoe_vec3, count)};
    if (!fetch(job, job->attributes, key, 3, shapes->vectors))
        return false;

    /* Every target needs position deltas, but normal deltas only if one target has them. */
    bool needed = targets->count && shapes == &job->mesh->positions;
    for (uint32_t t = 0; t < targets->count; t++)
        needed |= zoe_json_get(targets->items[t], key) != NULL;
    if (!needed)
        return true;
    deltas->count = targets->count;
    deltas->vectors = ZOE_NEW(job->arena, zoe_vec3, targets->count * count);
    if (!deltas->vectors)
        return zoe_fail_memory(job->reader->error);
    for (uint32_t t = 0; t < targets->count; t++)
        if (zoe_json_get(targets->items[t], key) &&
            !fetch(job, targets->items[t], key, 3, deltas->vectors + t * count))
            return zoe_fail_in(job->reader->error, "targets[%u]", t);
    return true;
}

/* A texture transform is applied here, once, so that nothing later knows of it. */
static bool read_uvs(const vertex_job *job)
{
    zoe_draft_mesh *mesh = job->mesh;
    const gltf_mapping map = mesh->material == ZOE_NONE ? (gltf_mapping){0, {1, 0}, {0, 1}}
                                                        : job->reader->mappings[mesh->material];
    char key[32];
    snprintf(key, sizeof key, "TEXCOORD_%u", map.set);
    if (!zoe_json_get(job->attributes, key))
        return true;
    mesh->uvs = ZOE_TAKE(job->arena, zoe_vec2, mesh->vertex_count);
    if (!fetch(job, job->attributes, key, 2, mesh->uvs))
        return false;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const zoe_vec2 uv = mesh->uvs[v];
        mesh->uvs[v] = (zoe_vec2){map.u.x * uv.x + map.v.x * uv.y + map.origin.x,
                                  map.u.y * uv.x + map.v.y * uv.y + map.origin.y};
    }
    return true;
}

static bool read_colors(const vertex_job *job)
{
    zoe_draft_mesh *mesh = job->mesh;
    if (!zoe_json_get(job->attributes, "COLOR_0"))
        return true;
    const gltf_accessor *colors = attribute(job, job->attributes, "COLOR_0", 0);
    if (!colors)
        return false;
    if (colors->width != 3 && colors->width != 4)
        return zoe_fail(job->reader->error, ZOE_BAD_INPUT, "COLOR_0 must be VEC3 or VEC4");
    mesh->colors = ZOE_TAKE(job->arena, zoe_color, mesh->vertex_count);
    if (!mesh->colors)
        return zoe_fail_memory(job->reader->error);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        float linear[4] = {0, 0, 0, 1};
        if (!zoe_gltf_floats(job->reader, colors, &job->from->picks[v], 1, linear))
            return false;
        mesh->colors[v] = zoe_color_from_linear(&job->reader->gamma, linear);
    }
    return true;
}

static const char *set_name(char name[static 32], const char *kind, uint32_t set)
{
    snprintf(name, 32, "%s_%u", kind, set);
    return name;
}

/* Four influences for each vertex, as the file has them. */
static bool read_influence_set(const vertex_job *job, uint32_t set)
{
    zoe_draft_mesh *mesh = job->mesh;
    char name[32];
    const gltf_accessor *joints = attribute(job, job->attributes, set_name(name, "JOINTS", set), 4);
    const gltf_accessor *weights =
        joints ? attribute(job, job->attributes, set_name(name, "WEIGHTS", set), 4) : NULL;
    if (!weights)
        return false;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const size_t at = (size_t)v * mesh->influence_count + 4 * set;
        float numbers[4];
        if (!zoe_gltf_floats(job->reader, joints, &job->from->picks[v], 1, numbers) ||
            !zoe_gltf_floats(job->reader, weights, &job->from->picks[v], 1, mesh->weights + at))
            return false;
        /* Exporters leave any number in a slot that has no weight. No skin has a joint 65535. */
        for (uint32_t k = 0; k < 4; k++) {
            const float joint = numbers[k] >= 0 ? zoe_min(numbers[k], UINT16_MAX) : UINT16_MAX;
            mesh->joints[at + k] = (uint16_t)(mesh->weights[at + k] == 0 ? 0 : joint);
        }
    }
    return true;
}

static bool read_influences(const vertex_job *job)
{
    zoe_draft_mesh *mesh = job->mesh;
    char name[32];
    uint32_t sets = 0;
    while (zoe_json_get(job->attributes, set_name(name, "JOINTS", sets)))
        if (!zoe_validate_count(4 * ++sets, ZOE_MAX_INFLUENCES, "joints on one vertex",
                                job->reader->error))
            return false;
    if (!sets)
        return true;
    mesh->influence_count = 4 * sets;
    mesh->joints = ZOE_TAKE(job->arena, uint16_t, mesh->vertex_count * mesh->influence_count);
    mesh->weights = ZOE_TAKE(job->arena, float, mesh->vertex_count * mesh->influence_count);
    if (!mesh->joints || !mesh->weights)
        return zoe_fail_memory(job->reader->error);
    for (uint32_t set = 0; set < sets; set++)
        if (!read_influence_set(job, set))
            return false;
    return true;
}

static bool read_vertices(gltf_reader *reader, const primitive *from, zoe_draft_mesh *mesh)
{
    const vertex_job job = {reader, from, zoe_json_get(from->json, "attributes"), mesh,
                            &reader->draft->arena};
    if (!read_shape(&job, "POSITION", &mesh->positions, &mesh->position_deltas) ||
        !read_uvs(&job) || !read_colors(&job) || !read_influences(&job))
        return false;
    if (zoe_json_get(job.attributes, "NORMAL"))
        return read_shape(&job, "NORMAL", &mesh->normals, &mesh->normal_deltas);
    return zoe_draft_mesh_flat_normals(mesh, job.arena) || zoe_fail_memory(reader->error);
}

bool zoe_gltf_read_meshes(gltf_reader *reader)
{
    mesh_plan plan = {0};
    for (uint32_t i = 0; i < reader->json.meshes.count; i++)
        if (reader->meshes[i].uses && !plan_mesh(reader, &plan, i))
            return false;
    /* A file may hold only a skeleton and its clips, for another model to play. */
    if (!plan.primitives && !reader->json.animations.count)
        return zoe_fail(reader->error, ZOE_UNSUPPORTED, "the scene has no triangles to draw%s",
                        plan.skipped ? ", only points or lines" : "");
    if (plan.skipped)
        zoe_warn(reader->error, "points and lines are left out; only triangles are drawn");
    for (uint32_t i = 0; plan.primitives && i < reader->draft->mesh_count; i++) {
        const primitive *from = &plan.primitives[i];
        if (!read_vertices(reader, from, &reader->draft->meshes[i]))
            return zoe_fail_in(reader->error, "meshes[%u].primitives[%u]", from->mesh,
                               from->number);
    }
    return true;
}
