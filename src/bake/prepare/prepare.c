#include "bake/prepare/prepare.h"

#include "asset/draft.h"

zoe_model *zoe_prepare(const zoe_model *source, const zoe_preparation *preparation,
                       const zoe_prepare_options *options, zoe_error *error)
{
    if (preparation->count) {
        zoe_error_set(error, ZOE_UNSUPPORTED, "--%s is not supported",
                      zoe_edit_options[preparation->edits[0].kind].flag);
        return NULL;
    }
    zoe_draft draft = zoe_draft_create(options->allocator ? options->allocator : &zoe_heap);
    zoe_model *model =
        zoe_draft_from_model(&draft, source, error) ? zoe_model_build(&draft, error) : NULL;
    zoe_draft_destroy(&draft);
    return model;
}
