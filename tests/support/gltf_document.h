/* Small glTF files for tests, written by hand. In their JSON, ' stands for ". */
#ifndef ZOE_TESTS_GLTF_DOCUMENT_H
#define ZOE_TESTS_GLTF_DOCUMENT_H

#include "formats/gltf/schema.h"
#include "formats/io/bytes.h"

typedef struct gltf_document {
    zoe_buffer binary, views, accessors;
    uint32_t count;
} gltf_document;

/* Accessor 0 is the corners of a unit square, in a strip's order: (0,0) (1,0) (0,1) (1,1). */
gltf_document document_begin(zoe_arena *arena);

/* Adds the next accessor, and a view of the same number. `more` is further members, or "". */
void document_add(gltf_document *document, uint32_t width, gltf_component component,
                  const char *more, const void *numbers, size_t bytes);

#define DOCUMENT_ADD(document, width, component, more, type, ...)                                  \
    document_add(document, width, component, more, (type[]){__VA_ARGS__},                          \
                 sizeof((type[]){__VA_ARGS__}))
#define DOCUMENT_FLOATS(document, width, ...)                                                      \
    DOCUMENT_ADD(document, width, GLTF_FLOAT, "", float, __VA_ARGS__)

/* `members` are the top level's. They come first, so they can replace the document's own. */
zoe_bytes document_glb(const gltf_document *document, const char *members);

/* JSON with its quotes put right. */
char *requoted(zoe_arena *arena, const char *text);

/* A GLB that uses something of everything that we read. */
zoe_bytes document_of_everything(zoe_arena *arena);

#endif
