/* Plays a pack through zoetrope_embedded.h while the camera goes once around it. It logs a checksum
 * of the pixels, which must be the same on every machine, and then what the frames cost. */
#include "asset/pack/pack_header.h"
#include "embedded/zoetrope_embedded.h"
#include "tests/embedded/machine.h"

enum { FRAMES = 8 };

typedef struct results {
    const board *machine;
    uint32_t checksum, preparing, drawing;
    size_t used_bytes;
    const char *problem;
} results;

static void draw_frame(results *r, const zoe_embedded_scene *scene, void *block, uint16_t *rows)
{
    const size_t pitch = (size_t)scene->width * sizeof *rows;
    for (int32_t top = 0; top < scene->height; top += MACHINE_STRIP_ROWS) {
        (void)board_instructions();
        zoe_embedded_draw(block, rows, pitch, top, MACHINE_STRIP_ROWS);
        r->drawing += board_instructions();
        r->checksum = r->checksum * 31 + zoe_pack_checksum(rows, pitch * MACHINE_STRIP_ROWS);
    }
}

static bool play(void *user)
{
    results *r = user;
    zoe_embedded_model model;
    r->problem = zoe_embedded_open(&model, hero_pack, MACHINE_PACK_BYTES, &MACHINE_TECHNIQUE);
    if (r->problem)
        return false;
    zoe_embedded_actor actor = zoe_embedded_actor_of(&model);
    zoe_embedded_scene scene = zoe_embedded_scene_of(&actor, 1, MACHINE_WIDTH, MACHINE_HEIGHT);
    scene.format = MACHINE_FORMAT;
    scene.flags = MACHINE_FLAGS;
    const size_t block_bytes = zoe_embedded_memory_needed(&scene);
    r->used_bytes = block_bytes + MACHINE_STRIP_BYTES;
    uint8_t *block = machine_memory(r->machine, r->used_bytes);
    for (uint32_t frame = 0; frame < FRAMES && !r->problem; frame++) {
        (void)board_instructions();
        actor.time_ms = zoe_embedded_clip_ms(&model, 0) * frame / FRAMES;
        scene.camera = zoe_embedded_frame(&model, scene.width, scene.height,
                                          (zoe_angle)(frame * 65536 / FRAMES), ZOE_ANGLE(8.6));
        r->problem = block ? zoe_embedded_prepare(&scene, block + MACHINE_STRIP_BYTES, block_bytes)
                           : "the RAM is too small";
        r->preparing += board_instructions();
        if (!r->problem)
            draw_frame(r, &scene, block + MACHINE_STRIP_BYTES, MACHINE_ROWS(block));
    }
    return !r->problem;
}

static void log_number(size_t number)
{
    char text[24] = "", *start = text + sizeof text - 2;
    *start = ' ';
    do
        *--start = (char)('0' + number % 10);
    while (number /= 10);
    board_log(start);
}

bool firmware_run(const board *machine)
{
    results r = {machine};
    size_t stack_bytes = 0;
    const bool ok = board_measure_stack(
        play, &r, machine->memory + machine->memory_bytes - MACHINE_STACK_BYTES, &stack_bytes);
    if (!ok)
        board_log(r.problem ? r.problem : "the stack overflowed");
    const size_t figures[] = {r.checksum, r.preparing / FRAMES, r.drawing / FRAMES,
                              r.used_bytes + stack_bytes};
    for (size_t i = 0; ok && i < sizeof figures / sizeof *figures; i++)
        log_number(figures[i]);
    board_log("\n");
    return ok;
}
