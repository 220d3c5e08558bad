/* Four ways to animate that the library does not have. They use only its public header, so each is
 * also an example of how to add one. Each starts from a model that plays one clip. */
#ifndef ZOE_DEMOS_LESSONS_BEYOND_H
#define ZOE_DEMOS_LESSONS_BEYOND_H

#include "api/zoetrope.h"
#include "core/arena.h"
#include "core/maths.h"

/* ---- survey.c: what the four need to know about the source ---- */

#define ZOE_SURVEY_FRAMES 12u

/* A surface element: a point on the mesh, with its colour. */
typedef struct zoe_surfel {
    zoe_vec3 position, normal;
    zoe_vec3 color;    /* red, green and blue from 0 to 1 */
    uint32_t node;     /* the node that it follows best */
    uint32_t nodes[3]; /* those of its triangle's corners */
} zoe_surfel;

/* The clip, at even times. The player stands on the origin, about one unit tall. */
typedef struct zoe_survey {
    zoe_context *context;
    const zoe_model *model;
    zoe_player *player;
    zoe_arena *arena; /* for what is made from the survey */
    uint32_t node_count, triangle_count;
    zoe_affine *world_from_node; /* [frame][node] */
    uint32_t *vertex_nodes;      /* for each vertex of each mesh in turn */
    uint32_t surfel_count;       /* of frame 0 */
    zoe_surfel *surfels;
} zoe_survey;

/* Set the first four fields before the call. The player must be playing the model's clip 0. */
zoe_status zoe_survey_take(zoe_survey *survey);

/* Calls `visit` for points all over the mesh in one frame, no farther apart than `spacing`. */
typedef void zoe_surfel_visitor(void *user, const zoe_surfel *surfel);
zoe_status zoe_survey_scan(const zoe_survey *survey, uint32_t frame, float spacing,
                           zoe_surfel_visitor *visit, void *user);

/* A node's number as a name, since names in a file may repeat. */
typedef struct zoe_node_name {
    char text[12];
} zoe_node_name;

zoe_node_name zoe_node_name_of(uint32_t node);

/* ---- Three back ends ---- */

typedef struct zoe_beyond_model {
    zoe_model *model;
    uint32_t piece_count;
} zoe_beyond_model;

/* `detail` is 1, 2 or 3. Whenever a model is drawn, it reads a float from 0 to 1 at its player's
 * `user` pointer, and pulls its pieces apart by that much. The first two stand as the survey's
 * player does. The ellipsoids are in the source's own space. */
zoe_status zoe_cutout_bake(const zoe_survey *survey, uint32_t detail, zoe_beyond_model *made);
zoe_status zoe_voxels_bake(const zoe_survey *survey, uint32_t detail, zoe_beyond_model *made);
zoe_status zoe_ellipsoids_bake(const zoe_survey *survey, uint32_t detail, zoe_beyond_model *made);

static inline float zoe_spread_of(const zoe_pose_info *pose)
{
    return pose->player_user ? *(const float *)pose->player_user : 0;
}

/* The time in the heaviest clip, in frames of the survey. */
static inline float zoe_frame_of(const zoe_pose_info *pose, float clip_seconds)
{
    const float progress = pose->clips[0].seconds / clip_seconds;
    return zoe_clamp(progress, 0, 0.9999f) * ZOE_SURVEY_FRAMES;
}

/* ---- A ragdoll ---- */

typedef struct zoe_ragdoll zoe_ragdoll;

/* `parents` has each node's parent, or ZOE_NONE. Returns NULL when out of memory. */
zoe_ragdoll *zoe_ragdoll_create(const zoe_survey *survey, const uint32_t *parents);

/* Starts from the survey's frame 0, pushes the upper body backward at `push` units a second, and
 * simulates that long. No joint turns more than `limit_radians` from where it started. */
void zoe_ragdoll_drop(zoe_ragdoll *doll, float push, float limit_radians, float seconds);

/* A pose hook, whose `user` is the doll. The player must stand as the survey's does. */
void zoe_ragdoll_pose(void *user, zoe_player *player);

uint32_t zoe_ragdoll_body_count(const zoe_ragdoll *doll);
size_t zoe_ragdoll_bytes(const zoe_ragdoll *doll);

#endif
