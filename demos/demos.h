/* The lessons. Each is a kind of show, with a `name` and a one-line `summary`: give it to
 * zoe_show_create(). Every lesson takes the user's model in its settings. If that model lacks what
 * the lesson is about, such as a skin, creating the show fails with ZOE_UNSUPPORTED. */
#ifndef ZOE_DEMOS_DEMOS_H
#define ZOE_DEMOS_DEMOS_H

#include "viewer/stage.h"

#define ZOE_LESSON_COUNT 19u

/* In the order of the course. */
extern const zoe_show_kind *const zoe_lessons[ZOE_LESSON_COUNT];

/* Shows them all, and opens the one that is picked. Its name is "menu". */
extern const zoe_show_kind zoe_lesson_menu;

const zoe_show_kind *zoe_lesson_find(const char *name); /* or NULL */

#endif
