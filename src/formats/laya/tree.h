/* The nodes of an .lh or .ls, with those of its avatars (.lav) hung under their Animators.
 * Version 02 keeps bones as ordinary nodes and lists them by number; version 01 keeps them in an
 * avatar and finds them by name. */
#ifndef ZOE_FORMATS_LAYA_TREE_H
#define ZOE_FORMATS_LAYA_TREE_H

#include "formats/io/json.h"
#include "formats/io/table.h"
#include "formats/source.h"

typedef struct zoe_laya_node {
    const cJSON *json;     /* NULL for an avatar's bone */
    const cJSON *animator; /* its own Animator component, or NULL */
    uint32_t avatar;       /* the root node of that Animator's avatar, or ZOE_NONE */
    uint32_t animated_by;  /* the nearest node with an Animator, from itself up; or ZOE_NONE */
    bool active;
} zoe_laya_node;

typedef struct zoe_laya_tree {
    zoe_laya_node *nodes; /* one for each of the draft's */
    zoe_table children;   /* (parent node, name) to node */
    zoe_table instances;  /* instanceID to node */
    zoe_table bones;      /* (an avatar's root node, name) to node */
} zoe_laya_tree;

/* Gives the draft its nodes. The tree lives in the scratch arena, and borrows from `root`. */
bool zoe_laya_tree_read(const zoe_source *source, const cJSON *root, zoe_draft *draft,
                        zoe_laya_tree *tree, zoe_error *error);

#endif
