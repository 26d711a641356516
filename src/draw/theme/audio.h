/* Checks the framing of sound files. Whoever plays them decodes them. */
#ifndef LW_DRAW_THEME_AUDIO_H
#define LW_DRAW_THEME_AUDIO_H

#include "base/text.h"

typedef struct lw_audio {
    const char *type; /* such as "audio/wav" */
    double seconds;
} lw_audio;

/* WAV, Ogg Vorbis or MP3, whatever the file is called. */
lw_status lw_audio_read(lw_span file, lw_audio *audio, lw_error *error);

#endif
