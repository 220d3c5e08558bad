/* reports FOLDER: writes the models that `make bench-reports` times. Each is a figure of 5,280
 * triangles on 66 joints, which all turn at 30 keys a second, as in motion capture. */
#include "core/random.h"
#include "formats/save.h"

#include <stdio.h>

enum {
    LIMBS = 6,
    LIMB_JOINTS = 11,
    JOINTS = LIMBS * LIMB_JOINTS,
    RINGS = 45,
    SIDES = 10,
    VERTICES = LIMBS * RINGS * SIDES
};
enum { TRIANGLES = LIMBS * (RINGS - 1) * SIDES * 2, KEYS_PER_SECOND = 30 };
#define BONE_LENGTH 0.08f

/* The limbs leave the origin in six directions. */
static zoe_affine limb_frame(uint32_t limb)
{
    return zoe_affine_from_transform((zoe_transform){
        {0}, zoe_quat_from_axis((zoe_vec3){0, 0, 1}, (float)limb * ZOE_PI / 3), {1, 1, 1}});
}

static zoe_draft_mesh make_mesh(void)
{
    static uint32_t indices[3 * TRIANGLES];
    static zoe_vec3 positions[VERTICES];
    static uint16_t joints[2 * VERTICES];
    static float weights[2 * VERTICES];
    uint32_t *index = indices;
    for (size_t v = 0; v < VERTICES; v++) {
        const uint32_t at = (uint32_t)v, limb = at / (RINGS * SIDES), ring = at / SIDES % RINGS,
                       next = at - at % SIDES + (at + 1) % SIDES;
        const float along = (float)ring / 4, angle = (float)(at % SIDES) * 2 * ZOE_PI / SIDES;
        positions[v] = zoe_affine_point(
            limb_frame(limb),
            (zoe_vec3){0.07f * zoe_sin(angle), along * BONE_LENGTH, 0.07f * zoe_cos(angle)});
        for (size_t i = 0; i < 2; i++) {
            joints[2 * v + i] =
                (uint16_t)(limb * LIMB_JOINTS + ZOE_MIN(ring / 4 + i, LIMB_JOINTS - 1));
            weights[2 * v + i] = i ? (float)(ring % 4) : (float)(4 - ring % 4);
        }
        const uint32_t quad[] = {at, next, next + SIDES, at, next + SIDES, at + SIDES};
        for (size_t i = 0; ring + 1 < RINGS && i < ZOE_COUNT(quad); i++)
            *index++ = quad[i];
    }
    return (zoe_draft_mesh){"figure",
                            VERTICES,
                            TRIANGLES,
                            ZOE_NONE,
                            indices,
                            {1, 0, positions},
                            .influence_count = 2,
                            .joints = joints,
                            .weights = weights};
}

static zoe_channel make_channel(uint32_t joint, zoe_quat rest, uint32_t count, zoe_arena *arena)
{
    float *times = ZOE_NEW(arena, float, count);
    zoe_quat *turns = ZOE_NEW(arena, zoe_quat, count);
    uint32_t seed = joint + 1;
    const float fast = zoe_random_between(&seed, 3, 7), slow = zoe_random_between(&seed, 0.5f, 2);
    for (uint32_t k = 0; times && turns && k < count; k++) {
        times[k] = (float)k / KEYS_PER_SECOND;
        turns[k] =
            zoe_quat_mul(rest, zoe_quat_normalize((zoe_quat){0.1f * zoe_sin(fast * times[k]), 0,
                                                             0.1f * zoe_sin(slow * times[k]), 1}));
    }
    return (zoe_channel){ZOE_PATH_ROTATION, ZOE_LINEAR, joint, count, times, (float *)turns};
}

static bool write_figure(const char *folder, uint32_t seconds, zoe_error *error)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    zoe_node nodes[JOINTS];
    zoe_affine joint_from_mesh[JOINTS];
    uint32_t joints[JOINTS];
    zoe_channel channels[JOINTS];
    for (uint32_t j = 0; j < JOINTS; j++) {
        const uint32_t link = j % LIMB_JOINTS;
        zoe_affine bind = limb_frame(j / LIMB_JOINTS);
        nodes[j] =
            (zoe_node){"", link ? j - 1 : ZOE_NONE,
                       link ? (zoe_transform){{0, BONE_LENGTH, 0}, ZOE_QUAT_IDENTITY, {1, 1, 1}}
                            : zoe_transform_from_affine(bind)};
        bind.origin = zoe_vec3_scale(bind.y, (float)link * BONE_LENGTH);
        joint_from_mesh[j] = zoe_affine_inverse(bind);
        joints[j] = j;
        channels[j] =
            make_channel(j, nodes[j].rest.rotation, seconds * KEYS_PER_SECOND + 1, &draft.arena);
    }
    zoe_draft_mesh mesh = make_mesh();
    draft = (zoe_draft){
        draft.arena,
        ZOE_SKINNED,
        .mesh_count = 1,
        .part_count = 1,
        .node_count = JOINTS,
        .skin_count = 1,
        .clip_count = seconds > 0,
        .meshes = &mesh,
        .parts = &(zoe_part){0, ZOE_NONE, 0},
        .nodes = nodes,
        .skins = &(zoe_skin){JOINTS, joints, joint_from_mesh},
        .clips = &(zoe_draft_clip){"take", (float)seconds, JOINTS, .channels = channels}};
    zoe_model *model = draft.arena.failed ? NULL : zoe_model_build(&draft, error);
    zoe_files files = {&draft.arena};
    char path[4096];
    snprintf(path, sizeof path, "%s/%u-seconds.glb", folder, seconds);
    const bool ok = model && zoe_save_to_files(model, path, NULL, &files, error) &&
                    zoe_files_write(&files, error);
    zoe_model_destroy(model);
    zoe_draft_destroy(&draft);
    return ok;
}

int main(int count, char **arguments)
{
    zoe_error error = {.message = "usage: reports FOLDER"};
    if (count == 2 && write_figure(arguments[1], 0, &error) &&
        write_figure(arguments[1], 60, &error) && write_figure(arguments[1], 600, &error))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
