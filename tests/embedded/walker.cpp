// Uses the package as a C++ program would, and runs the examples' own frame.
#include "walk.h"

#include <cstdio>

static int covered;

static void count(const uint16_t *strip, int32_t)
{
    for (int i = 0; i < WALK_WIDTH * WALK_STRIP_ROWS; i++)
        covered += strip[i] != strip[0];
}

int main()
{
    const char *problem = walk_frame(1234, count);
    if (problem)
        std::puts(problem);
    return problem || covered < 4000 || covered > 12000;
}
