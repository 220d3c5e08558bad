/* Meshes on their nodes, with their skins. Assimp lists, for each bone, the vertices that it moves,
 * and its offset matrix is our inverse bind matrix. Those are never recomputed: the nodes of a
 * healthy file need not stand in the bind pose. */
#include "asset/validate.h"
#include "formats/io/path.h"
#include "import/import.h"

#include <assimp/version.h>
#include <string.h>

/* All meshes of one node lie in one space, so they share a skin. */
typedef struct skin_builder {
    uint32_t count;
    uint32_t *nodes;
    zoe_affine *matrices;
} skin_builder;

static bool add_joint(const importer *job, skin_builder *skin, uint32_t node, zoe_affine matrix,
                      uint16_t *joint)
{
    uint32_t j = 0;
    while (j < skin->count &&
           (skin->nodes[j] != node || memcmp(&skin->matrices[j], &matrix, sizeof matrix) != 0))
        j++;
    *joint = (uint16_t)j;
    if (j < skin->count)
        return true;
    ZOE_APPEND(job->arena, skin->nodes, j);
    ZOE_APPEND(job->arena, skin->matrices, j);
    if (!skin->nodes || !skin->matrices)
        return false;
    skin->nodes[j] = node;
    skin->matrices[skin->count++] = matrix;
    return true;
}

static uint32_t most_influences(const struct aiMesh *from, zoe_arena *arena)
{
    uint32_t *counts = ZOE_NEW(arena, uint32_t, from->mNumVertices), most = 1;
    for (uint32_t b = 0; counts && b < from->mNumBones; b++) {
        for (uint32_t i = 0; i < from->mBones[b]->mNumWeights; i++) {
            const struct aiVertexWeight *weight = &from->mBones[b]->mWeights[i];
            if (weight->mVertexId < from->mNumVertices && weight->mWeight > 0 &&
                ++counts[weight->mVertexId] > most)
                most++;
        }
    }
    return ZOE_MIN(most, ZOE_MAX_INFLUENCES);
}

/* It takes the place of the vertex's lightest, which is an empty one while any is left. */
static void add_influence(zoe_draft_mesh *mesh, uint32_t vertex, uint16_t joint, float weight)
{
    const size_t first = (size_t)vertex * mesh->influence_count;
    size_t lightest = first;
    for (size_t i = first; i < first + mesh->influence_count; i++)
        lightest = mesh->weights[i] < mesh->weights[lightest] ? i : lightest;
    if (weight > mesh->weights[lightest]) {
        mesh->joints[lightest] = joint;
        mesh->weights[lightest] = weight;
    }
}

static zoe_affine bind_matrix(const importer *job, uint32_t mesh_node, const struct aiBone *bone)
{
    const zoe_affine *stored =
        zoe_fbx_find_bind(&job->binds, job->draft->nodes[mesh_node].name, bone->mName.data);
    return stored ? *stored : import_affine(&bone->mOffsetMatrix);
}

/* Without the file's own matrices, Assimp 5.4.3 collapses a skinned FBX. */
static bool check_assimp_version(const importer *job)
{
    if (!zoe_path_is(job->source->path, ".fbx") || aiGetVersionMajor() != 5 ||
        aiGetVersionMinor() != 4 || aiGetVersionPatch() < 3)
        return true;
    for (const import_node *node = job->nodes; node < job->nodes + job->node_count; node++)
        for (uint32_t i = 0; i < node->from->mNumMeshes; i++) {
            const struct aiMesh *mesh = job->scene->mMeshes[node->from->mMeshes[i]];
            for (uint32_t b = 0; b < mesh->mNumBones; b++)
                if (!zoe_fbx_find_bind(&job->binds, node->from->mName.data,
                                       mesh->mBones[b]->mName.data))
                    return zoe_fail(job->error, ZOE_UNSUPPORTED,
                                    "Assimp 5.4.3 is known to break skinned FBX files like this "
                                    "one; use Assimp 5.2 or 6, or export the model as glTF");
        }
    return true;
}

static bool add_bone(const importer *job, uint32_t mesh_node, const struct aiBone *bone,
                     skin_builder *skin, zoe_draft_mesh *mesh)
{
    const import_node *node = import_find_node(job, bone->mName.data);
    uint16_t joint;
    if (!node) {
        zoe_warn(job->error, "the bone \"%s\" is not in the skeleton; its weights are left out",
                 bone->mName.data);
        return true;
    }
    if (!add_joint(job, skin, node->index, bind_matrix(job, mesh_node, bone), &joint))
        return false;
    for (uint32_t i = 0; i < bone->mNumWeights; i++)
        if (bone->mWeights[i].mVertexId < mesh->vertex_count)
            add_influence(mesh, bone->mWeights[i].mVertexId, joint, bone->mWeights[i].mWeight);
    return true;
}

static bool add_weights(const importer *job, const struct aiMesh *from, uint32_t node,
                        skin_builder *skin, zoe_draft_mesh *mesh)
{
    const size_t slots = mesh->influence_count = most_influences(from, job->arena);
    mesh->joints = ZOE_NEW(job->arena, uint16_t, slots * mesh->vertex_count);
    mesh->weights = ZOE_NEW(job->arena, float, slots * mesh->vertex_count);
    if (!mesh->joints || !mesh->weights)
        return false;
    for (uint32_t b = 0; b < from->mNumBones; b++)
        if (!add_bone(job, node, from->mBones[b], skin, mesh))
            return false;

    /* In these formats a vertex that no bone moves stays with its mesh's node. */
    uint16_t own = UINT16_MAX;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        if (mesh->weights[v * slots] > 0)
            continue;
        if (own == UINT16_MAX && !add_joint(job, skin, node, ZOE_AFFINE_IDENTITY, &own))
            return false;
        add_influence(mesh, v, own, 1);
    }
    return true;
}

static bool add_morph_weights(const importer *job, const struct aiMesh *from, import_node *node)
{
    zoe_draft *draft = job->draft;
    for (; node->weight_count < from->mNumAnimMeshes; node->weight_count++) {
        if (!ZOE_APPEND(job->arena, draft->weights, draft->weight_count))
            return false;
        /* An FBX names the channel and then its shape, often alike: "smile.smile". */
        const char *name = from->mAnimMeshes[node->weight_count]->mName.data;
        const size_t half = strlen(name) / 2;
        const bool doubled = name[half] == '.' && strncmp(name, name + half + 1, half) == 0;
        draft->weights[draft->weight_count++].name = doubled ? name + half + 1 : name;
    }
    return true;
}

static bool add_part(const importer *job, const struct aiMesh *from, import_node *node,
                     skin_builder *skin)
{
    zoe_draft *draft = job->draft;
    zoe_draft_mesh mesh;
    if (!import_mesh(job, from, &mesh))
        return false;
    if (!mesh.triangle_count)
        return true;
    const uint32_t index = draft->part_count;
    ZOE_APPEND(job->arena, draft->meshes, index);
    ZOE_APPEND(job->arena, draft->parts, index);
    if (!draft->meshes || !draft->parts ||
        (from->mNumBones && !add_weights(job, from, node->index, skin, &mesh)) ||
        !add_morph_weights(job, from, node) || !import_weld(&mesh, job->arena))
        return false;
    draft->meshes[draft->mesh_count++] = mesh;
    draft->parts[draft->part_count++] = (zoe_part){
        index, node->index, from->mNumBones ? draft->skin_count : ZOE_NONE, node->first_weight};
    return true;
}

static bool add_parts(const importer *job, import_node *node)
{
    zoe_draft *draft = job->draft;
    skin_builder skin = {0};
    node->first_weight = draft->weight_count;
    for (uint32_t i = 0; i < node->from->mNumMeshes; i++)
        if (!add_part(job, job->scene->mMeshes[node->from->mMeshes[i]], node, &skin))
            return false;
    if (!skin.count)
        return true;
    ZOE_APPEND(job->arena, draft->skins, draft->skin_count);
    if (draft->skins)
        draft->skins[draft->skin_count++] = (zoe_skin){skin.count, skin.nodes, skin.matrices};
    return draft->skins != NULL;
}

bool import_parts(importer *job)
{
    uint64_t triangles = 0;
    for (uint32_t n = 0; n < job->node_count; n++)
        for (uint32_t i = 0; i < job->nodes[n].from->mNumMeshes; i++)
            triangles += job->scene->mMeshes[job->nodes[n].from->mMeshes[i]]->mNumFaces;
    if (!zoe_validate_count(triangles, ZOE_MAX_TRIANGLES, "triangles", job->error))
        return false;
    if (zoe_path_is(job->source->path, ".fbx") && !zoe_fbx_read_binds(job->source, &job->binds))
        return zoe_fail_memory(job->error);
    if (!check_assimp_version(job))
        return false;
    for (uint32_t n = 0; n < job->node_count; n++)
        if (!add_parts(job, &job->nodes[n]))
            return zoe_fail_memory(job->error);
    /* A file may hold only a skeleton and its clips, for another model to play. */
    return job->draft->part_count || job->scene->mNumAnimations ||
           zoe_fail(job->error, ZOE_UNSUPPORTED, "the scene has no triangles to draw");
}
