/* The face is laid out in 2D and then projected onto an ellipsoid. The eyes, lashes, brows and
 * mouth are polygons of the mesh, so a morph target needs to move only a few points. */
#include "assets/figure.h"

/* Each feature's points start at its inner corner and go over the top. */
/* clang-format off */
enum {
    EDGE0, EDGE1, EDGE2, EDGE3, EDGE4, EDGE5, EDGE6, EDGE7, EDGE8,
    EYE0, EYE1, EYE2, EYE3, EYE4, EYE5, EYE6, EYE7, EYE8, EYE9,
    LASH1, LASH2, LASH3, LASH4,
    BROW0, BROW1, BROW2, BROW3, BROW4,
    LIP0, LIP1, LIP2, LIP3, LIP4, LIP5,
    FOREHEAD, BRIDGE, NOSE_TIP, NOSE_BASE, NOSTRIL, CHEEK,
    POINT_COUNT
};
/* clang-format on */

typedef struct face_point {
    zoe_vec2 at;                          /* millimetres from the middle of the head */
    zoe_vec2 moves[ZOE_EXPRESSION_COUNT]; /* happy, angry, surprised, blink */
    float relief;                         /* above the ellipsoid */
} face_point;

static const face_point points[POINT_COUNT] = {
    [EDGE0] = {{0, 165}},
    [EDGE1] = {{70, 160}},
    [EDGE2] = {{135, 135}},
    [EDGE3] = {{185, 75}},
    [EDGE4] = {{205, -10}},
    [EDGE5] = {{200, -85}},
    [EDGE6] = {{163, -145}, {{4, 0}, {0, 0}, {-4, -2}}},
    [EDGE7] = {{90, -186}, {{2, -5}, {0, 0}, {-4, -10}}},
    [EDGE8] = {{0, -202}, {{0, -8}, {0, 0}, {0, -16}}},
    [EYE0] = {{42, -25}, {{-2, 8}, {0, -14}, {-3, 5}, {0, -11}}},
    [EYE1] = {{48, 14}, {{0, 2}, {0, -40}, {-3, 12}, {3, -60}}},
    [EYE2] = {{70, 38}, {{0, 2}, {0, -50}, {-1, 15}, {0, -93}}},
    [EYE3] = {{102, 39}, {{0, 2}, {0, -32}, {1, 15}, {0, -94}}},
    [EYE4] = {{127, 16}, {{0, 2}, {2, 0}, {3, 12}, {-3, -63}}},
    [EYE5] = {{134, -23}, {{2, 8}, {0, 0}, {3, 5}, {0, -18}}},
    [EYE6] = {{124, -58}, {{2, 12}, {0, 4}, {3, -2}, {0, 11}}},
    [EYE7] = {{102, -74}, {{0, 36}, {0, 8}, {1, -4}, {0, 19}}},
    [EYE8] = {{70, -74}, {{0, 36}, {0, 8}, {-1, -4}, {0, 19}}},
    [EYE9] = {{49, -58}, {{-2, 12}, {0, 2}, {-3, -2}, {2, 12}}},
    [LASH1] = {{43, 19}, {{0, 2}, {0, -37}, {-3, 12}, {10, -58}}},
    [LASH2] = {{67, 48}, {{0, 2}, {0, -51}, {-1, 14}, {4, -92}}},
    [LASH3] = {{106, 51}, {{0, 2}, {-2, -33}, {1, 14}, {-4, -94}}},
    [LASH4] = {{150, 27}, {{0, 2}, {0, 5}, {2, 12}, {-3, -52}}},
    [BROW0] = {{50, 69}, {{0, 10}, {-22, -59}, {0, 30}, {0, -8}}},
    [BROW1] = {{50, 84}, {{0, 10}, {-20, -51}, {0, 30}, {0, -8}}},
    [BROW2] = {{92, 96}, {{0, 13}, {-12, -42}, {0, 26}, {0, -10}}},
    [BROW3] = {{134, 77}, {{0, 10}, {-2, -5}, {0, 12}, {0, -7}}},
    [BROW4] = {{92, 80}, {{0, 13}, {-8, -45}, {0, 26}, {0, -10}}},
    [LIP0] = {{0, -131}, {{0, 11}, {0, 7}, {0, 15}}},
    [LIP1] = {{29, -126}, {{7, 10}, {-1, -3}, {-9, 3}}},
    [LIP2] = {{55, -110}, {{13, 5}, {-5, -42}, {-24, -34}}},
    [LIP3] = {{41, -129}, {{15, -12}, {-3, -25}, {-13, -37}}},
    [LIP4] = {{22, -139}, {{9, -29}, {0, -10}, {-6, -43}}},
    [LIP5] = {{0, -142}, {{0, -34}, {0, -5}, {0, -45}}},
    [FOREHEAD] = {{0, 60}, {{0, 0}, {0, -30}}},
    [BRIDGE] = {{0, -40}},
    [NOSE_TIP] = {{0, -76}, {{0, 2}, {0, 3}}, 24},
    [NOSE_BASE] = {{0, -97}, {{0, 2}, {0, 3}}, 2},
    [NOSTRIL] = {{22, -85}, {{2, 2}, {0, 5}}},
    [CHEEK] = {{122, -108}, {{4, 20}, {0, -4}, {-4, -8}}, 6},
};

static const struct {
    uint8_t chart, count, corners[4];
} polygons[] = {
    {ZOE_CHART_FACE, 4, {BROW1, EDGE1, EDGE0, FOREHEAD}},
    {ZOE_CHART_FACE, 4, {BROW2, EDGE2, EDGE1, BROW1}},
    {ZOE_CHART_FACE, 4, {BROW3, EDGE3, EDGE2, BROW2}},
    {ZOE_CHART_FACE, 4, {LASH4, EDGE4, EDGE3, BROW3}},
    {ZOE_CHART_FACE, 4, {EYE5, EYE6, EDGE4, LASH4}},
    {ZOE_CHART_FACE, 4, {EYE6, CHEEK, EDGE5, EDGE4}},
    {ZOE_CHART_FACE, 4, {CHEEK, EDGE7, EDGE6, EDGE5}},
    {ZOE_CHART_FACE, 4, {CHEEK, EYE6, EYE7, LIP2}},
    {ZOE_CHART_FACE, 4, {LIP2, LIP3, EDGE7, CHEEK}},
    {ZOE_CHART_FACE, 3, {LIP3, LIP4, EDGE7}},
    {ZOE_CHART_FACE, 4, {LIP4, LIP5, EDGE8, EDGE7}},
    {ZOE_CHART_FACE, 4, {LIP2, EYE7, EYE8, NOSTRIL}},
    {ZOE_CHART_FACE, 4, {NOSTRIL, LIP0, LIP1, LIP2}},
    {ZOE_CHART_FACE, 4, {NOSE_BASE, LIP0, NOSTRIL, NOSE_TIP}},
    {ZOE_CHART_FACE, 4, {NOSTRIL, EYE9, BRIDGE, NOSE_TIP}},
    {ZOE_CHART_FACE, 3, {NOSTRIL, EYE8, EYE9}},
    {ZOE_CHART_FACE, 4, {EYE0, FOREHEAD, BRIDGE, EYE9}},
    {ZOE_CHART_FACE, 4, {FOREHEAD, EYE0, LASH1, BROW0}},
    {ZOE_CHART_FACE, 3, {FOREHEAD, BROW0, BROW1}},
    {ZOE_CHART_FACE, 4, {LASH2, BROW4, BROW0, LASH1}},
    {ZOE_CHART_FACE, 4, {LASH3, BROW3, BROW4, LASH2}},
    {ZOE_CHART_FACE, 3, {LASH3, LASH4, BROW3}},
    {ZOE_CHART_EYE, 3, {EYE0, EYE9, EYE1}},
    {ZOE_CHART_EYE, 4, {EYE9, EYE8, EYE2, EYE1}},
    {ZOE_CHART_EYE, 4, {EYE8, EYE7, EYE3, EYE2}},
    {ZOE_CHART_EYE, 4, {EYE6, EYE4, EYE3, EYE7}},
    {ZOE_CHART_EYE, 3, {EYE6, EYE5, EYE4}},
    {ZOE_CHART_LASH, 4, {EYE1, LASH2, LASH1, EYE0}},
    {ZOE_CHART_LASH, 4, {EYE2, LASH3, LASH2, EYE1}},
    {ZOE_CHART_LASH, 4, {EYE3, EYE4, LASH3, EYE2}},
    {ZOE_CHART_LASH, 4, {LASH4, LASH3, EYE4, EYE5}},
    {ZOE_CHART_BROW, 4, {BROW0, BROW4, BROW2, BROW1}},
    {ZOE_CHART_BROW, 3, {BROW4, BROW3, BROW2}},
    {ZOE_CHART_MOUTH, 4, {LIP1, LIP0, LIP5, LIP4}},
    {ZOE_CHART_MOUTH, 4, {LIP1, LIP4, LIP3, LIP2}},
};

static const zoe_vec3 centre = {0, 1170, -30}, radii = {232, 250, 220};
static const float eye_level = 1190;

static zoe_vec3 wrap(uint32_t point, zoe_vec2 move)
{
    const face_point *flat = &points[point];
    const float x = flat->at.x + move.x, y = flat->at.y + move.y + eye_level;
    const float u = x / radii.x, v = (y - centre.y) / radii.y;
    return (zoe_vec3){x, y, centre.z + radii.z * sqrtf(1 - u * u - v * v) + flat->relief};
}

zoe_loop zoe_face_sculpt(zoe_sculpture *sculpture)
{
    sculpture->region = ZOE_ON_HEAD;
    for (uint32_t i = 0; i < POINT_COUNT; i++)
        zoe_sculpt_point_at(sculpture, wrap(i, (zoe_vec2){0, 0}));
    for (size_t i = 0; i < ZOE_COUNT(polygons); i++) {
        const uint8_t *c = polygons[i].corners;
        sculpture->chart = &zoe_wardrobe[polygons[i].chart];
        zoe_sculpt_face(sculpture, (zoe_loop){polygons[i].count, {c[0], c[1], c[2], c[3]}});
    }
    /* The mouth is mapped in its open shape, because the closed shape has too few texels. */
    for (uint32_t i = 0; i < sculpture->vertex_count; i++) {
        zoe_sculpt_vertex *vertex = &sculpture->vertices[i];
        const zoe_vec3 grin = wrap(vertex->point, points[vertex->point].moves[ZOE_FACE_HAPPY]);
        if (vertex->chart == &zoe_wardrobe[ZOE_CHART_MOUTH])
            vertex->texel = zoe_chart_place(vertex->chart, grin);
    }
    return (zoe_loop){9, {EDGE0, EDGE1, EDGE2, EDGE3, EDGE4, EDGE5, EDGE6, EDGE7, EDGE8}};
}

/* The thin triangles around the features would give uneven lighting that changes with the
 * expression. So the face always uses the normals of a flattened sphere. */
static zoe_vec3 soft_normal(zoe_vec3 position, uint32_t point)
{
    zoe_vec3 normal = zoe_vec3_sub(position, centre);
    normal.y += point == NOSE_BASE ? -100.0f : 60.0f;
    normal.z += 120;
    return zoe_vec3_normalize(normal);
}

bool zoe_face_finish(zoe_draft *draft, const zoe_sculpture *sculpture)
{
    static const zoe_morph_weight weights[] = {{"happy"}, {"angry"}, {"surprised"}, {"blink"}};
    zoe_draft_mesh *mesh = draft->meshes;
    zoe_vec3 *deltas = ZOE_NEW(&draft->arena, zoe_vec3, ZOE_EXPRESSION_COUNT * mesh->vertex_count);
    draft->weights = ZOE_COPY(&draft->arena, weights, ZOE_EXPRESSION_COUNT);
    if (draft->arena.failed || !zoe_draft_mesh_smooth_normals(mesh, &draft->arena))
        return false;

    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const uint32_t point = sculpture->vertices[i].point;
        if (point >= POINT_COUNT)
            continue;
        const float side = mesh->positions.vectors[i].x < 0 ? -1.0f : 1.0f;
        const zoe_vec3 rest = sculpture->points[point].position;
        mesh->normals.vectors[i] = soft_normal((zoe_vec3){rest.x * side, rest.y, rest.z}, point);
        for (uint32_t target = 0; target < ZOE_EXPRESSION_COUNT; target++) {
            zoe_vec3 delta = zoe_vec3_sub(wrap(point, points[point].moves[target]), rest);
            delta.x *= side;
            deltas[target * mesh->vertex_count + i] = zoe_vec3_scale(delta, ZOE_MILLIMETRE);
        }
    }
    mesh->position_deltas = (zoe_draft_shapes){ZOE_EXPRESSION_COUNT, 0, deltas};
    draft->weight_count = ZOE_EXPRESSION_COUNT;
    return true;
}
