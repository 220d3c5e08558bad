/* Checks a bake against a format's limits before the bake is made. */
#include "formats/quake/quake.h"

#include "formats/io/path.h"

#define USUAL_RATE 15.0f /* what a bake uses if it is given none */

static const zoe_clip *clip_at(const zoe_quake_plan *plan, uint32_t i)
{
    return &plan->source->clips[plan->clips ? plan->clips[i] : i];
}

/* The most that the clips can need: one that does not loop also stores the frame at its end. */
static double frames_needed(const zoe_quake_plan *plan, float rate)
{
    double frames = 0;
    for (uint32_t i = 0; i < plan->clip_count; i++)
        frames += 1 + (double)zoe_max(floorf(clip_at(plan, i)->duration_seconds * rate + 0.5f), 1);
    return frames;
}

/* Without a rate, a per-vertex model keeps its own frames. */
static uint64_t own_frames(const zoe_quake_plan *plan)
{
    uint64_t frames = 0;
    for (uint32_t i = 0; i < plan->clip_count; i++)
        frames += clip_at(plan, i)->frame_key_count;
    return frames;
}

static bool fit_rate(const char *format, uint32_t most, zoe_quake_plan *plan, zoe_error *error)
{
    const float asked = plan->frames_per_second > 0 ? plan->frames_per_second : USUAL_RATE;
    float rate = asked, seconds = 0;
    for (uint32_t i = 0; i < plan->clip_count; i++)
        seconds += clip_at(plan, i)->duration_seconds;
    if (plan->frames_per_second == 0 && plan->source->frame_count && own_frames(plan) <= most)
        return true;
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
    if (rate != asked || plan->source->frame_count)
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
