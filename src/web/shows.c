/* The shows that the page offers. */
#include "web/web.h"

#include "demos/demos.h"

#include <string.h>

const zoe_show_kind *zoe_web_show_at(uint32_t index)
{
    if (index < 2)
        return index ? &zoe_view_show : &zoe_compare_show;
#ifdef ZOE_WITHOUT_LESSONS
    return NULL;
#else
    return index == 2                     ? &zoe_lesson_menu
           : index - 3 < ZOE_LESSON_COUNT ? zoe_lessons[index - 3]
                                          : NULL;
#endif
}

const zoe_show_kind *zoe_web_show_named(const char *name, zoe_error *error)
{
    for (uint32_t i = 0; zoe_web_show_at(i); i++)
        if (strcmp(zoe_web_show_at(i)->name, name) == 0)
            return zoe_web_show_at(i);
    zoe_error_set(error, ZOE_BAD_USAGE, "there is no page called \"%s\"", name);
    return NULL;
}
