#include "design/analyze/happenings.h"

#include "design/intent/replay.h"
#include "design/tasks.h"
#include "model/model.h"
#include "model/story.h"

#include <stdlib.h>
#include <string.h>

/* Counting multiplies the states, so a count that needs more than this is left off the list. It is
 * less for a maze of switches, whose other questions are answered at once on its graph. */
#define MEMORY_FOR_A_COUNT ((size_t)8 << 20)
#define MEMORY_FOR_A_COUNT_IN_A_MAZE ((size_t)1 << 20)

typedef struct sighting {
    lw_verb verb;
    const lw_kind *actor, *other;
    int64_t times;
    int asked; /* the times that its line asks for */
} sighting;

typedef struct survey {
    const lw_level *level;
    lw_questions questions, counts;
    lw_analysis *analysis;
    sighting seen[LW_MAX_LISTED_HAPPENINGS], listed[LW_MAX_LISTED_HAPPENINGS];
    size_t seen_count;
    lw_kind_list heroes; /* which count as one; none if there are too many kinds of them to list */
} survey;

static void note(survey *self, lw_verb verb, const lw_kind *actor, const lw_kind *other) {
    actor = lw_list_has(&self->heroes, actor) ? self->heroes.any_of[0] : actor;
    for (sighting *known = self->seen; known < self->seen + self->seen_count; known++) {
        if (known->verb == verb && known->actor == actor && known->other == other) {
            known->times++;
            return;
        }
    }
    if (self->seen_count < LW_MAX_LISTED_HAPPENINGS) {
        self->seen[self->seen_count++] = (sighting){verb, actor, other, 1, 1};
    }
}

/* Walking, turning, shooting at nobody and bumping into walls are not news. */
static bool is_news(const lw_event *event, const lw_kind *agent) {
    return event->matters || (agent && !(agent->flags & LW_SOLID));
}

static void note_entries(survey *self, const lw_event *move) {
    const lw_draft *draft = lw_level_draft(self->level);
    const char *ground = lw_registry_ruleset(lw_draft_registry(draft))->ground;
    lw_stack stack = lw_draft_stack(draft, move->to);
    for (int i = 0; i < stack.count; i++) {
        const lw_kind *kind = stack.pieces[i]->kind;
        if (kind->category != LW_ACTOR && !(kind->flags & LW_DECORATION) &&
            !(ground && strcmp(kind->name, ground) == 0)) {
            note(self, LW_VERB_ENTER, move->kind, kind);
        }
    }
}

static void note_tick(void *user, const lw_events *events) {
    for (size_t i = 0; i < events->count; i++) {
        const lw_event *event = &events->items[i];
        const lw_kind *agent = lw_event_agent(event);
        for (lw_verb verb = 0; event->kind && verb < LW_VERB_SWITCH; verb++) {
            if (lw_verb_tells(verb, event) && is_news(event, agent)) {
                note(user, verb, event->kind, agent);
            }
        }
        if (event->kind && event->type == LW_EVENT_MOVE) {
            note_entries(user, event);
        }
    }
}

/* That a crate enters a rune goes without saying, if it is teleported by one. */
static bool goes_without_saying(const survey *self, const sighting *entry) {
    for (size_t i = 0; entry->verb == LW_VERB_ENTER && i < self->seen_count; i++) {
        const sighting *told = &self->seen[i];
        if (told != entry && told->verb != LW_VERB_STOP && told->actor == entry->actor &&
            told->other == entry->other) {
            return true;
        }
    }
    return false;
}

/* How often a crate is pushed, or ice is crossed, says how far and not what. */
static bool is_worth_counting(const sighting *entry) {
    bool is_travel = entry->verb == LW_VERB_PUSH || entry->verb == LW_VERB_MOVE ||
                     entry->verb == LW_VERB_ENTER || entry->verb == LW_VERB_STOP ||
                     entry->verb == LW_VERB_ATTACK || entry->verb == LW_VERB_BREAK ||
                     entry->verb == LW_VERB_SWITCH_OFF ||
                     (entry->verb == LW_VERB_TELEPORT && !entry->other);
    return !is_travel && entry->times > 1 && entry->times <= LW_MAX_TIMES;
}

static lw_happening happening_of(const survey *self, const sighting *entry) {
    bool is_hero = lw_list_has(&self->heroes, entry->actor);
    return (lw_happening){.verb = entry->verb,
                          .actor = is_hero ? self->heroes : lw_list_of(entry->actor),
                          .other = lw_list_of(entry->other),
                          .times = entry->asked};
}

static bool list(survey *self, sighting entry, int asked) {
    lw_analysis *analysis = self->analysis;
    if (analysis->happening_count == LW_MAX_LISTED_HAPPENINGS) {
        return true;
    }
    entry.asked = asked;
    lw_happening happening = happening_of(self, &entry);
    lw_buffer line = {0};
    lw_happening_write(&happening, &line);
    lw_happening_need need = {.line = lw_buffer_take(&line), .times = entry.times};
    const lw_level_info *info = lw_level_about(self->level);
    for (int i = 0; need.line && i < info->required_count; i++) {
        need.required |= lw_span_is(lw_span_of(info->required[i].text), need.line);
    }
    self->listed[analysis->happening_count] = entry;
    analysis->happenings[analysis->happening_count] = need;
    analysis->happening_count += need.line != NULL;
    return need.line != NULL;
}

static lw_status judge(void *user, size_t index, lw_job *job, lw_error *error) {
    const survey *self = user;
    lw_happening_need *need = &self->analysis->happenings[index];
    lw_requirement requirement = {.count = 1,
                                  .happenings = {happening_of(self, &self->listed[index])}};
    return lw_ask(self->listed[index].asked > 1 ? &self->counts : &self->questions, &requirement,
                  job, &need->answer, error);
}

static void drop_open_counts(const survey *self) {
    lw_analysis *analysis = self->analysis;
    size_t kept = 0;
    for (size_t i = 0; i < analysis->happening_count; i++) {
        if (analysis->happenings[i].answer.judged || self->listed[i].asked == 1) {
            analysis->happenings[kept++] = analysis->happenings[i];
        } else {
            free(analysis->happenings[i].line);
        }
    }
    analysis->happening_count = kept;
}

static lw_status limit_counts(survey *self, lw_job *job, lw_error *error) {
    const lw_model *model = lw_level_model(self->level);
    void *context;
    if (!lw_model_open(model, job, &context)) {
        return lw_job_fail(job, error);
    }
    lw_graph graph;
    bool is_maze = lw_level_about(self->level)->mode == LW_MODE_WALK && model->graph &&
                   model->graph(context, model->start, &graph);
    lw_model_close(model, context);
    self->counts.memory_each = is_maze ? MEMORY_FOR_A_COUNT_IN_A_MAZE : MEMORY_FOR_A_COUNT;
    return LW_OK;
}

static lw_kind_list list_heroes(const lw_registry *registry) {
    lw_kind_list heroes = {.text = "the hero"};
    for (int i = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        if (lw_is_hero(kind) && heroes.count == LW_MAX_PALETTE) {
            return (lw_kind_list){0};
        }
        if (lw_is_hero(kind)) {
            heroes.any_of[heroes.count++] = kind;
        }
    }
    return heroes;
}

lw_status lw_judge_happenings(const lw_questions *questions, lw_commands win, lw_job *job,
                              lw_analysis *analysis, lw_error *error) {
    const lw_level *level = questions->level;
    survey self = {level, *questions, *questions, .analysis = analysis};
    self.heroes = list_heroes(lw_draft_registry(lw_level_draft(level)));
    LW_TRY(limit_counts(&self, job, error));
    LW_TRY(lw_replay_events(level, win, note_tick, &self, job, error));
    analysis->happenings = calloc(LW_MAX_LISTED_HAPPENINGS, sizeof *analysis->happenings);
    bool fine = analysis->happenings != NULL;
    for (const sighting *entry = self.seen; fine && entry < self.seen + self.seen_count; entry++) {
        fine = goes_without_saying(&self, entry) ||
               (list(&self, *entry, 1) &&
                (!is_worth_counting(entry) || list(&self, *entry, (int)entry->times)));
    }
    lw_tasks tasks = {.count = analysis->happening_count,
                      .run = judge,
                      .user = &self,
                      .threads = lw_task_threads(level, job),
                      .stage = "happenings",
                      .from = 0.3,
                      .to = 0.4};
    LW_TRY(fine ? lw_run_tasks(&tasks, job, error) : lw_fail_memory(error));
    drop_open_counts(&self);
    return LW_OK;
}
