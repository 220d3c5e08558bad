/* Reduces each skin to a tree of bones and a region of vertices for each joint. The vertices are
 * read here and never again, so trying a repair costs only a few operations for each joint. */
#include "doctor/rig.h"

/* A vertex with less of a joint's weight than this does not widen that joint's hull. */
#define STRAY_WEIGHT 0.05f

zoe_affine zoe_rest_matrix(const zoe_draft *draft, uint32_t node)
{
    zoe_affine matrix = ZOE_AFFINE_IDENTITY;
    for (; node != ZOE_NONE; node = draft->nodes[node].parent)
        matrix = zoe_affine_mul(zoe_affine_from_transform(draft->nodes[node].rest), matrix);
    return matrix;
}

/* `joint_of_node` is ZOE_NONE throughout, before and after. */
static void link_joints(zoe_rig *rig, const zoe_draft *draft, const zoe_skin *skin,
                        uint32_t *joint_of_node)
{
    for (uint32_t j = 0; j < skin->joint_count; j++)
        joint_of_node[skin->nodes[j]] = j;
    float length = 0;
    for (uint32_t j = 0; j < skin->joint_count; j++) {
        zoe_affine matrix = ZOE_AFFINE_IDENTITY;
        uint32_t node = skin->nodes[j];
        do {
            matrix = zoe_affine_mul(zoe_affine_from_transform(draft->nodes[node].rest), matrix);
            node = draft->nodes[node].parent;
        } while (node != ZOE_NONE && joint_of_node[node] == ZOE_NONE);
        const uint32_t parent = node == ZOE_NONE ? ZOE_NONE : joint_of_node[node];
        rig->joints[j] = (zoe_rig_joint){parent, matrix, matrix};
        length += parent == ZOE_NONE ? 0 : zoe_vec3_length(matrix.origin);
    }
    rig->short_bone = 0.01f * length / (float)ZOE_MAX(skin->joint_count, 1);
    for (uint32_t j = 0; j < skin->joint_count; j++)
        joint_of_node[skin->nodes[j]] = ZOE_NONE;
}

/* Climbs from each joint to one already listed, and lists that chain on the way back down. */
static void place_joints(zoe_rig *rig, bool *listed)
{
    uint32_t count = 0;
    for (uint32_t start = 0; start < rig->joint_count; start++) {
        uint32_t length = 0;
        for (uint32_t j = start; j != ZOE_NONE && !listed[j]; j = rig->joints[j].parent) {
            listed[j] = true;
            length++;
        }
        for (uint32_t i = length, j = start; i-- > 0; j = rig->joints[j].parent)
            rig->top_down[count + i] = j;
        count += length;
    }
    for (uint32_t i = 0; i < count; i++) {
        zoe_rig_joint *joint = &rig->joints[rig->top_down[i]];
        if (joint->parent != ZOE_NONE)
            joint->model_from_joint = zoe_affine_mul(rig->joints[joint->parent].model_from_joint,
                                                     joint->parent_from_joint);
    }
}

/* A running mean and sum of squares (West, 1979); `radius` holds the sum until all are added. */
static void add_point(zoe_region *region, zoe_vec3 point, float weight)
{
    const zoe_vec3 away = zoe_vec3_sub(point, region->centre);
    region->mass += weight;
    region->centre = zoe_vec3_add_scaled(region->centre, away, weight / region->mass);
    region->radius += weight * zoe_vec3_dot(away, zoe_vec3_sub(point, region->centre));
}

static void add_mesh(zoe_rig *rig, const zoe_draft_mesh *mesh)
{
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const size_t first = (size_t)v * mesh->influence_count;
        float sum = 0;
        for (uint32_t i = 0; i < mesh->influence_count; i++)
            sum += zoe_max(mesh->weights[first + i], 0);
        for (uint32_t i = 0; i < mesh->influence_count; i++) {
            const float weight = mesh->weights[first + i] / sum;
            if (!(weight >= STRAY_WEIGHT) || mesh->joints[first + i] >= rig->joint_count)
                continue;
            zoe_region *region = &rig->regions[mesh->joints[first + i]];
            zoe_region_include(region, mesh->positions.vectors[v]);
            add_point(region, mesh->positions.vectors[v], weight);
            region->confidence = zoe_max(region->confidence, zoe_min(2 * weight, 1));
        }
    }
}

static void finish_regions(zoe_rig *rig)
{
    zoe_region whole = {0};
    for (uint32_t j = 0; j < rig->joint_count; j++) {
        zoe_region *region = &rig->regions[j];
        if (region->mass == 0)
            continue;
        add_point(&whole, region->centre, region->mass);
        whole.radius += region->radius;
        region->radius = sqrtf(zoe_max(region->radius / region->mass, 0));
        rig->weighted_count++;
        if (region->mass > rig->regions[rig->main_root].mass)
            rig->main_root = j;
    }
    rig->radius = sqrtf(zoe_max(whole.radius / whole.mass, 0));
    while (rig->joint_count && rig->joints[rig->main_root].parent != ZOE_NONE)
        rig->main_root = rig->joints[rig->main_root].parent;
}

zoe_rig *zoe_rigs_from_draft(const zoe_draft *draft, zoe_arena *arena)
{
    zoe_rig *rigs = ZOE_NEW(arena, zoe_rig, draft->skin_count);
    uint32_t *joint_of_node = ZOE_TAKE(arena, uint32_t, draft->node_count);
    if (!rigs || !joint_of_node)
        return NULL;
    for (uint32_t n = 0; n < draft->node_count; n++)
        joint_of_node[n] = ZOE_NONE;

    for (uint32_t s = 0; s < draft->skin_count; s++) {
        zoe_rig *rig = &rigs[s];
        rig->joint_count = draft->skins[s].joint_count;
        rig->joints = ZOE_NEW(arena, zoe_rig_joint, rig->joint_count);
        rig->top_down = ZOE_NEW(arena, uint32_t, rig->joint_count);
        rig->regions = ZOE_NEW(arena, zoe_region, rig->joint_count);
        rig->model_from_mesh = rig->parent_from_mesh = ZOE_AFFINE_IDENTITY;
        bool *listed = ZOE_NEW(arena, bool, rig->joint_count);
        if (!rig->joints || !rig->top_down || !rig->regions || !listed)
            return NULL;
        link_joints(rig, draft, &draft->skins[s], joint_of_node);
        place_joints(rig, listed);
    }
    /* Backwards, so that a skin's first part decides the mesh's node. */
    for (uint32_t p = draft->part_count; p-- > 0;) {
        const zoe_part *part = &draft->parts[p];
        if (part->skin == ZOE_NONE)
            continue;
        zoe_rig *rig = &rigs[part->skin];
        add_mesh(rig, &draft->meshes[part->mesh]);
        if (part->node != ZOE_NONE) {
            rig->model_from_mesh = zoe_rest_matrix(draft, part->node);
            rig->parent_from_mesh = zoe_affine_from_transform(draft->nodes[part->node].rest);
        }
    }
    for (uint32_t s = 0; s < draft->skin_count; s++)
        finish_regions(&rigs[s]);
    return rigs;
}
