#include "asset/export.h"

#include "core/values.h"

const char *zoe_engine_names(uint32_t i)
{
    return ZOE_WORD_AT(i, "phaser", "godot", "gamemaker", "rpgmaker", "quake2", "quake3");
}
