/* Examines each model named on the command line, which must be healthy, and then breaks it in every
 * way that bind_faults.c knows. Fails on any alarm, or if too few faults of characters are
 * repaired. A model whose name holds "BadBind" must instead be repairable as it is. */
#include "formats/io/path.h"
#include "formats/load.h"
#include "tests/support/bind_faults.h"

#include <stdio.h>
#include <string.h>

#define TARGET_PERCENT 97
#define SEEDS 3 /* for each fault that is random */
#define FEWEST_CHARACTER_JOINTS 6

static const char *const outcome_names[FAULT_OUTCOMES] = {"harmless", "repaired", "ambiguous",
                                                          "suspect",  "missed",   "misrepaired"};

typedef struct tally {
    uint32_t models, outcomes[FAULT_OUTCOMES];
} tally;

/* Enough joints, and limbs that branch from one: the rest are test rigs, such as a chain. */
static bool is_character(const zoe_draft *draft)
{
    for (const zoe_skin *skin = draft->skins; skin < draft->skins + draft->skin_count; skin++)
        for (uint32_t a = 0; a < skin->joint_count; a++) {
            uint32_t limbs = 0;
            for (uint32_t b = 0; b < skin->joint_count; b++)
                limbs += draft->nodes[skin->nodes[b]].parent == skin->nodes[a];
            if (limbs > 1 && skin->joint_count >= FEWEST_CHARACTER_JOINTS)
                return true;
        }
    return false;
}

static void inject_faults(const zoe_draft *draft, const char *name, tally *sum, bool listed)
{
    sum->models++;
    for (uint32_t i = 0; i < SEEDS * fault_count(); i++) {
        const uint32_t fault = i / SEEDS;
        if (i % SEEDS && !fault_is_random(fault))
            continue;
        zoe_mistake named;
        const fault_outcome outcome = try_fault(draft, fault, i % SEEDS, &named);
        sum->outcomes[outcome]++;
        if (listed && outcome > FAULT_REPAIRED)
            printf("  %s, %s: %s\n", name, fault_name(fault), outcome_names[outcome]);
    }
}

static uint32_t print_tally(const char *what, const tally *sum)
{
    uint32_t total = 0;
    printf("%u %s:", sum->models, what);
    for (int i = FAULT_REPAIRED; i < FAULT_OUTCOMES; i++) {
        printf(" %u %s,", sum->outcomes[i], outcome_names[i]);
        total += sum->outcomes[i];
    }
    printf(" of %u faults\n", total);
    return total;
}

int main(int count, char **paths)
{
    tally characters = {0}, others = {0};
    uint32_t wrong = 0;
    for (int i = 1; i < count; i++) {
        const char *name = zoe_path_name(paths[i]);
        zoe_draft draft = zoe_draft_create(&zoe_heap);
        zoe_error error = {0};
        zoe_diagnosis diagnosis;
        const zoe_verdict expected = strstr(name, "BadBind") ? ZOE_REPAIRABLE : ZOE_HEALTHY;
        if (!zoe_load_draft(&(zoe_load){paths[i]}, &draft, &error) ||
            !zoe_doctor_examine(&draft, &draft.arena, &diagnosis, &error)) {
            printf("  passed over %s\n", error.message);
        } else if (diagnosis.verdict != expected) {
            printf("  WRONG: %s is called %s\n", name, zoe_verdict_name(diagnosis.verdict));
            wrong++;
        } else if (draft.skin_count && expected == ZOE_HEALTHY) {
            const bool character = is_character(&draft);
            inject_faults(&draft, name, character ? &characters : &others, character);
        }
        zoe_draft_destroy(&draft);
    }
    print_tally("test rigs", &others);
    const uint32_t total = print_tally("characters", &characters);
    printf("%u wrong verdicts on the files as they are\n", wrong);
    return wrong || 100 * characters.outcomes[FAULT_REPAIRED] < TARGET_PERCENT * total;
}
