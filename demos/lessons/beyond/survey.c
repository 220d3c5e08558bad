/* Studies a model from outside, with zoe_player_fetch() and zoe_player_locate(). The public header
 * gives no skin weights, so each vertex is given to the node in whose space it moves least. */
#include "demos/lessons/beyond/beyond.h"

#include <stdio.h>

#define SPACING 0.005f

zoe_node_name zoe_node_name_of(uint32_t node)
{
    zoe_node_name name;
    snprintf(name.text, sizeof name.text, "%lu", (unsigned long)node);
    return name;
}

static zoe_vec3 vector_at(const float *floats, size_t index)
{
    return (zoe_vec3){floats[3 * index], floats[3 * index + 1], floats[3 * index + 2]};
}

static zoe_status fetch(const zoe_survey *survey, uint32_t frame,
                        const zoe_mesh_desc *const **meshes, uint32_t *count)
{
    const zoe_status status = zoe_player_seek(survey->player, 0, (float)frame / ZOE_SURVEY_FRAMES);
    return status ? status : zoe_player_fetch(survey->player, NULL, meshes, count);
}

static zoe_vec3 times_bytes(zoe_vec3 color, const uint8_t *bytes)
{
    return (zoe_vec3){color.x * (float)bytes[0] / 255, color.y * (float)bytes[1] / 255,
                      color.z * (float)bytes[2] / 255};
}

/* Returns false where the texture has a hole. */
static bool sample_surface(const zoe_mesh_desc *mesh, const uint32_t corners[3],
                           const float weights[3], zoe_surfel *surfel)
{
    float u = 0, v = 0;
    uint32_t nearest = 0;
    surfel->position = surfel->normal = (zoe_vec3){0};
    for (uint32_t i = 0; i < 3; i++) {
        surfel->position = zoe_vec3_add_scaled(surfel->position,
                                               vector_at(mesh->positions, corners[i]), weights[i]);
        surfel->normal =
            zoe_vec3_add_scaled(surfel->normal, vector_at(mesh->normals, corners[i]), weights[i]);
        u += mesh->uvs ? weights[i] * mesh->uvs[2 * corners[i]] : 0;
        v += mesh->uvs ? weights[i] * mesh->uvs[2 * corners[i] + 1] : 0;
        nearest = weights[i] > weights[nearest] ? i : nearest;
    }
    surfel->node = surfel->nodes[nearest];
    const uint8_t tint[] = {(uint8_t)(mesh->color >> 24), (uint8_t)(mesh->color >> 16),
                            (uint8_t)(mesh->color >> 8)};
    surfel->color = times_bytes((zoe_vec3){1, 1, 1}, tint);
    if (mesh->colors)
        surfel->color = times_bytes(surfel->color, &mesh->colors[4 * corners[nearest]]);
    if (!mesh->texels)
        return true;
    const uint32_t x =
        (uint32_t)(zoe_clamp(u - floorf(u), 0, 0.9999f) * (float)mesh->texture_width);
    const uint32_t y =
        (uint32_t)(zoe_clamp(v - floorf(v), 0, 0.9999f) * (float)mesh->texture_height);
    const uint8_t *texel = &mesh->texels[4 * ((size_t)y * mesh->texture_width + x)];
    surfel->color = times_bytes(surfel->color, texel);
    return mesh->surface == ZOE_SURFACE_OPAQUE || texel[3] > 127;
}

static void scan_triangle(const zoe_mesh_desc *mesh, const uint32_t corners[3],
                          const uint32_t *nodes, float spacing, float most_cuts,
                          zoe_surfel_visitor *visit, void *user)
{
    zoe_surfel surfel;
    float longest = 0;
    for (int i = 0; i < 3; i++) {
        surfel.nodes[i] = nodes[corners[i]];
        longest =
            zoe_max(longest, zoe_vec3_distance(vector_at(mesh->positions, corners[i]),
                                               vector_at(mesh->positions, corners[(i + 1) % 3])));
    }
    const int cuts = 1 + (int)zoe_clamp(longest / spacing, 0, most_cuts);
    for (int row = 0; row < cuts; row++)
        for (int column = 0; row + column < cuts; column++) {
            const float a = ((float)row + 1.0f / 3) / (float)cuts,
                        b = ((float)column + 1.0f / 3) / (float)cuts;
            if (sample_surface(mesh, corners, (float[]){a, b, 1 - a - b}, &surfel))
                visit(user, &surfel);
        }
}

zoe_status zoe_survey_scan(const zoe_survey *survey, uint32_t frame, float spacing,
                           zoe_surfel_visitor *visit, void *user)
{
    const zoe_mesh_desc *const *meshes;
    uint32_t count;
    const zoe_status status = fetch(survey, frame, &meshes, &count);
    /* This bounds the work for a mesh of many long, thin triangles. */
    const float most_cuts = sqrtf(8e6f / (float)(survey->triangle_count + 50));
    const uint32_t *nodes = survey->vertex_nodes;
    for (uint32_t m = 0; status == ZOE_OK && m < count; nodes += meshes[m++]->vertex_count)
        for (uint32_t t = 0; t < meshes[m]->triangle_count; t++)
            scan_triangle(meshes[m], &meshes[m]->indices[3 * t], nodes, spacing, most_cuts, visit,
                          user);
    return status;
}

/* Where several nodes move alike, as a hand and its fingers may, the nearest one wins. */
static void choose_nodes(const zoe_survey *survey, const zoe_vec3 *positions, uint32_t vertex_count,
                         float *errors)
{
    for (uint32_t node = 0; node < survey->node_count; node++) {
        zoe_affine moves[ZOE_SURVEY_FRAMES];
        const zoe_affine first = survey->world_from_node[node], back = zoe_affine_inverse(first);
        for (uint32_t frame = 0; frame < ZOE_SURVEY_FRAMES; frame++)
            moves[frame] =
                zoe_affine_mul(survey->world_from_node[frame * survey->node_count + node], back);
        for (uint32_t v = 0; v < vertex_count; v++) {
            float error = 0.002f * zoe_vec3_distance(positions[v], first.origin);
            for (uint32_t frame = 1; frame < ZOE_SURVEY_FRAMES && (node == 0 || error < errors[v]);
                 frame++)
                error += zoe_vec3_distance(zoe_affine_point(moves[frame], positions[v]),
                                           positions[frame * vertex_count + v]);
            if (node == 0 || error < errors[v]) {
                errors[v] = error;
                survey->vertex_nodes[v] = node;
            }
        }
    }
}

static zoe_status record_frame(zoe_survey *survey, uint32_t frame, zoe_vec3 *positions)
{
    const zoe_mesh_desc *const *meshes;
    uint32_t count;
    zoe_status status = fetch(survey, frame, &meshes, &count);
    for (uint32_t m = 0; status == ZOE_OK && m < count; m++)
        for (uint32_t v = 0; v < meshes[m]->vertex_count; v++)
            *positions++ = vector_at(meshes[m]->positions, v);
    for (uint32_t node = 0; status == ZOE_OK && node < survey->node_count; node++) {
        float matrix[16] = {0};
        status = zoe_player_locate(survey->player, zoe_node_name_of(node).text, matrix);
        survey->world_from_node[frame * survey->node_count + node] =
            zoe_affine_from_columns(matrix);
    }
    return status;
}

/* The first scan only counts. */
static void keep_surfel(void *user, const zoe_surfel *surfel)
{
    zoe_survey *survey = user;
    if (survey->surfels)
        survey->surfels[survey->surfel_count] = *surfel;
    survey->surfel_count++;
}

zoe_status zoe_survey_take(zoe_survey *survey)
{
    zoe_model_info info = {sizeof info};
    zoe_status status = zoe_model_describe(survey->context, survey->model, &info);
    zoe_arena *arena = survey->arena;
    survey->node_count = info.node_count;
    survey->triangle_count = info.triangle_count;
    survey->world_from_node = ZOE_TAKE(arena, zoe_affine, ZOE_SURVEY_FRAMES * info.node_count);
    survey->vertex_nodes = ZOE_NEW(arena, uint32_t, info.vertex_count);
    const zoe_arena_mark mark = zoe_arena_save(arena);
    zoe_vec3 *positions = ZOE_NEW(arena, zoe_vec3, ZOE_SURVEY_FRAMES * info.vertex_count);
    float *errors = ZOE_NEW(arena, float, info.vertex_count);
    if (arena->failed)
        return ZOE_ERROR_MEMORY;
    for (uint32_t frame = 0; status == ZOE_OK && frame < ZOE_SURVEY_FRAMES; frame++)
        status = record_frame(survey, frame, &positions[frame * info.vertex_count]);
    if (status != ZOE_OK)
        return status;
    choose_nodes(survey, positions, info.vertex_count, errors);
    zoe_arena_rewind(arena, mark);

    status = zoe_survey_scan(survey, 0, SPACING, keep_surfel, survey);
    if (status != ZOE_OK)
        return status;
    survey->surfels = ZOE_TAKE(arena, zoe_surfel, survey->surfel_count);
    survey->surfel_count = 0;
    return survey->surfels ? zoe_survey_scan(survey, 0, SPACING, keep_surfel, survey)
                           : ZOE_ERROR_MEMORY;
}
