#include "embedded/frame.h"

const zoe_embedded_technique *zoe_embedded_technique_of(const zoe_fixed_model *pack)
{
    static const zoe_embedded_technique *const all[] = {&zoe_embedded_sprite, &zoe_embedded_rigid,
                                                        &zoe_embedded_vertex, &zoe_embedded_morph,
                                                        &zoe_embedded_skinned};
    return pack->technique < sizeof all / sizeof(void *) ? all[pack->technique] : NULL;
}
