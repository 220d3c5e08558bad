/* The rasterizer against llvmpipe, and against itself on two threads and on SSE2. */
#include "scene/renderer.h"
#include "tests/bench/llvmpipe.h"
#include "tests/bench/rows.h"

#include <stdio.h>

static const struct {
    const char *name;
    workload_kind kind;
} rows[] = {
    {"hero320", HERO_320},
    {"hero640", HERO_640},
    {"crowd", CROWD},
    {"fill", FILL},
    {"fill-bilinear", FILL_BILINEAR},
    {"sprites", SPRITES},
};

/* Draws with Zoetrope if it has a renderer, and otherwise with the peer. */
typedef struct painter {
    const workload *w;
    zoe_picture picture;
    zoe_renderer *renderer;
    llvmpipe *peer;
} painter;

static void paint_frame(const painter *p, uint32_t frame)
{
    zoe_error error = {0};
    if (p->renderer)
        bench_require(zoe_render(p->renderer, &p->w->frames[frame], &p->picture, &error), &error);
    else
        llvmpipe_draw(p->peer, &p->w->frames[frame]);
}

static void paint_all(void *context)
{
    const painter *p = context;
    for (uint32_t frame = 0; frame < p->w->frame_count; frame++)
        paint_frame(p, frame);
}

/* The share of pixels in which a colour is off by more than 8/255, in the worst frame. */
static double differing_share(const painter *a, const painter *b)
{
    const size_t count = (size_t)a->w->width * (size_t)a->w->height;
    double worst = 0;
    for (uint32_t frame = 0; frame < a->w->frame_count; frame++) {
        paint_frame(a, frame);
        paint_frame(b, frame);
        worst = fmax(worst, bench_differing(a->picture.pixels, b->picture.pixels, count));
    }
    return worst;
}

static void race(bench *b, size_t row, zoe_workers *pair)
{
    enum { PEER, OURS, THREADED, SSE2, COUNT };
    const size_t count = zoe_simd_available(ZOE_SSE2) ? COUNT : SSE2;
    workload w;
    workload_create(&w, rows[row].kind);
    painter painters[COUNT];
    bench_contestant contestants[COUNT];
    for (size_t i = 0; i < count; i++) {
        painter *p = &painters[i];
        *p = (painter){.w = &w, .picture = zoe_picture_create(&w.arena, w.width, w.height)};
        if (i == PEER)
            p->peer = llvmpipe_create(&w, &p->picture);
        else
            p->renderer = zoe_renderer_create(&zoe_heap, i == THREADED ? pair : NULL,
                                              i == SSE2 ? ZOE_SSE2 : zoe_simd_best());
        bench_require(p->picture.pixels && (p->peer || p->renderer), NULL);
        contestants[i] = (bench_contestant){.run = paint_all, .context = p};
    }
    const double differing = differing_share(&painters[OURS], &painters[PEER]);
    bench_race(contestants, count, 4);

    double ms[COUNT];
    for (size_t i = 0; i < count; i++)
        ms[i] = 1000 * contestants[i].seconds / w.frame_count;
    char name[64];
    bench_report(b, (bench_result){rows[row].name, "ms", ms[OURS], "llvmpipe", ms[PEER]});
    bench_note_differing(b, differing);
    snprintf(name, sizeof name, "%s-2-threads", rows[row].name);
    bench_report(b, (bench_result){name, "ms", ms[THREADED], "1 thread", ms[OURS]});
    snprintf(name, sizeof name, "%s-sse2", rows[row].name);
    if (count > SSE2)
        bench_report(b, (bench_result){name, "ms", ms[SSE2], "llvmpipe", ms[PEER]});

    llvmpipe_destroy(painters[PEER].peer);
    for (size_t i = OURS; i < count; i++)
        zoe_renderer_destroy(painters[i].renderer);
    workload_destroy(&w);
}

void bench_raster(bench *b)
{
    zoe_workers *pair = zoe_workers_create(&zoe_heap, 2);
    bench_require(pair != NULL, NULL);
    for (size_t row = 0; row < ZOE_COUNT(rows); row++)
        if (bench_wants(b, rows[row].name))
            race(b, row, pair);
    zoe_workers_destroy(pair);
}
