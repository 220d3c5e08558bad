/* The rows of a comparison, as users read them. The window, the terminal and the report take their
 * titles, explanations and digits from here. */
#ifndef ZOE_MEASURE_QUANTITIES_H
#define ZOE_MEASURE_QUANTITIES_H

#include "measure/measure.h"

typedef enum zoe_quantity {
    ZOE_SHIPPED_BYTES,
    ZOE_ONCE_BYTES,
    ZOE_TEXTURE_BYTES,
    ZOE_BYTES_PER_SECOND,
    ZOE_EXTRA_BYTES,
    ZOE_VISIBLE_ERROR,
    ZOE_PIXEL_ERROR,
    ZOE_RMS_ERROR,
    ZOE_WORST_ERROR,
    ZOE_POSE_TIME,
    ZOE_DRAW_TIME,
    ZOE_TARGET_FPS,
    ZOE_TARGET_POSING,
    ZOE_TARGET_DEFORMING,
    ZOE_TARGET_DRAWING,
    ZOE_TARGET_RAM,
    ZOE_TARGET_FLASH,
    ZOE_QUANTITY_COUNT
} zoe_quantity;

typedef enum zoe_unit {
    ZOE_IN_BYTES,
    ZOE_IN_BYTES_PER_SECOND,
    ZOE_IN_PERCENT, /* the value is a share from 0 to 1 */
    ZOE_IN_MICROSECONDS,
    ZOE_IN_FRAMES_PER_SECOND,
} zoe_unit;

typedef struct zoe_quantity_row {
    const char *title;
    const char *short_title; /* one word, for a narrow panel or column */
    zoe_unit unit;
    const char *explanation;
} zoe_quantity_row;

extern const zoe_quantity_row zoe_quantities[ZOE_QUANTITY_COUNT];

/* Returns NaN if the measurement has no such figure. */
double zoe_quantity_value(const zoe_measurement *measurement, zoe_quantity quantity);

/* False for a figure that is absent or says nothing: no extra shapes, or this machine's times when
 * the user asked about another. A table leaves out a row that no technique shows. */
static inline bool zoe_quantity_is_shown(const zoe_measurement *measurement, zoe_quantity quantity)
{
    const double value = zoe_quantity_value(measurement, quantity);
    const bool local_time = quantity == ZOE_POSE_TIME || quantity == ZOE_DRAW_TIME;
    return !isnan(value) && !(quantity == ZOE_EXTRA_BYTES && value == 0) &&
           !(local_time && measurement->estimate.target);
}

typedef struct zoe_amount {
    char text[24];
} zoe_amount;

/* Such as "48.2 kB", "3.1%" or "120 µs", with only the digits that it deserves. NaN gives "–". */
zoe_amount zoe_amount_in(zoe_unit unit, double value);
zoe_amount zoe_quantity_text(const zoe_measurement *measurement, zoe_quantity quantity);

double zoe_round_to_digits(double value, uint32_t significant_digits);

/* A sentence to show with any errors. */
extern const char zoe_reference_remark[];

typedef struct zoe_ability {
    zoe_capability bit;
    const char *key;         /* in JSON, and over a column */
    const char *short_title; /* for a narrow panel */
    const char *title;
    const char *explanation;
} zoe_ability;

#define ZOE_ABILITY_COUNT 5u
extern const zoe_ability zoe_abilities[ZOE_ABILITY_COUNT];

static inline bool zoe_is_able(zoe_technique technique, const zoe_ability *ability)
{
    return zoe_backend_for(technique)->capabilities & ability->bit;
}

#endif
