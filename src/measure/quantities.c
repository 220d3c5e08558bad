#include "measure/quantities.h"

#include <stdio.h>

#define ESTIMATE_DIGITS 2u

const zoe_quantity_row zoe_quantities[ZOE_QUANTITY_COUNT] = {
    [ZOE_SHIPPED_BYTES] = {"To ship", "Size", ZOE_IN_BYTES,
                           "The whole pack for these clips, textures included."},
    [ZOE_ONCE_BYTES] =
        {"Paid once", "Once", ZOE_IN_BYTES,
         "The mesh, rig, morph targets and textures. Longer clips do not add to it."},
    [ZOE_TEXTURE_BYTES] = {"Of that, textures", "Textures", ZOE_IN_BYTES,
                           "The same for every mesh. Sprites have their colours in their frames."},
    [ZOE_BYTES_PER_SECOND] = {"Each second", "Growth", ZOE_IN_BYTES_PER_SECOND,
                              "The frames or keys that one more second of such animation adds."},
    [ZOE_EXTRA_BYTES] = {"Extra shapes", "Extras", ZOE_IN_BYTES,
                         "Morph targets that these clips do not use, such as faces. Only morph and "
                         "skinned meshes can carry them, so they are counted apart."},
    [ZOE_VISIBLE_ERROR] = {"Visible error", "Error", ZOE_IN_PERCENT,
                           "How different it looks from the source, at the size that it is seen. A "
                           "shift of a pixel is forgiven; a crack is not."},
    [ZOE_PIXEL_ERROR] =
        {"Changed pixels", "Pixels", ZOE_IN_PERCENT,
         "The share of pixels that changed colour in a close-up. Any shift counts."},
    [ZOE_RMS_ERROR] = {"Vertex error", "Vertex", ZOE_IN_PERCENT,
                       "How far vertices stray (RMS), as a share of the model's diagonal."},
    [ZOE_WORST_ERROR] = {"Worst vertex", "Worst", ZOE_IN_PERCENT,
                         "The farthest that any vertex strays."},
    [ZOE_POSE_TIME] =
        {"Pose time", "Pose", ZOE_IN_MICROSECONDS,
         "From a clip to moved vertices, for one actor on one thread of this machine."},
    [ZOE_DRAW_TIME] = {"Draw time", "Draw", ZOE_IN_MICROSECONDS,
                       "From there to a picture of 192 pixels square, in this look."},
    [ZOE_TARGET_FPS] = {"Frame rate", "Rate", ZOE_IN_FRAMES_PER_SECOND,
                        "An estimate for one actor on the target, without the time to send the "
                        "picture to its screen."},
    [ZOE_TARGET_POSING] = {"Posing", "Pose", ZOE_IN_MICROSECONDS,
                           "The target's time to read the keys and place the joints."},
    [ZOE_TARGET_DEFORMING] = {"Deforming", "Deform", ZOE_IN_MICROSECONDS,
                              "Its time to move, project and light the vertices."},
    [ZOE_TARGET_DRAWING] = {"Drawing", "Draw", ZOE_IN_MICROSECONDS,
                            "Its time to set up triangles and fill pixels."},
    [ZOE_TARGET_RAM] = {"RAM", "RAM", ZOE_IN_BYTES,
                        "The working memory of a frame. The pack itself stays in flash."},
    [ZOE_TARGET_FLASH] = {"Flash", "Flash", ZOE_IN_BYTES, "The pack, and the code that plays it."},
};

const char zoe_reference_remark[] =
    "Errors are measured against the source, so its own technique starts with none.";

const zoe_ability zoe_abilities[ZOE_ABILITY_COUNT] = {
    {ZOE_CAN_FADE, "fade", "fade", "Cross-fade",
     "Blend smoothly from one clip into another, instead of cutting."},
    {ZOE_CAN_MASK, "mask", "mask", "Mask",
     "Play a clip on part of the body, such as a wave while the legs walk."},
    {ZOE_CAN_ADD, "additive", "add", "Additive layer",
     "Add one clip's motion on top of another, such as breathing or recoil."},
    {ZOE_CAN_IK, "ik", "IK", "Inverse kinematics",
     "Bend limbs in code, to reach for a thing or to stand on a slope."},
    {ZOE_CAN_LOCATE, "locators", "attach", "Attachments",
     "Hold a prop on a named point, such as a sword in a hand."},
};

static double estimated_value(const zoe_estimate *estimate, zoe_quantity quantity)
{
    if (!estimate->target)
        return NAN;
    if (quantity == ZOE_TARGET_FPS)
        return estimate->frames_per_second;
    if (quantity == ZOE_TARGET_RAM || quantity == ZOE_TARGET_FLASH)
        return (double)(quantity == ZOE_TARGET_RAM ? estimate->ram_bytes : estimate->flash_bytes);
    const double share = estimate->work[quantity - ZOE_TARGET_POSING] / zoe_estimate_work(estimate);
    return 1e6 * share / estimate->frames_per_second;
}

double zoe_quantity_value(const zoe_measurement *measurement, zoe_quantity quantity)
{
    const zoe_measurement *m = measurement;
    if (quantity >= ZOE_TARGET_FPS)
        return estimated_value(&m->estimate, quantity);
    const double values[] = {
        [ZOE_SHIPPED_BYTES] = (double)m->shipping.total,
        [ZOE_ONCE_BYTES] = (double)zoe_shipping_once(&m->shipping),
        [ZOE_TEXTURE_BYTES] = m->shipping.textures ? (double)m->shipping.textures : NAN,
        [ZOE_BYTES_PER_SECOND] =
            m->shipping.seconds > 0 ? zoe_shipping_per_second(&m->shipping) : NAN,
        [ZOE_EXTRA_BYTES] = m->shipping.extras ? (double)m->shipping.extras : NAN,
        [ZOE_VISIBLE_ERROR] = m->visible_error,
        [ZOE_PIXEL_ERROR] = m->pixel_error,
        [ZOE_RMS_ERROR] = m->has_vertex_error ? m->rms_error : NAN,
        [ZOE_WORST_ERROR] = m->has_vertex_error ? m->worst_error : NAN,
        [ZOE_POSE_TIME] = m->time_digits ? zoe_round_to_digits(m->pose_us, m->time_digits) : NAN,
        [ZOE_DRAW_TIME] = m->time_digits ? zoe_round_to_digits(m->draw_us, m->time_digits) : NAN,
    };
    return values[quantity];
}

double zoe_round_to_digits(double value, uint32_t significant_digits)
{
    if (!(value > 0))
        return value;
    const double unit = pow(10, floor(log10(value)) + 1 - significant_digits);
    return round(value / unit) * unit;
}

/* Prints through integers, so that the decimal point is a point in every locale. */
static zoe_amount print(const char *prefix, double value, int decimals, const char *suffix)
{
    const unsigned unit = decimals == 2 ? 100 : decimals == 1 ? 10 : 1;
    const unsigned long long number = (unsigned long long)(fmin(value, 1e9) * unit + 0.5);
    zoe_amount amount;
    snprintf(amount.text, sizeof amount.text, "%s%u%s%.*u%s", prefix, (unsigned)(number / unit),
             decimals ? "." : "", decimals, (unsigned)(number % unit), suffix);
    return amount;
}

/* Each suffix is a thousand times the one before. */
static zoe_amount print_scaled(const char *prefix, double value, uint32_t digits,
                               const char *const suffixes[3], bool whole_at_first)
{
    int step = 0;
    for (value = zoe_round_to_digits(value, digits); step < 2 && value >= 999.5; step++)
        value /= 1000;
    const int whole_digits = value >= 99.95 ? 3 : value >= 9.995 ? 2 : value >= 0.9995 ? 1 : 0;
    const int decimals = ZOE_MAX((int)digits - whole_digits, 0);
    return print(prefix, value, whole_at_first ? (step ? ZOE_MIN(decimals, 1) : 0) : decimals,
                 suffixes[step]);
}

static zoe_amount print_time(double microseconds, uint32_t digits)
{
    return print_scaled(digits < 2 ? "~" : "", microseconds, digits,
                        (const char *const[]){" µs", " ms", " s"}, false);
}

zoe_amount zoe_amount_in(zoe_unit unit, double value)
{
    if (isnan(value))
        return (zoe_amount){"–"};
    if (unit == ZOE_IN_BYTES)
        return print_scaled("", value, 3, (const char *const[]){" B", " kB", " MB"}, true);
    if (unit == ZOE_IN_BYTES_PER_SECOND)
        return print_scaled("", value, 3, (const char *const[]){" B/s", " kB/s", " MB/s"}, true);
    if (unit == ZOE_IN_MICROSECONDS)
        return print_time(value, ESTIMATE_DIGITS);
    if (unit == ZOE_IN_FRAMES_PER_SECOND)
        return print("", zoe_round_to_digits(value, ESTIMATE_DIGITS), value < 9.95, " fps");
    return print("", 100 * value, value > 0 && value < 0.00995 ? 2 : 1, "%");
}

zoe_amount zoe_quantity_text(const zoe_measurement *measurement, zoe_quantity quantity)
{
    const double value = zoe_quantity_value(measurement, quantity);
    if ((quantity == ZOE_POSE_TIME || quantity == ZOE_DRAW_TIME) && !isnan(value))
        return print_time(value, measurement->time_digits);
    return zoe_amount_in(zoe_quantities[quantity].unit, value);
}
