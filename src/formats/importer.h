/* The formats that we leave to Assimp, which runs in a program of its own: see src/import. */
#ifndef ZOE_FORMATS_IMPORTER_H
#define ZOE_FORMATS_IMPORTER_H

#include "formats/source.h"

#define ZOE_IMPORTER_EXTENSIONS ".fbx .dae .x .md5mesh .smd .bvh .mdl"
#define ZOE_IMPORTER_SECONDS 120 /* of processor time */

/* How the lines on the program's standard error begin. */
#define ZOE_IMPORTER_OPENED "read: "
#define ZOE_IMPORTER_WARNING "warning: "
#define ZOE_IMPORTER_ERROR "error: "

/* The program reads the file at `source->path` itself. The draft is still to be classified.
 * ZOE_UNSUPPORTED means that there is no such program, or no such file. */
bool zoe_importer_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

#endif
