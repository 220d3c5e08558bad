/* usage: accuracy GREENMAN.glb SYDNEY.md2
 * How near the two fitting bakers come on real models. Fails if one misses its bound. */
#include "bake/choices.h"
#include "formats/load.h"
#include "measure/measure.h"

#include <stdio.h>

typedef struct trial {
    int argument;
    zoe_bake_options options;
    float rms_percent, worst_percent; /* the bounds; 0 for none */
} trial;

static const trial trials[] = {
    {1, {ZOE_MORPH, .choices = {.targets = 16, .fitted = true}}, 0, 0.5f},
    {2, {ZOE_SKINNED, .choices.joints = 24}, 1, 0},
    {2, {ZOE_RIGID, .choices.joints = 24}, 1, 0},
};

static bool within(float error, float percent)
{
    return percent == 0 || 100 * error <= percent;
}

static bool run(const trial *t, const char *path)
{
    zoe_error error = {0};
    zoe_measurement m;
    zoe_bake_options options = t->options;
    options.simd = zoe_simd_best();
    zoe_model *source = zoe_load_model(&(zoe_load){.path = path}, &zoe_heap, &error);
    zoe_model *baked = source ? zoe_bake(source, &options, &error) : NULL;
    bool ok = baked && zoe_measure(source, baked, &options, &m, NULL, &error);
    if (ok) {
        ok = within(m.rms_error, t->rms_percent) && within(m.worst_error, t->worst_percent);
        printf("%s %s %s: %zu bytes, RMS %.2f%%, worst %.2f%%\n", ok ? "ok    " : "MISSED", path,
               zoe_bake_flags_for(&options).text, zoe_cost_bytes(m.cost), 100.0 * m.rms_error,
               100.0 * m.worst_error);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    zoe_model_destroy(baked);
    zoe_model_destroy(source);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: make accuracy CORPUS=folder\n");
        return 2;
    }
    bool ok = true;
    for (size_t i = 0; i < ZOE_COUNT(trials); i++)
        ok &= run(&trials[i], argv[trials[i].argument]);
    return !ok;
}
