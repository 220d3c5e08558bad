/* Real time, for measuring. Nothing that makes pixels may depend on it. */
#ifndef ZOE_CORE_CLOCK_H
#define ZOE_CORE_CLOCK_H

/* From an arbitrary start; never runs backwards. */
double zoe_clock_seconds(void);

#endif
