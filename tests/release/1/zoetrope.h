/* Zoetrope: animated characters on the CPU, as sprites, rigid parts, per-vertex frames, morph
 * targets or skinned meshes. The manual is docs/library.md.
 *
 * A context owns models and players. A model is a character's data, which never changes; a player
 * is one copy of it somewhere in the world, with its own clocks. One thread at a time may use a
 * context and what it owns. Contexts share nothing.
 *
 * A call that can fail returns a status, leaves a message in the context and changes nothing else.
 * A handle that was to be returned is then NULL. A NULL handle, an unknown name and a number that
 * is out of range or not finite are all caught; a player or context that was destroyed is not.
 *
 * A descriptor starts with its own size, so that later versions can add fields. Zero is the default
 * for every other field. Nothing that it points to is kept after the call, but for callbacks and
 * their `user`.
 *
 * Clips, nodes and morph weights are given by name. A number such as "2" that is nobody's name is
 * an index from zero, and the clip "rest" is the rest pose unless the model has one of that name.
 *
 * Space is right-handed with Y up, characters face +Z, and the units are the model's own.
 * Matrices are 16 floats, column after column. A colour is 0xRRGGBBAA, in sRGB.
 *
 * Within version 1 nothing here is removed or changes its meaning. */
#ifndef ZOETROPE_H
#define ZOETROPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define ZOE_API __attribute__((visibility("default")))
#else
#define ZOE_API
#endif

/* In C: ZOE_DESC(zoe_play_desc, .clip = "walk"). In C++: zoe_play_desc play = {sizeof play}. */
#define ZOE_DESC(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})

typedef struct zoe_context zoe_context;
typedef struct zoe_model zoe_model;
typedef struct zoe_player zoe_player;

typedef enum zoe_status {
    ZOE_OK = 0,
    ZOE_ERROR_DATA = 1,        /* a model is damaged */
    ZOE_ERROR_UNSUPPORTED = 2, /* it is sound, but its format or technique cannot do this */
    ZOE_ERROR_LIMIT = 3,       /* it is larger than is accepted */
    ZOE_ERROR_IO = 4,          /* a file cannot be read */
    ZOE_ERROR_MEMORY = 5,
    ZOE_ERROR_USAGE = 6 /* an argument makes no sense, or names something that is not there */
} zoe_status;

/* Of the library that is running, such as "1.0.0". */
ZOE_API const char *zoe_version(void);

/* ---- Contexts ---- */

#define ZOE_ALL_PROCESSORS UINT32_MAX

typedef struct zoe_context_desc {
    size_t size;
    /* That draw and bake, the caller's included, and by default alone. At most 64 are used. */
    uint32_t thread_count;
    /* Both or neither; they stand in for malloc and free, and every thread calls them. */
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
    /* Hears of faults that do not stop the work, such as a missing texture. The message lasts
     * for the call, which must not use the context. */
    void (*warn)(void *user, const char *message);
    void *user; /* is given to all three */
} zoe_context_desc;

/* `desc` may be NULL. */
ZOE_API zoe_status zoe_context_create(const zoe_context_desc *desc, zoe_context **context);

/* Destroys its models and players too. Accepts NULL. */
ZOE_API void zoe_context_destroy(zoe_context *context);

/* One line on the latest failure, in the context's memory: read it before the next call. Never
 * NULL, even for a context that could not be created. */
ZOE_API const char *zoe_context_message(const zoe_context *context);

/* ---- Models ---- */

typedef struct zoe_load_desc {
    size_t size;
    /* With `bytes`, the path is optional: it gives an extension, a name for messages, and the
     * folder in which to find the files that the model names. */
    const char *path;
    const void *bytes;
    size_t byte_count;
    uint32_t cell_width, cell_height; /* in pixels, for a picture that is a grid of sprites */
} zoe_load_desc;

/* A model, however it is made, is the context's until zoe_model_release(). */
ZOE_API zoe_status zoe_model_load(zoe_context *context, const zoe_load_desc *desc,
                                  zoe_model **model);

/* "character", or her props "sword" and "hat". */
ZOE_API zoe_status zoe_model_load_builtin(zoe_context *context, const char *name,
                                          zoe_model **model);

enum { ZOE_EDGE_REPEAT = 0, ZOE_EDGE_CLAMP = 1, ZOE_EDGE_MIRROR = 2 };
enum {
    ZOE_SURFACE_OPAQUE = 0,
    ZOE_SURFACE_CUTOUT = 1, /* drawn where alpha reaches the cutoff */
    ZOE_SURFACE_BLENDED = 2
};

/* Triangles with one material: what you give to make a still model, and what a player gives you. */
typedef struct zoe_mesh_desc {
    size_t size;
    uint32_t vertex_count, triangle_count;
    const float *positions;  /* x, y, z for each vertex */
    const float *normals;    /* x, y, z of unit length; by default smooth ones are made */
    const float *uvs;        /* u, v: 0, 0 is the top left and 1, 1 the bottom right */
    const uint8_t *colors;   /* red, green, blue, alpha; optional */
    const uint32_t *indices; /* three to a triangle, counter-clockwise seen from the front */
    const uint8_t *texels;   /* red, green, blue, alpha, top row first; optional, and needs uvs */
    uint32_t texture_width, texture_height;
    uint32_t edge_u, edge_v; /* ZOE_EDGE_* */
    uint32_t color;          /* multiplies the rest; by default white */
    uint32_t surface;        /* ZOE_SURFACE_* */
    float cutoff;            /* of alpha, up to 1; by default 0.5 */
    bool double_sided, unlit;
    bool pixelated; /* the texture is never filtered */
} zoe_mesh_desc;

/* Copies the arrays. A bad index, or a number in them that is not finite, is ZOE_ERROR_DATA. */
ZOE_API zoe_status zoe_model_load_mesh(zoe_context *context, const zoe_mesh_desc *desc,
                                       zoe_model **model);

enum {
    ZOE_TECHNIQUE_SPRITE = 1,
    ZOE_TECHNIQUE_RIGID = 2,
    ZOE_TECHNIQUE_VERTEX = 3,
    ZOE_TECHNIQUE_MORPH = 4,
    ZOE_TECHNIQUE_SKINNED = 5
};

/* The choices are the flags of `zoetrope bake`, whose --help has their defaults, and a message
 * calls them by those names. A technique ignores any that are not its own. */
typedef struct zoe_bake_desc {
    size_t size;
    uint32_t technique;  /* ZOE_TECHNIQUE_*; by default the source's */
    uint32_t clip_count; /* by default every clip */
    const char *const *clips;
    const char *look;        /* sprite: that they are drawn in; see zoe_look_name() */
    uint32_t triangles;      /* simplify to at most so many */
    uint32_t texture_size;   /* halve textures until no side has more pixels */
    uint32_t bits;           /* 8, 16 or 32 for each stored number; not for sprites */
    uint32_t directions;     /* sprite: views around the character */
    uint32_t height;         /* sprite: in pixels, of the character at rest */
    uint32_t colors;         /* sprite: in the palette; over 256 is true colour */
    uint32_t influences;     /* skinned: joints on one vertex */
    uint32_t joints;         /* rigid, skinned: fit a new skeleton of so many */
    uint32_t targets;        /* morph: the most to make */
    float frames_per_second; /* sprite, vertex */
    float pitch_degrees;     /* sprite: of the camera, above the horizon */
    float tolerance;         /* percent of the diagonal that dropping keys may move a vertex */
    bool stepped;            /* vertex: frames are not interpolated */
    bool mirror;             /* sprite: one side's views are the other's, flipped */
    bool fitted;             /* morph: targets are principal components, not key poses */
} zoe_bake_desc;

/* The same character in another technique, with the same clip and locator names. It borrows
 * nothing from its source. */
ZOE_API zoe_status zoe_model_bake(zoe_context *context, const zoe_model *source,
                                  const zoe_bake_desc *desc, zoe_model **model);

/* Gives the model up. Its memory goes when its last player does. Accepts NULL. */
ZOE_API zoe_status zoe_model_release(zoe_context *context, zoe_model *model);

enum {
    ZOE_ABLE_TO_FADE = 1, /* without it, a fade cuts halfway */
    ZOE_ABLE_TO_MASK = 2,
    ZOE_ABLE_TO_ADD = 4,
    ZOE_ABLE_TO_ADJUST = 8, /* the pose hook, and so IK */
    ZOE_ABLE_TO_LOCATE = 16
};

/* Set `size`; the library fills the rest, with zero for any field that is newer than it. */
typedef struct zoe_model_info {
    size_t size;
    size_t bytes;       /* needed to play it, the source's own textures apart */
    uint32_t technique; /* ZOE_TECHNIQUE_* */
    uint32_t abilities; /* ZOE_ABLE_* bits */
    uint32_t vertex_count, triangle_count;
    uint32_t clip_count, node_count, morph_count;
    float min[3], max[3]; /* the box around its rest pose */
} zoe_model_info;

ZOE_API zoe_status zoe_model_describe(zoe_context *context, const zoe_model *model,
                                      zoe_model_info *info);

/* NULL, or a length of 0, past the last. A name lasts as long as its model, and may be empty. */
ZOE_API const char *zoe_model_clip_name(const zoe_model *model, uint32_t index);
ZOE_API float zoe_model_clip_seconds(const zoe_model *model, uint32_t index);
ZOE_API const char *zoe_model_node_name(const zoe_model *model, uint32_t index);
ZOE_API const char *zoe_model_morph_name(const zoe_model *model, uint32_t index);

/* ---- Players ---- */

/* It starts at the origin, in the rest pose. */
ZOE_API zoe_status zoe_player_create(zoe_context *context, const zoe_model *model,
                                     zoe_player **player);

/* Whatever was attached to it is detached. Accepts NULL. */
ZOE_API zoe_status zoe_player_destroy(zoe_player *player);

/* Plays on with another model, such as a bake of the first. Clips, masks, morph weights and
 * attachments carry over by name. If the new model lacks a clip or a morph weight, that is dropped;
 * if a mask's node, that layer moves nothing; but a missing attachment point is an error. */
ZOE_API zoe_status zoe_player_set_model(zoe_player *player, const zoe_model *model);

enum {
    ZOE_CARD_FACES_SCREEN = 0,
    ZOE_CARD_UPRIGHT = 1, /* turns about Y only */
    ZOE_CARD_FIXED = 2    /* faces the player's own +Z */
};

typedef struct zoe_player_desc {
    size_t size;
    /* The pose hook; see "Adjusting a pose" below. */
    void (*adjust)(void *user, zoe_player *player);
    void *user;
    uint32_t tint;         /* by default white; less than full alpha makes a ghost */
    uint32_t card;         /* ZOE_CARD_*: how a sprite turns */
    bool dual_quaternions; /* instead of linear blend skinning */
    bool scenery;          /* is drawn first, takes shadows and casts none; has no tint */
} zoe_player_desc;

/* Replaces all of the earlier settings. A model ignores those that its technique has no use for. */
ZOE_API zoe_status zoe_player_configure(zoe_player *player, const zoe_player_desc *desc);

typedef struct zoe_place_desc {
    size_t size;
    const float *matrix; /* affine; if given, the rest are not read */
    float position[3];
    float yaw_radians; /* a quarter turn faces +X */
    float scale;       /* by default 1 */
} zoe_place_desc;

/* In the world or, while it is attached, relative to its attachment point. */
ZOE_API zoe_status zoe_player_place(zoe_player *player, const zoe_place_desc *desc);

/* Makes it follow a node of another player, of any technique. A NULL parent detaches it, and a NULL
 * node is the parent's origin. */
ZOE_API zoe_status zoe_player_attach(zoe_player *player, zoe_player *parent, const char *node);

/* Where in the world a node is now, or with NULL the player itself. */
ZOE_API zoe_status zoe_player_locate(zoe_player *player, const char *node,
                                     float world_from_node[16]);

/* ---- Playing ---- */

/* Each layer plays one thing at a time, and lies over the layers before it. */
#define ZOE_LAYER_COUNT 4u

/* Clips placed along some axes, such as speed and heading, and the point to play among them.
 * They are stretched to a common length, so that their steps fall together. */
typedef struct zoe_blend_desc {
    size_t size;
    uint32_t clip_count;      /* at most 256 */
    uint32_t dimension_count; /* by default 1; at most 64 */
    const char *const *clips;
    const float *places; /* dimension_count numbers for each clip */
    const float *point;  /* dimension_count numbers */
} zoe_blend_desc;

enum {
    ZOE_REPEAT_LOOP = 0,
    ZOE_REPEAT_ONCE = 1, /* and hold the last pose */
    ZOE_REPEAT_PING_PONG = 2
};
enum { ZOE_EASING_SMOOTH = 0, ZOE_EASING_LINEAR = 1, ZOE_EASING_IN = 2, ZOE_EASING_OUT = 3 };

typedef struct zoe_play_desc {
    size_t size;
    const char *clip;
    const zoe_blend_desc *blend; /* instead of a clip */
    const char *mask;            /* a node: only it and its descendants are moved */
    uint32_t layer;              /* below ZOE_LAYER_COUNT */
    uint32_t repeat;             /* ZOE_REPEAT_* */
    float speed;                 /* by default 1; a negative one plays in reverse, from the end */
    float weight;       /* over the layers before: 0 to 1, or if additive -4 to 4; by default 1 */
    float fade_seconds; /* by default it cuts */
    uint32_t easing;    /* ZOE_EASING_* */
    bool additive;      /* adds its difference from its own first pose */
    bool frozen;        /* what is fading out stops, instead of playing on */
    bool in_step;       /* starts as far through as what it replaces */
} zoe_play_desc;

/* A mask or an additive layer that the model's technique cannot do is ZOE_ERROR_UNSUPPORTED. */
ZOE_API zoe_status zoe_player_play(zoe_player *player, const zoe_play_desc *desc);

/* Fades the layer out, uncovering those before it. */
ZOE_API zoe_status zoe_player_stop(zoe_player *player, uint32_t layer, float fade_seconds);

/* These four change what a layer is playing, at once, and fail if it plays nothing. A speed or
 * weight of 0 means just that. Progress runs from 0 to 1 through the clip. */
ZOE_API zoe_status zoe_player_steer(zoe_player *player, uint32_t layer,
                                    const zoe_blend_desc *blend);
ZOE_API zoe_status zoe_player_set_speed(zoe_player *player, uint32_t layer, float speed);
ZOE_API zoe_status zoe_player_set_weight(zoe_player *player, uint32_t layer, float weight);
ZOE_API zoe_status zoe_player_seek(zoe_player *player, uint32_t layer, float progress);

/* Runs its clocks and fades, but not those of what is attached to it. Time cannot go back. */
ZOE_API zoe_status zoe_player_advance(zoe_player *player, float seconds);

/* From 0 to 1 through the clip; 0 if the layer plays nothing. */
ZOE_API float zoe_player_progress(const zoe_player *player, uint32_t layer);

/* Whether the latest advance took the layer to its last pose, round its loop, or to a turn. */
ZOE_API bool zoe_player_ended(const zoe_player *player, uint32_t layer);

/* Holds every morph weight of that name at a value, whatever is playing; and lets go again. */
ZOE_API zoe_status zoe_player_set_morph(zoe_player *player, const char *name, float value);
ZOE_API zoe_status zoe_player_clear_morph(zoe_player *player, const char *name);

/* ---- Adjusting a pose ----
 * The hook runs on the calling thread, after the layers are mixed and before the mesh is skinned.
 * It may run more than once in a frame, each time on a fresh pose. It may call zoe_player_locate()
 * and these four functions, which work only on its player and nowhere else. Any other call that
 * returns a status fails there, and zoe_context_destroy() does nothing. */

/* A node's transform within its parent: scale, then rotation (x, y, z, w), then translation. */
typedef struct zoe_joint {
    float translation[3], rotation[4], scale[3];
} zoe_joint;

ZOE_API zoe_status zoe_player_get_joint(zoe_player *player, const char *node, zoe_joint *joint);
ZOE_API zoe_status zoe_player_set_joint(zoe_player *player, const char *node,
                                        const zoe_joint *joint);

typedef struct zoe_aim_desc {
    size_t size;
    const char *node;
    float target[3];   /* in the world */
    float forward[3];  /* the axis to point, in the node's own frame; by default +Z */
    float max_radians; /* of the turn; by default no limit */
    float slack;       /* from 0, the whole turn, to 1, none of it */
} zoe_aim_desc;

/* Look-at: turns one node toward a target. */
ZOE_API zoe_status zoe_player_aim(zoe_player *player, const zoe_aim_desc *desc);

typedef struct zoe_reach_desc {
    size_t size;
    /* With a middle, the two bones are solved exactly. Without, every node from the root down
     * turns, up to 64 of them. */
    const char *root, *middle, *end;
    const float *pole; /* optional: a point in the world for the middle to bend toward */
    float target[3];   /* in the world; if it is out of reach, the limb points at it */
    float slack;       /* as in zoe_aim_desc */
} zoe_reach_desc;

/* Inverse kinematics: turns joints so that `end` comes to the target. */
ZOE_API zoe_status zoe_player_reach(zoe_player *player, const zoe_reach_desc *desc);

/* ---- Drawing ---- */

/* The first two are the order of the bytes. The third is a uint16_t, with red in its high bits. */
enum { ZOE_FORMAT_RGBA = 0, ZOE_FORMAT_BGRA = 1, ZOE_FORMAT_RGB565 = 2 };

/* The looks that there are, "clean" first; NULL past the last. */
ZOE_API const char *zoe_look_name(uint32_t index);

typedef struct zoe_draw_desc {
    size_t size;
    void *pixels; /* the top row first, aligned to the size of a pixel, as the pitch must be */
    size_t pitch; /* bytes from one row to the next; by default there is no gap */
    uint32_t width, height; /* from 1 to 8192 */
    uint32_t format;        /* ZOE_FORMAT_* */
    uint32_t player_count;
    zoe_player *const *players; /* each once; attached ones must be listed too */
    const char *look;           /* by default "clean" */
    /* The camera. If the two points are the same, it frames the players' rest poses. */
    float eye[3], target[3];
    float field_of_view_radians; /* from top to bottom, up to 3; by default 40 degrees */
    float near_depth, far_depth; /* by default they suit the distance to the target */
    float light[3];              /* toward the lamp; by default above, toward -X and +Z */
    /* The background. By default the top is transparent, and the bottom is as the top. */
    uint32_t sky_top, sky_bottom;
    float floor_y;    /* the height at which shadows lie; no floor is drawn */
    bool shadows;     /* in the looks that have them */
    bool keep_pixels; /* no background: draws over what the pixels hold */
} zoe_draw_desc;

ZOE_API zoe_status zoe_draw(zoe_context *context, const zoe_draw_desc *desc);

/* For another renderer: the posed triangles in world space, without the tint, as `count` pointers
 * to meshes. They are the player's, and last until its next fetch; their texels last as long as the
 * model. Only a sprite reads the eye: it comes as an upright card that faces it or, with NULL or
 * ZOE_CARD_FIXED, as a fixed one. */
ZOE_API zoe_status zoe_player_fetch(zoe_player *player, const float eye[3],
                                    const zoe_mesh_desc *const **meshes, uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
