#include "app/baking.h"

#include "app/cli/selection.h"
#include "measure/quantities.h"

zoe_bake_options zoe_options_for(zoe_session *session, zoe_technique technique, zoe_clip_set clips)
{
    const zoe_request *request = &session->request;
    zoe_progress_begin(&session->progress, "baking");
    return (zoe_bake_options){technique,
                              clips,
                              request->choices,
                              request->look,
                              .target = request->target,
                              .borrow_images = true,
                              .workers = session->workers,
                              .simd = request->simd,
                              .on_progress = zoe_progress_report,
                              .user = &session->progress};
}

static void begin(zoe_session *session, const char *task, const zoe_bake_options *options)
{
    zoe_progress_begin(&session->progress, zoe_text(&session->arena, "%s %s", task,
                                                    zoe_technique_name(options->technique)));
}

zoe_model *zoe_session_bake(zoe_session *session, const zoe_model *source,
                            const zoe_bake_options *options)
{
    begin(session, "baking", options);
    return zoe_bake(source, options, session->error);
}

const zoe_budget *zoe_session_search(zoe_session *session, const zoe_model *source,
                                     const zoe_bake_options *options, zoe_limits limits)
{
    zoe_budget *budget = ZOE_NEW(&session->arena, zoe_budget, 1);
    begin(session, "trying sizes of", options);
    const bool found = budget ? zoe_limits_search(source, options, limits, budget, session->error)
                              : zoe_fail_memory(session->error);
    return found ? budget : NULL;
}

const char *zoe_limits_title(zoe_session *session, zoe_limits limits)
{
    const size_t sizes[] = {limits.budget, limits.fit, limits.ram};
    const char *const nouns[] = {"before textures", "in all", "of RAM"};
    zoe_buffer title = {&session->arena};
    for (size_t i = 0; i < ZOE_COUNT(sizes); i++)
        if (sizes[i])
            zoe_buffer_print(&title, "%s%s %s", title.size ? " and " : "",
                             zoe_amount_in(ZOE_IN_BYTES, (double)sizes[i]).text, nouns[i]);
    return zoe_text_of(&title);
}

const char *zoe_reproducing_flags(zoe_session *session, const zoe_bake_options *options)
{
    const zoe_request *request = &session->request;
    zoe_buffer flags = {&session->arena};
    zoe_buffer_print(&flags, "%s", zoe_bake_flags_for(options).text);
    if (!zoe_techniques[options->technique].has_mesh && request->style)
        zoe_buffer_print(&flags, " --style %s", request->style);
    if (request->cell.width)
        zoe_buffer_print(&flags, " --cell %dx%d", request->cell.width, request->cell.height);
    zoe_buffer_print(&flags, "%s",
                     zoe_or_empty(zoe_preparation_flags(&request->preparation, &session->arena)));
    zoe_buffer_print(&flags, "%s", zoe_clip_set_flags(session, options->clips));
    return zoe_text_of(&flags);
}
