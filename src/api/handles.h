/* The structs behind the public handles, and the checks that all public calls share. Internal
 * functions report a failure with `false` and a zoe_error. Each public function converts that to a
 * status. */
#ifndef ZOE_API_HANDLES_H
#define ZOE_API_HANDLES_H

#include "api/zoetrope.h"

#include "anim/playback.h"
#include "scene/look.h"

/* A `zoe_model *` in a public call is a handle, and does not point to a model. It is always named
 * `handle` or is only passed on, and zoe_holding_of() resolves it. See holdings.c. */
typedef struct zoe_slot zoe_slot;

typedef struct zoe_slot_table {
    zoe_arena arena;
    zoe_slot *blocks[24]; /* each is twice as long as the one before */
    uint32_t block_count;
    zoe_slot *unused;
} zoe_slot_table;

/* The context's record of one model. It is allocated in the model's arena. */
typedef struct zoe_holding {
    struct zoe_holding *next, **link; /* `link` is the pointer that points here */
    zoe_model *model;
    const zoe_backend *backend;
    zoe_slot *slot;
    uint32_t user_count; /* its players, and the custom models that it is the rig of */
    bool released;
    bool in_palette;
    bool for_target; /* it was baked for a small machine, so its packs use fixed point */
    zoe_box rest_bounds;
    uint32_t root_record;       /* the node that holds its root motion, or ZOE_NONE */
    const zoe_color **unpacked; /* RGBA copies of palette images, made on the first fetch */
    zoe_custom_desc custom;     /* `build` is NULL in an ordinary model */
    struct zoe_holding *rig;
    /* A shallow copy of a custom model with the traits of sprites. The renderer gets it when there
     * are sprites among the pieces, and so culls, lights and shadows the player as a sprite. */
    const zoe_model *as_sprites;
} zoe_holding;

struct zoe_context {
    zoe_allocator allocator;
    zoe_error error;
    void (*warn)(void *user, const char *message);
    void *user;
    zoe_simd simd;
    zoe_workers *workers;
    zoe_renderer *renderer;
    zoe_arena scratch; /* emptied as each call begins */
    zoe_holding *holdings;
    zoe_slot_table slots;
    zoe_player *players;
    struct zoe_pieces *pieces;         /* set while a custom model's callback runs */
    uint64_t call;                     /* counts calls, but not those from within a hook */
    uint32_t hook_depth;               /* one hook may locate a player that has another */
    struct zoe_palette_cache *palette; /* see draw_palette.c; NULL until a picture needs it */
};

/* The part of a player whose size depends on its model. */
typedef struct zoe_body {
    zoe_holding *holding;
    void *memory;
    zoe_actor actor;
    zoe_weight_setting *settings; /* one for each morph weight; ZOE_NONE if it is not overridden */
    struct zoe_visibility *visibility; /* NULL until a mesh is first hidden */
    bool emitted_sprites;              /* in the latest call of a custom model's callback */
} zoe_body;

struct zoe_player {
    zoe_context *context;
    zoe_player *next, **link; /* `link` is the pointer that points here */
    zoe_body body;
    zoe_player_desc options;
    zoe_affine parent_from_model;
    zoe_player *parent;
    uint32_t socket; /* a node of the parent, or ZOE_NONE */
    zoe_player *first_child, *next_sibling, **sibling_link;
    float shadow_height;
    uint32_t ended;  /* a bit for each layer */
    zoe_root travel; /* in the latest advance */
    bool stale;      /* the actor's pose is out of date */
    uint64_t posed_in_call, drawn_in_call;
    zoe_pose *adjusting; /* set while its hook runs */
    zoe_mix mix;
    zoe_arena fetched;
    zoe_animator animator;
};

/* ---- context.c ---- */

#define zoe_misuse(context, ...) zoe_fail(&(context)->error, ZOE_BAD_USAGE, __VA_ARGS__)

/* Starts a call. Returns false for a NULL context, or inside a hook. */
static inline bool zoe_begin(zoe_context *context)
{
    if (!context)
        return false;
    if (context->hook_depth)
        return zoe_misuse(context,
                          "a pose hook may only locate nodes and adjust joints, and a custom "
                          "model's callback may only locate nodes and emit");
    context->call++;
    zoe_arena_reset(&context->scratch);
    return true;
}

/* Starts a call that changes the player's pose. */
static inline bool zoe_begin_change(zoe_player *player)
{
    if (!player || !zoe_begin(player->context))
        return false;
    player->stale = true;
    return true;
}

/* Starts a call that returns a model, which stays NULL unless it succeeds. */
static inline bool zoe_begin_making(zoe_context *context, zoe_model **model)
{
    if (model)
        *model = NULL;
    return zoe_begin(context) && (model || zoe_misuse(context, "the place for the model is NULL"));
}

zoe_status zoe_finish_failure(zoe_context *context);

static inline zoe_status zoe_finish(zoe_context *context, bool ok)
{
    return ok ? ZOE_OK : zoe_finish_failure(context);
}

static inline zoe_context *zoe_context_of(const zoe_player *player)
{
    return player ? player->context : NULL;
}

/* These copy a descriptor from and to a caller, which may have been built against another
 * version. */
bool zoe_read_desc(zoe_context *context, const void *given, void *copy, size_t size);
bool zoe_write_desc(zoe_context *context, void *given, const void *known, size_t size);

/* `what` names the argument in the message. Each check treats NaN as out of range. */
static inline bool zoe_check_given(zoe_context *context, const void *pointer, const char *what)
{
    return pointer || zoe_misuse(context, "%s is NULL", what);
}

bool zoe_check_choice(zoe_context *context, uint32_t value, uint32_t last, const char *what);
bool zoe_check_range(zoe_context *context, float value, float low, float high, const char *what);
bool zoe_check_numbers(zoe_context *context, const float *values, size_t count, const char *what);

bool zoe_read_matrix(zoe_context *context, const float columns[16], zoe_affine *matrix);

/* A NULL name selects `clean`. */
const zoe_look *zoe_look_named(zoe_context *context, const char *name);

static inline zoe_vec3 zoe_vec3_from(const float v[3])
{
    return (zoe_vec3){v[0], v[1], v[2]};
}

static inline bool zoe_is_zero(const float v[3])
{
    return v[0] == 0 && v[1] == 0 && v[2] == 0;
}

/* Converts between 0xRRGGBBAA and zoe_color, in either direction. */
static inline uint32_t zoe_swap_color(uint32_t color)
{
    return __builtin_bswap32(color);
}

static inline zoe_blend zoe_blend_of_surface(uint32_t surface)
{
    return surface == ZOE_SURFACE_ADDITIVE ? ZOE_BLEND_ADD : (zoe_blend)surface;
}

/* ---- messages.c ---- */

/* The layers below name the command line's flags. This rewrites each one as an option or, if
 * `prefer_fields` is set and a descriptor has one, as a field. */
void zoe_reword_flags(zoe_error *error, bool prefer_fields);

/* ---- holdings.c ---- */

/* Makes the context the owner of a new model, and gives its handle. If `made` is NULL, it returns
 * false and keeps the error. The model is destroyed on failure. */
bool zoe_adopt(zoe_context *context, zoe_model *made, zoe_model **handle);
bool zoe_adopt_as(zoe_context *context, const zoe_holding *made, zoe_model **handle);

zoe_holding *zoe_holding_of(zoe_context *context, const zoe_model *handle);

/* The same, but a custom model is ZOE_UNSUPPORTED, because it has no meshes of its own. */
zoe_holding *zoe_ordinary_holding_of(zoe_context *context, const zoe_model *handle);

/* For the calls that have no context. Returns NULL if the handle is NULL or its model is freed. */
const zoe_model *zoe_model_of(const zoe_model *handle);

void zoe_holding_unuse(zoe_context *context, zoe_holding *holding);
void zoe_holdings_destroy(zoe_context *context);

/* ---- mesh.c ---- */

bool zoe_read_mesh(zoe_context *context, const zoe_mesh_desc *desc, zoe_mesh_desc *copy);
zoe_material zoe_material_of(const zoe_mesh_desc *mesh);

/* ---- names.c ---- */

/* Each returns NULL if the index is out of range. */
typedef const char *zoe_name_of(const zoe_model *model, uint32_t index);
zoe_name_of zoe_name_of_clip, zoe_name_of_node, zoe_name_of_morph;

/* Returns the index of the item with the same name in another model, or ZOE_NONE. */
uint32_t zoe_counterpart(zoe_name_of *name, const zoe_model *from, uint32_t index,
                         const zoe_model *to);

bool zoe_find_clip(zoe_context *context, const zoe_model *model, const char *name, uint32_t *clip);
bool zoe_find_node(zoe_context *context, const zoe_model *model, const char *name, uint32_t *node);
bool zoe_find_morph(zoe_context *context, const zoe_model *model, const char *name,
                    uint32_t *weight);

/* ---- player.c and posing.c ---- */

void zoe_player_free(zoe_player *player);

const zoe_mix *zoe_player_mix(zoe_player *player);
void zoe_player_refresh(zoe_player *player); /* poses the player if its pose is out of date */
zoe_affine zoe_player_world_from_model(zoe_player *player);

/* ---- visibility.c ---- */

/* Hides the nodes of `to` that are hidden in `from`. */
bool zoe_carry_over_visibility(zoe_context *context, const zoe_body *from, zoe_body *to);

/* ---- custom.c and pieces.c ---- */

/* What a custom model's callback has emitted. It lies in the context's scratch arena. */
typedef struct zoe_pieces {
    zoe_geometry geometry;
    zoe_box bounds;
    zoe_vec3 eye; /* in model space */
    bool has_sprites, failed;
} zoe_pieces;

#define ZOE_DISTANT_EYE ((zoe_vec3){0, 0, 1e4f}) /* in model space */

/* Runs the callback of a player whose model is custom. A public call must do this before it emits
 * the player's actor or reads its bounds. The geometry lasts until the call ends. */
bool zoe_player_build(zoe_player *player, zoe_vec3 eye_in_world);

#endif
