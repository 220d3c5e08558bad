/* The shows that the page offers. */
#include "web/web.h"

#include "demos/demos.h"

#include <string.h>

const zoe_show_kind *zoe_web_show_at(uint32_t index)
{
    const zoe_show_kind *const first[] = {&zoe_compare_show, &zoe_view_show, &zoe_lesson_menu};
    if (index < ZOE_COUNT(first))
        return first[index];
    index -= (uint32_t)ZOE_COUNT(first);
    return index < ZOE_LESSON_COUNT ? zoe_lessons[index] : NULL;
}

const zoe_show_kind *zoe_web_show_named(const char *name, zoe_error *error)
{
    for (uint32_t i = 0; zoe_web_show_at(i); i++)
        if (strcmp(zoe_web_show_at(i)->name, name) == 0)
            return zoe_web_show_at(i);
    zoe_error_set(error, ZOE_BAD_USAGE, "there is no page called \"%s\"", name);
    return NULL;
}
