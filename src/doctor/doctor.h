/* Finds out what is wrong with a rig's inverse bind matrices, and what they should have been.
 * A rig's rest pose is often not its bind pose, so the matrices cannot simply be made again from
 * the nodes. Instead each known mistake is undone in turn, and the result is judged by two things
 * that no pose changes. docs/bind-pose.md explains the method. */
#ifndef ZOE_DOCTOR_DOCTOR_H
#define ZOE_DOCTOR_DOCTOR_H

#include "asset/draft.h"

/* From best to worst. It speaks of bind poses only: weights are counted apart. */
typedef enum zoe_verdict {
    ZOE_HEALTHY,
    ZOE_REPAIRABLE, /* one mistake explains what is wrong */
    ZOE_AMBIGUOUS,  /* several do, and their repairs differ */
    ZOE_SUSPECT,    /* none does */
} zoe_verdict;

typedef enum zoe_mistake {
    ZOE_MISTAKE_TRANSPOSED,
    ZOE_MISTAKE_NOT_INVERTED,
    ZOE_MISTAKE_REVERSED,
    ZOE_MISTAKE_MIRRORED,
    ZOE_MISTAKE_UP_AXIS,
    ZOE_MISTAKE_UNITS,
    ZOE_MISTAKE_MESH_SPACE,
    ZOE_MISTAKE_JOINT_ORDER,
    ZOE_MISTAKE_COUNT
} zoe_mistake;

/* Single lower-case words, for programs to read: "repairable", "not_inverted". */
const char *zoe_verdict_name(zoe_verdict verdict);
const char *zoe_mistake_name(zoe_mistake mistake);

/* Each from 0 (perfect) to 1. */
typedef struct zoe_bind_errors {
    float bones; /* how far the bones in the matrices differ from those in the node tree */
    float drift; /* how far the joints in the matrices lie from the vertices that they move */
} zoe_bind_errors;

typedef struct zoe_explanation {
    zoe_mistake mistake;  /* if the matrices were transposed as well, the words say so */
    const char *words;    /* what was done wrong, in a sentence or two */
    const char *evidence; /* why we think so */
    zoe_bind_errors repaired;
    zoe_skin skin; /* with the mistake undone */
} zoe_explanation;

typedef struct zoe_skin_report {
    zoe_verdict verdict;
    zoe_bind_errors found;
    const char *evidence;   /* a sentence: what was measured in the rig as it is */
    bool rest_is_bind_pose; /* either way is healthy */
    /* One if repairable, the candidates (best first) if ambiguous, otherwise none. */
    uint32_t explanation_count;
    const zoe_explanation *explanations;
} zoe_skin_report;

typedef struct zoe_diagnosis {
    zoe_verdict verdict; /* the worst of any skin; healthy if there is no skin */
    uint32_t skin_count;
    const zoe_skin_report *skins; /* in the draft's order */
    uint32_t skinned_vertex_count;
    uint32_t unnormalised_count; /* vertices whose weights are over 1% from adding up to one */
    float worst_weight_sum;      /* among those, the farthest from one */
    uint32_t weightless_count;   /* vertices that no joint moves */
} zoe_diagnosis;

/* Give it a loader's draft: building a model normalises the weights and drops the matrices' bottom
 * rows, and with them the evidence. The diagnosis lives in `arena`, which may be the draft's. */
bool zoe_doctor_examine(const zoe_draft *draft, zoe_arena *arena, zoe_diagnosis *diagnosis,
                        zoe_error *error);

/* Gives each repairable skin its right matrices, and leaves the others alone. Rescales weights to
 * add up to one, and binds a vertex that has none to the nearest joint. */
bool zoe_doctor_repair(zoe_draft *draft, const zoe_diagnosis *diagnosis, zoe_error *error);

/* Whether to suggest an examination. False, too, when memory runs out. */
bool zoe_doctor_is_needed(const zoe_model *model, const zoe_allocator *allocator);

#endif
