/* Prints the name of the clip that a comparison shows, for the benchmark to bake. */
#include "bake/default_clip.h"
#include "assets/character.h"
#include "formats/load.h"

#include <stdio.h>

int main(int count, char **arguments)
{
    zoe_error error = {0};
    zoe_model *model = count > 1 ? zoe_load_model(&(zoe_load){arguments[1]}, &zoe_heap, &error)
                                 : zoe_character_create(&zoe_heap, &error);
    if (!model) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const uint32_t clip = zoe_default_clip(model);
    puts(clip < model->clip_count ? model->clips[clip].name : "");
    zoe_model_destroy(model);
    return 0;
}
