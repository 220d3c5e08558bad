/* A per-vertex model in the form that both Quake formats need: all parts as one mesh in model
 * space, and each clip as a run of evenly timed frames of its own. */
#ifndef ZOE_FORMATS_QUAKE_EXPORT_FRAME_EXPORT_H
#define ZOE_FORMATS_QUAKE_EXPORT_FRAME_EXPORT_H

#include "asset/export.h"
#include "formats/io/file.h"
#include "formats/quake/clips.h"

typedef struct zoe_frame_export_frame {
    const char *name;
    uint32_t from, to; /* the model's frames that it lies between */
    float blend;
    zoe_affine *model_from_node;
} zoe_frame_export_frame;

typedef struct zoe_frame_export_vertex {
    uint32_t part, index;
    zoe_vec2 uv;
} zoe_frame_export_vertex;

typedef struct zoe_frame_export_triangle {
    uint32_t corners[3]; /* clockwise */
    uint32_t material;
} zoe_frame_export_triangle;

typedef struct zoe_frame_export {
    const char *path;
    zoe_engine engine;
    bool keep_scale;
    float scale; /* the writer multiplies positions by it */
    zoe_draft draft;
    uint32_t frame_count, vertex_count, triangle_count;
    zoe_frame_export_frame *frames;
    zoe_frame_export_vertex *vertices;
    zoe_frame_export_triangle *triangles;
    zoe_clip_list clips;
} zoe_frame_export;

typedef struct zoe_frame_export_format {
    const char *name;
    uint32_t most_triangles, most_frames;
    /* Adds the textures to `files`, and the model to `out`. It may work in the draft's arena. */
    bool (*write)(zoe_frame_export *frame_export, zoe_files *files, zoe_buffer *out,
                  zoe_error *error);
} zoe_frame_export_format;

/* Samples the model, has the format write it, and adds the list of clips. Set only the first three
 * members of `frame_export`. */
bool zoe_frame_export_write(zoe_frame_export frame_export, const zoe_model *model,
                            const zoe_frame_export_format *format, zoe_files *files,
                            zoe_error *error);

zoe_vec3 zoe_frame_export_position(const zoe_frame_export *frame_export, uint32_t frame,
                                   uint32_t vertex);
zoe_vec3 zoe_frame_export_normal(const zoe_frame_export *frame_export, uint32_t frame,
                                 uint32_t vertex);
zoe_box zoe_frame_export_box(const zoe_frame_export *frame_export, uint32_t frame);

/* A field of `size` bytes that ends in a zero. A longer text is cut between characters. */
void zoe_quake_write_name(zoe_buffer *out, const char *name, size_t size);

#endif
