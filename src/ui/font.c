/* A path is a list of commands, each ending in the point that it reaches:
 *     M  lift the pen     L  a line     Q  a curve, pulled toward the point given first
 *     H  a quarter turn that sets off horizontally     V  one that sets off vertically
 *     D  a dot */
#include "ui/font.h"

#include "core/arena.h"

#include <stdlib.h>

typedef struct glyph {
    uint16_t code;
    uint8_t advance;
    const char *path;
} glyph;

#define LEFT_BOWL "M48 39 Q40 50 28 50 H9 25 V28 0 Q40 0 48 11"
#define RIGHT_BOWL "M11 39 Q19 50 31 50 H50 25 V31 0 Q19 0 11 11"
#define ARCH "M11 38 Q19 50 31 50 H47 32 L47 0"
#define SMALL_O "M29 50 H49 25 V29 0 H9 25 V29 50"
#define CAPITAL_O "M37 70 H65 35 V37 0 H9 35 V37 70"
#define CAPITAL_P "M12 0 L12 70 L33 70 H53 50 V33 30 L12 30"

enum { DOTLESS_I = 0x131, MISSING = 0xfffd };

/* In order of code, with all of printable ASCII first. */
static const glyph glyphs[] = {
    {' ', 28, ""},
    {'!', 28, "M14 70 L14 23 D14 1"},
    {'"', 40, "M12 72 L12 52 M28 72 L28 52"},
    {'#', 64, "M26 70 L17 0 M47 70 L38 0 M11 49 L57 49 M7 21 L53 21"},
    {'$', 59,
     "M47 60 Q41 68 30 68 H11 52 Q11 40 29 35 Q49 30 49 18 V29 2 Q16 2 10 11 M30 80 L30 -10"},
    {'%', 84, "M21 70 H33 54 V21 38 H9 54 V21 70 M63 32 H75 16 V63 0 H51 16 V63 32 M62 70 L22 0"},
    {'&', 68, "M60 0 L22 43 Q17 49 17 56 V30 70 H43 57 Q43 47 27 39 Q9 30 9 18 V28 0 Q52 0 57 33"},
    {'\'', 24, "M12 72 L12 52"},
    {'(', 34, "M26 77 Q12 57 12 31 Q12 5 26 -15"},
    {')', 34, "M8 77 Q22 57 22 31 Q22 5 8 -15"},
    {'*', 48, "M24 72 L24 40 M10 64 L38 48 M38 64 L10 48"},
    {'+', 59, "M10 30 L49 30 M30 52 L30 8"},
    {',', 26, "D13 1 M14 1 L9 -15"},
    {'-', 40, "M9 26 L31 26"},
    {'.', 26, "D13 1"},
    {'/', 42, "M35 74 L7 -8"},
    {'0', 59, "M30 70 H50 35 V30 0 H9 35 V30 70"},
    {'1', 59, "M15 56 L35 70 L35 0"},
    {'2', 59, "M11 59 Q17 70 29 70 H47 52 Q47 42 36 29 L11 0 L49 0"},
    {'3', 59, "M11 61 Q17 70 29 70 H46 54 V27 37 L23 37 M27 37 H49 19 V29 0 Q16 0 10 9"},
    {'4', 59, "M41 0 L41 70 L7 18 L53 18"},
    {'5', 59, "M46 70 L16 70 L13 38 Q20 44 30 44 H49 22 V28 0 Q16 0 10 8"},
    {'6', 59, "M45 66 Q40 70 33 70 H9 32 V30 0 H50 21 V31 43 Q17 43 9 29"},
    {'7', 59, "M10 70 L49 70 L21 0"},
    {'8', 59, "M30 70 H47 54 V30 37 H12 54 V30 70 M30 37 H50 19 V30 0 H9 19 V30 37"},
    {'9', 59, "M14 4 Q19 0 26 0 H50 38 V29 70 H9 49 V28 27 Q42 27 50 41"},
    {':', 26, "D13 1 D13 46"},
    {';', 26, "D13 46 D13 1 M14 1 L9 -15"},
    {'<', 59, "M48 52 L11 30 L48 8"},
    {'=', 59, "M11 42 L48 42 M11 18 L48 18"},
    {'>', 59, "M11 52 L48 30 L11 8"},
    {'?', 52, "M9 61 Q15 70 26 70 H43 55 Q43 46 34 40 Q25 34 25 23 D25 1"},
    {'@', 90,
     "M58 37 Q54 46 45 46 H29 28 V43 11 Q54 11 58 22 M58 46 L58 21 V68 11 H81 33 V46 68 H9 28 "
     "V45 -12 Q54 -12 61 -9"},
    {'A', 68, "M7 0 L34 70 L61 0 M16 21 L52 21"},
    {'B', 64, "M12 0 L12 70 L33 70 H51 54 V33 37 L12 37 M34 37 H55 19 V34 0 L12 0"},
    {'C', 66, "M58 60 Q51 70 38 70 H9 35 V38 0 Q51 0 58 10"},
    {'D', 70, "M12 0 L12 70 L30 70 H61 35 V30 0 L12 0"},
    {'E', 58, "M50 70 L12 70 L12 0 L50 0 M12 36 L46 36"},
    {'F', 55, "M49 70 L12 70 L12 0 M12 35 L45 35"},
    {'G', 71, "M58 61 Q51 70 38 70 H9 35 V38 0 Q52 0 60 6 L60 33 L40 33"},
    {'H', 70, "M12 70 L12 0 M58 70 L58 0 M12 36 L58 36"},
    {'I', 26, "M13 70 L13 0"},
    {'J', 46, "M34 70 L34 20 V18 0 Q11 0 6 5"},
    {'K', 63, "M12 70 L12 0 M54 70 L12 27 M28 42 L56 0"},
    {'L', 54, "M12 70 L12 0 L49 0"},
    {'M', 84, "M12 0 L12 70 L42 12 L72 70 L72 0"},
    {'N', 71, "M12 0 L12 70 L59 0 L59 70"},
    {'O', 74, CAPITAL_O},
    {'P', 60, CAPITAL_P},
    {'Q', 74, CAPITAL_O " M44 17 L65 -8"},
    {'R', 63, CAPITAL_P " M34 30 L54 0"},
    {'S', 60, "M49 61 Q42 70 30 70 H11 53 Q11 41 30 36 Q51 31 51 18 V30 0 Q16 0 9 10"},
    {'T', 60, "M6 70 L54 70 M30 70 L30 0"},
    {'U', 70, "M12 70 L12 26 V35 0 H58 26 L58 70"},
    {'V', 66, "M7 70 L33 0 L59 70"},
    {'W', 96, "M7 70 L27 0 L48 66 L69 0 L89 70"},
    {'X', 63, "M9 70 L55 0 M54 70 L8 0"},
    {'Y', 62, "M7 70 L31 30 L55 70 M31 30 L31 0"},
    {'Z', 62, "M10 70 L52 70 L9 0 L53 0"},
    {'[', 34, "M27 76 L13 76 L13 -14 L27 -14"},
    {'\\', 42, "M7 74 L35 -8"},
    {']', 34, "M7 76 L21 76 L21 -14 L7 -14"},
    {'^', 54, "M10 42 L27 70 L44 42"},
    {'_', 52, "M5 -13 L47 -13"},
    {'`', 32, "M10 76 L22 62"},
    {'a', 55, "M13 44 Q19 50 28 50 H44 34 L44 0 M44 28 L27 28 H9 14 V24 0 Q37 0 44 10"},
    {'b', 59, "M11 74 L11 0 " RIGHT_BOWL},
    {'c', 51, "M44 43 Q39 50 29 50 H9 25 V29 0 Q39 0 44 7"},
    {'d', 59, "M48 74 L48 0 " LEFT_BOWL},
    {'e', 56, "M9 26 L47 26 V29 50 H9 25 V30 0 Q39 0 45 5"},
    {'f', 36, "M33 73 Q30 74 27 74 H16 60 L16 0 M6 50 L31 50"},
    {'g', 59, "M48 50 L48 0 V29 -22 Q19 -22 13 -17 " LEFT_BOWL},
    {'h', 58, "M11 74 L11 0 " ARCH},
    {'i', 24, "M12 50 L12 0 D12 76"},
    {'j', 25, "M13 50 L13 -9 V2 -22 D13 76"},
    {'k', 52, "M11 74 L11 0 M43 50 L11 19 M24 30 L45 0"},
    {'l', 28, "M11 74 L11 12 V22 0"},
    {'m', 86, "M11 50 L11 0 M11 39 Q18 50 29 50 H43 33 L43 0 M43 37 Q49 50 61 50 H75 33 L75 0"},
    {'n', 58, "M11 50 L11 0 " ARCH},
    {'o', 58, SMALL_O},
    {'p', 59, "M11 50 L11 -22 " RIGHT_BOWL},
    {'q', 59, "M48 50 L48 -22 " LEFT_BOWL},
    {'r', 38, "M11 50 L11 0 M11 33 Q17 50 33 50"},
    {'s', 50, "M40 45 Q35 50 25 50 H10 38 Q10 29 25 26 Q41 22 41 13 V25 0 Q14 0 9 6"},
    {'t', 39, "M16 66 L16 13 V27 0 Q30 0 33 1 M6 50 L32 50"},
    {'u', 58, "M47 50 L47 0 M11 50 L11 18 V27 0 Q39 0 47 12"},
    {'v', 52, "M7 50 L26 0 L45 50"},
    {'w', 78, "M7 50 L22 0 L39 48 L56 0 L71 50"},
    {'x', 52, "M9 50 L44 0 M43 50 L8 0"},
    {'y', 52, "M7 50 L26 0 M45 50 L23 -10 Q19 -22 9 -22"},
    {'z', 50, "M10 50 L41 50 L9 0 L42 0"},
    {'{', 38, "M31 76 H19 64 L19 43 V8 31 H19 19 L19 -2 V31 -14"},
    {'|', 26, "M13 76 L13 -18"},
    {'}', 38, "M7 76 H19 64 L19 43 V30 31 H19 19 L19 -2 V7 -14"},
    {'~', 59, "M9 26 Q18 42 30 30 Q41 18 50 34"},
    {0xb0, 40, "M20 71 H31 59 V20 46 H9 59 V20 71"},
    {0xb1, 59, "M10 38 L49 38 M30 56 L30 18 M10 0 L49 0"},
    {0xb2, 40, "M9 73 Q12 79 19 79 H29 69 Q29 62 9 42 L31 42"},
    {0xb3, 40, "M9 75 Q12 79 19 79 H28 70 V18 62 H30 52 V19 42 Q12 42 8 46"},
    {0xb5, 58, "M47 50 L47 0 M11 50 L11 -22 M11 18 V27 0 Q39 0 47 12"},
    {0xb7, 26, "D13 29"},
    {0xb9, 32, "M8 72 L20 79 L20 42"},
    {0xd7, 59, "M13 48 L46 11 M46 48 L13 11"},
    {0xd8, 74, CAPITAL_O " M62 74 L12 -4"},
    {0xdf, 59, "M11 0 L11 54 V28 74 H44 59 V29 41 H51 20 V32 0 L27 0"},
    {0xe6, 88,
     "M13 44 Q19 50 28 50 H44 34 L44 22 V24 0 H9 14 V27 27 L79 27 V61 50 H44 25 V63 0 Q72 0 77 5"},
    {0xf8, 58, SMALL_O " M48 55 L10 -5"},
    {DOTLESS_I, 24, "M12 50 L12 0"},
    {0x2013, 56, "M7 26 L49 26"},
    {0x2014, 88, "M6 26 L82 26"},
    {0x2019, 24, "M14 72 L9 53"},
    {0x201c, 42, "M16 72 L11 53 M32 72 L27 53"},
    {0x201d, 42, "M15 72 L10 53 M31 72 L26 53"},
    {0x2026, 72, "D12 1 D36 1 D60 1"},
    {0x207b, 34, "M7 62 L27 62"},
    {0x2190, 80, "M71 30 L10 30 M30 52 L9 30 L30 8"},
    {0x2192, 80, "M9 30 L70 30 M50 52 L71 30 L50 8"},
    {0x2212, 59, "M10 30 L49 30"},
    {0x2713, 70, "M9 30 L27 6 L62 62"},
    {MISSING, 62, "M12 4 L12 58 L50 58 L50 4 L12 4"},
};

/* Latin-1 from U+00C0, as letters and the accents on them. A space has no such parts. */
static const char accented[] = "AAAAAA CEEEEIIII NOOOOO  UUUUY  aaaaaa ceeeeiiii nooooo  uuuuy y";
static const char accents[] = "`'^~:o ,`'^:`'^: ~`'^~:  `'^:'  `'^~:o ,`'^:`'^: ~`'^~:  `'^:' :";

/* Centred on x = 0, and as high as on a small letter. */
static const char *accent_path(char accent)
{
    switch (accent) {
    case '`':
        return "M-8 78 L4 67";
    case '\'':
        return "M8 78 L-4 67";
    case '^':
        return "M-11 67 L0 78 L11 67";
    case '~':
        return "M-14 68 Q-8 80 0 72 Q8 64 14 76";
    case ':':
        return "D-10 71 D10 71";
    case 'o':
        return "M0 82 H8 74 V0 66 H-8 74 V0 82";
    default:
        return "M2 -2 L0 -10 H8 -16 V-5 -23";
    }
}

static char accent_of(uint32_t code)
{
    return (char)(code >= 0xc0 && code <= 0xff ? accents[code - 0xc0] : ' ');
}

static const glyph *find(uint32_t code)
{
    if (accent_of(code) != ' ')
        code = accented[code - 0xc0] == 'i' ? DOTLESS_I : (uint32_t)accented[code - 0xc0];
    if (code >= ' ' && code <= '~')
        return &glyphs[code - ' '];
    size_t i = '~' - ' ';
    while (glyphs[i].code != code && glyphs[i].code != MISSING)
        i++;
    return &glyphs[i];
}

bool zoe_font_has(uint32_t code)
{
    return find(code)->code != MISSING;
}

float zoe_font_advance(uint32_t code)
{
    return find(code)->advance;
}

typedef struct tracer {
    const char *path;
    zoe_vec2 offset, at;
    zoe_pen_stroke *strokes;
    uint32_t count;
} tracer;

static zoe_vec2 read_point(tracer *pen)
{
    char *end;
    const long x = strtol(pen->path, &end, 10);
    const long y = strtol(end, &end, 10);
    pen->path = end;
    return (zoe_vec2){(float)x + pen->offset.x, (float)y + pen->offset.y};
}

static void line_to(tracer *pen, zoe_vec2 to)
{
    if (pen->count < ZOE_MAX_STROKES)
        pen->strokes[pen->count++] = (zoe_pen_stroke){pen->at, to};
    pen->at = to;
}

static zoe_vec2 between(zoe_vec2 a, zoe_vec2 b, float t)
{
    return (zoe_vec2){zoe_lerp(a.x, b.x, t), zoe_lerp(a.y, b.y, t)};
}

/* A cubic whose handles reach so far toward the corner: 2/3 is a parabola, 0.55 a circle. */
static void curve_to(tracer *pen, zoe_vec2 corner, zoe_vec2 to, float pull)
{
    enum { STEPS = 7 };
    const zoe_vec2 from = pen->at, a = between(from, corner, pull), b = between(to, corner, pull);
    for (int step = 1; step <= STEPS; step++) {
        const float t = (float)step / STEPS;
        const zoe_vec2 middle = between(a, b, t);
        line_to(pen, between(between(between(from, a, t), middle, t),
                             between(middle, between(b, to, t), t), t));
    }
}

static void trace(tracer *pen)
{
    while (*pen->path) {
        const char command = *pen->path++;
        if (command == ' ')
            continue;
        const zoe_vec2 point = read_point(pen);
        if (command == 'M' || command == 'D')
            pen->at = point;
        if (command == 'L' || command == 'D')
            line_to(pen, point);
        else if (command == 'Q')
            curve_to(pen, point, read_point(pen), 2.0f / 3);
        else if (command == 'H')
            curve_to(pen, (zoe_vec2){point.x, pen->at.y}, point, 0.58f);
        else if (command == 'V')
            curve_to(pen, (zoe_vec2){pen->at.x, point.y}, point, 0.58f);
    }
}

uint32_t zoe_font_strokes(uint32_t code, zoe_pen_stroke strokes[ZOE_MAX_STROKES])
{
    const glyph *letter = find(code);
    tracer pen = {.path = letter->path, .strokes = strokes};
    trace(&pen);
    const char accent = accent_of(code);
    if (accent != ' ') {
        const bool raised = letter->code <= 'Z' && accent != ',';
        pen.path = accent_path(accent);
        pen.offset = (zoe_vec2){(float)letter->advance / 2, raised ? 18 : 0};
        trace(&pen);
    }
    return pen.count;
}
