/* Box modelling in code. Loops of points are bridged into a surface, and limbs are extruded from
 * its holes, so the result is one connected mesh. Only the half with x >= 0 is modelled, in
 * millimetres, and it is then mirrored. A loop is counter-clockwise when seen from the direction of
 * extrusion. */
#ifndef ZOE_ASSETS_SCULPT_H
#define ZOE_ASSETS_SCULPT_H

#include "assets/paint.h"

#define ZOE_MILLIMETRE 0.001f

/* These limits are enough for the largest built-in model. */
enum { ZOE_SCULPT_POINTS = 400, ZOE_SCULPT_VERTICES = 480, ZOE_SCULPT_TRIANGLES = 750 };
enum { ZOE_LOOP_POINTS = 12 };

typedef struct zoe_sculpt_point {
    zoe_vec3 position;
    uint32_t region; /* a label that the caller chooses */
} zoe_sculpt_point;

/* A point has a vertex in each chart that it touches. */
typedef struct zoe_sculpt_vertex {
    uint32_t point;
    const zoe_chart *chart;
    zoe_vec2 texel;
} zoe_sculpt_vertex;

typedef struct zoe_sculpture {
    const zoe_chart *chart; /* given to new faces */
    uint32_t region;        /* given to new points */
    uint32_t point_count, vertex_count, triangle_count;
    zoe_sculpt_point points[ZOE_SCULPT_POINTS];
    zoe_sculpt_vertex vertices[2 * ZOE_SCULPT_VERTICES];
    uint16_t indices[3 * ZOE_SCULPT_TRIANGLES];
} zoe_sculpture;

typedef struct zoe_loop {
    uint32_t count;
    uint32_t points[ZOE_LOOP_POINTS];
} zoe_loop;

/* An elliptical cross-section of a tube. */
typedef struct zoe_section {
    uint32_t sides;
    zoe_vec3 centre;
    float width, depth; /* radii: across the tube's `front`, and along it */
    float bend_degrees; /* turns the tube's direction about Z */
} zoe_section;

/* A section's first point lies half a side past `front`, and then `twist_degrees` more. */
typedef struct zoe_tube {
    zoe_vec3 direction, front;
    float twist_degrees;
} zoe_tube;

uint32_t zoe_sculpt_point_at(zoe_sculpture *sculpture, zoe_vec3 position);

/* A convex polygon, counter-clockwise from outside. It also closes the end of a tube. */
void zoe_sculpt_face(zoe_sculpture *sculpture, zoe_loop corners);

zoe_loop zoe_sculpt_ring(zoe_sculpture *sculpture, zoe_tube tube, zoe_section section);

/* Makes half of a horizontal section that is centred on x = 0, from front to back, to extrude
 * upward. */
zoe_loop zoe_sculpt_half_ring(zoe_sculpture *sculpture, zoe_section section);

/* Adds quads between two loops of the same size, from point `first` to point `last`. */
void zoe_sculpt_strip(zoe_sculpture *sculpture, zoe_loop from, zoe_loop to, uint32_t first,
                      uint32_t last);

/* Returns the boundary of the hole that remains if that strip is left out. */
zoe_loop zoe_sculpt_hole(zoe_loop from, zoe_loop to, uint32_t first, uint32_t last);

/* Extrudes a tube through the sections, which may have different numbers of sides. Returns its open
 * end. */
zoe_loop zoe_sculpt_tube(zoe_sculpture *sculpture, zoe_loop from, zoe_tube tube,
                         const zoe_section *sections, size_t section_count);

/* Closes a loop, or a half of one that ends on x = 0, with a cone. */
void zoe_sculpt_tip(zoe_sculpture *sculpture, zoe_loop from, zoe_vec3 tip);

/* Mirrors the sculpture into the one mesh and part of a draft that is already painted. The mesh's
 * vertices are then the sculpture's, in order. False when out of memory. */
bool zoe_sculpt_finish(zoe_sculpture *sculpture, zoe_draft *draft, const char *name);

#endif
