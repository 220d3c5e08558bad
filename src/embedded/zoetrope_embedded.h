/* Zoetrope for small machines. It plays packs of version 2 from flash, with integers only, in one
 * block of the caller's memory. It needs no heap and no floating point. See docs/scanline.md.
 *
 *     zoe_embedded_open(&hero, hero_pack, sizeof hero_pack, &zoe_embedded_skinned);
 *     zoe_embedded_actor actor = zoe_embedded_actor_of(&hero);
 *     zoe_embedded_scene scene = zoe_embedded_scene_of(&actor, 1, 320, 240);
 *     for (;;) {
 *         zoe_embedded_advance(&actor, elapsed_ms);
 *         zoe_embedded_prepare(&scene, block, sizeof block);
 *         for (int top = 0; top < 240; top += 4) {
 *             zoe_embedded_draw(block, strip, 320 * 2, top, 4);
 *             lcd_write_rows(top, 4, strip);
 *         }
 *     }
 *
 * Space is right-handed with Y up, in the model's own units, and characters face +Z.
 * A function that can fail returns NULL on success, and otherwise a constant message. */
#ifndef ZOETROPE_EMBEDDED_H
#define ZOETROPE_EMBEDDED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A number with 16 fraction bits. Give ZOE_FIXED a constant, so that the compiler converts it. */
typedef int32_t zoe_fixed;
#define ZOE_FIXED(constant) ((zoe_fixed)((constant)*65536))

/* A whole turn is 65536. */
typedef uint16_t zoe_angle;
#define ZOE_ANGLE(degrees) ((zoe_angle)(int32_t)((degrees)*65536L / 360))

/* The top three rows of a matrix for column vectors. The last column is the position. */
typedef struct zoe_embedded_transform {
    zoe_fixed rows[3][4];
} zoe_embedded_transform;

/* Stands at (x, y, z), turned by `yaw` about Y. */
zoe_embedded_transform zoe_embedded_place(zoe_fixed x, zoe_fixed y, zoe_fixed z, zoe_angle yaw,
                                          zoe_fixed scale);

/* ---- Models ---- */

/* A program links only the techniques that it names. */
typedef struct zoe_embedded_technique zoe_embedded_technique;
extern const zoe_embedded_technique zoe_embedded_sprite, zoe_embedded_rigid, zoe_embedded_vertex,
    zoe_embedded_morph, zoe_embedded_skinned;

typedef struct zoe_embedded_model {
    const void *pack;
    const zoe_embedded_technique *technique;
    zoe_fixed low[3], high[3]; /* the box around the rest pose */
    int32_t clip_count;
} zoe_embedded_model;

/* Checks every byte of the pack, which must be aligned to four bytes and must stay in place. */
const char *zoe_embedded_open(zoe_embedded_model *model, const void *pack, size_t size,
                              const zoe_embedded_technique *technique);

/* As a clip, this is the rest pose. The two searches return it for an unknown name. */
#define ZOE_EMBEDDED_NONE (-1)

int32_t zoe_embedded_find_clip(const zoe_embedded_model *model, const char *name);
int32_t zoe_embedded_find_node(const zoe_embedded_model *model, const char *name);
const char *zoe_embedded_clip_name(const zoe_embedded_model *model, int32_t clip);
uint32_t zoe_embedded_clip_ms(const zoe_embedded_model *model, int32_t clip);

/* ---- Actors ---- */

/* Every field may be set directly. The pose depends on nothing else. */
typedef struct zoe_embedded_actor {
    const zoe_embedded_model *model; /* NULL hides the actor */
    zoe_embedded_transform world_from_model;
    int32_t clip, previous_clip;
    uint32_t time_ms, previous_time_ms;
    uint32_t fade_ms, fade_left_ms; /* the previous clip's weight is fade_left_ms / fade_ms */
} zoe_embedded_actor;

/* Returns an actor at the origin, at the start of the model's first clip. */
zoe_embedded_actor zoe_embedded_actor_of(const zoe_embedded_model *model);

/* Starts a clip, and cross-fades to it. Sprites cannot blend, so they cut halfway. */
void zoe_embedded_play(zoe_embedded_actor *actor, int32_t clip, uint32_t fade_ms);

/* Moves time on. A clip loops, unless it was baked to play once: then it holds its last pose. */
void zoe_embedded_advance(zoe_embedded_actor *actor, uint32_t elapsed_ms);

/* Returns world_from_node for a locator or a joint. Give it to another actor to attach that one. */
zoe_embedded_transform zoe_embedded_locate(const zoe_embedded_actor *actor, int32_t node);

/* ---- Scenes ---- */

typedef struct zoe_embedded_camera {
    zoe_embedded_transform view_from_world; /* not scaled; the camera looks down -Z */
    zoe_fixed focal_length;                 /* in picture heights */
    zoe_fixed near_depth;                   /* triangles are clipped here */
    zoe_fixed pixel_aspect;                 /* a pixel's width over its height; 0 means square */
    zoe_fixed shift_x, shift_y; /* of the view's centre, right and up, in picture heights */
} zoe_embedded_camera;

/* Looks at `target` from `distance` away. Yaw 0 is from +Z, and a positive pitch is from above. */
zoe_embedded_camera zoe_embedded_orbit(const zoe_fixed target[3], zoe_fixed distance, zoe_angle yaw,
                                       zoe_angle pitch);

/* Orbits the middle of a model that stands at the origin, just far enough to see all of its rest
 * pose from any yaw. */
zoe_embedded_camera zoe_embedded_frame(const zoe_embedded_model *model, int32_t width,
                                       int32_t height, zoe_angle yaw, zoe_angle pitch);

typedef enum zoe_embedded_format {
    ZOE_EMBEDDED_RGB565,         /* a uint16_t with red in the high bits */
    ZOE_EMBEDDED_RGB565_SWAPPED, /* with its two bytes swapped, as most SPI panels want */
    ZOE_EMBEDDED_BGR555,         /* 15 bits with red in the low bits, as on a Game Boy Advance */
    ZOE_EMBEDDED_INDEX8,         /* RRRGGGBB, or an entry of the scene's color_map */
    ZOE_EMBEDDED_MONO            /* dithered; 1 is white, and a byte's high bit is on the left */
} zoe_embedded_format;

/* With no flag, triangles are Gouraud-shaded, affine-textured and tested against 16-bit depth. */
enum {
    ZOE_EMBEDDED_ORDERING_TABLE = 1, /* no depth test: triangles are drawn from far to near */
    ZOE_EMBEDDED_SUBDIVIDED = 2,     /* textures are perspective-correct every 16 pixels */
    ZOE_EMBEDDED_FLAT = 4,           /* one light level for each triangle */
    ZOE_EMBEDDED_UNTEXTURED = 8,     /* one colour for each triangle, from its texture */
    ZOE_EMBEDDED_UNLIT = 16,
    ZOE_EMBEDDED_SNAP = 32,           /* vertices land on whole pixels */
    ZOE_EMBEDDED_KEEP_BACKGROUND = 64 /* pixels that no actor covers are not written */
};

#define ZOE_EMBEDDED_MAX_SIDE 2000

typedef struct zoe_embedded_scene {
    const zoe_embedded_actor *actors;
    int32_t actor_count;
    int32_t width, height;
    uint32_t format; /* a zoe_embedded_format; the size of an enum differs between compilers */
    uint32_t flags;
    uint32_t background; /* 0xRRGGBB */
    zoe_embedded_camera camera;
    /* One distant white lamp: ambient + diffuse * max(0, normal . direction), at most 1. */
    zoe_fixed light_direction[3]; /* toward the lamp, in the world, of length 1 */
    zoe_fixed ambient, diffuse;
    const uint8_t *color_map; /* optional, for ZOE_EMBEDDED_INDEX8; see zoe_embedded_map_colors */
} zoe_embedded_scene;

/* Returns an RGB565 scene with the default lamp, whose camera frames the first actor's model. */
zoe_embedded_scene zoe_embedded_scene_of(const zoe_embedded_actor *actors, int32_t actor_count,
                                         int32_t width, int32_t height);

/* Fills map[0xRGB] with the nearest of up to 256 colours, each given as 0xRRGGBB. */
void zoe_embedded_map_colors(const uint32_t *palette, int32_t count, uint8_t map[4096]);

/* ---- Drawing ---- */

/* Returns the smallest block for this scene's models and size, in any pose and from any camera.
 * A larger block gives the same pixels sooner. */
size_t zoe_embedded_memory_needed(const zoe_embedded_scene *scene);

/* Poses and projects the actors into the block, which must be aligned like a pointer and have at
 * least four bytes. The scene and its actors may then change. After a failure, zoe_embedded_draw()
 * writes nothing. */
const char *zoe_embedded_prepare(const zoe_embedded_scene *scene, void *block, size_t block_bytes);

/* Writes `row_count` rows of the prepared frame, from row `top`: a strip, or the whole frame.
 * `pixels` receives row `top`, and `pitch` is the number of bytes from one row to the next. Both
 * must be even for 16-bit formats. Strips are fastest when they go from top to bottom. */
void zoe_embedded_draw(void *block, void *pixels, size_t pitch, int32_t top, int32_t row_count);

#ifdef __cplusplus
}
#endif

#endif
