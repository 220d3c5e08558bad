/* What the reader and the writer both know of glTF: its numbers, its words and its colours. */
#ifndef ZOE_FORMATS_GLTF_SCHEMA_H
#define ZOE_FORMATS_GLTF_SCHEMA_H

#include "asset/model.h"

enum { GLB_MAGIC = 0x46546c67, GLB_JSON_CHUNK = 0x4e4f534a, GLB_BINARY_CHUNK = 0x004e4942 };

typedef enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT,
} gltf_component;

enum { GLTF_TRIANGLES = 4, GLTF_TRIANGLE_STRIP, GLTF_TRIANGLE_FAN };
enum { GLTF_NEAREST = 9728 };
enum { GLTF_VERTEX_DATA = 34962, GLTF_INDEX_DATA };

/* Each is indexed by our own enumeration. */
extern const char *const zoe_gltf_paths[ZOE_PATH_COUNT];
extern const char *const zoe_gltf_interpolations[3];
extern const char *const zoe_gltf_alpha_modes[3];
extern const uint32_t zoe_gltf_wraps[3];

/* "VEC3" for 3 numbers, and so on. "" if there is no such type. */
const char *zoe_gltf_type(uint32_t width);

/* 0 if there is no such component type. */
uint32_t zoe_gltf_component_bytes(uint32_t component);

/* The linear light of each sRGB level. */
typedef struct zoe_gamma {
    float linear[256];
} zoe_gamma;

void zoe_gamma_fill(zoe_gamma *gamma);
zoe_color zoe_color_from_linear(const zoe_gamma *gamma, const float linear[4]);
void zoe_color_to_linear(const zoe_gamma *gamma, zoe_color color, float linear[4]);

#endif
