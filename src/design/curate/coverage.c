/* Which level of a pack uses which mechanic, as Markdown and as JSON. */
#include "design/curate/profile.h"

#include "base/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct lw_coverage {
    const lw_pack *pack;
    const lw_registry *registry;
    lw_profiles profiles;
    int first[LW_MAX_KINDS]; /* the level that brings in each kind, or -1 */
};

lw_status lw_coverage_adopt(const lw_pack *pack, lw_profiles *profiles, lw_coverage **coverage,
                            lw_error *error) {
    lw_coverage *made = malloc(sizeof *made);
    if (!made) {
        return lw_fail_memory(error);
    }
    *made = (lw_coverage){
        .pack = pack, .registry = lw_draft_registry(profiles->kinds), .profiles = *profiles};
    *profiles = (lw_profiles){0};
    for (int kind = 0; kind < LW_MAX_KINDS; kind++) {
        made->first[kind] = -1;
        for (int i = made->profiles.count - 1; i >= 0; i--) {
            if (lw_kind_set_has(&made->profiles.items[i].mechanics, kind)) {
                made->first[kind] = i;
            }
        }
    }
    *coverage = made;
    return LW_OK;
}

lw_status lw_coverage_create(const lw_pack *pack, const lw_registry *registry, lw_job *job,
                             lw_coverage **coverage, lw_error *error) {
    *coverage = NULL;
    lw_profiles profiles;
    lw_status status = lw_profile_pack(pack, registry, job, &profiles, error);
    if (status != LW_INVALID && profiles.kinds &&
        profiles.count == lw_pack_about(pack).level_count) {
        lw_status adopted = lw_coverage_adopt(pack, &profiles, coverage, error);
        status = adopted == LW_OK ? status : adopted;
    }
    lw_profiles_release(&profiles);
    return status;
}

void lw_coverage_destroy(lw_coverage *coverage) {
    if (coverage) {
        lw_profiles_release(&coverage->profiles);
        free(coverage);
    }
}

static const char *name_of(const lw_coverage *coverage, int level) {
    const lw_level *loaded = coverage->profiles.items[level].level;
    const char *name = loaded ? lw_level_about(loaded)->name : "";
    return *name ? name : lw_pack_level(coverage->pack, level).file;
}

static const char *mode_of(const lw_profile *profile) {
    return lw_level_about(profile->level)->mode == LW_MODE_WALK ? "walk" : "loop";
}

static const lw_error *no_verdict_of(const lw_profile *profile) {
    return profile->level ? lw_level_model(profile->level)->no_verdict : NULL;
}

/* Adds users' text so that it stays text in a Markdown table. */
static void add_escaped(lw_buffer *out, const char *text) {
    for (; *text; text++) {
        lw_buffer_text(out, strchr("\\`*_[]<>|&~$", *text) ? "\\" : "");
        lw_buffer_add(out, text, 1);
    }
}

static void add_level_row(lw_buffer *out, const lw_coverage *coverage, int level) {
    const lw_profile *profile = &coverage->profiles.items[level];
    lw_buffer_format(out, "| %d | %d | ", level + 1,
                     lw_pack_level(coverage->pack, level).chapter + 1);
    add_escaped(out, name_of(coverage, level));
    if (no_verdict_of(profile)) {
        lw_buffer_format(out, " | %s | | | | | |\n", no_verdict_of(profile)->message);
        return;
    }
    if (!profile->is_known || !profile->winnable) {
        lw_buffer_text(out, profile->is_known ? " | cannot be won | 0 | | | | |\n"
                                              : " | not solved in time | | | | | |\n");
        return;
    }
    lw_buffer_format(out, " | %s of %zu | ", mode_of(profile), profile->length);
    if (profile->routes < 0) {
        lw_buffer_text(out, "many");
    } else {
        lw_buffer_format(out, "%" PRId64, profile->routes);
    }
    const lw_difficulty *difficulty = &profile->difficulty;
    lw_buffer_format(out, " | %.1f | %.1f | %.1f%s |", difficulty->score, difficulty->reasoning,
                     difficulty->guesswork, difficulty->gave_up ? " or more" : "");
    for (int kind = 0, listed = 0; kind < lw_registry_count(coverage->registry); kind++) {
        if (lw_kind_set_has(&profile->mechanics, kind)) {
            const char *bold = coverage->first[kind] == level ? "**" : "";
            lw_buffer_format(out, "%s %s", listed++ ? "," : "", bold);
            add_escaped(out, lw_registry_kind(coverage->registry, kind)->name);
            lw_buffer_text(out, bold);
        }
    }
    lw_buffer_text(out, " |\n");
}

static void add_mechanic_row(lw_buffer *out, const lw_coverage *coverage, int kind) {
    lw_buffer_text(out, "| ");
    add_escaped(out, lw_registry_kind(coverage->registry, kind)->name);
    lw_buffer_format(out, " | %d |", coverage->first[kind] + 1);
    for (int i = 0; i < lw_pack_about(coverage->pack).chapter_count; i++) {
        lw_chapter chapter = lw_pack_chapter(coverage->pack, i);
        int uses = 0;
        for (int level = chapter.first; level < chapter.first + chapter.count; level++) {
            uses += lw_kind_set_has(&coverage->profiles.items[level].mechanics, kind);
        }
        if (uses) {
            lw_buffer_format(out, " %d", uses);
        }
        lw_buffer_text(out, " |");
    }
    lw_buffer_text(out, "\n");
}

char *lw_coverage_tables(const lw_coverage *coverage) {
    int chapters = lw_pack_about(coverage->pack).chapter_count;
    lw_buffer out = {0};
    lw_buffer_text(&out, "| mechanic | first level |");
    for (int i = 0; i < chapters; i++) {
        lw_buffer_format(&out, " ch. %d |", i + 1);
    }
    lw_buffer_text(&out, "\n| --- | --- |");
    for (int i = 0; i < chapters; i++) {
        lw_buffer_text(&out, " --- |");
    }
    lw_buffer_text(&out, "\n");
    for (int kind = 0; kind < lw_registry_count(coverage->registry); kind++) {
        if (coverage->first[kind] >= 0) {
            add_mechanic_row(&out, coverage, kind);
        }
    }
    lw_buffer_text(&out, "\n| level | chapter | name | solution | routes | computed difficulty | "
                         "to work out | to guess | mechanics (new in bold) |\n"
                         "| --- | --- | --- | --- | --- | --- | --- | --- | --- |\n");
    for (int i = 0; i < coverage->profiles.count; i++) {
        add_level_row(&out, coverage, i);
    }
    return lw_buffer_take(&out);
}

static void mechanics_json(lw_json *json, const char *key, const lw_coverage *coverage, int level,
                           bool only_new) {
    lw_json_array(json, key);
    for (int kind = 0; kind < lw_registry_count(coverage->registry); kind++) {
        if (lw_kind_set_has(&coverage->profiles.items[level].mechanics, kind) &&
            (!only_new || coverage->first[kind] == level)) {
            lw_json_string(json, NULL, lw_registry_kind(coverage->registry, kind)->name);
        }
    }
    lw_json_end_array(json);
}

char *lw_coverage_json(const lw_coverage *coverage) {
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_array(&json, "levels");
    for (int i = 0; i < coverage->profiles.count; i++) {
        const lw_profile *profile = &coverage->profiles.items[i];
        lw_pack_entry entry = lw_pack_level(coverage->pack, i);
        lw_json_object(&json, NULL);
        lw_json_string(&json, "file", entry.file);
        lw_json_string(&json, "name", name_of(coverage, i));
        lw_json_int(&json, "chapter", entry.chapter);
        if (!profile->is_known) {
            if (no_verdict_of(profile)) {
                lw_json_error(&json, "error", no_verdict_of(profile));
            } else {
                lw_json_bool(&json, "stopped", true);
            }
            lw_json_end_object(&json);
            continue;
        }
        lw_json_string(&json, "mode", mode_of(profile));
        lw_json_uint(&json, "length", profile->length);
        lw_json_int_or_null(&json, "routes", profile->routes);
        lw_json_real(&json, "difficulty", profile->difficulty.score);
        lw_json_real(&json, "reasoning", profile->difficulty.reasoning);
        lw_json_real(&json, "guesswork", profile->difficulty.guesswork);
        lw_json_real(&json, "tries", profile->difficulty.tries);
        lw_json_bool(&json, "gave_up", profile->difficulty.gave_up);
        mechanics_json(&json, "mechanics", coverage, i, false);
        mechanics_json(&json, "introduces", coverage, i, true);
        lw_json_end_object(&json);
    }
    lw_json_end_array(&json);
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}
