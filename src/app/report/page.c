/* The report's sections, in the order of the page. Every text that comes from a model or the
 * command line passes through zoe_html_text(). */
#include "app/cli/selection.h"
#include "app/report/parts.h"
#include "app/report/report.h"
#include "measure/excerpt.h"
#include "ui/theme.h"

#include <string.h>

static const zoe_entry *first(const zoe_report *report)
{
    return report->comparison->entries;
}

static const zoe_entry *end(const zoe_report *report)
{
    return report->comparison->entries + ZOE_TECHNIQUE_COUNT;
}

/* NaN where there is none. */
static double figure_of(const zoe_entry *entry, zoe_quantity quantity)
{
    return entry->obstacle ? NAN : zoe_quantity_value(&entry->measurement, quantity);
}

/* ---- Text and pictures ---- */

const char *zoe_html_text(zoe_report *report, const char *text)
{
    zoe_buffer safe = {report->html.arena};
    for (text = zoe_printable(safe.arena, text); *text; text++)
        if (strchr("&<>\"'", *text))
            zoe_buffer_print(&safe, "&#%d;", *text);
        else
            zoe_buffer_u8(&safe, (uint8_t)*text);
    return zoe_text_of(&safe);
}

static const char *name_of(zoe_report *report, const zoe_entry *entry)
{
    return zoe_text(report->html.arena, "<span class='name %s'>%s</span>", zoe_entry_name(entry),
                    zoe_entry_name(entry));
}

static void add_data_address(zoe_report *report, const char *type, const zoe_buffer *file)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    zoe_html(report, "data:image/%s;base64,", type);
    uint8_t *out = zoe_buffer_extend(&report->html, (file->size + 2) / 3 * 4);
    for (size_t at = 0; out && at < file->size; at += 3) {
        const size_t count = ZOE_MIN(file->size - at, 3u);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)file->data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            *out++ = (uint8_t)(i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
}

static const char *css_color(zoe_report *report, zoe_color color)
{
    return zoe_text(report->html.arena, "#%02x%02x%02x", zoe_color_channel(color, ZOE_RED),
                    zoe_color_channel(color, ZOE_GREEN), zoe_color_channel(color, ZOE_BLUE));
}

/* ---- The heading and the advice ---- */

static void add_head(zoe_report *report)
{
    zoe_html(report,
             "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
             "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
             "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; "
             "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
             "<title>%s in five techniques</title>\n<style>\n",
             zoe_html_text(report, report->session->name));
    zoe_html(report,
             ":root { --backdrop: %s; --card: %s; --groove: %s; --ink: %s; --soft: %s;\n"
             "  --shape: %d / %d; --heat: linear-gradient(90deg",
             css_color(report, ZOE_BACKDROP), css_color(report, ZOE_CARD),
             css_color(report, ZOE_GROOVE), css_color(report, ZOE_INK),
             css_color(report, ZOE_SOFT_INK), ZOE_REPORT_WIDTH, ZOE_REPORT_HEIGHT);
    for (int i = 0; i <= 12; i++)
        zoe_html(report, ", %s", css_color(report, zoe_heat_color((float)i / 12)));
    zoe_html(report, ") }\n");
    for (const zoe_entry *entry = first(report); entry < end(report); entry++)
        zoe_html(report, ".%s { --hue: %s }\n", zoe_entry_name(entry),
                 css_color(report, zoe_techniques[entry->options.technique].color));
    zoe_html(report, "%s</style>\n", zoe_report_style);
}

static void add_heading(zoe_report *report)
{
    zoe_session *session = report->session;
    const zoe_model *model = session->model;
    zoe_html(report, "<h1>%s in five techniques</h1>\n<p>Authored as %s",
             zoe_html_text(report, session->name), zoe_technique_name(model->technique));
    if (zoe_model_traits(model)->has_mesh)
        zoe_html(
            report, ", with %s",
            zoe_counted(&session->arena, zoe_model_triangle_count(model), "triangle", "triangles"));
    zoe_html(report, ". Measured over %s",
             zoe_html_text(report, zoe_clip_set_title(session, report->comparison->clips)));
    if (zoe_has_limits(report->comparison->limits))
        zoe_html(report, ", within %s", zoe_limits_title(session, report->comparison->limits));
    zoe_html(report, ".");
    const zoe_comparison *comparison = report->comparison;
    if (comparison->stretch > 0)
        zoe_html(report,
                 " The advised bake is measured whole. The other figures are estimates, from the "
                 "first %.0f of %.0f seconds.",
                 zoe_clip_set_seconds(comparison->source, comparison->clips),
                 zoe_clip_set_seconds(model, comparison->clips));
    for (const zoe_entry *entry = first(report); entry < end(report); entry++)
        if (entry->flattered)
            zoe_html(report, " That flatters %s, so it is not advised; --fit measures it whole.",
                     name_of(report, entry));
    zoe_html(report, "</p>\n");
}

/* The model's name as one word of a shell command. */
static const char *model_operand(zoe_session *session)
{
    zoe_buffer word = {&session->arena};
    if (!session->request.model)
        return "";
    zoe_buffer_print(&word, "'%s", session->name[0] == '-' ? "./" : "");
    for (const char *at = session->name; *at; at++)
        if (*at == '\'')
            zoe_buffer_print(&word, "'\\''");
        else
            zoe_buffer_u8(&word, (uint8_t)*at);
    zoe_buffer_print(&word, "' ");
    return zoe_text_of(&word);
}

static void add_film(zoe_report *report, const char *name, const zoe_buffer *film)
{
    zoe_html(report,
             "<div class='film' role='img' aria-label='%s, playing' style='background-image: url(",
             name);
    add_data_address(report, "gif", film);
    zoe_html(report, ")'></div></figure>\n");
}

static void add_advice(zoe_report *report, const zoe_advice *advice)
{
    zoe_session *session = report->session;
    const zoe_entry *best = &report->advised;
    if (!best->model) {
        zoe_html(report, "<section class='card advice'><p>%s</p></section>\n",
                 zoe_html_text(report, advice->reason));
        return;
    }
    zoe_html(report,
             "<section class='card advice %s'><div><h2>Use %s</h2>\n<p>%s</p>\n<code>zoetrope bake "
             "%s%s --out baked.zoe</code>\n",
             zoe_entry_name(best), name_of(report, best), zoe_html_text(report, advice->reason),
             zoe_html_text(report, model_operand(session)),
             zoe_html_text(report, zoe_candidate_flags(session, &advice->best)));
    if (!(zoe_backend_for(best->options.technique)->capabilities & ZOE_CAN_MASK))
        zoe_html(report, "<p>It has no skeleton, so it cannot mix clips by joint or use IK.</p>");
    zoe_html(report, "</div>\n<div class='pair'><figure><figcaption>The source</figcaption>");
    add_film(report, "The source", &report->source_film);
    zoe_html(report, "<figure><figcaption>This bake<span>%s</span></figcaption>",
             zoe_quantity_text(&best->measurement, ZOE_SHIPPED_BYTES).text);
    add_film(report, "The advised bake", &report->advised_film);
    zoe_html(report, "</div></section>\n");
}

/* ---- Rows of five ---- */

/* Opens a card, and says whether a picture should follow. */
static bool begin_card(zoe_report *report, const zoe_entry *entry, const char *note,
                       const char *absence)
{
    absence = entry->obstacle ? entry->obstacle : absence;
    zoe_html(report, "<figure class='card'><figcaption>%s<span>%s</span></figcaption>",
             name_of(report, entry), absence ? "" : note);
    if (absence)
        zoe_html(report, "<div class='absent'>%s</div></figure>\n", zoe_html_text(report, absence));
    return !absence;
}

static void add_films(zoe_report *report)
{
    zoe_session *session = report->session;
    const zoe_limits limits = report->comparison->limits;
    zoe_html(report, "<h2>The five, in step</h2>\n<p>%s</p>\n<div class='five'>\n",
             zoe_has_limits(limits)
                 ? "Each is the best of its technique within the limits."
                 : "They are baked like for like: all triangles and textures, and equal precision, "
                   "unless other choices were given. The curves further down try others.");
    for (const zoe_entry *entry = first(report); entry < end(report); entry++) {
        const char *note = zoe_text(&session->arena, "%s%s", entry->fits ? "" : "too large: ",
                                    zoe_quantity_text(&entry->measurement, ZOE_SHIPPED_BYTES).text);
        if (begin_card(report, entry, note, NULL))
            add_film(report, zoe_entry_name(entry),
                     &report->pictures[entry->options.technique].film);
    }
    zoe_html(report, "</div></div>\n");
    if (report->frame_count == 1)
        return;
    const bool cut = report->film_seconds < session->model->clips[report->clip].duration_seconds;
    zoe_html(report,
             "<div class='player'><button>Play</button>"
             "<input type='range' max='%u' value='0' aria-label='Frame'><output></output>"
             "<span>%s%s</span></div>\n<script>\n%s</script>\n",
             report->frame_count - 1, cut ? "the start of " : "",
             zoe_html_text(report, zoe_clip_title(session, report->clip)), zoe_report_script);
}

static void add_heat_row(zoe_report *report, bool of_pixels)
{
    zoe_arena *arena = report->html.arena;
    zoe_html(report, "<div class='five'>\n");
    for (const zoe_entry *entry = first(report); entry < end(report); entry++) {
        const zoe_measurement *m = &entry->measurement;
        const zoe_report_pictures *pictures = &report->pictures[entry->options.technique];
        const char *note = of_pixels
                               ? zoe_percent(arena, m->visible_error)
                               : zoe_text(arena, "up to %s", zoe_percent(arena, m->worst_error));
        if (!begin_card(report, entry, note,
                        of_pixels || m->has_vertex_error ? NULL : "Sprites have no vertices."))
            continue;
        zoe_html(report, "<img alt='Where the %s of %s are off' src='",
                 of_pixels ? "pixels" : "vertices", zoe_entry_name(entry));
        add_data_address(report, "png", of_pixels ? &pictures->pixel_heat : &pictures->vertex_heat);
        zoe_html(report, "'></figure>\n");
    }
    zoe_html(report, "</div>\n<div class='scale'>%s<i></i>%s</div>\n",
             of_pixels ? "hardly seen" : "0",
             of_pixels ? "plain to see"
                       : zoe_text(arena, "%s or more", zoe_percent(arena, report->reddest_error)));
}

static void add_heat_maps(zoe_report *report)
{
    zoe_html(report, "<h2>Where each goes wrong</h2>\n"
                     "<h3>Visible error, in the view where it is greatest</h3>\n");
    add_heat_row(report, true);
    if (!zoe_model_traits(report->session->model)->has_mesh)
        return;
    zoe_html(report, "<h3>How far each vertex strays at its worst, shown on the rest pose</h3>\n");
    add_heat_row(report, false);
}

/* ---- The table ---- */

static void add_figure_row(zoe_report *report, zoe_quantity quantity)
{
    const bool leads = quantity == ZOE_SHIPPED_BYTES || quantity == ZOE_VISIBLE_ERROR ||
                       quantity == ZOE_TARGET_FPS;
    double most = 1e-9;
    bool shown = false;
    for (const zoe_entry *entry = first(report); entry < end(report); entry++) {
        most = fmax(most, figure_of(entry, quantity));
        shown |= !entry->obstacle && zoe_quantity_is_shown(&entry->measurement, quantity);
    }
    if (!shown)
        return;
    zoe_html(report, "%s<th>%s<small>%s</small>", leads ? "<tbody><tr class='lead'>" : "<tr>",
             zoe_quantities[quantity].title,
             zoe_html_text(report, zoe_quantities[quantity].explanation));
    for (const zoe_entry *entry = first(report); entry < end(report); entry++) {
        const double value = figure_of(entry, quantity);
        if (isnan(value))
            zoe_html(report, "<td class='no'>–");
        else
            zoe_html(report, "<td>%s", zoe_quantity_text(&entry->measurement, quantity).text);
        if (leads && !isnan(value))
            zoe_html(report, "<div class='bar %s' style='width: %.1f%%'></div>",
                     zoe_entry_name(entry), 100 * value / most);
    }
    zoe_html(report, "\n");
}

static void add_table(zoe_report *report)
{
    zoe_html(report,
             "<h2>What each costs, loses and can do</h2>\n<p>%s</p>\n<div class='card wide'><table "
             "class='figures'><thead><tr><th>",
             zoe_reference_remark);
    for (const zoe_entry *entry = first(report); entry < end(report); entry++)
        zoe_html(report, "<th>%s", name_of(report, entry));
    for (uint32_t quantity = 0; quantity < ZOE_QUANTITY_COUNT; quantity++)
        add_figure_row(report, (zoe_quantity)quantity);
    zoe_html(report, "<tbody>");
    for (uint32_t a = 0; a < ZOE_ABILITY_COUNT; a++) {
        zoe_html(report, "<tr><th>%s<small>%s</small>", zoe_abilities[a].title,
                 zoe_html_text(report, zoe_abilities[a].explanation));
        for (const zoe_entry *entry = first(report); entry < end(report); entry++)
            zoe_html(report, "%s",
                     zoe_is_able(entry->options.technique, &zoe_abilities[a])
                         ? "<td>yes"
                         : "<td class='no'>no");
        zoe_html(report, "\n");
    }
    zoe_html(report, "</table></div>\n");
}

/* ---- Size against error ---- */

/* The best at each size, doubling from a kilobyte. */
static void add_budgets(zoe_report *report)
{
    const zoe_comparison *comparison = report->comparison;
    if (!zoe_comparison_best_within(comparison, comparison->reach).entry)
        return;
    zoe_html(report, "<div class='card wide budgets'><table><thead><tr><th>Within<th>Use<th>To "
                     "ship<th>Error<th>Flags for bake<tbody>\n");
    for (size_t bytes = 0, previous = 0; bytes < comparison->reach;) {
        bytes = (size_t)ZOE_MIN(ZOE_MAX(2 * (uint64_t)bytes, 1000u), comparison->reach);
        const zoe_candidate best = zoe_comparison_best_within(comparison, bytes);
        const zoe_measurement *m = &best.point.measurement;
        if (!best.entry || best.point.file_bytes == previous)
            continue;
        previous = best.point.file_bytes;
        zoe_html(report, "<tr><td>%s<td>%s<td>%s<td>%s<td><code>%s</code>\n",
                 zoe_bytes_figure(bytes).text, name_of(report, best.entry),
                 zoe_bytes_figure(previous).text, zoe_quantity_text(m, ZOE_VISIBLE_ERROR).text,
                 zoe_html_text(report, zoe_candidate_flags(report->session, &best)));
    }
    zoe_html(report, "</table></div>\n");
}

static void add_curves(zoe_report *report)
{
    zoe_html(report,
             "<h2>Size against error, and against length</h2>\n"
             "<p>Encoding changes the ranking. Each dot is the best bake that was found at "
             "its size; point at one for its flags. The rings are the bakes above. Lower "
             "left is better. %s</p>\n<div class='key'>",
             zoe_comparison_growth(report->session, report->comparison));
    for (const zoe_entry *entry = first(report); entry < end(report); entry++)
        if (!entry->obstacle)
            zoe_html(report, "%s", name_of(report, entry));
    zoe_html(report, "</div>\n<div class='charts'>\n");
    zoe_report_error_chart(report);
    zoe_report_growth_chart(report);
    zoe_html(report, "</div>\n");
    add_budgets(report);
}

bool zoe_report_write(zoe_session *session, const zoe_comparison *comparison, uint32_t clip)
{
    zoe_report report = {session, comparison, {&session->arena}, clip};
    zoe_advice advice = zoe_comparison_advise(session, comparison);
    if ((advice.best.entry && !zoe_advice_bake(session, comparison, &advice, &report.advised)) ||
        !zoe_report_render(&report))
        return false;
    add_head(&report);
    add_heading(&report);
    const uint32_t columns = ZOE_MIN(report.frame_count, ZOE_FILM_COLUMNS);
    zoe_html(&report,
             "<div id='films' data-frames='%u' data-columns='%u' data-seconds='%g' "
             "style='--columns: %u'>\n",
             report.frame_count, columns, report.film_seconds, columns);
    add_advice(&report, &advice);
    add_films(&report);
    add_table(&report);
    add_curves(&report);
    add_heat_maps(&report);
    zoe_html(&report,
             "<footer><p>Made by Zoetrope %s. Times are for one actor, %d pixels square, on one "
             "thread with %s instructions, on the machine that made this page. The other figures "
             "are the same on every machine.</p></footer>\n</html>\n",
             ZOE_VERSION, ZOE_MEASURE_SIDE, zoe_simd_name(session->request.simd));
    return zoe_session_write_out(session, &report.html);
}
