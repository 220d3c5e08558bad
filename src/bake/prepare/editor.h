/* The steps of zoe_prepare(), and what they share. Private to this folder. */
#ifndef ZOE_BAKE_PREPARE_EDITOR_H
#define ZOE_BAKE_PREPARE_EDITOR_H

#include "asset/draft.h"
#include "bake/prepare/names.h"
#include "bake/prepare/prepare.h"

typedef struct zoe_editor {
    zoe_draft *draft;
    zoe_arena *arena; /* the draft's */
    const zoe_prepare_options *options;
    zoe_error *error;
    uint32_t first_prop_node, first_prop_part; /* those from here on were attached */
} zoe_editor;

/* Each applies one edit, whose value is `text`. */
bool zoe_edit_attach(zoe_editor *editor, const char *text);
bool zoe_edit_clips_from(zoe_editor *editor, const char *text);
bool zoe_edit_cut(zoe_editor *editor, const char *text);
bool zoe_edit_turn(zoe_editor *editor, const char *text);
bool zoe_edit_scale(zoe_editor *editor, const char *text);
bool zoe_edit_in_place(zoe_editor *editor, const char *text);

/* Applies every --hide and --only. */
bool zoe_edit_visibility(zoe_editor *editor, const zoe_preparation *preparation);

/* Drops the meshes, materials and images that no part uses. False when out of memory. */
bool zoe_drop_unused(zoe_draft *draft);

/* Lengthens one of the draft's arrays by `extra` zeroed items. It is NULL when out of memory. */
#define ZOE_GROW(arena, items, count, extra)                                                       \
    ((items) = zoe_grown(arena, items, count, extra, sizeof *(items)))
void *zoe_grown(zoe_arena *arena, const void *items, size_t count, size_t extra, size_t size);

/* These return an index, or ZOE_NONE with the error set. */
uint32_t zoe_editor_add_node(zoe_editor *editor, zoe_node node);
uint32_t zoe_editor_root_record(zoe_editor *editor); /* added if there is none */
uint32_t zoe_editor_find_node(zoe_editor *editor, const char *name);
uint32_t zoe_editor_find_clip(zoe_editor *editor, const char *name);

bool zoe_editor_add_clip(zoe_editor *editor, zoe_draft_clip clip);

/* The caller destroys the model. NULL on failure. */
zoe_model *zoe_editor_load(zoe_editor *editor, const char *file);

/* Builds the draft as it is now, without textures, so that it can be posed and measured. */
zoe_model *zoe_editor_build_bare(zoe_editor *editor);

/* The file's name without its folder and extension. NULL when out of memory. */
const char *zoe_editor_stem(zoe_editor *editor, const char *file);

/* True for the carrier or the record of asset/root_motion.h, whichever is named. */
bool zoe_is_root_node(const zoe_node *node, const char *name);

#endif
