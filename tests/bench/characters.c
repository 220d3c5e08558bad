/* Whole frames of the built-in character: crowds in each technique. */
#include "assets/character.h"
#include "bake/bake.h"
#include "core/random.h"
#include "tests/bench/rows.h"

#include <stdio.h>

#define FRAME_SECONDS (1.0 / 60)

/* Actors that walk on a square grid. Each has its own phase and direction, and all are in view. */
typedef struct crowd {
    zoe_arena arena;
    zoe_scene scene;
    zoe_layer *layers;
    zoe_picture picture;
    zoe_renderer *renderer;
} crowd;

static void crowd_create(crowd *c, const zoe_model *model, uint32_t count, int32_t width,
                         int32_t height)
{
    c->arena = zoe_arena_create(&zoe_heap);
    c->picture = zoe_picture_create(&c->arena, width, height);
    c->renderer = zoe_renderer_create(&zoe_heap, NULL, zoe_simd_best());
    bench_require(c->picture.pixels && c->renderer, NULL);
    c->layers = bench_take(&c->arena, count, sizeof *c->layers);
    zoe_mix *mixes = bench_take(&c->arena, count, sizeof *mixes);
    zoe_actor *actors = bench_take(&c->arena, count, sizeof *actors);
    const uint32_t side = (uint32_t)ceilf(sqrtf((float)count));
    uint32_t seed = 1;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / side;
        bench_require(zoe_actor_create(&actors[i], model, &c->arena), NULL);
        c->layers[i] = (zoe_layer){zoe_model_find_clip(model, "walk"), zoe_random(&seed), 1};
        mixes[i] = (zoe_mix){.layer_count = 1, .layers = &c->layers[i]};
        actors[i].mix = &mixes[i];
        actors[i].world_from_model = zoe_affine_placed((zoe_vec3){(float)(i % side), 0, (float)row},
                                                       zoe_random(&seed) * 2 * ZOE_PI, 1);
    }
    const float end = (float)side - 0.5f, pitch = 30 * ZOE_DEGREE, focal_length = 2;
    const zoe_box box = {{-0.5f, 0, -0.5f}, {end, ZOE_CHARACTER_HEIGHT, end}};
    const float distance = zoe_camera_fit(box, pitch, focal_length, 4.0f / 3);
    c->scene = (zoe_scene){
        .camera = zoe_camera_orbit(zoe_box_centre(box), distance, 0.5f, pitch, focal_length),
        .sky_top = ZOE_RGB(40, 50, 80),
        .sky_bottom = ZOE_RGB(120, 120, 140),
        .actor_count = count,
        .actors = actors};
}

static void crowd_destroy(crowd *c)
{
    zoe_renderer_destroy(c->renderer);
    zoe_arena_destroy(&c->arena);
}

static void next_frame(void *context)
{
    crowd *c = context;
    zoe_error error = {0};
    for (uint32_t i = 0; i < c->scene.actor_count; i++) {
        zoe_layer *layer = &c->layers[i];
        layer->seconds = fmodf(layer->seconds + (float)FRAME_SECONDS,
                               c->scene.actors[i].model->clips[layer->clip].duration_seconds);
    }
    bench_require(zoe_render(c->renderer, &c->scene, &c->picture, &error), &error);
}

static double frame_seconds(const zoe_model *model, uint32_t count)
{
    crowd c;
    crowd_create(&c, model, count, 640, 480);
    bench_contestant contestant = {.run = next_frame, .context = &c};
    bench_race(&contestant, 1, 0.3);
    crowd_destroy(&c);
    return contestant.seconds;
}

/* Tries a few counts that converge on the limit, and returns the largest that fitted in a frame. */
static uint32_t most_in_a_frame(const zoe_model *model, uint32_t count, double seconds)
{
    uint32_t most = 0;
    for (int guess = 0; guess < 5; guess++) {
        count = (uint32_t)fmax(1, count * 0.99 * FRAME_SECONDS / seconds);
        seconds = frame_seconds(model, count);
        most = seconds <= FRAME_SECONDS ? ZOE_MAX(most, count) : most;
    }
    return most;
}

static void race_technique(bench *b, const zoe_model *source, zoe_technique technique)
{
    char name[32];
    snprintf(name, sizeof name, "actors-%s", zoe_technique_name(technique));
    if (!bench_wants(b, name))
        return;
    zoe_error error = {0};
    const zoe_bake_options options = {
        .technique = technique, .clips = {1, (uint32_t[]){ZOE_CLIP_WALK}}, .simd = zoe_simd_best()};
    zoe_model *model = zoe_bake(source, &options, &error);
    bench_require(model != NULL, &error);
    crowd few, many;
    crowd_create(&few, model, 200, 640, 480);
    crowd_create(&many, model, 2000, 640, 480);
    bench_contestant both[] = {{next_frame, &few}, {next_frame, &many}};
    bench_race(both, 2, 1);
    crowd_destroy(&few);
    crowd_destroy(&many);
    /* The peer is ten frames of 200 actors. A speedup of 1 or more means that time grows at most
     * linearly. */
    bench_report(b, (bench_result){name, "ms/2000", 1e3 * both[1].seconds, "10 x 200",
                                   1e4 * both[0].seconds});
    bench_note(b, "actors_in_16.7ms", most_in_a_frame(model, 2000, both[1].seconds));
    zoe_model_destroy(model);
}

void bench_characters(bench *b)
{
    zoe_error error = {0};
    zoe_model *model = zoe_character_create(&zoe_heap, &error);
    bench_require(model != NULL, &error);
    for (zoe_technique technique = 0; technique < ZOE_TECHNIQUE_COUNT; technique++)
        race_technique(b, model, technique);
    zoe_model_destroy(model);
}
