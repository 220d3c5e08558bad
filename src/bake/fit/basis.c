/* Key poses are what an animator would pick: each is the pose farthest from all blends of those
 * before it, and blends stay between them. Fitted targets are principal components (Alexa and
 * Mueller, 2000): no pose looks like one and weights may be negative, but far fewer are needed.
 * Both work on the poses' dot products, so their cost hardly depends on the size of the mesh. */
#include "bake/fit/basis.h"

#include "bake/fit/algebra.h"

#include <string.h>

#define NEGLIGIBLE 1e-4 /* an RMS distance, in diagonals */
#define POWER_STEPS 12

typedef struct choosing {
    const zoe_poses *poses;
    double *gram;
    double negligible; /* as a row's squared length */
} choosing;

static float *row_of(const zoe_poses *poses, uint32_t i)
{
    return poses->rows + i * poses->length;
}

static bool fill_gram_row(void *context, uint32_t i, zoe_worker *worker)
{
    const choosing *c = context;
    const zoe_poses *poses = c->poses;
    (void)worker;
    for (uint32_t j = 0; j <= i; j++)
        c->gram[i * poses->count + j] = c->gram[j * poses->count + i] =
            zoe_row_dot(row_of(poses, i), row_of(poses, j), poses->length);
    return true;
}

/* ---- Key poses ---- */

static void add_key_pose(zoe_basis *basis, const choosing *c, uint32_t pose, uint32_t *picks)
{
    const uint32_t t = basis->targets.count++, count = c->poses->count;
    picks[t] = pose;
    basis->recipes[t * count + pose] = 1;
    memcpy(row_of(&basis->targets, t), row_of(c->poses, pose), c->poses->length * sizeof(float));
    for (uint32_t other = 0; other <= t; other++)
        basis->gram[(t + 1) * basis->stride + other + 1] =
            basis->gram[(other + 1) * basis->stride + t + 1] = c->gram[pose * count + picks[other]];
}

static bool pick_key_poses(zoe_basis *basis, const choosing *c, uint32_t most, zoe_arena *arena)
{
    const uint32_t count = c->poses->count;
    uint32_t picks[ZOE_MAX_HULL] = {0};
    double *weights = ZOE_NEW(arena, double, count * basis->stride);
    double *misses = ZOE_TAKE(arena, double, count);
    if (!weights || !misses)
        return false;
    for (uint32_t p = 0; p < count; p++) {
        weights[p * basis->stride] = 1;
        misses[p] = INFINITY;
    }
    while (basis->targets.count < most) {
        uint32_t farthest = ZOE_NONE;
        double worst = c->negligible;
        for (uint32_t p = 0; p < count; p++) {
            if (misses[p] <= worst) /* a new target can only bring it nearer */
                continue;
            double toward[ZOE_MAX_HULL] = {0};
            for (uint32_t t = 0; t < basis->targets.count; t++)
                toward[t + 1] = c->gram[p * count + picks[t]];
            misses[p] = c->gram[p * count + p] +
                        zoe_nearest_in_hull(basis->gram, basis->stride, toward,
                                            basis->targets.count + 1, weights + p * basis->stride);
            if (misses[p] > worst) {
                worst = misses[p];
                farthest = p;
            }
        }
        if (farthest == ZOE_NONE)
            break;
        add_key_pose(basis, c, farthest, picks);
        misses[farthest] = 0;
    }
    return true;
}

/* ---- Principal components ---- */

/* Power iteration from the pose that is worst explained. False if none is left to explain. */
static bool leading_recipe(const choosing *c, double *recipe, double *product)
{
    const uint32_t count = c->poses->count;
    uint32_t worst = 0;
    for (uint32_t p = 1; p < count; p++)
        worst = c->gram[p * count + p] > c->gram[worst * count + worst] ? p : worst;
    if (!(c->gram[worst * count + worst] > c->negligible))
        return false;
    memcpy(product, c->gram + worst * count, count * sizeof *product);
    for (int step = 0; step < POWER_STEPS; step++) {
        double length = 0;
        for (uint32_t p = 0; p < count; p++)
            length += product[p] * product[p];
        for (uint32_t p = 0; p < count; p++)
            recipe[p] = product[p] / sqrt(length);
        memset(product, 0, count * sizeof *product);
        for (uint32_t p = 0; p < count; p++)
            for (uint32_t q = 0; q < count; q++)
                product[q] += c->gram[p * count + q] * recipe[p];
    }
    return true;
}

/* Gram and Schmidt's step, on a row and on the recipe that makes it. */
static void remove_earlier_targets(const zoe_basis *basis, float *row, double *recipe,
                                   uint32_t pose_count)
{
    const zoe_poses *targets = &basis->targets;
    for (uint32_t t = 0; t < targets->count; t++) {
        const double along = zoe_row_dot(row, row_of(targets, t), targets->length);
        zoe_row_add(row, row_of(targets, t), (float)-along, targets->length);
        for (uint32_t p = 0; p < pose_count; p++)
            recipe[p] -= along * basis->recipes[t * pose_count + p];
    }
}

/* Makes the next target from a recipe, of unit length and at right angles to the others. */
static bool add_component(zoe_basis *basis, const choosing *c, double *recipe)
{
    const zoe_poses *poses = c->poses;
    const uint32_t t = basis->targets.count, count = poses->count;
    float *target = row_of(&basis->targets, t);
    for (uint32_t p = 0; p < count; p++)
        zoe_row_add(target, row_of(poses, p), (float)recipe[p], poses->length);
    /* Twice: where a clip travels far, what rounding leaves of that would drown the limbs. */
    remove_earlier_targets(basis, target, recipe, count);
    remove_earlier_targets(basis, target, recipe, count);
    const double squared = zoe_row_dot(target, target, poses->length);
    if (!(squared > c->negligible))
        return false;
    const double scale = 1 / sqrt(squared);
    for (size_t i = 0; i < poses->length; i++)
        target[i] *= (float)scale;
    for (uint32_t p = 0; p < count; p++)
        basis->recipes[t * count + p] = (float)(recipe[p] * scale);
    basis->targets.count++;
    return true;
}

static bool fit_components(zoe_basis *basis, const choosing *c, uint32_t most, zoe_arena *arena)
{
    const zoe_poses *poses = c->poses;
    const uint32_t count = poses->count;
    double *recipe = ZOE_TAKE(arena, double, count), *along = ZOE_TAKE(arena, double, count);
    if (!recipe || !along)
        return false;
    while (basis->targets.count < most && leading_recipe(c, recipe, along) &&
           add_component(basis, c, recipe)) {
        /* Leave in the dot products only what the targets do not yet explain. */
        const float *target = row_of(&basis->targets, basis->targets.count - 1);
        for (uint32_t p = 0; p < count; p++)
            along[p] = zoe_row_dot(target, row_of(poses, p), poses->length);
        for (uint32_t p = 0; p < count; p++)
            for (uint32_t q = 0; q < count; q++)
                c->gram[p * count + q] -= along[p] * along[q];
    }
    return true;
}

bool zoe_basis_choose(zoe_basis *basis, const zoe_poses *poses, uint32_t most, bool fitted,
                      zoe_task *task)
{
    zoe_arena *arena = &task->arena;
    *basis = (zoe_basis){.fitted = fitted,
                         .targets = {0, poses->point_count, poses->length,
                                     ZOE_NEW(arena, float, most * poses->length)},
                         .stride = most + 1};
    basis->recipes = ZOE_NEW(arena, float, most * poses->count);
    basis->gram = ZOE_NEW(arena, double, basis->stride * basis->stride);
    choosing c = {poses, ZOE_TAKE(arena, double, poses->count * poses->count),
                  NEGLIGIBLE * NEGLIGIBLE * poses->point_count};
    if (arena->failed)
        return zoe_fail_memory(task->error);
    if (!zoe_task_run(task, fill_gram_row, &c, poses->count, 0.2f))
        return false;
    return (fitted ? fit_components : pick_key_poses)(basis, &c, most, arena) ||
           zoe_fail_memory(task->error);
}

void zoe_basis_weigh(const zoe_basis *basis, const float *row, double *weights)
{
    const zoe_poses *targets = &basis->targets;
    double toward[ZOE_MAX_HULL] = {0};
    for (uint32_t t = 0; t < targets->count; t++)
        toward[t + 1] = zoe_row_dot(row_of(targets, t), row, targets->length);
    if (basis->fitted)
        memcpy(weights, toward, (targets->count + 1) * sizeof *weights);
    else
        zoe_nearest_in_hull(basis->gram, basis->stride, toward, targets->count + 1, weights);
}
