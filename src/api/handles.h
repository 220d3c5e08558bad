/* The structs behind the public handles, and the checks that all public calls share. Internal
 * functions report a failure with `false` and a zoe_error. Each public function converts that to a
 * status. */
#ifndef ZOE_API_HANDLES_H
#define ZOE_API_HANDLES_H

#include "api/zoetrope.h"

#include "anim/animator.h"
#include "scene/look.h"

/* The context's record of one model. It is allocated in the model's arena. */
typedef struct zoe_holding {
    struct zoe_holding *next;
    zoe_model *model;
    uint32_t player_count;
    bool released;
    bool in_palette;
    zoe_box rest_bounds;
    const zoe_color **unpacked; /* RGBA copies of palette images, made on the first fetch */
} zoe_holding;

struct zoe_context {
    zoe_allocator allocator;
    zoe_error error;
    zoe_simd simd;
    zoe_workers *workers;
    zoe_renderer *renderer;
    zoe_arena scratch; /* emptied as each call begins */
    zoe_holding *holdings;
    zoe_player *players;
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
} zoe_body;

struct zoe_player {
    zoe_context *context;
    zoe_player *next, **link; /* `link` is the pointer that points here */
    zoe_body body;
    zoe_player_desc options;
    zoe_affine parent_from_model;
    zoe_player *parent;
    uint32_t socket; /* a node of the parent, or ZOE_NONE */
    uint32_t child_count;
    float shadow_height;
    uint32_t ended; /* a bit for each layer */
    bool stale;     /* the actor's pose is out of date */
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
        return zoe_misuse(context, "a pose hook may only locate nodes and adjust joints");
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

zoe_status zoe_finish(const zoe_context *context, bool ok);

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

/* ---- model.c ---- */

/* Makes the context the owner of a new model. If `made` is NULL, it returns false and keeps the
 * error. */
bool zoe_adopt(zoe_context *context, zoe_model *made, zoe_model **model);
zoe_holding *zoe_holding_of(zoe_context *context, const zoe_model *model);
void zoe_drop_if_unused(zoe_context *context, zoe_holding *holding);

bool zoe_find_clip(zoe_context *context, const zoe_model *model, const char *name, uint32_t *clip);
bool zoe_find_node(zoe_context *context, const zoe_model *model, const char *name, uint32_t *node);
bool zoe_find_morph(zoe_context *context, const zoe_model *model, const char *name,
                    uint32_t *weight);

/* ---- player.c and posing.c ---- */

void zoe_player_free(zoe_player *player);

const zoe_mix *zoe_player_mix(zoe_player *player);
void zoe_player_refresh(zoe_player *player); /* poses the player if its pose is out of date */
zoe_affine zoe_player_world_from_model(zoe_player *player);

#endif
