/* What the page's WebAssembly modules share. */
#ifndef ZOE_WEB_WEB_H
#define ZOE_WEB_WEB_H

#include "formats/io/bytes.h"
#include "viewer/host.h"
#include "web/imports.h"

/* ---- shows.c ---- */

/* The comparison, the viewer, the menu and then the lessons. NULL past the last. */
const zoe_show_kind *zoe_web_show_at(uint32_t index);
const zoe_show_kind *zoe_web_show_named(const char *name, zoe_error *error);

/* ---- describe.c: each appends one JSON value ---- */

void zoe_describe_shows(zoe_buffer *out);
void zoe_describe_controls(zoe_buffer *out, const zoe_page *page); /* what never changes */
void zoe_describe_page(zoe_buffer *out, const zoe_page *page, const char *state, bool idle);

/* ---- The program's own main(), under another name ---- */

int zoe_program_main(int count, char **arguments);

#endif
