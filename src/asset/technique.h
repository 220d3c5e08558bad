/* The one table of techniques. Code that is not a back end, a baker or a format asks for a trait
 * here and does not test for a technique, so a new technique works there without a change.
 * The table is in this layer because the validator, the formats and the mixer all read it. */
#ifndef ZOE_ASSET_TECHNIQUE_H
#define ZOE_ASSET_TECHNIQUE_H

#include "asset/image.h"

/* Packs store these numbers, so a new technique goes at the end. */
typedef enum zoe_technique {
    ZOE_SPRITE,
    ZOE_RIGID,
    ZOE_VERTEX,
    ZOE_MORPH,
    ZOE_SKINNED, /* the most general: it may hold rigid parts and morph targets too */
    ZOE_TECHNIQUE_COUNT
} zoe_technique;

/* What a model is made of. */
typedef enum zoe_element {
    ZOE_ELEMENT_PICTURE,
    ZOE_ELEMENT_PART,
    ZOE_ELEMENT_FRAME,
    ZOE_ELEMENT_MORPH_TARGET,
    ZOE_ELEMENT_JOINT,
} zoe_element;

typedef struct zoe_technique_traits {
    const char *name;         /* in flags and JSON */
    const char *title;        /* over a panel */
    const char *fade_remark;  /* what the technique does during a cross-fade */
    const char *element_name; /* singular */
    zoe_element element;      /* what a panel counts to describe a model */
    zoe_color color;          /* in panels and charts */
    bool has_mesh;            /* it draws triangles; otherwise it draws pictures from an atlas */
    bool has_skeleton;        /* a hierarchy of joints moves the mesh */
    bool plays_frames;        /* a clip is a list of stored frames */
    bool has_skins;           /* a vertex may follow several joints */
    bool has_morph_targets;   /* its meshes may have them */
} zoe_technique_traits;

extern const zoe_technique_traits zoe_techniques[ZOE_TECHNIQUE_COUNT];

static inline const char *zoe_technique_name(zoe_technique technique)
{
    return zoe_techniques[technique].name;
}

/* True if each frame stores the vertices of the mesh again. */
static inline bool zoe_has_vertex_frames(zoe_technique technique)
{
    return zoe_techniques[technique].has_mesh && zoe_techniques[technique].plays_frames;
}

/* A set of techniques has the bit 1 << technique for each member. */
#define ZOE_ALL_TECHNIQUES ((1u << ZOE_TECHNIQUE_COUNT) - 1)

/* The set of the techniques that have a mesh. */
uint32_t zoe_mesh_techniques(void);

#endif
