/* Makes the mistakes that converters make with inverse bind matrices, on purpose. It shares no code
 * with the doctor that has to find them. */
#ifndef ZOE_TESTS_BIND_FAULTS_H
#define ZOE_TESTS_BIND_FAULTS_H

#include "doctor/doctor.h"

typedef enum fault_outcome {
    FAULT_HARMLESS, /* on this rig it moves no vertex */
    FAULT_REPAIRED,
    FAULT_AMBIGUOUS,
    FAULT_SUSPECT,
    FAULT_MISSED,
    FAULT_MISREPAIRED,
    FAULT_OUTCOMES
} fault_outcome;

uint32_t fault_count(void);
const char *fault_name(uint32_t number);
zoe_mistake fault_mistake(uint32_t number);
bool fault_is_random(uint32_t number);

/* A copy of a healthy draft with the fault in every skin. It has an arena of its own, but shares
 * the meshes. Aborts when out of memory. */
zoe_draft with_fault(const zoe_draft *healthy, uint32_t number, uint32_t seed);

/* Whether every vertex follows the same nodes, from the same places in their frames. */
bool binds_alike(const zoe_draft *a, const zoe_draft *b);

/* Injects, examines and repairs. `*named` is the doctor's mistake, if it names one. */
fault_outcome try_fault(const zoe_draft *healthy, uint32_t number, uint32_t seed,
                        zoe_mistake *named);

#endif
