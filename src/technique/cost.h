/* What a model costs, counted the same way for all five techniques so that they can be compared. */
#ifndef ZOE_TECHNIQUE_COST_H
#define ZOE_TECHNIQUE_COST_H

#include "technique/backend.h"

/* The four kinds add up to the size of the model's pack, on every machine. */
zoe_cost zoe_model_cost(const zoe_model *model);

#endif
