/* Names for exported frames. Other readers find clips by them: a name is a stem and a number, and
 * has at most 15 characters. So each clip needs a short stem of its own that ends in no digit. */
#ifndef ZOE_FORMATS_QUAKE_FRAME_NAMES_H
#define ZOE_FORMATS_QUAKE_FRAME_NAMES_H

#include "formats/io/table.h"

/* Gives at most `room` characters, which must be from 8 to 15: "Rig|1H_Melee_Attack_Chop" becomes
 * "1HMelAttaChop". `used` holds the stems so far. NULL when out of memory. */
const char *zoe_frame_stem(const char *clip_name, size_t room, zoe_table *used);

#endif
