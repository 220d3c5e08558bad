/* Turns scores into a verdict. Every remedy is tried, and one is named only if it is clearly
 * better than the others. docs/bind-pose.md says what data the thresholds were tuned on. */
#include "doctor/rig.h"

#include <stdarg.h>
#include <stdio.h>

#define USUAL_DRIFT 0.16f  /* below this drift, no repair is looked for */
#define SUSPECT_DRIFT 0.5f /* above these two, a rig is suspect, even after a repair */
#define SUSPECT_BONE_ERROR 0.15f
#define FEWEST_WEIGHTED 4u /* drift alone counts only if so many joints move vertices */
#define MAX_CANDIDATES 3u

typedef struct skin_job {
    const zoe_draft *draft;
    const zoe_skin *skin;
    const zoe_rig *rig;
    zoe_arena *arena, *scratch;
    bool transposed;
    zoe_affine *stored;   /* the skin's matrices, transposed back if need be */
    zoe_score found;      /* of those */
    zoe_remedy precedent; /* what fixed another skin, if its `words` are set */
    zoe_remedy fix;       /* the best for this one */
} skin_job;

const char *zoe_verdict_name(zoe_verdict verdict)
{
    static const char *const names[] = {"healthy", "repairable", "ambiguous", "suspect"};
    return names[verdict];
}

const char *zoe_mistake_name(zoe_mistake mistake)
{
    static const char *const names[ZOE_MISTAKE_COUNT] = {"transposed", "not_inverted", "reversed",
                                                         "mirrored",   "up_axis",      "units",
                                                         "mesh_space", "joint_order"};
    return names[mistake];
}

static ZOE_PRINTF(2) const char *say(zoe_arena *arena, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return zoe_arena_text(arena, text);
}

static unsigned percent(float share)
{
    return (unsigned)(100 * share + 0.5f);
}

static unsigned matching_bones(zoe_score score)
{
    return (unsigned)((float)score.bone_count - score.wrong_bones + 0.5f);
}

/* ---- Judging ---- */

/* Skinning decomposition, and the merging of loose parts, give joints that are only a list of
 * matrices: none is another's parent, and their positions mean nothing. If such a skin leaves the
 * mesh in place at rest, there is nothing else to check. */
static bool is_healthy_matrix_list(zoe_score score)
{
    return score.bone_count == 0 && score.rests_in_place && zoe_rests_as_bound(score);
}

static bool is_suspect(const zoe_rig *rig, zoe_score score)
{
    if (is_healthy_matrix_list(score))
        return false;
    /* A rest pose may slide a few joints: hips, a jaw, control handles. */
    return (score.errors.bones > SUSPECT_BONE_ERROR && score.wrong_bones > ZOE_COUNT_SEVERAL) ||
           (score.errors.drift > SUSPECT_DRIFT && rig->weighted_count >= FEWEST_WEIGHTED);
}

/* Lower is likelier. Many healthy rigs rest in their bind pose, in place, and a wrong repair
 * rarely gives that result. So that result costs a little less. */
static float cost(const zoe_rig *rig, zoe_score score)
{
    return score.wrong_bones / (float)ZOE_MAX(score.bone_count, 1) + score.errors.drift +
           0.05f * score.posed_joints / (float)rig->joint_count +
           (score.rests_in_place ? 0 : 0.05f);
}

/* Drift alone is weak evidence, so it must fall by much, or by less if the mesh also moves into
 * place. */
static bool fixes_drift(const zoe_rig *rig, zoe_score before, zoe_score after)
{
    const float was = before.errors.drift, is = after.errors.drift;
    const bool moves_into_place = after.rests_in_place && !before.rests_in_place;
    if (rig->weighted_count < FEWEST_WEIGHTED)
        return rig->weighted_count > 1 && moves_into_place && was > 2 * USUAL_DRIFT &&
               is < 0.3f * was;
    if (moves_into_place)
        return was > USUAL_DRIFT / 2 && is < 0.7f * was;
    return was > USUAL_DRIFT &&
           is < (after.rests_in_place == before.rests_in_place ? 0.55f : 0.45f) * was;
}

/* Several bones or joints do not come to agree exactly with the node tree by chance. */
static bool fixes(const zoe_rig *rig, zoe_score before, zoe_score after)
{
    const float repaired = before.wrong_bones - after.wrong_bones;
    if (is_suspect(rig, after) || repaired < -ZOE_COUNT_TRACE)
        return false;
    if (repaired > ZOE_COUNT_SEVERAL ||
        (repaired > ZOE_COUNT_ONE && repaired > 2 * after.wrong_bones) ||
        before.posed_joints - after.posed_joints > ZOE_COUNT_SEVERAL)
        return after.errors.drift < zoe_max(before.errors.drift + 0.02f, USUAL_DRIFT);
    return fixes_drift(rig, before, after);
}

/* One tool wrote all the skins of a file. So a remedy that fixed one is accepted for another if it
 * does no harm. A hat or a glove has too few joints to give more evidence than that. */
static bool follows_precedent(const skin_job *p, const zoe_remedy *remedy, zoe_score after)
{
    return remedy->words == p->precedent.words && remedy->subject == p->precedent.subject &&
           remedy->step == p->precedent.step && remedy->mistake != ZOE_MISTAKE_JOINT_ORDER &&
           cost(p->rig, after) < cost(p->rig, p->found) + 0.005f;
}

/* Whether two repairs would pose every vertex alike. */
static bool same_repair(const zoe_rig *rig, const zoe_skin *a, const zoe_skin *b)
{
    for (uint32_t j = 0; j < rig->joint_count; j++)
        if (rig->regions[j].mass > 0 &&
            (a->nodes[j] != b->nodes[j] ||
             !zoe_same_transform(rig, a->joint_from_mesh[j], b->joint_from_mesh[j])))
            return false;
    return true;
}

/* ---- One skin ---- */

/* An affine matrix ends in the row 0, 0, 0, 1. Transposed, it has that as its last column. */
static bool looks_transposed(const zoe_skin *skin)
{
    float rows = 0, columns = 0;
    for (uint32_t j = 0; skin->bottom_rows && j < skin->joint_count; j++) {
        rows = zoe_max(rows, zoe_vec3_length(skin->bottom_rows[j]));
        columns = zoe_max(columns, zoe_vec3_length(skin->joint_from_mesh[j].origin));
    }
    return rows > 1e-4f && columns < 1e-3f * rows;
}

static zoe_affine transpose(zoe_affine m, zoe_vec3 bottom_row)
{
    return (zoe_affine){
        {m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}, bottom_row};
}

static zoe_hypothesis new_hypothesis(const skin_job *p, zoe_arena *arena)
{
    zoe_affine *matrices = ZOE_TAKE(arena, zoe_affine, p->rig->joint_count);
    return (zoe_hypothesis){matrices, ZOE_TAKE(arena, uint32_t, p->rig->joint_count)};
}

static const char *describe_score(zoe_arena *arena, zoe_score score)
{
    if (is_healthy_matrix_list(score))
        return "No joint is another's parent, and at rest every joint leaves the mesh in place.";
    char bones[96] = "No joint is another's parent";
    if (score.bone_count)
        snprintf(bones, sizeof bones,
                 "%u of %u bones are the same in the matrices as in the node tree",
                 matching_bones(score), score.bone_count);
    return say(
        arena,
        "%s, and the joints are %u%% adrift from their vertices (up to about %u%% is usual).",
        bones, percent(score.errors.drift), percent(USUAL_DRIFT));
}

static const char *describe_change(zoe_arena *arena, zoe_score before, zoe_score after)
{
    return say(arena,
               "With that undone, %u of %u bones match the node tree (%u before), and the joints "
               "are %u%% adrift from their vertices (%u%% before).%s",
               matching_bones(after), after.bone_count, matching_bones(before),
               percent(after.errors.drift), percent(before.errors.drift),
               after.rests_in_place && zoe_rests_as_bound(after)
                   ? " The bind pose then equals the rest pose."
                   : "");
}

static const char transposed_words[] =
    "The matrices are transposed: stored row after row, but read column after column.";
static const char transposed_evidence[] =
    "Their translations lie in the bottom row, which should be 0, 0, 0, 1.";

static bool explain(const skin_job *p, const zoe_remedy *remedy, zoe_score score,
                    zoe_explanation *explanation)
{
    const zoe_hypothesis hypothesis = new_hypothesis(p, p->scratch);
    zoe_affine *matrices = ZOE_TAKE(p->arena, zoe_affine, p->rig->joint_count);
    uint32_t *nodes = ZOE_TAKE(p->arena, uint32_t, p->rig->joint_count);
    if (!matrices || !nodes || p->scratch->failed ||
        !zoe_remedy_apply(remedy, p->rig, p->stored, hypothesis, p->scratch))
        return false;
    for (uint32_t j = 0; j < p->rig->joint_count; j++) {
        matrices[hypothesis.slots[j]] = hypothesis.joint_from_mesh[j];
        nodes[hypothesis.slots[j]] = p->skin->nodes[j];
    }
    *explanation = (zoe_explanation){.mistake = remedy->mistake,
                                     .words = say(p->arena, remedy->words, remedy->subject),
                                     .evidence = describe_change(p->arena, p->found, score),
                                     .repaired = score.errors,
                                     .skin = {p->rig->joint_count, nodes, matrices}};
    if (p->transposed && !p->arena->failed) {
        explanation->words = say(p->arena, "%s %s", transposed_words, explanation->words);
        explanation->evidence = say(p->arena, "%s %s", transposed_evidence, explanation->evidence);
    }
    return !p->arena->failed;
}

typedef struct trials {
    uint32_t count;
    zoe_remedy remedies[ZOE_MAX_REMEDIES];
    zoe_score scores[ZOE_MAX_REMEDIES];
    float costs[ZOE_MAX_REMEDIES]; /* infinite if it fixes nothing, or is already listed */
} trials;

static bool try_remedies(const skin_job *p, trials *t)
{
    t->count = zoe_remedies_list(p->draft, p->skin, p->rig, p->stored, p->found, t->remedies);
    const zoe_hypothesis hypothesis = new_hypothesis(p, p->scratch);
    for (uint32_t r = 0; r < t->count; r++) {
        if (p->scratch->failed ||
            !zoe_remedy_apply(&t->remedies[r], p->rig, p->stored, hypothesis, p->scratch))
            return false;
        const zoe_score score = t->scores[r] = zoe_hypothesis_score(p->rig, hypothesis);
        const bool backed = follows_precedent(p, &t->remedies[r], score);
        /* The small term keeps the list's order among equals, whatever the rounding. */
        t->costs[r] = backed || fixes(p->rig, p->found, score)
                          ? cost(p->rig, score) + 1e-5f * (float)r - (backed ? 0.1f : 0)
                          : INFINITY;
    }
    return true;
}

static uint32_t cheapest_below(const trials *t, float limit)
{
    uint32_t best = ZOE_NONE;
    for (uint32_t r = 0; r < t->count; r++)
        if (t->costs[r] < (best == ZOE_NONE ? limit : t->costs[best]))
            best = r;
    return best;
}

/* Lists the best remedy, and any other that does nearly as well but poses the mesh differently. */
static bool find_fixes(skin_job *p, zoe_explanation *candidates, uint32_t *candidate_count)
{
    trials t;
    if (!try_remedies(p, &t))
        return false;
    const zoe_skin as_stored = {p->rig->joint_count, p->skin->nodes, p->stored};
    for (float limit = INFINITY; *candidate_count < MAX_CANDIDATES;) {
        const uint32_t best = cheapest_below(&t, limit);
        if (best == ZOE_NONE)
            break;
        /* The more drift remains, the larger the lead that the best remedy needs. */
        limit = zoe_min(limit, t.costs[best] + 0.01f + 0.15f * t.scores[best].errors.drift);
        t.costs[best] = INFINITY;
        if (!explain(p, &t.remedies[best], t.scores[best], &candidates[*candidate_count]))
            return false;
        const zoe_skin *repaired = &candidates[*candidate_count].skin;
        if (*candidate_count == 0) {
            if (same_repair(p->rig, repaired, &as_stored))
                break; /* only joints that move no vertices are wrong */
            p->fix = t.remedies[best];
        }
        bool is_new = true;
        for (uint32_t i = 0; i < *candidate_count; i++)
            is_new = is_new && !same_repair(p->rig, repaired, &candidates[i].skin);
        *candidate_count += is_new;
    }
    return true;
}

/* For a skin that only needs transposing. The arena says whether it failed. */
static zoe_explanation explain_transposition(const skin_job *p, zoe_score as_read)
{
    const uint32_t count = p->skin->joint_count;
    const char *change = describe_change(p->arena, as_read, p->found);
    return (zoe_explanation){
        .mistake = ZOE_MISTAKE_TRANSPOSED,
        .words = transposed_words,
        .evidence = change ? say(p->arena, "%s %s", transposed_evidence, change) : NULL,
        .repaired = p->found.errors,
        .skin = {count, p->skin->nodes, ZOE_COPY(p->arena, p->stored, count)}};
}

static bool examine_skin(skin_job *p, zoe_skin_report *report)
{
    const zoe_skin *skin = p->skin;
    zoe_hypothesis hypothesis = new_hypothesis(p, p->scratch);
    zoe_explanation *candidates = ZOE_NEW(p->arena, zoe_explanation, MAX_CANDIDATES);
    if (!candidates || p->scratch->failed)
        return false;
    for (uint32_t j = 0; j < skin->joint_count; j++) {
        hypothesis.joint_from_mesh[j] = skin->joint_from_mesh[j];
        hypothesis.slots[j] = j;
    }
    const zoe_score as_read = zoe_hypothesis_score(p->rig, hypothesis);
    p->transposed = looks_transposed(skin);
    for (uint32_t j = 0; p->transposed && j < skin->joint_count; j++)
        hypothesis.joint_from_mesh[j] = transpose(skin->joint_from_mesh[j], skin->bottom_rows[j]);
    p->stored = hypothesis.joint_from_mesh;
    p->found = zoe_hypothesis_score(p->rig, hypothesis);

    uint32_t count = 0;
    const bool in_doubt = p->precedent.words || !zoe_rests_as_bound(p->found) ||
                          p->found.errors.drift > USUAL_DRIFT / 2;
    if (in_doubt && !is_healthy_matrix_list(p->found) && skin->joint_count > 0 &&
        !find_fixes(p, candidates, &count))
        return false;
    if (count == 0 && p->transposed)
        candidates[count++] = explain_transposition(p, as_read);
    *report = (zoe_skin_report){.verdict = count > 1                      ? ZOE_AMBIGUOUS
                                           : count == 1                   ? ZOE_REPAIRABLE
                                           : is_suspect(p->rig, p->found) ? ZOE_SUSPECT
                                                                          : ZOE_HEALTHY,
                                .found = as_read.errors,
                                .evidence = describe_score(p->arena, as_read),
                                .rest_is_bind_pose = zoe_rests_as_bound(as_read),
                                .explanation_count = count,
                                .explanations = candidates};
    return !p->arena->failed;
}

/* ---- A whole model ---- */

/* Examines each skin alone. If any is repairable, the others are examined again with the remedy
 * of the one that has the most weighted joints. */
static bool examine_skins(const zoe_draft *draft, zoe_arena *arena, zoe_arena *scratch,
                          zoe_skin_report *reports)
{
    const zoe_rig *rigs = zoe_rigs_from_draft(draft, scratch);
    if (!rigs)
        return false;
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    zoe_remedy precedent = {0};
    for (uint32_t s = 0, most_weighted = 0; s < draft->skin_count; s++) {
        skin_job p = {draft, &draft->skins[s], &rigs[s], arena, scratch};
        if (!examine_skin(&p, &reports[s]))
            return false;
        zoe_arena_rewind(scratch, mark);
        if (reports[s].verdict == ZOE_REPAIRABLE && rigs[s].weighted_count > most_weighted) {
            most_weighted = rigs[s].weighted_count;
            precedent = p.fix;
        }
    }
    for (uint32_t s = 0; precedent.words && s < draft->skin_count; s++) {
        skin_job p = {draft, &draft->skins[s], &rigs[s], arena, scratch, .precedent = precedent};
        if (reports[s].verdict != ZOE_REPAIRABLE && !examine_skin(&p, &reports[s]))
            return false;
        zoe_arena_rewind(scratch, mark);
    }
    return true;
}

bool zoe_doctor_examine(const zoe_draft *draft, zoe_arena *arena, zoe_diagnosis *diagnosis,
                        zoe_error *error)
{
    if (!zoe_draft_check(draft, error))
        return false;
    zoe_arena scratch = zoe_arena_create(&draft->arena.allocator);
    zoe_skin_report *reports = ZOE_NEW(arena, zoe_skin_report, draft->skin_count);
    *diagnosis = (zoe_diagnosis){.skin_count = draft->skin_count, .skins = reports};
    const bool ok = reports && examine_skins(draft, arena, &scratch, reports) &&
                    zoe_weights_examine(draft, diagnosis, &scratch);
    for (uint32_t s = 0; ok && s < draft->skin_count; s++)
        diagnosis->verdict = ZOE_MAX(diagnosis->verdict, reports[s].verdict);
    zoe_arena_destroy(&scratch);
    return ok || zoe_fail_memory(error);
}

bool zoe_doctor_repair(zoe_draft *draft, const zoe_diagnosis *diagnosis, zoe_error *error)
{
    for (uint32_t s = 0; s < diagnosis->skin_count; s++) {
        if (diagnosis->skins[s].verdict != ZOE_REPAIRABLE)
            continue;
        const zoe_skin *repaired = &diagnosis->skins[s].explanations[0].skin;
        const uint32_t *nodes = ZOE_COPY(&draft->arena, repaired->nodes, repaired->joint_count);
        const zoe_affine *matrices =
            ZOE_COPY(&draft->arena, repaired->joint_from_mesh, repaired->joint_count);
        if (!nodes || !matrices)
            return zoe_fail_memory(error);
        draft->skins[s] = (zoe_skin){repaired->joint_count, nodes, matrices};
    }
    return zoe_weights_repair(draft) || zoe_fail_memory(error);
}

bool zoe_doctor_is_needed(const zoe_model *model, const zoe_allocator *allocator)
{
    zoe_draft draft = zoe_draft_create(allocator);
    zoe_error error = {0};
    zoe_diagnosis diagnosis;
    const bool needed = model->skin_count > 0 && zoe_draft_from_model(&draft, model, &error) &&
                        zoe_doctor_examine(&draft, &draft.arena, &diagnosis, &error) &&
                        diagnosis.verdict != ZOE_HEALTHY;
    zoe_draft_destroy(&draft);
    return needed;
}
