/* The level: one mesh that is built from a map of square metres. Lamps light vertices, so each
 * square has its own. */
#include "game.h"

enum { COLUMNS = 14, ROWS = 11, MAX_QUADS = 4 * COLUMNS * ROWS, TILE = 32 };

/* # is a wall, - a low wall, ! a lamp's post and = the platform. The top row is at Z = 0. */
static const char map[ROWS][COLUMNS + 1] = {
    "##############", //
    "#....====....#", //
    "#....====....#", //
    "#..!.====.!..#", //
    "#............#", //
    "#............#", //
    "###........###", //
    "#............#", //
    "#............#", //
    "#............#", //
    "--------------", //
};

const zoe_lamp level_lamps[LAMP_COUNT] = {
    {{3.5f, 1.45f, 3.5f}, .range = 6.5f, .color = 0xff6018ff, .strength = 2},
    {{10.5f, 1.45f, 3.5f}, .range = 6.5f, .color = 0x2080ffff, .strength = 2},
};

#define PLATFORM_HEIGHT 0.3f
#define BODY_RADIUS 0.35f

static float height_of(int column, int row)
{
    if (column < 0 || column >= COLUMNS || row < 0 || row >= ROWS)
        return 0;
    switch (map[row][column]) {
    case '#':
        return 2;
    case '!':
        return 1;
    case '-':
        return 0.5f;
    case '=':
        return PLATFORM_HEIGHT;
    default:
        return 0;
    }
}

float level_height_at(vec3 position)
{
    return height_of((int)floorf(position.x), (int)floorf(position.z));
}

static bool has_room(float x, float z)
{
    for (int corner = 0; corner < 4; corner++) {
        const vec3 point = {x + (corner & 1 ? BODY_RADIUS : -BODY_RADIUS), 0,
                            z + (corner & 2 ? BODY_RADIUS : -BODY_RADIUS)};
        if (level_height_at(point) > PLATFORM_HEIGHT)
            return false;
    }
    return true;
}

vec3 level_move(vec3 position, float x, float z)
{
    if (has_room(position.x + x, position.z))
        position.x += x;
    if (has_room(position.x, position.z + z))
        position.z += z;
    return position;
}

/* ---- The mesh ---- */

typedef struct builder {
    uint32_t quad_count;
    vec3 positions[MAX_QUADS][4], normals[MAX_QUADS][4];
    float uvs[MAX_QUADS][4][2];
    uint32_t indices[MAX_QUADS][6];
    uint8_t texels[TILE][2 * TILE][4]; /* a flagstone on the left, and bricks on the right */
} builder;

/* Seen from the front, `right` and `up` are the quad's sides. `right` is one metre long. */
static void add_quad(builder *b, vec3 corner, vec3 right, vec3 up, bool bricks)
{
    static const uint32_t triangles[] = {0, 1, 2, 2, 1, 3};
    const uint32_t quad = b->quad_count++;
    for (uint32_t i = 0; i < 4; i++) {
        const float u = (float)(i & 1), v = (float)(i >> 1);
        b->positions[quad][i] =
            (vec3){corner.x + u * right.x, corner.y + v * up.y, corner.z + u * right.z + v * up.z};
        b->normals[quad][i] = bricks ? (vec3){-right.z, 0, right.x} : (vec3){0, 1, 0};
        b->uvs[quad][i][0] = (bricks ? u + 1 : u) / 2;
        b->uvs[quad][i][1] = 1 - (bricks ? fmodf(corner.y, 1) + v * up.y : v);
    }
    for (uint32_t i = 0; i < 6; i++)
        b->indices[quad][i] = 4 * quad + triangles[i];
}

/* Adds the top of a square, and each side that is higher than its neighbour. */
static void add_square(builder *b, int column, int row)
{
    static const int sides[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    const float x = (float)column, z = (float)row, top = height_of(column, row);
    add_quad(b, (vec3){x, top, z + 1}, (vec3){1, 0, 0}, (vec3){0, 0, -1}, false);
    for (size_t i = 0; i < COUNT(sides); i++) {
        const float out_x = (float)sides[i][0], out_z = (float)sides[i][1];
        const float base = height_of(column + sides[i][0], row + sides[i][1]);
        for (int metre = (int)base; base < top && (float)metre < top; metre++) {
            const float y = fmaxf((float)metre, base), height = fminf((float)metre + 1, top) - y;
            add_quad(b, (vec3){x + (1 + out_x - out_z) / 2, y, z + (1 + out_z + out_x) / 2},
                     (vec3){out_z, 0, -out_x}, (vec3){0, height, 0}, true);
        }
    }
}

static void paint_texel(uint8_t texel[4], uint32_t x, uint32_t y)
{
    const bool bricks = x >= TILE;
    const uint32_t width = bricks ? TILE / 2 : TILE, height = bricks ? TILE / 4 : TILE;
    const uint32_t shifted = (x + y / height * width / 2) % TILE;
    const uint32_t across = shifted % width, down = y % height;
    const uint32_t grain = ((x / 2 + 67 * (y / 2)) * (x / 2 + 5) * 2654435761u) >> 28;
    uint32_t shade = 170 + grain + (y / height * 5 + shifted / width * 3) % 4 * 10;
    if (across == 0 || down == 0)
        shade = 110;
    else if (across == 1 || down == 1)
        shade += 28;
    texel[0] = (uint8_t)shade;
    texel[1] = (uint8_t)(shade * (bricks ? 82 : 98) / 100);
    texel[2] = (uint8_t)(shade * (bricks ? 74 : 94) / 100);
    texel[3] = 255;
}

zoe_model *level_create(const game *g)
{
    static builder b;
    b.quad_count = 0;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            add_square(&b, column, row);
    for (uint32_t y = 0; y < TILE; y++)
        for (uint32_t x = 0; x < 2 * TILE; x++)
            paint_texel(b.texels[y][x], x, y);
    const zoe_mesh_desc *mesh = ZOE_DESC(
        zoe_mesh_desc, .vertex_count = 4 * b.quad_count, .triangle_count = 2 * b.quad_count,
        .positions = (const float *)b.positions, .normals = (const float *)b.normals,
        .uvs = (const float *)b.uvs, .indices = (const uint32_t *)b.indices,
        .texels = (const uint8_t *)b.texels, .texture_width = 2 * TILE, .texture_height = TILE);
    zoe_model *model;
    check(g, zoe_model_load_mesh(g->context, mesh, &model));
    return model;
}
