/* Zoetrope plays animated characters on the CPU, as sprites, rigid parts, per-vertex frames, morph
 * targets or skinned meshes. The manual is docs/library.md.
 *
 * A context owns models and players. A model holds a character's data and never changes. A player
 * is one instance of a model, with its own position and clocks. Only one thread at a time may use a
 * context and the objects that it owns. Contexts share no state.
 *
 * A call that fails returns a status, stores a message in the context and changes nothing else. If
 * it was to return a handle, the handle is NULL. The library detects NULL handles, unknown names,
 * released models, and numbers that are out of range or not finite. It cannot detect the use of a
 * player or context that has been destroyed.
 *
 * A descriptor starts with its own size, so that later versions can add fields. Zero selects the
 * default for every other field. The library keeps no pointer from a descriptor after the call,
 * except callbacks and their `user` pointers.
 *
 * Clips, nodes and morph weights are identified by name. If no item has a name such as "2", it is
 * read as a zero-based index. The clip "rest" is the rest pose, unless the model has a clip with
 * that name.
 *
 * Space is right-handed with Y up. Characters face +Z, and lengths are in the model's own units. A
 * matrix is 16 floats in column-major order. A colour is 0xRRGGBBAA, in sRGB.
 *
 * Within version 1, nothing in this header is removed or changes its meaning. */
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
    ZOE_ERROR_DATA = 1,        /* a model's data is invalid */
    ZOE_ERROR_UNSUPPORTED = 2, /* the format or technique does not support the request */
    ZOE_ERROR_LIMIT = 3,       /* the input exceeds a size limit */
    ZOE_ERROR_IO = 4,          /* a file cannot be read or written */
    ZOE_ERROR_MEMORY = 5,
    ZOE_ERROR_USAGE = 6 /* an argument is invalid, or a name does not exist */
} zoe_status;

/* Returns the version of the running library, such as "1.0.0". */
ZOE_API const char *zoe_version(void);

/* ---- Contexts ---- */

#define ZOE_ALL_PROCESSORS UINT32_MAX

typedef struct zoe_context_desc {
    size_t size;
    /* Number of threads for drawing and baking, including the caller's. Default: 1. Maximum: 64. */
    uint32_t thread_count;
    /* Replacements for malloc and free. Set both or neither. Any thread may call them. */
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
    /* Receives warnings, such as a missing texture. The message is valid only during the call. The
     * callback must not use the context. */
    void (*warn)(void *user, const char *message);
    void *user; /* passed to all three callbacks */
} zoe_context_desc;

/* `desc` may be NULL. */
ZOE_API zoe_status zoe_context_create(const zoe_context_desc *desc, zoe_context **context);

/* Destroys the context with all of its models and players. Accepts NULL. */
ZOE_API void zoe_context_destroy(zoe_context *context);

/* Returns a one-line description of the latest failure, valid until the next call. The result is
 * never NULL, even if the context could not be created. */
ZOE_API const char *zoe_context_message(const zoe_context *context);

/* ---- Models ---- */

typedef struct zoe_load_desc {
    size_t size;
    /* If `bytes` is set, the path is optional. It then supplies the file extension, a name for
     * messages, and the folder of any files that the model refers to. */
    const char *path;
    const void *bytes;
    size_t byte_count;
    uint32_t cell_width, cell_height; /* in pixels, if the file is a grid of sprites */
} zoe_load_desc;

/* Loads a model from a file or from memory. The context owns every model until it is released with
 * zoe_model_release(). */
ZOE_API zoe_status zoe_model_load(zoe_context *context, const zoe_load_desc *desc,
                                  zoe_model **model);

/* Creates a built-in model: "character", "sword", "hat", or "fighter". The fighter is the character
 * with root motion, in the clips idle, walk, run, attack, dodge and hit. */
ZOE_API zoe_status zoe_model_load_builtin(zoe_context *context, const char *name,
                                          zoe_model **model);

enum { ZOE_EDGE_REPEAT = 0, ZOE_EDGE_CLAMP = 1, ZOE_EDGE_MIRROR = 2 };
enum {
    ZOE_SURFACE_OPAQUE = 0,
    ZOE_SURFACE_CUTOUT = 1, /* drawn where alpha reaches the cutoff */
    ZOE_SURFACE_BLENDED = 2,
    ZOE_SURFACE_ADDITIVE = 3 /* adds its colour times its alpha, as fire and sparks do */
};

/* A triangle mesh with one material. It is the input of zoe_model_load_mesh() and the output of
 * zoe_player_fetch(). */
typedef struct zoe_mesh_desc {
    size_t size;
    uint32_t vertex_count, triangle_count;
    const float *positions;  /* x, y, z for each vertex */
    const float *normals;    /* x, y, z of unit length; by default smooth normals are computed */
    const float *uvs;        /* u, v: 0, 0 is the top left and 1, 1 the bottom right */
    const uint8_t *colors;   /* red, green, blue, alpha; optional */
    const uint32_t *indices; /* three to a triangle, counter-clockwise seen from the front */
    const uint8_t *texels;   /* red, green, blue, alpha, top row first; optional, and needs uvs */
    uint32_t texture_width, texture_height;
    uint32_t edge_u, edge_v; /* ZOE_EDGE_* */
    uint32_t color;          /* multiplies the texture and vertex colours; by default white */
    uint32_t surface;        /* ZOE_SURFACE_* */
    float cutoff;            /* the alpha threshold, up to 1; by default 0.5 */
    bool double_sided, unlit;
    bool pixelated; /* the texture is never filtered */
} zoe_mesh_desc;

/* Makes a static model from a copy of the arrays. An index that is out of range, or a number that
 * is not finite, gives ZOE_ERROR_DATA. */
ZOE_API zoe_status zoe_model_load_mesh(zoe_context *context, const zoe_mesh_desc *desc,
                                       zoe_model **model);

enum {
    ZOE_TECHNIQUE_SPRITE = 1,
    ZOE_TECHNIQUE_RIGID = 2,
    ZOE_TECHNIQUE_VERTEX = 3,
    ZOE_TECHNIQUE_MORPH = 4,
    ZOE_TECHNIQUE_SKINNED = 5,
    ZOE_TECHNIQUE_CUSTOM = 255 /* made by zoe_model_load_custom() */
};

/* A flag of the command line, such as {"hide", "*Shield*"}, {"in-place"} or {"budget", "64k"}.
 * `zoetrope bake --help` describes them all. */
typedef struct zoe_option {
    const char *name;  /* without the dashes */
    const char *value; /* as it would be typed; NULL if the flag takes none */
    /* Optional, for "attach" and "clips-from": a model to use in place of a file. The value is then
     * only the node to attach to, or an optional name for a lone clip. */
    const zoe_model *model;
} zoe_option;

/* Makes an edited copy of a model. The options are "hide", "only", "attach", "locator", "turn",
 * "scale", "clips-from", "cut", "once" and "in-place", and each may be repeated. The result does
 * not refer to any other model. */
ZOE_API zoe_status zoe_model_prepare(zoe_context *context, const zoe_model *source,
                                     const zoe_option *options, size_t option_count,
                                     zoe_model **model);

/* The options match the flags of `zoetrope bake`, whose --help lists their defaults. A technique
 * ignores the options that do not apply to it. */
typedef struct zoe_bake_desc {
    size_t size;
    uint32_t technique;  /* ZOE_TECHNIQUE_*; by default the source's */
    uint32_t clip_count; /* by default every clip */
    const char *const *clips;
    const char *look;        /* sprite: the look to render in; see zoe_look_name() */
    uint32_t triangles;      /* simplify the mesh to at most this many triangles */
    uint32_t texture_size;   /* halve each texture until no side is longer than this */
    uint32_t bits;           /* 8, 16 or 32 for each stored number; not for sprites */
    uint32_t directions;     /* sprite: number of views around the character */
    uint32_t height;         /* sprite: height of the rest pose, in pixels */
    uint32_t colors;         /* sprite: palette size; over 256 selects true colour */
    uint32_t influences;     /* skinned: maximum number of joints for one vertex */
    uint32_t joints;         /* rigid, skinned: fit a new skeleton with this many joints */
    uint32_t targets;        /* morph: maximum number of targets */
    float frames_per_second; /* sprite, vertex */
    float pitch_degrees;     /* sprite: angle of the camera above the horizon */
    float tolerance;         /* vertex error allowed by key reduction, in % of the diagonal */
    bool stepped;            /* vertex: frames are not interpolated */
    bool mirror;             /* sprite: flip the views of one side to make the other side */
    bool fitted;             /* morph: targets are principal components, not key poses */
    /* Any other flags of `zoetrope bake` that prepare or bake, such as "palette", "target" or
     * "budget", "fit" and "ram". They override the fields above. */
    const zoe_option *options;
    size_t option_count;
} zoe_bake_desc;

/* Converts a model to another technique. Clip and locator names stay the same. The result does not
 * refer to the source, so the source may be released. */
ZOE_API zoe_status zoe_model_bake(zoe_context *context, const zoe_model *source,
                                  const zoe_bake_desc *desc, zoe_model **model);

typedef struct zoe_save_desc {
    size_t size;
    const char *path;          /* its extension selects the format, as with `zoetrope bake --out` */
    const zoe_option *options; /* "engine", "max-sheet" and "doom-frames" */
    size_t option_count;
    /* Optional. Receives each file, and nothing is written to disk. It returns false to stop with
     * ZOE_ERROR_IO, and must not use the context. */
    bool (*write)(void *user, const char *path, const void *bytes, size_t byte_count);
    void *user;
} zoe_save_desc;

/* Some formats need several files, such as a sheet and its JSON. All are written, or none. A model
 * that was baked with a "target" is saved as a fixed-point pack, for zoetrope_embedded.h. */
ZOE_API zoe_status zoe_model_save(zoe_context *context, const zoe_model *model,
                                  const zoe_save_desc *desc);

/* Releases the model. Its memory is freed once no player uses it. The context never gives out the
 * same handle again. Accepts NULL. */
ZOE_API zoe_status zoe_model_release(zoe_context *context, zoe_model *model);

enum {
    ZOE_ABLE_TO_FADE = 1, /* without it, a fade switches clips at its midpoint */
    ZOE_ABLE_TO_MASK = 2,
    ZOE_ABLE_TO_ADD = 4,
    ZOE_ABLE_TO_ADJUST = 8, /* the pose hook and inverse kinematics */
    ZOE_ABLE_TO_LOCATE = 16
};

/* Set `size`, and the library fills in the other fields. A field that is newer than the library is
 * set to zero. */
typedef struct zoe_model_info {
    size_t size;
    size_t bytes;       /* memory needed to play it, without the source's textures */
    uint32_t technique; /* ZOE_TECHNIQUE_* */
    uint32_t abilities; /* ZOE_ABLE_* bits */
    uint32_t vertex_count, triangle_count;
    uint32_t clip_count, node_count, morph_count;
    float min[3], max[3]; /* bounding box of the rest pose */
} zoe_model_info;

ZOE_API zoe_status zoe_model_describe(zoe_context *context, const zoe_model *model,
                                      zoe_model_info *info);

/* These return NULL, or a length of 0, if the index is out of range. A name may be empty, and is
 * valid for as long as its model. */
ZOE_API const char *zoe_model_clip_name(const zoe_model *model, uint32_t index);
ZOE_API float zoe_model_clip_seconds(const zoe_model *model, uint32_t index);
ZOE_API const char *zoe_model_node_name(const zoe_model *model, uint32_t index);
ZOE_API const char *zoe_model_morph_name(const zoe_model *model, uint32_t index);

/* ---- Players ---- */

/* Creates a player at the origin, in the rest pose. */
ZOE_API zoe_status zoe_player_create(zoe_context *context, const zoe_model *model,
                                     zoe_player **player);

/* Destroys the player and detaches any players that were attached to it. Accepts NULL. */
ZOE_API zoe_status zoe_player_destroy(zoe_player *player);

/* Switches to another model, such as a bake of the first, and continues playing. Clips, masks,
 * morph weights, hidden nodes and attachments are matched by name. A clip or morph weight that the
 * new model lacks is dropped. A layer whose mask node is missing moves nothing. A missing
 * attachment node is an error. */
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
    uint32_t tint;         /* by default white; alpha below 255 makes it translucent */
    uint32_t card;         /* ZOE_CARD_*: how a sprite turns */
    bool dual_quaternions; /* instead of linear blend skinning */
    bool scenery;          /* drawn first and without tint; receives shadows but casts none */
} zoe_player_desc;

/* Replaces all earlier settings. Settings that do not apply to the technique are ignored. */
ZOE_API zoe_status zoe_player_configure(zoe_player *player, const zoe_player_desc *desc);

/* Shows or hides the meshes of a node and of its descendants. A NULL node means every mesh. The
 * nodes still move, and players that are attached to them are not hidden. */
ZOE_API zoe_status zoe_player_show(zoe_player *player, const char *node, bool shown);

typedef struct zoe_place_desc {
    size_t size;
    const float *matrix; /* affine; if it is set, the other fields are ignored */
    float position[3];
    float yaw_radians; /* a quarter turn faces +X */
    float scale;       /* by default 1 */
} zoe_place_desc;

/* Sets the player's transform in world space or, if it is attached, relative to its attachment
 * node. */
ZOE_API zoe_status zoe_player_place(zoe_player *player, const zoe_place_desc *desc);

/* Makes the player follow a node of another player, of any technique. A NULL parent detaches it. A
 * NULL node means the parent's origin. */
ZOE_API zoe_status zoe_player_attach(zoe_player *player, zoe_player *parent, const char *node);

/* Gives the current world transform of a node. A NULL node gives the player's own transform. */
ZOE_API zoe_status zoe_player_locate(zoe_player *player, const char *node,
                                     float world_from_node[16]);

/* ---- Playing ---- */

/* Each layer plays one clip or blend at a time, and covers the layers with lower numbers. */
#define ZOE_LAYER_COUNT 4u

/* A blend space: clips placed along axes such as speed and heading, and the point to play. The
 * clips are stretched to a common length, so that their footsteps stay synchronised. */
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
    ZOE_REPEAT_ONCE = 1, /* plays once and holds the last pose */
    ZOE_REPEAT_PING_PONG = 2
};
enum { ZOE_EASING_SMOOTH = 0, ZOE_EASING_LINEAR = 1, ZOE_EASING_IN = 2, ZOE_EASING_OUT = 3 };
enum { ZOE_EXACT_SPEED = 1, ZOE_EXACT_WEIGHT = 2 };

typedef struct zoe_play_desc {
    size_t size;
    const char *clip;
    const zoe_blend_desc *blend; /* instead of a clip */
    const char *mask;            /* a node: only it and its descendants are moved */
    uint32_t layer;              /* below ZOE_LAYER_COUNT */
    uint32_t repeat;             /* ZOE_REPEAT_* */
    float speed;                 /* by default 1; a negative one plays in reverse, from the end */
    float weight;                /* 0 to 1, or -4 to 4 if additive; by default 1 */
    float fade_seconds;          /* by default there is no fade */
    uint32_t easing;             /* ZOE_EASING_* */
    bool additive;               /* adds the difference between the clip's current and first pose */
    bool frozen;                 /* stops the clips that are fading out */
    bool in_step;                /* starts at the progress of the clip that it replaces */
    size_t exact;                /* ZOE_EXACT_* bits: in these fields, 0 means zero and not 1 */
} zoe_play_desc;

/* Starts a clip or a blend on a layer. If the technique does not support a requested mask or
 * additive layer, the result is ZOE_ERROR_UNSUPPORTED. */
ZOE_API zoe_status zoe_player_play(zoe_player *player, const zoe_play_desc *desc);

/* Fades the layer out, so that the layers below it show. */
ZOE_API zoe_status zoe_player_stop(zoe_player *player, uint32_t layer, float fade_seconds);

/* These four calls change what a layer is playing, with no fade. They fail if the layer plays
 * nothing. Here a speed or weight of 0 means zero. Progress runs from 0 to 1 through the clip. */
ZOE_API zoe_status zoe_player_steer(zoe_player *player, uint32_t layer,
                                    const zoe_blend_desc *blend);
ZOE_API zoe_status zoe_player_set_speed(zoe_player *player, uint32_t layer, float speed);
ZOE_API zoe_status zoe_player_set_weight(zoe_player *player, uint32_t layer, float weight);
ZOE_API zoe_status zoe_player_seek(zoe_player *player, uint32_t layer, float progress);

/* Advances the player's clocks and fades. Attached players must be advanced separately. `seconds`
 * must not be negative. */
ZOE_API zoe_status zoe_player_advance(zoe_player *player, float seconds);

/* Returns the position in the clip, from 0 to 1. It is 0 if the layer plays nothing. */
ZOE_API float zoe_player_progress(const zoe_player *player, uint32_t layer);

/* Returns true if, in the latest advance, the layer reached its last pose, wrapped around its loop,
 * or reversed in a ping-pong. */
ZOE_API bool zoe_player_ended(const zoe_player *player, uint32_t layer);

/* An event, such as a footstep: counts how often the clip reached a time in the latest advance, on
 * any layer. A clip does not count while it fades out, while later layers cover it fully, or while
 * another clip of its blend is heavier. */
ZOE_API zoe_status zoe_player_passed(const zoe_player *player, const char *clip, float seconds,
                                     uint32_t *count);

/* Root motion: gives how far the clips travelled and turned in the latest advance, through loops,
 * blends and fades. Add these to the position and yaw that the player is placed with. They are zero
 * unless the model has root motion, which the option "in-place" gives it. Masked and additive
 * layers do not travel. `turned_radians` may be NULL. */
ZOE_API zoe_status zoe_player_travel(const zoe_player *player, float moved[3],
                                     float *turned_radians);

/* The first call overrides every morph weight with that name, whatever clip is playing. The second
 * call removes the override. */
ZOE_API zoe_status zoe_player_set_morph(zoe_player *player, const char *name, float value);
ZOE_API zoe_status zoe_player_clear_morph(zoe_player *player, const char *name);

/* ---- Adjusting a pose ----
 * The hook runs on the calling thread, after the layers are mixed and before the mesh is skinned.
 * It may run more than once in a frame, each time on a newly mixed pose. It may call
 * zoe_player_locate() and the four functions below, which work only inside the hook and only on its
 * player. Inside the hook, any other call that returns a status fails, and zoe_context_destroy()
 * does nothing. */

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
    float target[3];   /* in world space */
    float forward[3];  /* the axis to point, in the node's own frame; by default +Z */
    float max_radians; /* the largest rotation; by default no limit */
    float slack;       /* 0 applies the whole rotation, and 1 applies none */
} zoe_aim_desc;

/* Look-at: turns one node toward a target. */
ZOE_API zoe_status zoe_player_aim(zoe_player *player, const zoe_aim_desc *desc);

typedef struct zoe_reach_desc {
    size_t size;
    /* If `middle` is set, the two bones are solved exactly. Otherwise every node from `root` down
     * to `end` is rotated, up to 64 nodes. */
    const char *root, *middle, *end;
    const float *pole; /* optional: a point in world space that the middle joint bends toward */
    float target[3];   /* in world space; if it is out of reach, the limb points at it */
    float slack;       /* as in zoe_aim_desc */
} zoe_reach_desc;

/* Inverse kinematics: rotates joints so that `end` reaches the target. */
ZOE_API zoe_status zoe_player_reach(zoe_player *player, const zoe_reach_desc *desc);

/* ---- A technique of your own ----
 * A custom model has a callback in place of meshes. Its players keep clocks, fade, and are placed,
 * lit and drawn like any others. It cannot be prepared, baked or saved. */

#define ZOE_CLIP_REST UINT32_MAX

typedef struct zoe_clip_time {
    uint32_t clip; /* an index, or ZOE_CLIP_REST */
    float seconds, weight;
} zoe_clip_time;

/* What a player shows now, in its model's space. It is valid only during the callback. */
typedef struct zoe_pose_info {
    size_t size;
    /* The clips that are mixed, heaviest first. There is at least one, and the weights add up to 1.
     * Masked and additive layers and the pose hook change only the nodes and morph weights. */
    const zoe_clip_time *clips;
    const float *model_from_node; /* a matrix for each node of the rig */
    const float *morphs;          /* a value for each morph weight of the rig */
    void *player_user;            /* from zoe_player_configure() */
    uint32_t clip_count;
    float eye[3];
} zoe_pose_info;

typedef struct zoe_custom_desc {
    size_t size;
    /* Calls zoe_emit() for each piece of the pose, and otherwise has the limits of a pose hook. It
     * runs on the calling thread whenever a player is drawn or fetched, and once during loading to
     * measure the rest pose. */
    void (*build)(void *user, zoe_context *context, const zoe_pose_info *pose);
    void *user; /* must stay valid for as long as the model and its players */
    /* Optional. The new model has this one's nodes, morph weights and clips, but not its meshes.
     * The rig may be released at once. */
    const zoe_model *rig;
    /* Without a rig: the names and lengths of the clips. */
    const char *const *clips;
    const float *clip_seconds;
    size_t clip_count;
    size_t bytes; /* what zoe_model_describe() reports, in addition to the rig's nodes and keys */
} zoe_custom_desc;

ZOE_API zoe_status zoe_model_load_custom(zoe_context *context, const zoe_custom_desc *desc,
                                         zoe_model **model);

/* A rectangle of a picture. It is an unlit cut-out, and turns as the player's `card` says. */
typedef struct zoe_sprite_desc {
    size_t size;
    const uint8_t *texels; /* red, green, blue, alpha, top row first */
    uint32_t texture_width, texture_height;
    uint32_t x, y, width, height; /* by default it reaches the right and bottom edges */
    int32_t pivot[2];             /* texels from its top left corner, as drawn, to the origin */
    float texel_size;             /* by default 1 */
    bool mirrored;
} zoe_sprite_desc;

/* Set one of `model`, `mesh` and `sprite`. A mesh's arrays are copied, but texels are not: they
 * must stay valid until the draw returns, or for as long as a fetch's result is used. */
typedef struct zoe_piece_desc {
    size_t size;
    const zoe_model *model; /* in its rest pose; this is the fastest, since nothing is copied */
    const zoe_mesh_desc *mesh;
    const zoe_sprite_desc *sprite;
    const float *matrix; /* from the piece's space to the model's; by default the identity */
    uint32_t tint;       /* by default white; alpha below 255 makes it translucent */
} zoe_piece_desc;

/* Works only inside `build`. If it fails, so does the call that ran the callback. */
ZOE_API zoe_status zoe_emit(zoe_context *context, const zoe_piece_desc *desc);

/* ---- Drawing ---- */

/* RGBA and BGRA give the order of the bytes. RGB565 is a uint16_t with red in its high bits. */
enum { ZOE_FORMAT_RGBA = 0, ZOE_FORMAT_BGRA = 1, ZOE_FORMAT_RGB565 = 2 };

/* Lists the names of the looks, starting with "clean". Returns NULL after the last one. */
ZOE_API const char *zoe_look_name(uint32_t index);

#define ZOE_MAX_LAMPS 16u

/* Lamps light each vertex, so a large surface needs vertices near a point lamp. */
typedef struct zoe_lamp {
    float position[3]; /* for a distant lamp, the direction toward it */
    float range;       /* the distance at which a point lamp's light ends; 0 for a distant lamp */
    uint32_t color;    /* by default white */
    float strength;    /* multiplies the colour; by default 1 */
} zoe_lamp;

/* An unlit rectangle that faces the camera, for sparks, smoke and markers. */
typedef struct zoe_quad {
    const uint32_t *texels; /* optional: red, green, blue and alpha bytes, top row first */
    uint32_t texture_width, texture_height;
    float position[3];   /* of its centre */
    float width, height; /* in world units; by default the height equals the width */
    float roll_radians;  /* counter-clockwise on the screen */
    uint32_t color;      /* multiplies the texture; by default white */
    uint32_t surface;    /* ZOE_SURFACE_* */
} zoe_quad;

typedef struct zoe_draw_desc {
    size_t size;
    void *pixels; /* top row first; the pointer and the pitch must be aligned to the pixel size */
    size_t pitch; /* bytes from one row to the next; by default there is no gap */
    uint32_t width, height; /* from 1 to 8192 */
    uint32_t format;        /* ZOE_FORMAT_* */
    uint32_t player_count;
    zoe_player *const *players; /* list each player once, including attached ones */
    const char *look;           /* by default "clean" */
    /* The camera. If the two points are equal, the camera is fitted to the players' rest poses. */
    float eye[3], target[3];
    float field_of_view_radians; /* vertical, up to 3; by default 40 degrees */
    float near_depth, far_depth; /* by default derived from the distance to the target */
    float light[3];              /* direction to the light; by default from above, -X and +Z */
    /* The background gradient. By default the top is transparent, and the bottom equals the top. */
    uint32_t sky_top, sky_bottom;
    float floor_y;    /* the height at which shadows lie; no floor is drawn */
    bool shadows;     /* draws shadows, if the look has them */
    bool keep_pixels; /* draws no background, and changes only the pixels that are drawn on */

    /* Switches on top of the look, as --style takes them, such as "filter=nearest,snap=off". */
    const char *style;

    /* Optional: world_from_camera, which replaces the eye and target. The camera looks down its -Z
     * with Y up. Any scale in the matrix is ignored. */
    const float *camera;
    float roll_radians; /* turns the camera counter-clockwise about its line of sight */
    float view_height;  /* if set, the view is orthographic, and this tall in world units */

    /* Optional: one float for each pixel, with no gaps between rows. It receives each pixel's
     * distance along the line of sight, or INFINITY for the sky. With `keep_pixels` it is also
     * read, and hides whatever lies behind it. Every look then draws with a depth buffer. */
    float *depths;

    /* If `fog_end` is set, any look has fog between these two depths. Otherwise a look that has fog
     * places it by the distance to the target. */
    float fog_start, fog_end;
    uint32_t fog_color; /* by default the middle of the sky */

    /* Optional: up to 256 colours, which are then the only ones that any look draws with. Otherwise
     * an 8-bit look fits its own palette, and fits it again whenever a new model is listed. */
    uint32_t palette_count;
    const uint32_t *palette;

    /* The lamps replace the default one. Shadows fall away from `light`, or else from the first
     * distant lamp. Sprites are tinted by the light at their centres. */
    const zoe_lamp *lamps;
    uint32_t lamp_count; /* at most ZOE_MAX_LAMPS */
    uint32_t ambient;    /* by default a bluish grey; 0x000000ff is none */

    const zoe_quad *quads;
    uint32_t quad_count; /* at most 65,536 */
} zoe_draw_desc;

ZOE_API zoe_status zoe_draw(zoe_context *context, const zoe_draw_desc *desc);

/* Lays the player's shadow this far above `floor_y`, as on a platform. Attached players use the
 * height of the player that carries them. */
ZOE_API zoe_status zoe_player_set_shadow_height(zoe_player *player, float height);

/* The next three calls take the descriptor of a picture, and do not need its `pixels`. */

/* Chooses 256 colours that suit these players at every brightness, for use as a fixed `palette`. */
ZOE_API zoe_status zoe_fit_palette(zoe_context *context, const zoe_draw_desc *desc,
                                   uint32_t palette[256]);

/* Gives a point's x and y in pixels from the picture's top left corner, and its depth. If the depth
 * is not positive, the point is behind the camera, and x and y are 0. */
ZOE_API zoe_status zoe_project(zoe_context *context, const zoe_draw_desc *desc,
                               const float point[3], float pixel[3]);

/* Set `size`, and zoe_pick() fills in the other fields. */
typedef struct zoe_hit {
    size_t size;
    zoe_player *player;      /* NULL if there is only sky; the other fields are then zero */
    uint32_t mesh, triangle; /* as zoe_player_fetch() numbers them; 0 for a sprite */
    float position[3];       /* in world space */
    float depth;
} zoe_hit;

/* Finds the nearest player behind a position in pixels. The centre of the first pixel is 0.5, 0.5.
 * Holes in cut-outs and sprites are not hit, and neither are quads. */
ZOE_API zoe_status zoe_pick(zoe_context *context, const zoe_draw_desc *desc, float x, float y,
                            zoe_hit *hit);

/* Gives the posed triangles in world space, for use with another renderer. The result is `count`
 * pointers to meshes, without the tint. The player owns them until its next fetch, and their texels
 * are valid for as long as the model. `eye` is used only for a sprite, which is returned as an
 * upright quad that faces the eye. If `eye` is NULL or the card is ZOE_CARD_FIXED, the quad faces
 * the player's +Z. */
ZOE_API zoe_status zoe_player_fetch(zoe_player *player, const float eye[3],
                                    const zoe_mesh_desc *const **meshes, uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
