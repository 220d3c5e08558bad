/* Checks a bake against a format's limits before the bake is made. */
#include "formats/quake/quake.h"

#include "formats/path.h"

static float clip_seconds(const zoe_quake_plan *plan, uint32_t i)
{
    return plan->source->clips[plan->clips ? plan->clips[i] : i].duration_seconds;
}

/* The most that the clips can need: one that does not loop also stores the frame at its end. */
static double frames_needed(const zoe_quake_plan *plan, float rate)
{
    double frames = 0;
    for (uint32_t i = 0; i < plan->clip_count; i++)
        frames += 1 + (double)floorf(clip_seconds(plan, i) * rate + 0.5f);
    return frames;
}

static bool fit_rate(const char *format, uint32_t most, zoe_quake_plan *plan, zoe_error *error)
{
    float rate = plan->frames_per_second, seconds = 0;
    for (uint32_t i = 0; i < plan->clip_count; i++)
        seconds += clip_seconds(plan, i);
    /* If all the clips loop, they fit after all. Only the writer can tell. */
    if (plan->rate_is_given && frames_needed(plan, rate) - plan->clip_count <= most)
        return true;
    while (rate >= 1 && frames_needed(plan, rate) > most)
        rate = floorf(zoe_min(rate - 1, (float)most / seconds));
    if (rate < 1)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "%s holds %u frames, and the clips last %.0f seconds; choose fewer with "
                        "--clip, or shorten them with --cut",
                        format, most, (double)seconds);
    if (plan->rate_is_given)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "%s holds %u frames, and these clips need %.0f; bake fewer clips, or use "
                        "--frame-rate %g",
                        format, most, frames_needed(plan, plan->frames_per_second), (double)rate);
    plan->frames_per_second = rate;
    return true;
}

bool zoe_quake_fit_plan(const char *path, zoe_quake_plan *plan, zoe_error *error)
{
    const bool md2 = zoe_path_is(path, ".md2");
    const char *format = md2 ? "MD2" : "MD3";
    const uint32_t most = md2 ? ZOE_MD2_MAX_TRIANGLES : ZOE_MD3_MAX_TRIANGLES;
    if (plan->triangles > most && plan->triangles_are_given)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "%s: %s holds %u triangles, not %u; bake it with fewer", path, format, most,
                        plan->triangles);
    plan->triangles = ZOE_MIN(plan->triangles, most);
    return fit_rate(format, md2 ? ZOE_MD2_MAX_FRAMES : ZOE_MD3_MAX_FRAMES, plan, error) ||
           zoe_fail_in(error, "%s", path);
}
