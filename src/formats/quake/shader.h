/* Quake 3's shader scripts. An MD3 stores only a name for each surface. A script of that name says
 * how the surface blends and culls; without one, the name is an opaque texture's. */
#ifndef ZOE_FORMATS_QUAKE_SHADER_H
#define ZOE_FORMATS_QUAKE_SHADER_H

#include "formats/io/table.h"
#include "formats/source.h"

/* A script can draw a surface in several stages. We use the first that has an ordinary texture. */
typedef struct zoe_shader {
    const char *texture; /* or NULL */
    zoe_material material;
    bool simplified; /* it has further stages or effects */
} zoe_shader;

typedef struct zoe_shaders {
    zoe_table names;
    uint32_t count;
    zoe_shader *items;
} zoe_shaders;

/* Reads NAME.shader beside the model, and all of those in the nearest "scripts" folder at or above
 * it. Everything goes into the scratch arena. */
bool zoe_shaders_read(const zoe_source *model, zoe_shaders *shaders, zoe_error *error);

/* By a surface's name for it, with or without an extension. NULL if there is none. */
const zoe_shader *zoe_shaders_find(const zoe_shaders *shaders, const char *name);

bool zoe_shader_is_needed(const zoe_material *material);
void zoe_shader_write(const char *texture, const zoe_material *material, zoe_buffer *out);

#endif
