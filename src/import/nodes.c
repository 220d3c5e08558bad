/* The node tree, under one more node that turns the file's axes and units into ours. */
#include "formats/io/path.h"
#include "import/import.h"

#include <string.h>

#define HALF_LIFE_ROOT "<MDL_root>"
#define HALF_LIFE_PARTS "<MDL_bodyparts>"

static bool is_named(const struct aiNode *node, const char *name)
{
    return node && strcmp(node->mName.data, name) == 0;
}

static float setting(const struct aiMetadata *settings, const char *key, float otherwise)
{
    for (uint32_t i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0)
            continue;
        return entry->mType == AI_INT32    ? (float)*(const int32_t *)entry->mData
               : entry->mType == AI_FLOAT  ? *(const float *)entry->mData
               : entry->mType == AI_DOUBLE ? (float)*(const double *)entry->mData
                                           : otherwise;
    }
    return otherwise;
}

/* An FBX says which of its axes are right, up and front, and how many centimetres its unit is. */
static zoe_affine model_from_fbx(const struct aiMetadata *settings)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const float metres = setting(settings, "UnitScaleFactor", 1) / 100;
    float columns[16] = {0};
    for (int row = 0; row < 3; row++) {
        const int axis = (int)zoe_clamp(setting(settings, keys[row][0], (float)row), 0, 2);
        columns[4 * axis + row] = setting(settings, keys[row][1], 1) < 0 ? -metres : metres;
    }
    const zoe_affine matrix = zoe_affine_from_columns(columns);
    return isnormal(zoe_affine_determinant(matrix)) ? matrix : ZOE_AFFINE_IDENTITY;
}

/* Assimp's versions differ in how they turn these formats, and all do it in the root node's matrix.
 * So that matrix is ignored, and we turn them ourselves. */
static bool ignores_root(const importer *job)
{
    return zoe_path_is(job->source->path, ".fbx") ||
           is_named(job->scene->mRootNode, HALF_LIFE_ROOT);
}

static zoe_affine model_from_file(const importer *job)
{
    if (zoe_path_is(job->source->path, ".fbx"))
        return model_from_fbx(job->scene->mMetaData);
    if (zoe_path_is(job->source->path, ".smd")) /* Z is up, which Assimp leaves as it is */
        return (zoe_affine){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    if (is_named(job->scene->mRootNode, HALF_LIFE_ROOT)) /* X is forward and Z is up */
        return (zoe_affine){{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    return ZOE_AFFINE_IDENTITY;
}

/* A Half-Life model's tree also holds its other records, and every choice for each body part, such
 * as several heads. We keep the bones, and the first choice. */
static bool is_wanted(const struct aiNode *parent, uint32_t child)
{
    if (is_named(parent, HALF_LIFE_ROOT))
        return is_named(parent->mChildren[child], "<MDL_bones>") ||
               is_named(parent->mChildren[child], HALF_LIFE_PARTS);
    return child == 0 || !is_named(parent->mParent, HALF_LIFE_PARTS);
}

static bool add_node(importer *job, const char *name, uint32_t parent, zoe_affine parent_from_node)
{
    zoe_draft *draft = job->draft;
    if (!ZOE_APPEND(job->arena, draft->nodes, draft->node_count))
        return zoe_fail_memory(job->error);
    draft->nodes[draft->node_count++] =
        (zoe_node){name, parent, zoe_transform_from_affine(parent_from_node)};
    return true;
}

static bool add_branch(importer *job, const struct aiNode *from, uint32_t parent)
{
    const uint32_t index = job->draft->node_count;
    /* Assimp 5.2 lists a Half-Life model's bones side by side: only mParent has their tree. */
    const import_node *above =
        from->mParent ? import_find_node(job, from->mParent->mName.data) : NULL;
    if (above && above->from == from->mParent)
        parent = above->index;
    if (!ZOE_APPEND(job->arena, job->nodes, job->node_count) ||
        zoe_table_put(&job->node_names, 0, from->mName.data, job->node_count) == ZOE_NONE)
        return zoe_fail_memory(job->error);
    job->nodes[job->node_count++] = (import_node){from, index};
    const bool ignored = from == job->scene->mRootNode && ignores_root(job);
    if (!add_node(job, from->mName.data, parent,
                  ignored ? ZOE_AFFINE_IDENTITY : import_affine(&from->mTransformation)))
        return false;
    for (uint32_t i = 0; i < from->mNumChildren; i++)
        if (is_wanted(from, i) && !add_branch(job, from->mChildren[i], index))
            return false;
    return true;
}

bool import_nodes(importer *job)
{
    return add_node(job, NULL, ZOE_NONE, model_from_file(job)) &&
           add_branch(job, job->scene->mRootNode, 0);
}

const import_node *import_find_node(const importer *job, const char *name)
{
    const uint32_t found = zoe_table_find(&job->node_names, 0, name);
    return found == ZOE_NONE ? NULL : &job->nodes[found];
}
