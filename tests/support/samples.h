/* A small model in every format that we parse. The fuzzers start from these, and the tests replay
 * what the fuzzers have found. */
#ifndef ZOE_TESTS_SAMPLES_H
#define ZOE_TESTS_SAMPLES_H

#include "tests/support/sandbox.h"

/* One way for an input to reach a parser. */
typedef struct route {
    const char *model; /* the file to open */
    const char *part;  /* the file that the input replaces; NULL if that is the model, in memory */
} route;

typedef struct parser {
    const char *name;
    route routes[3]; /* an input is tried on each */
} parser;

/* One mesh that one bone moves, as far as formats/fbx_binds.h reads it. */
#define TEXT_FBX                                                                                   \
    "Objects:  {\n\tModel: 1, \"Model::Body\", \"Mesh\" {\n\t}\n"                                  \
    "\tModel: 2, \"Model::rig:hips\", \"LimbNode\" {\n\t}\n"                                       \
    "\tGeometry: 3, \"Geometry::\", \"Mesh\" {\n\t}\n\tDeformer: 4, \"Deformer::\", \"Skin\" "     \
    "{\n\t}\n"                                                                                     \
    "\tDeformer: 5, \"SubDeformer::\", \"Cluster\" {\n\t\tTransform: *16 {\n"                      \
    "\t\t\ta: 1,0,0,0,0,1,0,0,0,0,1,0,\n4,5,-6e0,1\n\t\t}\n\t}\n}\nConnections:  {\n"              \
    "\tC: \"OO\",3,1\n\tC: \"OO\",4,3\n\tC: \"OO\",5,4\n\tC: \"OO\",2,5\n}\n"

#define PARSER_COUNT 24u
extern const parser parsers[PARSER_COUNT];

static inline const char *parsed_file(const parser *which)
{
    return which->routes->part ? which->routes->part : which->routes->model;
}

/* A sandbox that holds every parser's files. */
sandbox *open_samples(void);

/* Calls `use` with valid inputs for the parser: each version, technique and form that it knows. */
typedef void seed_user(void *user, zoe_bytes seed);
void each_seed(sandbox *box, const parser *which, seed_user *use, void *user);

/* Loads the input by each route, and examines, poses, draws and exports what loads. Returns whether
 * anything did. The parts are left replaced. */
bool exercise(sandbox *box, const parser *which, zoe_bytes bytes);

#endif
