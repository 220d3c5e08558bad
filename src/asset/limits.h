/* The most that we accept. Each is well above what users bring, and low enough that sums and
 * products of counts fit their types. Input past one is refused before memory is spent on it. */
#ifndef ZOE_ASSET_LIMITS_H
#define ZOE_ASSET_LIMITS_H

#define ZOE_MAX_FILE_BYTES (512u << 20)
#define ZOE_MAX_VERTICES 4000000u  /* in all parts together */
#define ZOE_MAX_TRIANGLES 4000000u /* in all parts together */
#define ZOE_MAX_PARTS 65535u       /* and meshes, materials, images and skins */
#define ZOE_MAX_NODES 65535u       /* and joints of one skin */
#define ZOE_MAX_PALETTE 1000000u   /* joints of all skins together */
#define ZOE_MAX_INFLUENCES 32u     /* joints on one vertex */
#define ZOE_MAX_MORPH_WEIGHTS 65535u
#define ZOE_MAX_FRAMES 65535u
#define ZOE_MAX_SHAPE_VERTICES 32000000u /* vertices times frames and targets, in all meshes */
#define ZOE_MAX_CLIPS 10000u
#define ZOE_MAX_KEY_VALUES 64000000u /* numbers in the keys of all clips */
#define ZOE_MAX_CLIP_SECONDS 86400.0f
#define ZOE_MAX_DIRECTIONS 64u
#define ZOE_MAX_IMAGE_SIDE 8192u /* of a texture, and of a picture that we draw */

#endif
