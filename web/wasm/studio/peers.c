#include "studio/peers.h"

#include "ask.h"

static void wake(void *user) {
    const web_peers *self = user;
    if (self->peers.place == 0 && !self->heard.text) {
        web_ask("wake", "", (lw_span){0}, NULL);
    }
}

static void exchange(void *user, lw_bytes_view mine, lw_bytes_view *all) {
    web_peers *self = user;
    lw_buffer_release(&self->heard);
    web_ask("exchange", "", (lw_span){mine.at, mine.size}, &self->heard);
    lw_span rest = {self->heard.text, self->heard.size};
    lw_span word;
    for (int place = 0; place < self->peers.count && web_next_word(&rest, &word); place++) {
        all[place] = (lw_bytes_view){word.at, word.size};
    }
}

const lw_peers *web_peers_open(web_peers *self, int count, int place) {
    *self = (web_peers){.peers = {count, place, wake, exchange, self}};
    return &self->peers;
}
