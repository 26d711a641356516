/* A few lines of <use> can stand for a billion shapes, and would hang whatever draws them. */
#include "draw/theme/svg_file.h"

#include "base/memory.h"
#include "loopwright/theme.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NESTED = 128, BEING_COUNTED = -1 };

typedef struct element {
    lw_span tag, id;
    size_t parent, end; /* `end` is the first element after all that it holds */
    int64_t shapes;     /* 0 until counted */
} element;

typedef struct document {
    element *elements; /* the first stands for the whole */
    const element **by_id;
    size_t count, capacity;
} document;

/* The value that starts after the next `mark` in a tag, which is left holding the rest. */
static bool next_value(lw_span *tag, const char *mark, lw_span *value) {
    for (size_t size = strlen(mark); tag->size > size; tag->at++, tag->size--) {
        if (*tag->at == *mark && memcmp(tag->at, mark, size) == 0) {
            *tag = (lw_span){tag->at + size, tag->size - size};
            *value = (lw_span){tag->at, strcspn(tag->at, "\")& ")};
            return true;
        }
    }
    return false;
}

static bool list_elements(document *self, const char *at) {
    size_t open = 0;
    for (lw_span tag = {at, 0}; tag.at; tag.at = strchr(tag.at + tag.size, '<')) {
        tag.size = self->count ? strcspn(tag.at, ">") : 0;
        if (tag.size && tag.at[1] == '/') {
            self->elements[open].end = self->count;
            open = self->elements[open].parent;
            continue;
        }
        if (!LW_RESERVE(self->elements, self->capacity, self->count + 1)) {
            return false;
        }
        element made = {.tag = tag, .id = {"", 0}, .parent = open, .end = self->count + 1};
        next_value(&(lw_span){tag.at, tag.size}, " id=\"", &made.id);
        open = tag.size && tag.at[tag.size - 1] == '/' ? open : self->count;
        self->elements[self->count++] = made;
    }
    return true;
}

static int compare_ids(const void *first, const void *second) {
    lw_span a = (*(const element *const *)first)->id, b = (*(const element *const *)second)->id;
    return a.size == b.size ? memcmp(a.at, b.at, a.size) : a.size < b.size ? -1 : 1;
}

/* Of elements that share an id, a reference means the first. */
static int compare_elements(const void *first, const void *second) {
    int order = compare_ids(first, second);
    return order                                                              ? order
           : *(const element *const *)first < *(const element *const *)second ? -1
                                                                              : 1;
}

/* 0 if there is none. */
static size_t find(const document *self, lw_span id) {
    const element *wanted = &(element){.id = id};
    size_t low = 0;
    for (size_t high = self->count; low < high;) {
        size_t middle = (low + high) / 2;
        bool is_before = compare_ids(&self->by_id[middle], &wanted) < 0;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    bool is_found = id.size && low < self->count && !compare_ids(&self->by_id[low], &wanted);
    return is_found ? (size_t)(self->by_id[low] - self->elements) : 0;
}

static int64_t count_shapes(document *self, size_t index, int depth) {
    element *item = &self->elements[index];
    if (item->shapes || depth > MOST_NESTED) {
        return item->shapes > 0 ? item->shapes : LW_MAX_SVG_SHAPES + 1;
    }
    item->shapes = BEING_COUNTED;
    int64_t sum = 1;
    for (size_t child = index + 1; child < item->end; child = self->elements[child].end) {
        sum += count_shapes(self, child, depth + 1);
    }
    static const char *const marks[] = {"href=\"#", "url(#", "url(&#34;#", "url(&#39;#"};
    for (size_t i = 0; i < LW_COUNT_OF(marks); i++) {
        for (lw_span tag = item->tag, id; next_value(&tag, marks[i], &id);) {
            size_t target = find(self, id);
            sum += target ? count_shapes(self, target, depth + 1) : 0;
        }
    }
    return item->shapes = LW_MIN(sum, LW_MAX_SVG_SHAPES + 1);
}

static lw_status check(document *self, lw_error *error) {
    for (size_t i = 0; i < self->count; i++) {
        self->by_id[i] = &self->elements[i];
    }
    qsort(self->by_id, self->count, sizeof(const element *), compare_elements);
    for (size_t i = 1; i < self->count; i = self->elements[i].end) {
        if (count_shapes(self, i, 0) > LW_MAX_SVG_SHAPES) {
            return lw_fail(error, LW_E_TOO_LARGE,
                           "a sprite refers to itself, or comes to more than %d shapes",
                           LW_MAX_SVG_SHAPES);
        }
    }
    return LW_OK;
}

lw_status lw_svg_check_references(const char *markup, lw_error *error) {
    document self = {0};
    self.by_id = list_elements(&self, markup) ? calloc(self.count, sizeof(const element *)) : NULL;
    lw_status status = self.by_id ? check(&self, error) : lw_fail_memory(error);
    free(self.elements);
    free(self.by_id);
    return status;
}
