/* Inside a bake. The source is opened as a draft, which each step edits in place until it is of the
 * new technique; the source itself stays at hand, to be posed. In the draft, part i always has
 * mesh i to itself, and each vertex has as its origin a vertex of the posed source.
 * A step never writes into an array of vertices or keys it did not make: they may be shared. */
#ifndef ZOE_BAKE_BAKER_H
#define ZOE_BAKE_BAKER_H

#include "asset/draft.h"
#include "bake/timeline.h"

typedef struct zoe_baker {
    zoe_task task;
    const zoe_model *whole_source;
    const zoe_model *source; /* with only the chosen clips, numbered as in the bake */
    zoe_bake_choices choices;
    zoe_box box; /* see zoe_task_yardstick() */
    float diagonal;
    zoe_draft draft;
} zoe_baker;

static inline bool zoe_baker_starved(const zoe_baker *baker)
{
    return zoe_fail_memory(baker->task.error);
}

/* Refuses options that make no sense, and a source that cannot give the technique. */
bool zoe_bake_check(const zoe_model *source, const zoe_bake_options *options, zoe_error *error);

static inline bool zoe_has_skeleton(zoe_technique technique)
{
    return technique == ZOE_RIGID || technique == ZOE_SKINNED;
}

/* Light shows no more than 8 bits of a normal; they stay floats only where nothing may be lost. */
static inline uint32_t zoe_normal_bits(uint32_t position_bits)
{
    return position_bits == 32 ? 32 : 8;
}

/* ---- The five bakers ---- */

bool zoe_bake_sprite(zoe_baker *baker);
bool zoe_bake_rigid(zoe_baker *baker);
bool zoe_bake_vertex(zoe_baker *baker);
bool zoe_bake_morph(zoe_baker *baker);
bool zoe_bake_skinned(zoe_baker *baker);

/* ---- Steps that may come before them ---- */

/* simplify.c: meets the triangle budget. What is left of the vertices is unchanged. */
extern const bool zoe_can_simplify;
bool zoe_simplify(zoe_baker *baker);

/* decompose.c: replaces whatever moved the vertices by a fitted skeleton and weights. */
bool zoe_decompose(zoe_baker *baker);

/* rigid.c: the joint that each triangle of a skinned mesh will go to, or NULL when out of memory.
 * `sums` has a zero for each joint, before and after. */
uint64_t *zoe_triangle_owners(const zoe_draft_mesh *mesh, float *sums, zoe_arena *arena);

/* ---- parts.c ---- */

/* Where the draft's vertices go in its rest pose. */
typedef struct zoe_rest_pose {
    zoe_affine *model_from_node;
    zoe_affine **palettes; /* for each skin and joint, model_from_mesh */
} zoe_rest_pose;

bool zoe_rest_pose_of(zoe_baker *baker, zoe_rest_pose *rest);
zoe_affine zoe_rest_model_from_mesh(const zoe_rest_pose *rest, const zoe_draft *draft,
                                    uint32_t part, uint32_t vertex);

/* Takes a part's first shape and its morph targets into model space, as it stands at rest, and
 * frees it from its node and skin. The second form does so to all parts, and drops the skins. */
bool zoe_flatten_part(zoe_baker *baker, const zoe_rest_pose *rest, uint32_t part);
bool zoe_flatten(zoe_baker *baker);

/* Adds the morph targets into the base shapes at their rest weights, and drops the weights. */
bool zoe_freeze_weights(zoe_baker *baker);

/* Keeps only the vertices that the indices name, and renumbers those in place. `map` has an entry
 * for each old vertex, all ZOE_NONE before and after, so that many small meshes can be cut from one
 * large one in linear time. */
bool zoe_compact_mesh(zoe_draft_mesh *mesh, uint32_t *map, zoe_arena *arena);
uint32_t *zoe_all_none(zoe_arena *arena, uint32_t count);

void zoe_turn_triangles_over(zoe_draft_mesh *mesh); /* in place */

/* Refuses so many shapes of so many vertices if they are past the limit. */
bool zoe_check_shape_count(const zoe_baker *baker, uint64_t shape_vertices, const char *remedy);
uint32_t zoe_draft_vertex_count(const zoe_draft *draft);

/* ---- merge.c ---- */

/* Joins parts that are placed and drawn alike. Each must have one shape. */
bool zoe_merge_parts(zoe_baker *baker);

/* ---- nodes.c ---- */

/* Drops the channels of every path whose bit is set. */
void zoe_drop_channels(zoe_draft *draft, uint32_t paths);

/* Adds `count` zeroed channels to a clip, and returns the first. NULL when out of memory. */
zoe_channel *zoe_add_channels(zoe_draft_clip *clip, uint32_t count, zoe_arena *arena);

/* Gives a node a channel for each of its first `path_count` paths, through transforms[moment]. */
bool zoe_fill_channels(zoe_channel *channels, uint32_t path_count, uint32_t node,
                       const zoe_transform *transforms, const zoe_timeline *timeline, uint32_t clip,
                       zoe_arena *arena);

/* Replaces the nodes by tags: the locators alone, with no parents, keyed at these moments. */
bool zoe_keep_tags(zoe_baker *baker, const zoe_timeline *timeline, zoe_interpolation interpolation);

/* ---- skeleton.c ---- */

/* The last steps of rigid and skinned bakes: merge, prune, and store as tightly as was chosen. */
bool zoe_finish_skeleton(zoe_baker *baker);

/* ---- cues.c ---- */

/* Makes one frame for each distinct hash, and a cue for each moment. Returns the moment that each
 * frame shows, or NULL when out of memory. */
uint32_t *zoe_cue_frames(zoe_baker *baker, const zoe_timeline *timeline, const uint64_t *hashes);

/* ---- keys.c ---- */

/* Keys whose values are rows of `width` numbers. For weights, `reach` says how far a unit of each
 * number moves a vertex. */
typedef struct zoe_curve {
    zoe_path path;
    zoe_interpolation interpolation;
    uint32_t key_count, width;
    const float *times, *values, *reach;
} zoe_curve;

/* Lists the keys that follow the curve to within the tolerance, and returns how many. */
uint32_t zoe_curve_reduce(const zoe_curve *curve, float tolerance, uint32_t *kept);

/* Thins the nodes' channels until a vertex may be `percent` of the diagonal astray, and sets how
 * all channels are stored. */
bool zoe_compress_keys(zoe_baker *baker, float percent, bool quantised);

#endif
