/* Declarations for the files that make the character. wardrobe.c paints the texture, face.c and
 * body.c model the mesh, and rig.c adds the skeleton. acting.c and fighter.c define poses with the
 * controls of puppet.c, and keys.c turns the poses into keyframes. */
#ifndef ZOE_ASSETS_FIGURE_H
#define ZOE_ASSETS_FIGURE_H

#include "assets/character.h"
#include "assets/sculpt.h"

/* ---- wardrobe.c ---- */

enum {
    ZOE_CHART_FRONT,
    ZOE_CHART_BACK,
    ZOE_CHART_LEG,
    ZOE_CHART_ARM,
    ZOE_CHART_FACE,
    ZOE_CHART_EYE,
    ZOE_CHART_LASH,
    ZOE_CHART_BROW,
    ZOE_CHART_MOUTH,
    ZOE_CHART_FRINGE,
    ZOE_CHART_HAIR,
    ZOE_CHART_PARTING,
    ZOE_CHART_PIGTAIL,
    ZOE_CHART_COUNT
};

enum { ZOE_WARDROBE_WIDTH = 256, ZOE_WARDROBE_HEIGHT = 128 };

extern const zoe_chart zoe_wardrobe[ZOE_CHART_COUNT];

/* ---- face.c and body.c ---- */

/* A point's region decides which joints may move it. */
enum { ZOE_ON_TORSO, ZOE_ON_HEAD, ZOE_ON_PIGTAIL, ZOE_ON_ARM, ZOE_ON_THUMB, ZOE_ON_LEG };

/* Call this before zoe_body_sculpt(). Returns the face's outline, from forehead to chin. */
zoe_loop zoe_face_sculpt(zoe_sculpture *sculpture);

void zoe_body_sculpt(zoe_sculpture *sculpture, zoe_loop face_outline);

/* Gives the finished mesh its normals and morph targets. False when out of memory. */
bool zoe_face_finish(zoe_draft *draft, const zoe_sculpture *sculpture);

/* ---- rig.c ---- */

/* Add this to a left joint's index to get the right joint's. */
#define ZOE_RIGHT_SIDE (ZOE_JOINT_PIGTAIL_R - ZOE_JOINT_PIGTAIL_L)

/* In the bind pose, in metres. */
zoe_vec3 zoe_rig_position(uint32_t node);
zoe_quat zoe_rig_orientation(uint32_t node);
uint32_t zoe_rig_parent(uint32_t node);

/* Gives the finished mesh its nodes, skin and weights. False when out of memory. */
bool zoe_rig_bind(zoe_draft *draft, const zoe_sculpture *sculpture);

/* ---- acting.c, puppet.c and keys.c ---- */

/* A pose. Each rotation is relative to the T-pose. Its axes are the model's, turned by the joint's
 * ancestors. */
typedef struct zoe_stance {
    zoe_vec3 shift; /* of the hips */
    zoe_quat turns[ZOE_JOINT_COUNT];
    float face[ZOE_EXPRESSION_COUNT];
} zoe_stance;

typedef struct zoe_act {
    const char *name;
    float seconds;
    uint32_t samples; /* the number of poses that keys are chosen from */
    void (*pose)(zoe_stance *stance, float phase);
    float speed; /* in metres per second; it also blows the hair back */
    /* Optional root motion: the distance along +Z at a phase. By default the speed gives it. */
    float (*travel)(float phase);
    bool once;
} zoe_act;

extern const zoe_act zoe_acts[ZOE_CHARACTER_CLIP_COUNT];

/* Fills `samples` + 1 stances. The last is a copy of the first. */
void zoe_act_perform(const zoe_act *act, zoe_stance *stances);

/* Adds a clip for each act. Unless `root` is ZOE_NONE, that node gets their root motion. Returns
 * false when out of memory. */
bool zoe_keys_record(zoe_draft *draft, const zoe_act *acts, uint32_t count, uint32_t root);

/* ---- character.c ---- */

/* Fills an empty draft with everything but the clips. Returns false when out of memory. */
bool zoe_figure_draft(zoe_draft *draft);

#endif
