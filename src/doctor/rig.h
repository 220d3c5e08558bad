/* What the doctor's files share: one skin, reduced to what its matrices are judged against.
 * In comments B is a joint's inverse bind matrix and W its node's model_from_joint at rest. */
#ifndef ZOE_DOCTOR_RIG_H
#define ZOE_DOCTOR_RIG_H

#include "doctor/doctor.h"

#define ZOE_HULL_AXES 13

/* The vertices that a joint moves, in mesh space. No wrong matrix can change them. */
typedef struct zoe_region {
    float mass;       /* the sum of their weights */
    float confidence; /* 0 to 1; a joint with only stray weights says nothing about where it lies */
    zoe_vec3 centre;
    float radius;                                  /* root mean square */
    float low[ZOE_HULL_AXES], high[ZOE_HULL_AXES]; /* their hull, as slabs */
} zoe_region;

typedef struct zoe_rig_joint {
    uint32_t parent; /* the nearest ancestor that is a joint of this skin, or ZOE_NONE */
    zoe_affine parent_from_joint, model_from_joint; /* at rest */
} zoe_rig_joint;

typedef struct zoe_rig {
    uint32_t joint_count;
    zoe_rig_joint *joints;
    uint32_t *top_down;  /* the joints, parents first */
    zoe_region *regions; /* for each joint */
    uint32_t weighted_count;
    uint32_t main_root;                           /* the root above the heaviest region */
    float radius;                                 /* of all regions together */
    float short_bone;                             /* a length that counts as none */
    zoe_affine model_from_mesh, parent_from_mesh; /* of the node that holds the mesh */
} zoe_rig;

/* A rig for each skin of a checked draft. NULL when out of memory. */
zoe_rig *zoe_rigs_from_draft(const zoe_draft *draft, zoe_arena *arena);

/* model_from_node at rest, by walking up the tree. ZOE_NONE gives the identity. */
zoe_affine zoe_rest_matrix(const zoe_draft *draft, uint32_t node);

/* ---- Judging (score.c) ---- */

/* One guess at what the skin should have been. */
typedef struct zoe_hypothesis {
    zoe_affine *joint_from_mesh;
    uint32_t *slots; /* the number by which vertices refer to each joint */
} zoe_hypothesis;

typedef struct zoe_score {
    zoe_bind_errors errors;
    uint32_t bone_count;
    float wrong_bones;   /* how many do not match, counting near misses in part */
    float posed_joints;  /* how many joints rest away from their bind pose, counted likewise */
    bool rests_in_place; /* at rest, the root leaves the mesh just where its node or the model is */
} zoe_score;

zoe_score zoe_hypothesis_score(const zoe_rig *rig, zoe_hypothesis hypothesis);

/* A near miss counts as a fraction, so counts are never whole numbers. These are the thresholds
 * for "more than none", "at least one" and "several". */
#define ZOE_COUNT_TRACE 0.3f
#define ZOE_COUNT_ONE 0.8f
#define ZOE_COUNT_SEVERAL 2.5f

static inline bool zoe_rests_as_bound(zoe_score score)
{
    return score.posed_joints + score.wrong_bones < ZOE_COUNT_TRACE;
}

/* The terms of a score, each from 0 to 1. `place` is where a joint is bound, in mesh space. */
float zoe_bone_error(const zoe_rig *rig, uint32_t joint, zoe_affine parent_from_mesh,
                     zoe_vec3 place);
float zoe_region_error(const zoe_rig *rig, const zoe_region *region, zoe_vec3 place);
float zoe_rotation_error(zoe_affine a, zoe_affine b);

/* Whether two matrices take the mesh to the same place, but for rounding. */
bool zoe_same_transform(const zoe_rig *rig, zoe_affine a, zoe_affine b);

/* Bones that are right agree to several digits, which wrong ones never do by chance. This turns an
 * error into nearly 0 for the first and nearly 1 for the second. */
static inline float zoe_mismatch(float error)
{
    return error * error / (error * error + 1e-4f);
}

void zoe_region_include(zoe_region *region, zoe_vec3 point); /* widens the hull */

/* ---- Undoing mistakes (remedies.c, order.c) ---- */

typedef enum zoe_step {
    ZOE_STEP_NONE,
    ZOE_STEP_INVERT,
    ZOE_STEP_UNREVERSE,
    ZOE_STEP_SORT_MATRICES,
    ZOE_STEP_SORT_NODES,
} zoe_step;

/* Each B becomes left * step(B) * right. */
typedef struct zoe_remedy {
    zoe_mistake mistake;
    zoe_step step;
    zoe_affine left, right; /* but ZOE_STEP_UNREVERSE applies them to the roots alone, first */
    const char *words;      /* a format for `subject` */
    const char *subject;
} zoe_remedy;

#define ZOE_MAX_REMEDIES 64u

/* Lists those worth trying, the likelier name first where two would do the same. */
uint32_t zoe_remedies_list(const zoe_draft *draft, const zoe_skin *skin, const zoe_rig *rig,
                           const zoe_affine *stored, zoe_score found,
                           zoe_remedy remedies[ZOE_MAX_REMEDIES]);

/* False when out of memory, like the next. */
bool zoe_remedy_apply(const zoe_remedy *remedy, const zoe_rig *rig, const zoe_affine *stored,
                      zoe_hypothesis hypothesis, zoe_arena *scratch);

/* The search is quadratic, so it is skipped for larger skins. */
#define ZOE_MAX_SORTED_JOINTS 1024u

/* Finds for each joint the stored matrix that suits it. With `by_region`, a joint's place in the
 * list is trusted to say which vertices are its own. */
bool zoe_match_matrices(const zoe_rig *rig, const zoe_affine *stored, bool by_region,
                        uint32_t *picks, zoe_arena *scratch);

/* ---- Weights (weights.c). False when out of memory. ---- */

bool zoe_weights_examine(const zoe_draft *draft, zoe_diagnosis *diagnosis, zoe_arena *scratch);
bool zoe_weights_repair(zoe_draft *draft);

#endif
