/* Per-vertex animation in Quake's MDL (1996), Quake 2's MD2 (1997) and Quake 3's MD3 (1999). */
#ifndef ZOE_FORMATS_QUAKE_QUAKE_H
#define ZOE_FORMATS_QUAKE_QUAKE_H

#include "asset/export.h"
#include "formats/io/file.h"
#include "formats/source.h"

/* What the games accept. A writer refuses a model that is past one, with ZOE_PAST_LIMIT. */
#define ZOE_MD2_MAX_TRIANGLES 4096u
#define ZOE_MD2_MAX_VERTICES 2000u /* distinct places: a texture seam adds none */
#define ZOE_MD2_MAX_FRAMES 512u
#define ZOE_MD2_MAX_BYTES (2u << 20)
#define ZOE_MD2_MAX_SKIN_TEXELS (512u * 256)
#define ZOE_MD2_FRAMES_PER_SECOND 10

#define ZOE_MD3_MAX_SURFACES 32u /* a material takes at least one */
#define ZOE_MD3_MAX_SURFACE_VERTICES 999u
#define ZOE_MD3_MAX_SURFACE_TRIANGLES 1999u
#define ZOE_MD3_MAX_TRIANGLES (ZOE_MD3_MAX_SURFACES * ZOE_MD3_MAX_SURFACE_TRIANGLES)
#define ZOE_MD3_MAX_FRAMES 1024u
#define ZOE_MD3_MAX_TAGS 16u /* further locators are left out, with a warning */

bool zoe_mdl_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);
bool zoe_md2_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

/* A player's lower.md3 brings upper.md3, head.md3 and animation.cfg with it. */
bool zoe_md3_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

/* Each takes a ZOE_VERTEX model, and adds it, its textures and PATH.cfg, the list of its clips.
 * `keep_scale` says that the user has chosen the scale, so the writer must not choose another. */
bool zoe_md2_write(const zoe_model *model, const char *path, zoe_engine engine, bool keep_scale,
                   zoe_files *files, zoe_error *error);
bool zoe_md3_write(const zoe_model *model, const char *path, zoe_engine engine, bool keep_scale,
                   zoe_files *files, zoe_error *error);

/* The size of a per-vertex bake that has not been made yet. */
typedef struct zoe_quake_plan {
    const zoe_model *source;
    uint32_t clip_count;
    const uint32_t *clips;   /* NULL for all of the source's */
    float frames_per_second; /* 0 leaves it to the bake */
    uint32_t triangles;
    bool rate_is_given, triangles_are_given; /* by the user, so they must not be lowered */
} zoe_quake_plan;

/* Lowers the rate and the triangles to what `path`, an MD2 or an MD3, can hold. If that cannot be
 * done it fails, before a bake has spent any time or memory. */
bool zoe_quake_fit_plan(const char *path, zoe_quake_plan *plan, zoe_error *error);

#endif
