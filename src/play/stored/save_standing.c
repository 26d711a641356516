/* Where a player stands in a pack. */
#include "level/pack/pack.h"
#include "play/stored/save_data.h"

void lw_save_open_levels(const lw_save *save, const lw_pack *pack, bool *open) {
    uint8_t marks[LW_MAX_PACK_LEVELS] = {0};
    for (int i = 0; i < pack->level_count; i++) {
        lw_record record = lw_save_record(save, lw_pack_level(pack, i).file);
        marks[i] = lw_was_ever_solved(&record) ? LW_MARK_SOLVED : record.draft ? LW_MARK_BEGUN : 0;
    }
    lw_pack_mark_open(pack, LW_OPEN_LEVELS, marks);
    for (int i = 0; i < pack->level_count; i++) {
        open[i] = marks[i] & LW_MARK_OPEN;
    }
}

static bool opens_a_shut_gate(const lw_pack *pack, const bool *open, int level) {
    for (int i = 0; i < pack->level_count; i++) {
        lw_pack_entry gate = lw_pack_level(pack, i);
        for (int k = 0; !open[i] && !gate.optional && k < gate.needs.count; k++) {
            if (gate.needs.levels[k] == level) {
                return true;
            }
        }
    }
    return false;
}

int lw_save_next(const lw_save *save, const lw_pack *pack, int level) {
    bool open[LW_MAX_PACK_LEVELS], ending_waits = false;
    lw_save_open_levels(save, pack, open);
    int count = pack->level_count, side = -1, needed = -1;
    for (int step = 0, first = level < count ? LW_MAX(level + 1, 0) : 0; step < count; step++) {
        int index = (first + step) % count;
        lw_pack_entry entry = lw_pack_level(pack, index);
        if (lw_save_record(save, entry.file).shortest.commands) {
            continue;
        }
        if (open[index] && !entry.optional) {
            return index;
        }
        ending_waits |= !entry.optional;
        side = side < 0 && open[index] ? index : side;
        if (needed < 0 && open[index] && opens_a_shut_gate(pack, open, index)) {
            needed = index;
        }
    }
    return !ending_waits ? -1 : needed >= 0 ? needed : side;
}

int lw_save_onward(const lw_save *save, const lw_pack *pack, int level, bool replaying) {
    bool open[LW_MAX_PACK_LEVELS], on_side = lw_pack_level(pack, level).optional;
    lw_save_open_levels(save, pack, open);
    int next = lw_save_next(save, pack, level), following = LW_MAX(level + 1, 0);
    while (!on_side && lw_pack_level(pack, following).optional) {
        following++;
    }
    lw_pack_entry after = lw_pack_level(pack, following);
    bool goes_on = on_side ? after.optional && !after.needs.count : next >= 0 || replaying;
    return goes_on && following < pack->level_count && open[following] ? following : next;
}

int lw_save_gone(const lw_save *save, const lw_pack *pack) {
    int gone = 0;
    for (size_t i = 0; i < save->count; i++) {
        const lw_save_entry *entry = &save->entries[i];
        gone += lw_was_ever_solved(&entry->record) && lw_pack_trace(pack, entry->file) < 0;
    }
    return gone;
}
