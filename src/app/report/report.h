/* A comparison as one self-contained HTML page. page.c lays it out, pictures.c renders for it,
 * charts.c draws its curves, and assets.c holds its style sheet and script. */
#ifndef ZOE_APP_REPORT_REPORT_H
#define ZOE_APP_REPORT_REPORT_H

#include "app/comparison.h"

/* Writes --out. The comparison must have curves; `clip` is the one of its clips that plays. */
bool zoe_report_write(zoe_session *session, const zoe_comparison *comparison, uint32_t clip);

#endif
