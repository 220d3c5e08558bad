/* Prints --help from the tables in flags.h. */
#ifndef ZOE_APP_CLI_HELP_H
#define ZOE_APP_CLI_HELP_H

#include "app/cli/flags.h"
#include "formats/io/bytes.h"

/* The man page uses these texts too. */
#define ZOE_TAGLINE "one character, five ways to animate it"
#define ZOE_INTRODUCTION                                                                           \
    "Zoetrope bakes a character into sprites, rigid parts, per-vertex frames, morph targets and "  \
    "a skinned mesh, plays them side by side in any era's look, and measures what each costs "     \
    "and loses. With no COMMAND it compares; with no MODEL it uses its own character."
#define ZOE_MODEL_FORMATS                                                                          \
    "MODEL may be glTF or GLB, LayaAir (.lh, .ls), MD2, MD3, a sprite sheet (.json, or an image "  \
    "with --cell), a numbered OBJ sequence or a .zoe pack; or, through zoetrope-import, FBX, "     \
    "DAE, X, MD5, SMD, BVH, MDL or OBJ."
#define ZOE_EXIT_STATUSES                                                                          \
    "0 done, 1 bad input or failed I/O, 2 bad usage, 3 doctor found a fault. Results go to "       \
    "standard output; messages and progress go to standard error."

void zoe_help_overall(zoe_buffer *out);
void zoe_help_command(zoe_buffer *out, zoe_command_id id);

/* "--size WxH" */
const char *zoe_flag_synopsis(zoe_arena *arena, const zoe_flag *flag);

/* "filter=nearest|three-point|bilinear", or "cel=0..8", for switch i. */
const char *zoe_style_synopsis(zoe_arena *arena, uint32_t i);

#endif
