#include "technique/cost.h"

#include "asset/pack/stored.h"

zoe_cost zoe_model_cost(const zoe_model *model)
{
    zoe_store store = {0};
    zoe_model_store(model, &store);
    return (zoe_cost){.geometry = store.bytes[ZOE_FOR_GEOMETRY],
                      .rig = store.bytes[ZOE_FOR_RIG],
                      .animation = store.bytes[ZOE_FOR_ANIMATION],
                      .textures = store.bytes[ZOE_FOR_TEXTURES]};
}
