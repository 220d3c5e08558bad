/* The character's texture: orange hair, teal dungarees over a yellow shirt, white gloves and red
 * boots. Large areas differ in brightness as well as hue, so she reads when small or in 8 bits.
 * Only her left half is painted; the right shares it. */
#include "assets/figure.h"

#define SKIN ZOE_RGB(255, 208, 166)
#define SKIN_SHADE ZOE_RGB(232, 160, 126)
#define BLUSH ZOE_RGB(255, 158, 140)
#define FRECKLE ZOE_RGB(206, 116, 82)
#define HAIR ZOE_RGB(244, 112, 36)
#define HAIR_SHADE ZOE_RGB(190, 66, 30)
#define HAIR_SHINE ZOE_RGB(255, 176, 84)
#define DENIM ZOE_RGB(26, 164, 178)
#define DENIM_SHADE ZOE_RGB(16, 110, 138)
#define DENIM_LIGHT ZOE_RGB(136, 226, 220)
#define SHIRT ZOE_RGB(255, 212, 58)
#define SHIRT_SHADE ZOE_RGB(232, 158, 36)
#define CREAM ZOE_RGB(255, 250, 238)
#define CREAM_SHADE ZOE_RGB(186, 192, 216)
#define BOOT ZOE_RGB(226, 48, 58)
#define BOOT_SHADE ZOE_RGB(150, 26, 54)
#define INK ZOE_RGB(52, 24, 36)

#define BOX ZOE_BRUSH_BOX
#define OVAL ZOE_BRUSH_OVAL
#define LINE ZOE_BRUSH_LINE
#define TAPER ZOE_BRUSH_TAPER

static const zoe_stroke front[] = {
    {BOX, CREAM, {-50, 790}, {200, 812}},
    {BOX, CREAM, {-50, 735}, {200, 757}},
    {OVAL, CREAM, {0, 985}, {66, 62}}, /* collar */
    {OVAL, SKIN_SHADE, {0, 1000}, {54, 58}},
    {BOX, SKIN_SHADE, {-50, 968}, {200, 1100}},
    {BOX, DENIM_SHADE, {42, 800}, {78, 962}}, /* strap, bib, waist */
    {BOX, DENIM, {47, 800}, {73, 962}},
    {BOX, DENIM_SHADE, {-50, 600}, {84, 850}, 14},
    {BOX, DENIM_SHADE, {-50, 500}, {200, 692}},
    {BOX, DENIM, {-50, 500}, {79, 845}, 12},
    {BOX, DENIM, {-50, 500}, {200, 686}},
    {OVAL, DENIM_SHADE, {59, 832}, {17, 17}}, /* button */
    {OVAL, CREAM, {59, 835}, {13, 13}},
    {TAPER, SHIRT, {0, 748}, {0, 804}, 21}, /* star */
    {TAPER, SHIRT, {0, 748}, {53, 765}, 21},
    {TAPER, SHIRT, {0, 748}, {33, 703}, 21},
    {LINE, DENIM_SHADE, {-10, 660}, {150, 660}, 2.5f},
    {LINE, DENIM_LIGHT, {72, 648}, {84, 612}, 2.5f}, /* pocket */
    {LINE, DENIM_LIGHT, {84, 612}, {132, 594}, 2.5f},
};

static const zoe_stroke back[] = {
    {BOX, CREAM, {-50, 845}, {200, 867}},
    {BOX, CREAM, {-50, 790}, {200, 812}},
    {BOX, CREAM, {-50, 735}, {200, 757}},
    {OVAL, CREAM, {0, 995}, {66, 52}},
    {BOX, SKIN_SHADE, {-50, 968}, {200, 1100}},
    {LINE, DENIM_SHADE, {61, 946}, {0, 790}, 18}, /* crossed straps */
    {LINE, DENIM_SHADE, {0, 790}, {45, 680}, 18},
    {BOX, DENIM_SHADE, {-50, 500}, {200, 692}},
    {LINE, DENIM, {61, 946}, {0, 790}, 13},
    {LINE, DENIM, {0, 790}, {45, 680}, 13},
    {BOX, DENIM, {-50, 500}, {200, 686}},
    {LINE, DENIM_SHADE, {-10, 660}, {150, 660}, 2.5f},
    {BOX, DENIM_LIGHT, {28, 574}, {96, 640}, 12}, /* pocket */
    {BOX, DENIM, {33, 579}, {91, 635}, 9},
};

static const zoe_stroke leg[] = {
    {BOX, SKIN_SHADE, {-200, 380}, {300, 420}, 0, 30},
    {OVAL, BLUSH, {52, 330}, {16, 22}, 0, 30},
    {BOX, DENIM, {-200, 398}, {300, 600}},
    {BOX, DENIM_SHADE, {-200, 398}, {300, 438}},
    {BOX, DENIM_LIGHT, {-200, 404}, {300, 432}}, /* turn-up */
    {BOX, CREAM, {-200, 190}, {300, 272}},       /* sock */
    {BOX, DENIM, {-200, 240}, {300, 256}},
    {BOX, BOOT_SHADE, {-200, -50}, {300, 198}},
    {BOX, BOOT, {-200, 42}, {300, 160}},
    {BOX, BOOT, {-200, 167}, {300, 192}},
    {OVAL, BOOT_SHADE, {185, 30}, {66, 80}},
    {OVAL, CREAM, {188, 30}, {62, 76}}, /* toe cap */
    {OVAL, CREAM, {-8, 112}, {27, 27}}, /* badge */
    {OVAL, SHIRT, {-8, 112}, {17, 17}},
    {LINE, CREAM, {52, 140}, {75, 144}, 5}, /* laces */
    {LINE, CREAM, {68, 108}, {84, 124}, 5},
    {BOX, CREAM_SHADE, {-200, -50}, {300, 38}},
    {BOX, CREAM, {-200, 8}, {300, 33}},
};

static const zoe_stroke arm[] = {
    {BOX, SKIN_SHADE, {200, -200}, {262, 200}, 0, 24},
    {BOX, SHIRT_SHADE, {0, -200}, {246, 200}},
    {BOX, SHIRT, {0, -200}, {214, 200}},
    {BOX, CREAM, {214, -200}, {240, 200}},
    {BOX, CREAM, {427, -200}, {700, 200}},
    {BOX, CREAM_SHADE, {470, -200}, {482, 200}, 0, 12},
    {TAPER, CREAM_SHADE, {580, 25}, {505, 14}, 5}, /* seams */
    {TAPER, CREAM_SHADE, {580, -25}, {505, -14}, 5},
};

static const zoe_stroke face[] = {
    {BOX, SKIN_SHADE, {-100, 1325}, {300, 1450}, 0, 70},
    {BOX, SKIN_SHADE, {-100, 900}, {300, 995}, 0, 40},
    {OVAL, BLUSH, {128, 1086}, {34, 20}, 0, 36},
    {OVAL, BLUSH, {0, 1108}, {14, 12}, 0, 20},
    {OVAL, FRECKLE, {104, 1096}, {3.5f, 3.5f}},
    {OVAL, FRECKLE, {124, 1084}, {3.5f, 3.5f}},
    {OVAL, FRECKLE, {138, 1102}, {3.5f, 3.5f}},
};

static const zoe_stroke eye[] = {
    {OVAL, CREAM, {88, 1162}, {54, 54}, 0, 14},
    {OVAL, INK, {82, 1172}, {36, 51}},
    {OVAL, ZOE_RGB(16, 104, 104), {82, 1171}, {32, 47}},
    {OVAL, ZOE_RGB(84, 214, 150), {82, 1143}, {22, 15}, 0, 16},
    {OVAL, INK, {81, 1177}, {20, 30}},
    {OVAL, ZOE_WHITE, {84, 1196}, {11, 13}},
    {OVAL, ZOE_WHITE, {72, 1150}, {4, 5}},
};

static const zoe_stroke mouth[] = {
    {OVAL, ZOE_RGB(244, 104, 116), {0, 1020}, {40, 25}},
};

static const zoe_stroke fringe[] = {
    {BOX, HAIR_SHADE, {120, 900}, {300, 1090}, 0, 120},
    {TAPER, HAIR_SHADE, {52, 1342}, {44, 1400}, 6},
    {TAPER, HAIR_SHADE, {158, 1315}, {128, 1380}, 6},
    {TAPER, HAIR_SHADE, {218, 1100}, {212, 1270}, 7},
    {TAPER, HAIR_SHINE, {0, 1368}, {0, 1305}, 13},
    {TAPER, HAIR_SHINE, {86, 1368}, {116, 1320}, 11},
    {TAPER, HAIR_SHINE, {182, 1305}, {200, 1245}, 8},
};

/* Strands run toward the pigtail's root. */
static const zoe_stroke hair[] = {
    {BOX, HAIR_SHADE, {-300, 900}, {300, 1070}, 0, 130},
    {TAPER, HAIR_SHADE, {-135, 1050}, {-85, 1220}, 8},
    {TAPER, HAIR_SHADE, {-25, 1050}, {-45, 1220}, 8},
    {TAPER, HAIR_SHADE, {50, 1180}, {-5, 1270}, 6},
    {TAPER, HAIR_SHINE, {105, 1400}, {30, 1385}, 12},
    {TAPER, HAIR_SHINE, {85, 1325}, {25, 1330}, 12},
};

static const zoe_stroke parting[] = {
    {BOX, HAIR_SHADE, {-100, 900}, {300, 1070}, 0, 130},
    {TAPER, HAIR_SHADE, {0, 1300}, {0, 1050}, 9},
    {TAPER, HAIR_SHADE, {0, 1300}, {0, 1450}, 9},
    {TAPER, HAIR_SHADE, {0, 1350}, {120, 1355}, 7},
    {TAPER, HAIR_SHADE, {0, 1250}, {140, 1305}, 7},
    {TAPER, HAIR_SHADE, {0, 1150}, {160, 1260}, 7},
    {TAPER, HAIR_SHADE, {70, 1080}, {185, 1220}, 7},
    {TAPER, HAIR_SHINE, {45, 1315}, {130, 1332}, 12},
    {TAPER, HAIR_SHINE, {50, 1390}, {125, 1378}, 9},
};

static const zoe_stroke pigtail[] = {
    {OVAL, HAIR_SHADE, {440, 1130}, {120, 80}, 0, 130},
    {TAPER, HAIR_SHADE, {285, 1370}, {365, 1310}, 9},
    {TAPER, HAIR_SHADE, {405, 1200}, {385, 1350}, 8},
    {TAPER, HAIR_SHINE, {360, 1420}, {300, 1415}, 14},
    {TAPER, HAIR_SHINE, {360, 1420}, {440, 1320}, 14},
    {LINE, DENIM, {224, 1416}, {284, 1326}, 20}, /* band */
};

/* clang-format off */
const zoe_chart zoe_wardrobe[ZOE_CHART_COUNT] = {
    {  0,  0,  36, 128, ZOE_FROM_FRONT, {   0,  555}, {150, 1020}, SHIRT, ZOE_STROKES(front)},
    { 36,  0,  36, 128, ZOE_FROM_FRONT, {   0,  555}, {150, 1020}, SHIRT, ZOE_STROKES(back)},
    { 72,  0,  56, 128, ZOE_FROM_SIDE,  {-110,    0}, {190,  565}, SKIN,  ZOE_STROKES(leg)},
    {128,104,  96,  24, ZOE_FROM_ABOVE, {  70,  -80}, {660,  125}, SKIN,  ZOE_STROKES(arm)},
    {168,  0,  48,  64, ZOE_FROM_FRONT, {   0,  980}, {210, 1360}, SKIN,  ZOE_STROKES(face)},
    {128,  0,  40,  48, ZOE_FROM_FRONT, {  40, 1114}, {136, 1231}, CREAM_SHADE, ZOE_STROKES(eye)},
    {128, 48,   8,  16, ZOE_FROM_FRONT, {   0, 1100}, {200, 1300}, INK},
    {136, 48,   8,  16, ZOE_FROM_FRONT, {   0, 1200}, {200, 1300}, ZOE_RGB(140, 48, 26)},
    {144, 48,  24,  16, ZOE_FROM_FRONT, {   0, 1012}, { 72, 1090}, ZOE_RGB(112, 24, 44), ZOE_STROKES(mouth)},
    {216,  0,  40,  64, ZOE_FROM_FRONT, {   0, 1030}, {245, 1400}, HAIR,  ZOE_STROKES(fringe)},
    {128, 64,  48,  40, ZOE_FROM_SIDE,  {-150, 1000}, {190, 1450}, HAIR,  ZOE_STROKES(hair)},
    {176, 64,  48,  40, ZOE_FROM_FRONT, {   0, 1005}, {230, 1445}, HAIR,  ZOE_STROKES(parting)},
    {224, 64,  32,  64, ZOE_FROM_FRONT, { 145, 1125}, {480, 1475}, HAIR,  ZOE_STROKES(pigtail)},
};
/* clang-format on */
