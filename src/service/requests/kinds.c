#include "service/request.h"

static const lw_request_option options[] = {{0}};

static lw_status serve(lw_report *report, lw_job *job, lw_error *error) {
    return report->request.registry ? LW_OK
                                    : lw_fail(error, LW_E_ARGUMENT, "kinds needs a registry");
}

static void write_option(lw_json *json, const lw_option *option) {
    lw_json_object(json, NULL);
    lw_json_string(json, "name", option->name);
    lw_json_string(json, "type", lw_option_type_name(option->type));
    lw_json_string(json, "default", option->fallback);
    lw_json_array(json, "choices");
    for (const char *const *choice = lw_option_choices(option); choice && *choice; choice++) {
        lw_json_string(json, NULL, *choice);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
}

void lw_json_kinds(lw_json *json, const char *key, const lw_registry *registry) {
    lw_json_array(json, key);
    for (int index = 0; index < lw_registry_count(registry); index++) {
        const lw_kind *kind = lw_registry_kind(registry, index);
        lw_json_object(json, NULL);
        lw_json_string(json, "name", kind->name);
        lw_json_string(json, "summary", kind->summary ? kind->summary : "");
        lw_json_string(json, "category", lw_category_name(kind->category));
        lw_json_string(json, "role", kind->category == LW_ACTOR ? lw_role_name(kind->role) : NULL);
        const lw_ruleset *ruleset = lw_registry_ruleset(registry);
        int layer = lw_registry_layer_of(registry, kind);
        lw_json_string(json, "layer", layer < 0 ? NULL : ruleset->layers[layer]);
        lw_json_int_or_null(json, "layer_index", layer);
        lw_json_bool(json, "ground",
                     ruleset->ground && lw_span_equals(lw_span_of(kind->name), ruleset->ground));
        lw_json_bool(json, "solid", kind->flags & LW_SOLID);
        /* Scenery: nothing happens on it or because of it. */
        lw_json_bool(json, "plain",
                     kind->category == LW_TILE && !kind->setup && !kind->blocks && !kind->enter &&
                         !kind->leave && !kind->harm && !kind->carry);
        lw_json_object(json, "glyphs");
        for (const lw_glyph *glyph = kind->glyphs; glyph && glyph->glyph; glyph++) {
            lw_json_string(json, (char[]){glyph->glyph, 0}, glyph->options ? glyph->options : "");
        }
        lw_json_end_object(json);
        lw_json_array(json, "options");
        for (int i = 0; i < lw_kind_option_count(kind); i++) {
            write_option(json, &kind->options[i]);
        }
        lw_json_end_array(json);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

static void write_report(lw_json *json, const lw_report *report) {
    lw_json_kinds(json, "kinds", report->request.registry);
}

const lw_request_type lw_kinds_request = {"kinds", options, serve, write_report, NULL};
