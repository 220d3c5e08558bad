/* Models everything except the face. The hair is extruded back from the face's outline, with holes
 * for a pigtail and the neck. The torso has holes for an arm and a leg. */
#include "assets/figure.h"

enum { HAIR_ROWS = 5, HAIR_POINTS = 9 };

/* Each row runs down from the top of the head, past the ear. The first is the edge of the fringe.
 */
/* clang-format off */
static const zoe_vec3 hair[HAIR_ROWS][HAIR_POINTS] = {
    {{0, 1268, 208}, {52, 1345, 182}, {128, 1300, 172}, {158, 1318, 140}, {204, 1205, 98},
     {212, 1030, 62}, {150, 1040, 20}, {38, 1003, 25}, {0, 1000, 40}},
    {{0, 1385, 185}, {72, 1392, 165}, {140, 1368, 142}, {200, 1315, 105}, {244, 1220, 50},
     {244, 1115, 15}, {170, 1045, -25}, {52, 1008, -12}, {0, 1008, -12}},
    {{0, 1448, 60}, {85, 1440, 52}, {165, 1395, 15}, {222, 1335, 10}, {250, 1250, -15},
     {246, 1130, -60}, {212, 1015, -88}, {38, 1015, -48}, {0, 1015, -62}},
    {{0, 1440, -85}, {80, 1428, -95}, {152, 1385, -110}, {198, 1320, -130}, {228, 1240, -120},
     {212, 1125, -135}, {150, 1065, -145}, {85, 1010, -150}, {0, 1055, -145}},
    {{0, 1355, -195}, {55, 1348, -197}, {105, 1320, -195}, {135, 1270, -200}, {148, 1210, -200},
     {135, 1150, -200}, {100, 1110, -200}, {55, 1095, -200}, {0, 1095, -202}},
};
/* clang-format on */

static const zoe_vec3 ahead = {0, 0, 1};

static void grow_pigtail(zoe_sculpture *sculpture, zoe_loop root)
{
    static const zoe_section sections[] = {
        {6, {234, 1358, -70}, 40, 42, 35},   {6, {266, 1381, -82}, 40, 42, 32},
        {6, {318, 1402, -106}, 68, 74, 5},   {6, {378, 1370, -144}, 84, 92, -45},
        {6, {402, 1292, -180}, 76, 84, -80}, {6, {408, 1215, -208}, 48, 54, -80},
    };
    sculpture->region = ZOE_ON_PIGTAIL;
    sculpture->chart = &zoe_wardrobe[ZOE_CHART_PIGTAIL];
    const zoe_tube tube = {{1, 0, 0}, ahead, -90};
    const zoe_loop end = zoe_sculpt_tube(sculpture, root, tube, sections, ZOE_COUNT(sections));
    zoe_sculpt_tip(sculpture, end, (zoe_vec3){452, 1128, -262});
}

/* Returns the rim of the neck, from front to back. */
static zoe_loop grow_hair(zoe_sculpture *sculpture, zoe_loop outline)
{
    zoe_loop rows[HAIR_ROWS];
    for (uint32_t row = 0; row < HAIR_ROWS; row++) {
        rows[row].count = HAIR_POINTS;
        for (uint32_t i = 0; i < HAIR_POINTS; i++)
            rows[row].points[i] = zoe_sculpt_point_at(sculpture, hair[row][i]);
    }
    sculpture->chart = &zoe_wardrobe[ZOE_CHART_FACE]; /* under the jaw */
    zoe_sculpt_strip(sculpture, outline, rows[0], 6, 8);

    sculpture->chart = &zoe_wardrobe[ZOE_CHART_FRINGE];
    zoe_sculpt_strip(sculpture, outline, rows[0], 0, 6);
    zoe_sculpt_strip(sculpture, rows[0], rows[1], 0, 6);
    sculpture->chart = &zoe_wardrobe[ZOE_CHART_HAIR];
    zoe_sculpt_strip(sculpture, rows[0], rows[1], 6, 7);
    zoe_sculpt_strip(sculpture, rows[1], rows[2], 0, 7);
    zoe_sculpt_strip(sculpture, rows[2], rows[3], 0, 2);
    zoe_sculpt_strip(sculpture, rows[2], rows[3], 4, 8);
    sculpture->chart = &zoe_wardrobe[ZOE_CHART_PARTING];
    zoe_sculpt_strip(sculpture, rows[3], rows[4], 0, 8);
    zoe_sculpt_tip(sculpture, rows[4], (zoe_vec3){0, 1215, -245});
    grow_pigtail(sculpture, zoe_sculpt_hole(rows[2], rows[3], 2, 4));
    return (zoe_loop){5,
                      {rows[0].points[8], rows[0].points[7], rows[1].points[7], rows[2].points[7],
                       rows[2].points[8]}};
}

static void grow_digit(zoe_sculpture *sculpture, zoe_loop root, zoe_tube tube, zoe_vec3 knuckle,
                       zoe_vec3 end)
{
    const zoe_section sections[] = {{4, knuckle, 35, 30}, {4, end, 25, 22}};
    zoe_sculpt_face(sculpture, zoe_sculpt_tube(sculpture, root, tube, sections, 2));
}

static void grow_arm(zoe_sculpture *sculpture, zoe_loop root)
{
    static const zoe_section sections[] = {
        {6, {158, 898, 0}, 52, 60}, /* sleeve */
        {6, {240, 900, 0}, 56, 62},  {6, {250, 900, 0}, 38, 40},
        {6, {300, 900, -4}, 37, 42}, /* elbow */
        {6, {350, 900, 0}, 38, 41},  {6, {425, 900, 0}, 31, 34},
        {6, {433, 900, 0}, 52, 58}, /* glove */
        {8, {478, 900, 0}, 34, 42},
    };
    const zoe_tube outward = {{1, 0, 0}, ahead};
    sculpture->region = ZOE_ON_ARM;
    sculpture->chart = &zoe_wardrobe[ZOE_CHART_ARM];
    const zoe_loop wrist = zoe_sculpt_tube(sculpture, root, outward, sections, ZOE_COUNT(sections));
    const zoe_loop palm =
        zoe_sculpt_ring(sculpture, outward, (zoe_section){8, {560, 900, 0}, 38, 66});
    zoe_sculpt_strip(sculpture, wrist, palm, 0, 7);

    /* A cartoon hand has three fingers. They are extruded from the end of the palm. */
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t *p = palm.points;
        const float spread = 1 - (float)i, shorter = 10 * fabsf(spread);
        grow_digit(sculpture, (zoe_loop){4, {p[i], p[i + 1], p[6 - i], p[7 - i]}}, outward,
                   (zoe_vec3){618 - shorter, 897, 46 * spread},
                   (zoe_vec3){655 - shorter, 882, 50 * spread});
    }
    sculpture->region = ZOE_ON_THUMB;
    grow_digit(sculpture, zoe_sculpt_hole(wrist, palm, 7, 8), (zoe_tube){{1, 0, 1}, {0, 1, 0}},
               (zoe_vec3){535, 884, 84}, (zoe_vec3){562, 866, 104});
}

static void grow_leg(zoe_sculpture *sculpture, zoe_loop root)
{
    static const zoe_section sections[] = {
        {6, {82, 490, 0}, 72, 88}, /* shorts */
        {6, {87, 405, 0}, 76, 86}, {6, {85, 395, 0}, 46, 50},  {6, {85, 350, 6}, 45, 52}, /* knee */
        {6, {85, 305, 4}, 45, 52}, {6, {85, 200, 0}, 40, 45},  {8, {85, 192, 0}, 62, 66}, /* boot */
        {8, {85, 122, 8}, 54, 66}, {8, {87, 88, 48}, 68, 126}, {8, {87, 36, 50}, 78, 146},
        {8, {87, 0, 50}, 76, 142},
    };
    sculpture->region = ZOE_ON_LEG;
    sculpture->chart = &zoe_wardrobe[ZOE_CHART_LEG];
    const zoe_tube downward = {{0, -1, 0}, ahead};
    const zoe_loop sole = zoe_sculpt_tube(sculpture, root, downward, sections, ZOE_COUNT(sections));
    /* The sole is made of strips from toe to heel, so that it can bend at the toes. */
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t *p = sole.points;
        zoe_sculpt_face(sculpture, (zoe_loop){4, {p[i], p[i + 1], p[6 - i], p[7 - i]}});
    }
}

static void grow_torso(zoe_sculpture *sculpture, zoe_loop neck)
{
    enum { HIPS, WAIST, RIBS, ARMPIT, SHOULDER, COLLAR, NECK };
    static const zoe_section sections[NECK] = {
        {8, {0, 560, -4}, 148, 110}, {8, {0, 660, 4}, 132, 110}, {8, {0, 750, 6}, 118, 102},
        {8, {0, 840, 2}, 116, 90},   {8, {0, 942, -4}, 102, 70}, {8, {0, 968, -8}, 48, 46},
    };
    zoe_loop rings[NECK + 1];
    sculpture->region = ZOE_ON_TORSO;
    for (uint32_t i = 0; i < NECK; i++)
        rings[i] = zoe_sculpt_half_ring(sculpture, sections[i]);
    rings[NECK] = neck;
    for (uint32_t i = 0; i < NECK; i++) {
        const uint32_t gap = i == ARMPIT;
        sculpture->chart = &zoe_wardrobe[ZOE_CHART_FRONT];
        zoe_sculpt_strip(sculpture, rings[i], rings[i + 1], 0, 2 - gap);
        sculpture->chart = &zoe_wardrobe[ZOE_CHART_BACK];
        zoe_sculpt_strip(sculpture, rings[i], rings[i + 1], 2 + gap, 4);
    }
    const uint32_t crotch = zoe_sculpt_point_at(sculpture, (zoe_vec3){0, 495, 0});
    const uint32_t *hips = rings[HIPS].points;
    grow_leg(sculpture, (zoe_loop){6, {hips[0], crotch, hips[4], hips[3], hips[2], hips[1]}});
    grow_arm(sculpture, zoe_sculpt_hole(rings[ARMPIT], rings[SHOULDER], 1, 3));
}

void zoe_body_sculpt(zoe_sculpture *sculpture, zoe_loop face_outline)
{
    grow_torso(sculpture, grow_hair(sculpture, face_outline));
}
