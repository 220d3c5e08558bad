/* Real models in every look, through the public header, against llvmpipe. */
#include "scene/look.h"
#include "tests/bench/llvmpipe_scene.h"
#include "tests/bench/rows.h"

#include <stdio.h>

#define SECONDS_EACH 0.5

static const scene_plan plans[] = {
    {"character", NULL, "walk", 640, 480, 1},
    {"room", NULL, "walk", 640, 480, 9, .in_room = true},
    {"knight", "KayKitKnight", "Walking_A", 640, 480, 1},
    {"fox", "Fox", "Walk", 1280, 720, 1},
    {"knights", "KayKitKnight", "Walking_A", 1280, 720, 25},
};

/* Draws with the peer if it has one, and otherwise with Zoetrope. */
typedef struct painter {
    real_scene *scene;
    const zoe_look *look;
    const llvmpipe_scene *peer;
    bool bilinear;
} painter;

static void paint(void *context)
{
    const painter *p = context;
    for (uint32_t frame = 0; frame < SCENE_FRAMES; frame++) {
        if (p->peer) {
            llvmpipe_scene_draw(p->peer, frame, p->bilinear);
        } else {
            p->scene->draw.look = p->look->name;
            scene_draw(p->scene, frame);
        }
    }
}

static double milliseconds(bench_contestant contestant)
{
    return 1000 * contestant.seconds / SCENE_FRAMES;
}

static void race_look(bench *b, const char *name, painter ours, const llvmpipe_scene *peer,
                      const void *peer_pixels)
{
    painter theirs = {.peer = peer, .bilinear = ours.look->style.filter != ZOE_NEAREST};
    bench_contestant both[] = {{paint, &ours}, {paint, &theirs}};
    bench_race(both, 2, 2 * SECONDS_EACH);
    bench_report(
        b, (bench_result){name, "ms", milliseconds(both[0]), "llvmpipe", milliseconds(both[1])});
    /* Only `clean` is meant to give the peer's picture. */
    const zoe_draw_desc *d = &ours.scene->draw;
    if (ours.look == zoe_looks)
        bench_note_differing(b,
                             bench_differing(d->pixels, peer_pixels, (size_t)d->width * d->height));
}

static void race_looks(bench *b, const scene_plan *plan)
{
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    real_scene *scene = NULL;
    llvmpipe_scene *peer = NULL;
    void *pixels = NULL;
    for (const zoe_look *look = zoe_looks; look < zoe_looks + ZOE_LOOK_COUNT; look++) {
        char name[64];
        snprintf(name, sizeof name, "real-%s-%s", plan->name, look->name);
        if (!bench_wants(b, name))
            continue;
        if (!scene) {
            scene = scene_create(plan, b->corpus, 1);
            pixels = bench_take(&arena, (size_t)plan->width * plan->height, sizeof(zoe_color));
            peer = llvmpipe_scene_create(scene, pixels, &arena);
        }
        race_look(b, name, (painter){scene, look}, peer, pixels);
    }
    if (scene) {
        llvmpipe_scene_destroy(peer);
        scene_destroy(scene);
    }
    zoe_arena_destroy(&arena);
}

/* Races two versions of a scene in `clean`, and destroys them. */
static void race_pair(bench *b, const char *name, real_scene *scene, const char *other_name,
                      real_scene *other)
{
    painter painters[] = {{scene, zoe_looks}, {other, zoe_looks}};
    bench_contestant both[] = {{paint, &painters[0]}, {paint, &painters[1]}};
    bench_race(both, 2, 4 * SECONDS_EACH);
    bench_report(
        b, (bench_result){name, "ms", milliseconds(both[0]), other_name, milliseconds(both[1])});
    scene_destroy(scene);
    scene_destroy(other);
}

static void race_threads(bench *b, const scene_plan *plan)
{
    char name[64];
    snprintf(name, sizeof name, "real-%s-2-threads", plan->name);
    if (bench_wants(b, name))
        race_pair(b, name, scene_create(plan, b->corpus, 2), "1 thread",
                  scene_create(plan, b->corpus, 1));
}

static void race_crowds(bench *b)
{
    if (bench_wants(b, "real-shadows")) {
        const scene_plan plan = {"shadows", NULL, "walk", 640, 480, 200};
        real_scene *shadowed = scene_create(&plan, NULL, 1);
        shadowed->draw.shadows = true;
        race_pair(b, "real-shadows", shadowed, "no shadows", scene_create(&plan, NULL, 1));
    }
    if (bench_wants(b, "real-rigid")) {
        scene_plan rigid = {"rigid", NULL, "walk", 640, 480, SCENE_MAX_PLAYERS}, skinned = rigid;
        rigid.technique = ZOE_TECHNIQUE_RIGID;
        skinned.technique = ZOE_TECHNIQUE_SKINNED;
        race_pair(b, "real-rigid", scene_create(&rigid, NULL, 1), "skinned",
                  scene_create(&skinned, NULL, 1));
    }
}

void bench_real(bench *b)
{
    for (const scene_plan *plan = plans; plan < plans + ZOE_COUNT(plans); plan++)
        if (b->corpus || !plan->model) {
            race_looks(b, plan);
            race_threads(b, plan);
        }
    race_crowds(b);
}
