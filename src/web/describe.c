/* A show's controls, text and figures as JSON, from which the page makes HTML. This runs in every
 * frame of the module that loads first, so it prints directly and builds no tree. */
#include "web/web.h"

#include "viewer/stage.h"

/* Starts a member, or with no key an item of a list. */
static void begin(zoe_buffer *out, const char *key)
{
    const uint8_t last = out->size ? out->data[out->size - 1] : '[';
    if (last != '[' && last != '{')
        zoe_buffer_u8(out, ',');
    if (key)
        zoe_buffer_print(out, "\"%s\":", key);
}

static void put_raw(zoe_buffer *out, const char *key, const char *json)
{
    begin(out, key);
    zoe_buffer_print(out, "%s", json);
}

static void put_text(zoe_buffer *out, const char *key, const char *text)
{
    put_raw(out, key, "\"");
    for (const char *at = text ? text : ""; *at; at++)
        if ((uint8_t)*at < ' ' || *at == '"' || *at == '\\')
            zoe_buffer_print(out, "\\u%04x", (unsigned)*at);
        else
            zoe_buffer_u8(out, (uint8_t)*at);
    zoe_buffer_u8(out, '"');
}

static void put_texts(zoe_buffer *out, const char *key, const char *const *texts, uint32_t count)
{
    put_raw(out, key, "[");
    for (uint32_t i = 0; i < count; i++)
        put_text(out, NULL, texts[i]);
    zoe_buffer_u8(out, ']');
}

static void put_number(zoe_buffer *out, const char *key, double number)
{
    begin(out, key);
    zoe_buffer_print(out, "%.7g", isfinite(number) ? number : 0);
}

static void put_flag(zoe_buffer *out, const char *key, bool flag)
{
    put_raw(out, key, flag ? "true" : "false");
}

static void put_color(zoe_buffer *out, zoe_color color)
{
    begin(out, "color");
    zoe_buffer_print(out, "\"#%02x%02x%02x\"", zoe_color_channel(color, ZOE_RED),
                     zoe_color_channel(color, ZOE_GREEN), zoe_color_channel(color, ZOE_BLUE));
}

static void put_rect(zoe_buffer *out, const char *key, zoe_rect rect)
{
    put_raw(out, key, "{");
    put_number(out, "x", rect.x);
    put_number(out, "y", rect.y);
    put_number(out, "width", rect.width);
    put_number(out, "height", rect.height);
    zoe_buffer_u8(out, '}');
}

void zoe_describe_shows(zoe_buffer *out)
{
    put_raw(out, NULL, "[");
    for (uint32_t i = 0; zoe_web_show_at(i); i++) {
        const zoe_show_kind *kind = zoe_web_show_at(i);
        put_raw(out, NULL, "{");
        put_text(out, "name", kind->name);
        put_text(out, "title", kind->title);
        put_text(out, "subject", kind->subject);
        zoe_buffer_u8(out, '}');
    }
    zoe_buffer_u8(out, ']');
}

static void put_control(zoe_buffer *out, const zoe_control *control)
{
    static const char *const kinds[] = {"slider", "toggle", "choice", "pad"};
    static const char *const places[] = {"sidebar", "toolbar", "drawer"};
    put_raw(out, NULL, "{");
    put_text(out, "kind", kinds[control->kind]);
    put_text(out, "place", control->step_seconds ? "steps" : places[control->place]);
    put_text(out, "name", control->name);
    put_text(out, "label", control->label);
    put_text(out, "key", (const char[]){control->key, '\0'});
    put_number(out, "step", control->step);
    put_color(out, control->color);
    put_texts(out, "choices", control->choices, control->choice_count);
    put_raw(out, "marks", "[");
    for (uint32_t i = 0; i < control->mark_count; i++) {
        put_raw(out, NULL, "{");
        put_text(out, "label", control->marks[i].label);
        put_number(out, "x", control->marks[i].x);
        put_number(out, "y", control->marks[i].y);
        zoe_buffer_u8(out, '}');
    }
    zoe_buffer_print(out, "]}");
}

void zoe_describe_controls(zoe_buffer *out, const zoe_page *page)
{
    put_raw(out, NULL, "[");
    for (uint32_t i = 0; i < page->control_count; i++)
        put_control(out, &page->controls[i]);
    zoe_buffer_u8(out, ']');
}

static void put_value(zoe_buffer *out, const zoe_control *control)
{
    put_raw(out, NULL, "{");
    put_number(out, "value", control->value);
    put_number(out, "y", control->y);
    put_number(out, "low", control->low);
    put_number(out, "high", control->high);
    put_flag(out, "disabled", control->disabled);
    if (control->kind == ZOE_SLIDER)
        put_text(out, "text", zoe_slider_text(control).text);
    zoe_buffer_u8(out, '}');
}

static void put_readout(zoe_buffer *out, const zoe_readout *readout)
{
    static const char *const kinds[] = {"text", "meter", "check"};
    put_raw(out, NULL, "{");
    put_text(out, "kind", kinds[readout->kind]);
    put_text(out, "label", readout->label);
    put_text(out, "value", readout->value);
    put_text(out, "help", readout->help);
    put_number(out, "amount", readout->amount);
    put_color(out, readout->color);
    zoe_buffer_u8(out, '}');
}

static void put_table(zoe_buffer *out, const zoe_panel_table *table)
{
    static const char *const kinds[] = {"numbers", "named", "definitions"};
    put_raw(out, "table", "{");
    put_text(out, "kind", kinds[table->kind]);
    put_text(out, "title", table->title);
    put_number(out, "marked", table->marked_row);
    put_raw(out, "rows", "[");
    for (uint32_t row = 0; row < table->row_count; row++)
        put_texts(out, NULL, &table->cells[(size_t)row * table->column_count], table->column_count);
    zoe_buffer_print(out, "]}");
}

static void put_panel(zoe_buffer *out, const zoe_panel *panel)
{
    static const char *const layouts[] = {"plain", "dense", "thumbnail", "text"};
    put_raw(out, NULL, "{");
    put_text(out, "layout", layouts[panel->layout]);
    put_rect(out, "rect", panel->rect);
    put_rect(out, "picture", panel->picture_rect);
    put_text(out, "heading", panel->heading);
    put_text(out, "note", panel->note);
    put_text(out, "description", panel->description);
    put_text(out, "group", panel->group);
    put_text(out, "opens", panel->opens ? panel->opens->name : NULL);
    put_flag(out, "sets", panel->sets != NULL);
    put_flag(out, "selected", panel->selected);
    put_color(out, panel->color);
    put_table(out, &panel->table);
    put_raw(out, "readouts", "[");
    for (uint32_t i = 0; i < panel->readout_count; i++)
        put_readout(out, &panel->readouts[i]);
    zoe_buffer_u8(out, ']');
    put_raw(out, "labels", "[");
    for (uint32_t i = 0; i < panel->label_count; i++) {
        put_raw(out, NULL, "{");
        put_text(out, "text", panel->labels[i].text);
        put_number(out, "across", panel->labels[i].across);
        put_number(out, "down", panel->labels[i].down);
        put_color(out, panel->labels[i].color);
        zoe_buffer_u8(out, '}');
    }
    zoe_buffer_print(out, "]}");
}

void zoe_describe_page(zoe_buffer *out, const zoe_page *page, const char *state, bool idle)
{
    put_raw(out, NULL, "{");
    put_text(out, "name", page->kind->name);
    put_text(out, "subtitle", page->subtitle);
    put_text(out, "caption", page->caption);
    put_text(out, "help", page->help);
    put_text(out, "message", page->message);
    put_text(out, "state", state);
    put_number(out, "seconds", page->seconds);
    put_number(out, "loopSeconds", page->loop_position);
    put_number(out, "length", page->timeline_seconds);
    put_number(out, "speed", page->speed);
    put_flag(out, "paused", page->paused);
    put_flag(out, "scripted", page->scripted);
    put_flag(out, "busy", page->busy);
    put_flag(out, "idle", idle);
    put_raw(out, "values", "[");
    for (uint32_t i = 0; i < page->control_count; i++)
        put_value(out, &page->controls[i]);
    zoe_buffer_u8(out, ']');
    put_raw(out, "panels", "[");
    for (uint32_t i = 0; i < page->panel_count; i++)
        put_panel(out, &page->panels[i]);
    zoe_buffer_print(out, "]}");
}
