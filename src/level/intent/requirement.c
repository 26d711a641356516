#include "level/intent/requirement.h"

bool lw_requirement_names(const lw_requirement *requirement, const lw_kind *kind) {
    bool found = false;
    for (int i = 0; i < requirement->count; i++) {
        const lw_happening *happening = &requirement->happenings[i];
        found |= lw_list_has(&happening->actor, kind) || lw_list_has(&happening->other, kind) ||
                 lw_list_has(&happening->means, kind);
    }
    return found;
}

lw_requirement lw_use_of(const lw_kind_list *kinds) {
    return (lw_requirement){.text = kinds->text,
                            .count = 1,
                            .happenings = {{.verb = LW_VERB_USE, .other = *kinds, .times = 1}}};
}

bool lw_is_plain_use(const lw_requirement *requirement) {
    const lw_happening *only = requirement->happenings;
    return requirement->count == 1 && !requirement->never && only->verb == LW_VERB_USE &&
           only->times == 1 && !only->actor.count && !only->means.count && !only->name;
}
