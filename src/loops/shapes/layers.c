#include "loops/shapes/layers.h"

#include "base/memory.h"

typedef struct layering {
    lw_stage_layers *layers;
    const lw_stages *stages;
    const lw_word_search *search;
    lw_job *job;
    /* For the layer in hand and the next, by their parity. */
    uint32_t *members[2], *numbers[2];
} layering;

static bool is_in_layer(const layering *self, uint32_t stage, int written) {
    if (stage == LW_NO_ID) {
        return false;
    }
    const lw_stage_letters *letters = &self->stages->letters[stage];
    return letters->before >> written &
           letters->after[self->search->net] >> (self->search->length - written) & 1;
}

static void number_layer(layering *self, int written) {
    const lw_stages *stages = self->stages;
    uint32_t size = 0, end = stages->first_at[written + stages->length - self->search->length + 1];
    for (uint32_t stage = stages->first_at[written]; stage < end; stage++) {
        self->members[written % 2][size] = stage;
        self->numbers[written % 2][stage] = size;
        size += is_in_layer(self, stage, written);
    }
    self->layers->at[written].size = size;
    self->layers->widest = LW_MAX(self->layers->widest, size);
}

/* `commands` is by frame. */
static bool add_steps(layering *self, int written, int reached, const uint16_t *commands) {
    lw_stage_layers *layers = self->layers;
    size_t palette_size = (size_t)self->search->alphabet->palette_size;
    uint32_t size = layers->at[written].size;
    if (!LW_JOB_RESERVE(self->job, layers->steps, layers->step_capacity,
                        layers->step_count + size * palette_size)) {
        return false;
    }
    for (uint32_t from = 0; from < size; from++) {
        uint32_t member = self->members[written % 2][from];
        const lw_stage *stage = lw_stage_at(self->stages, member);
        for (unsigned left = commands[stage->frame]; left; left &= left - 1) {
            uint32_t next = self->stages->next[member * palette_size + __builtin_ctz(left)];
            if (is_in_layer(self, next, reached)) {
                layers->steps[layers->step_count++] =
                    (lw_stage_step){{from, self->numbers[reached % 2][next]}, stage->place};
            }
        }
    }
    return !lw_job_should_stop(self->job);
}

static bool make_layer(layering *self, int written) {
    const lw_alphabet *alphabet = self->search->alphabet;
    size_t *first_step = self->layers->at[written].first_step;
    bool is_last = written == self->search->length, going = true;
    if (!is_last) {
        number_layer(self, written + 1);
    }
    for (int letter = 0; letter < alphabet->count; letter++) {
        *first_step++ = self->layers->step_count;
        going = going && (is_last || add_steps(self, written, written + 1,
                                               alphabet->letters[letter].commands));
    }
    *first_step++ = self->layers->step_count;
    going = going && add_steps(self, written, written, self->stages->pauses);
    *first_step = self->layers->step_count;
    return going;
}

bool lw_stage_layers_make(lw_stage_layers *layers, const lw_stages *stages,
                          const lw_word_search *search, lw_job *job) {
    *layers = (lw_stage_layers){.length = stages->length};
    layering self = {.layers = layers, .stages = stages, .search = search, .job = job};
    if (!is_in_layer(&self, 0, 0)) {
        return true;
    }
    size_t count = stages->table.count;
    uint32_t *memory = lw_job_alloc(job, count, 4 * sizeof *memory);
    if (!memory) {
        return false;
    }
    for (size_t parity = 0; parity < 2; parity++) {
        self.members[parity] = memory + parity * count;
        self.numbers[parity] = memory + (2 + parity) * count;
    }
    number_layer(&self, 0);
    bool going = true;
    for (int written = 0; going && written <= search->length; written++) {
        going = make_layer(&self, written);
    }
    lw_job_free(job, memory);
    return going;
}

void lw_stage_layers_release(lw_stage_layers *layers, lw_job *job) {
    lw_job_free(job, layers->steps);
    layers->steps = NULL;
}
