#include "measure/estimate.h"

#include "embedded/frame.h"

enum { FRAMES = 8 };

typedef struct machine {
    float costs[ZOE_WORK_KINDS]; /* instructions, or cycles, for one of each kind of work */
    float cycles_per_unit;       /* 1 if the costs are cycles */
    uint32_t other_ram_bytes;    /* the stack, and a strip of two rows if there is one */
    uint32_t code_bytes[2];      /* for pictures, and for meshes */
    uint32_t fast_ram_bytes;     /* if not zero, a larger block lies in slower memory... */
    float slow_ram_factor;       /* ...where a frame takes this many times as long */
} machine;

/* In the order of zoe_targets. The costs are a least-squares fit to the emulators, over real models
 * in every technique; docs/scanline.md has the method. No model had large setups, so their costs
 * are rough. QEMU does not count cycles. The cycles for an instruction come from Arm's timings: a
 * load takes two, and a taken branch two or three. */
static const machine machines[ZOE_TARGET_COUNT] = {
    {{5660, 963, 246, 305, 123, 146, 63.7f, 44.3f, 79.7f, 18100, 6.28f, 520, 2500, 39.3f, 27.3f,
      13.5f, 10.5f},
     1.5f,
     2550,
     {16700, 28900}},
    {{23100, 2890, 22, 3930, 211, 204, 95.1f, 58.7f, 110, 28000, 10.3f, 819, 9000, 50.4f, 41.2f,
      8.45f, 9.9f},
     1.5f,
     2700,
     {19100, 33000}},
    {{35200, 386, 393, 3300, 264, 281, 200, 106, 154, 74300, 22.2f, 1720, 15000, 23.1f, 45.9f,
      7.88f, 15.8f},
     1,
     1300,
     {20700, 38400},
     16300,
     1.16f},
};

bool zoe_count_frames(const zoe_fixed_model *pack, const zoe_target *target, zoe_arena *scratch,
                      double counts[ZOE_WORK_KINDS], size_t *block_bytes, zoe_error *error)
{
    zoe_embedded_model model;
    const char *problem =
        zoe_embedded_open(&model, pack, pack->header.size, zoe_embedded_technique_of(pack));
    zoe_embedded_actor actor = zoe_embedded_actor_of(&model);
    zoe_embedded_scene scene =
        zoe_embedded_scene_of(&actor, 1, target->screen.width, target->screen.height);
    *block_bytes = zoe_embedded_memory_needed(&scene);
    void *block = zoe_arena_take(scratch, *block_bytes, 1);
    if (!block)
        return zoe_fail_memory(error);
    for (int kind = 0; kind < ZOE_WORK_KINDS; kind++)
        counts[kind] = 0;
    for (uint32_t frame = 0; frame < FRAMES && !problem; frame++) {
        actor.clip = (int32_t)frame * model.clip_count / FRAMES;
        actor.time_ms = zoe_embedded_clip_ms(&model, actor.clip) * frame / FRAMES;
        scene.camera = zoe_embedded_frame(&model, scene.width, scene.height,
                                          (zoe_angle)(frame * 65536 / FRAMES), ZOE_ANGLE(8.6));
        problem = zoe_embedded_prepare(&scene, block, *block_bytes);
        if (!problem)
            zoe_count_work(&scene, block, counts);
    }
    for (int kind = 0; kind < ZOE_WORK_KINDS; kind++)
        counts[kind] /= FRAMES;
    return !problem || zoe_fail(error, ZOE_PAST_LIMIT, "%s", problem);
}

bool zoe_estimate_pack(const zoe_fixed_model *pack, const zoe_target *target, zoe_arena *scratch,
                       zoe_estimate *estimate, zoe_error *error)
{
    const machine *m = &machines[target - zoe_targets];
    double counts[ZOE_WORK_KINDS];
    size_t block_bytes;
    if (!zoe_count_frames(pack, target, scratch, counts, &block_bytes, error))
        return false;
    *estimate = (zoe_estimate){target, .ram_bytes = block_bytes + m->other_ram_bytes,
                               .flash_bytes = (size_t)pack->header.size +
                                              m->code_bytes[pack->parts.count > 0]};
    const double slowness =
        m->fast_ram_bytes && block_bytes > m->fast_ram_bytes ? m->slow_ram_factor : 1;
    for (int kind = 0; kind < ZOE_WORK_KINDS; kind++)
        estimate->work[kind < ZOE_WORK_VERTICES    ? ZOE_POSING
                       : kind < ZOE_WORK_TRIANGLES ? ZOE_DEFORMING
                                                   : ZOE_DRAWING] +=
            counts[kind] * m->costs[kind] * slowness;
    estimate->frames_per_second =
        (float)(target->hertz / (zoe_estimate_work(estimate) * m->cycles_per_unit));
    return true;
}
