/* `make lab`: checks the student's functions, or with --solutions ours. */
#include "demos/lab/lab.h"

#include <stdio.h>
#include <string.h>

int main(int count, char **arguments)
{
    const bool ours = count > 1 && strcmp(arguments[1], "--solutions") == 0;
    int right = 0;
    for (int i = 0; i < ZOE_EXERCISE_COUNT; i++) {
        /* The name is shown first, in case the function crashes or never returns. */
        printf("%d. %-19s", i + 1, zoe_exercise_names[i]);
        fflush(stdout);
        zoe_lab_verdict verdict =
            zoe_lab_check(ours ? &zoe_lab_solutions : &zoe_lab_exercises, (zoe_exercise)i);
        right += !verdict.advice;
        printf("%s: %u of %u trials are right\n", verdict.advice ? "FAILS" : "passes",
               verdict.passed, ZOE_LAB_TRIALS);
        if (!verdict.advice)
            continue;
        printf("   %s\n", verdict.advice);
        for (const char *line = strtok(verdict.example, "\n"); line; line = strtok(NULL, "\n"))
            printf("     %s\n", line);
    }
    printf("%d of %d exercises pass.\n", right, ZOE_EXERCISE_COUNT);
    return right < ZOE_EXERCISE_COUNT;
}
