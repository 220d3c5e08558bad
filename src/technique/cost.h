/* What a model costs, counted the same way for all five techniques so that they can be compared. */
#ifndef ZOE_TECHNIQUE_COST_H
#define ZOE_TECHNIQUE_COST_H

#include "technique/backend.h"

/* Every array that playing reads, with its padding, and the names that a game finds things by.
 * Pointers are left out, so the count is the same on every machine. */
zoe_cost zoe_model_cost(const zoe_model *model);

#endif
