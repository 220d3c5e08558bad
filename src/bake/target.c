#include "bake/target.h"

const zoe_target zoe_targets[ZOE_TARGET_COUNT] = {
    {"m4", "Cortex-M4F", 168000000, {320, 240}},
    {"m0", "Cortex-M0+", 133000000, {320, 240}},
    {"gba", "Game Boy Advance", 16777216, {240, 160}},
};

const char *zoe_target_names(uint32_t i)
{
    return i < ZOE_TARGET_COUNT ? zoe_targets[i].name : NULL;
}
