/* The lab: eight functions for a student to write, in exercises.c. That file says what each must
 * do. Three other sets of the same functions serve to check them:
 *     solutions.c   how we would write them
 *     answers.c     the right results, found by other methods
 *     mistakes.c    the usual wrong versions, so that a checker can recognise them */
#ifndef ZOE_DEMOS_LAB_LAB_H
#define ZOE_DEMOS_LAB_LAB_H

#include "core/arena.h"
#include "core/maths.h"

#define ZOE_LAB_SIDE 16 /* of the screen that a triangle is drawn on, in pixels */

typedef struct zoe_lab_angles {
    float shoulder, elbow; /* in radians */
} zoe_lab_angles;

typedef struct zoe_lab_point {
    int x, y;
} zoe_lab_point;

typedef struct zoe_lab_functions {
    int (*sprite_cell)(float bearing_degrees, int directions, float seconds, float frame_rate,
                       int frames);
    zoe_quat (*slerp)(zoe_quat a, zoe_quat b, float t);
    void (*forward_kinematics)(int count, const int *parents, const zoe_affine *parent_from_joint,
                               zoe_affine *model_from_joint);
    zoe_affine (*inverse_bind)(zoe_vec3 translation, zoe_quat rotation, float scale);
    zoe_vec3 (*skin_vertex)(zoe_vec3 vertex, int count, const float *weights,
                            const zoe_affine *model_from_joint, const zoe_affine *joint_from_mesh);
    zoe_vec3 (*blend_morphs)(zoe_vec3 base, int count, const zoe_vec3 *targets,
                             const float *weights);
    zoe_lab_angles (*two_bone_ik)(float upper, float lower, zoe_vec2 target);
    void (*fill_triangle)(zoe_lab_point a, zoe_lab_point b, zoe_lab_point c,
                          bool pixels[ZOE_LAB_SIDE][ZOE_LAB_SIDE]);
} zoe_lab_functions;

extern const zoe_lab_functions zoe_lab_exercises, zoe_lab_solutions, zoe_lab_answers;

/* In the order of the functions above. */
typedef enum zoe_exercise {
    ZOE_LAB_SPRITE,
    ZOE_LAB_SLERP,
    ZOE_LAB_KINEMATICS,
    ZOE_LAB_BIND,
    ZOE_LAB_SKIN,
    ZOE_LAB_MORPH,
    ZOE_LAB_IK,
    ZOE_LAB_TRIANGLE,
    ZOE_EXERCISE_COUNT
} zoe_exercise;

extern const char *const zoe_exercise_names[ZOE_EXERCISE_COUNT];

typedef struct zoe_lab_mistake {
    zoe_exercise exercise;
    zoe_lab_functions functions; /* only that exercise's is set */
    const char *advice;
} zoe_lab_mistake;

/* The list ends with NULL advice. */
extern const zoe_lab_mistake zoe_lab_mistakes[];

#define ZOE_LAB_TRIALS 100u

typedef struct zoe_lab_verdict {
    uint32_t passed;    /* of ZOE_LAB_TRIALS */
    const char *advice; /* the likely mistake; NULL if all passed */
    char example[1024]; /* the first failure: its inputs, its result and the right one */
} zoe_lab_verdict;

/* Tries one function on seeded inputs. */
zoe_lab_verdict zoe_lab_check(const zoe_lab_functions *functions, zoe_exercise exercise);

#endif
