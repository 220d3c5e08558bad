/* Skin weights that do not add up to one. An engine that takes them as they are drags such a
 * vertex toward the model's origin, and one with no weight all the way there. */
#include "doctor/rig.h"

/* Four weights rounded to bytes are off by less. */
#define SUM_TOLERANCE 0.01f

static float weight_sum(const zoe_draft_mesh *mesh, uint32_t vertex)
{
    float sum = 0;
    for (uint32_t i = 0; i < mesh->influence_count; i++)
        sum += mesh->weights[(size_t)vertex * mesh->influence_count + i];
    return sum;
}

/* The part's mesh, if it is skinned and no earlier part has had it. */
static zoe_draft_mesh *fresh_mesh(const zoe_draft *draft, const zoe_part *part, bool *seen)
{
    if (part->skin == ZOE_NONE || seen[part->mesh] || !draft->meshes[part->mesh].influence_count)
        return NULL;
    seen[part->mesh] = true;
    return &draft->meshes[part->mesh];
}

bool zoe_weights_examine(const zoe_draft *draft, zoe_diagnosis *diagnosis, zoe_arena *scratch)
{
    bool *seen = ZOE_NEW(scratch, bool, draft->mesh_count);
    if (!seen)
        return false;
    diagnosis->worst_weight_sum = 1;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const zoe_draft_mesh *mesh = fresh_mesh(draft, &draft->parts[p], seen);
        for (uint32_t v = 0; mesh && v < mesh->vertex_count; v++) {
            const float sum = weight_sum(mesh, v);
            diagnosis->skinned_vertex_count++;
            if (sum <= 0) {
                diagnosis->weightless_count++;
            } else if (fabsf(sum - 1) > SUM_TOLERANCE) {
                diagnosis->unnormalised_count++;
                if (fabsf(sum - 1) > fabsf(diagnosis->worst_weight_sum - 1))
                    diagnosis->worst_weight_sum = sum;
            }
        }
    }
    return true;
}

static uint16_t nearest_place(const zoe_vec3 *places, uint32_t count, zoe_vec3 point)
{
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t j = 0; j < count; j++) {
        const zoe_vec3 away = zoe_vec3_sub(point, places[j]);
        if (zoe_vec3_dot(away, away) < least) {
            least = zoe_vec3_dot(away, away);
            nearest = j;
        }
    }
    return (uint16_t)nearest;
}

static bool repair_mesh(zoe_draft_mesh *mesh, const zoe_skin *skin, zoe_arena *arena)
{
    zoe_vec3 *places = NULL;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const size_t first = (size_t)v * mesh->influence_count;
        const float sum = weight_sum(mesh, v);
        for (uint32_t i = 0; i < mesh->influence_count; i++)
            mesh->weights[first + i] = sum > 0 ? mesh->weights[first + i] / sum : (float)(i == 0);
        if (sum > 0)
            continue;
        if (!places) {
            places = ZOE_TAKE(arena, zoe_vec3, skin->joint_count);
            if (!places)
                return false;
            for (uint32_t j = 0; j < skin->joint_count; j++)
                places[j] = zoe_affine_inverse(skin->joint_from_mesh[j]).origin;
        }
        mesh->joints[first] = nearest_place(places, skin->joint_count, mesh->positions.vectors[v]);
    }
    return true;
}

bool zoe_weights_repair(zoe_draft *draft)
{
    bool *seen = ZOE_NEW(&draft->arena, bool, draft->mesh_count);
    for (uint32_t p = 0; seen && p < draft->part_count; p++) {
        zoe_draft_mesh *mesh = fresh_mesh(draft, &draft->parts[p], seen);
        if (mesh && !repair_mesh(mesh, &draft->skins[draft->parts[p].skin], &draft->arena))
            return false;
    }
    return seen != NULL;
}
