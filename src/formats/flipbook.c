#include "formats/flipbook.h"

#include "formats/io/bytes.h"

#include <string.h>

zoe_numbered zoe_split_number(const char *name, size_t length)
{
    zoe_numbered split = {length};
    for (uint32_t unit = 1; split.stem_length > 0 && split.digit_count < 9; unit *= 10) {
        const char c = name[split.stem_length - 1];
        if (c < '0' || c > '9')
            break;
        split.number += unit * (uint32_t)(c - '0');
        split.stem_length--;
        split.digit_count++;
    }
    return split;
}

const char *zoe_stem_as_name(const char *name, size_t stem_length, zoe_arena *arena)
{
    while (stem_length > 0 && strchr(" ._-/", name[stem_length - 1]))
        stem_length--;
    return stem_length ? zoe_format(arena, "%.*s", (int)stem_length, name) : "frames";
}

bool zoe_flipbook_set_mesh(zoe_draft *draft, const zoe_draft_mesh *mesh,
                           const zoe_material *material)
{
    const zoe_part part = {.node = ZOE_NONE, .skin = ZOE_NONE};
    draft->technique = ZOE_VERTEX;
    draft->materials = ZOE_COPY(&draft->arena, material, draft->material_count = 1);
    draft->meshes = ZOE_COPY(&draft->arena, mesh, draft->mesh_count = 1);
    draft->parts = ZOE_COPY(&draft->arena, &part, draft->part_count = 1);
    return !draft->arena.failed;
}

static float squared_step(const zoe_draft *draft, uint32_t from, uint32_t to)
{
    float sum = 0;
    for (uint32_t m = 0; m < draft->mesh_count; m++) {
        const zoe_vec3 *frames = draft->meshes[m].positions.vectors;
        const size_t count = draft->meshes[m].vertex_count;
        for (size_t v = 0; v < count; v++) {
            const zoe_vec3 step = zoe_vec3_sub(frames[to * count + v], frames[from * count + v]);
            sum += zoe_vec3_dot(step, step);
        }
    }
    return sum;
}

void zoe_clip_close(zoe_draft_clip *clip, const zoe_draft *draft, float frame_seconds)
{
    const zoe_frame_key first = clip->frame_keys[0],
                        last = clip->frame_keys[clip->frame_key_count - 1];
    float longest = 0;
    for (uint32_t i = 1; i < clip->frame_key_count; i++)
        longest = zoe_max(
            longest, squared_step(draft, clip->frame_keys[i - 1].frame, clip->frame_keys[i].frame));
    clip->duration_seconds = last.seconds + frame_seconds;
    /* The clip is a cycle if the step from its last frame to its first is at most 1.5 times its
     * longest step. */
    if (clip->frame_key_count > 2 &&
        squared_step(draft, last.frame, first.frame) <= 2.25f * longest)
        clip->frame_keys[clip->frame_key_count++] =
            (zoe_frame_key){clip->duration_seconds, first.frame};
}
