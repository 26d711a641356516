#include "draw/theme/audio.h"

#include <string.h>

static bool has_at(lw_span file, size_t at, const char *mark) {
    return at + strlen(mark) <= file.size && memcmp(file.at + at, mark, strlen(mark)) == 0;
}

/* Least significant byte first. Bytes past the end are 0. */
static uint64_t number_at(lw_span file, size_t at, int bytes) {
    uint64_t number = 0;
    for (int i = 0; i < bytes && at + (size_t)i < file.size; i++) {
        number |= (uint64_t)(uint8_t)file.at[at + (size_t)i] << 8 * i;
    }
    return number;
}

static lw_status cut_short(lw_error *error) {
    return lw_fail(error, LW_E_SYNTAX, "the sound is cut short or damaged");
}

static lw_status read_wav(lw_span file, double *seconds, lw_error *error) {
    enum { PCM = 1, FLOAT = 3, EXTENSIBLE = 0xfffe };
    uint64_t bytes_a_second = 0;
    for (size_t at = 12; at + 8 <= file.size;) {
        uint64_t size = number_at(file, at + 4, 4), left = file.size - at - 8;
        /* A program that writes to a pipe cannot go back to give the size. */
        size = has_at(file, at, "data") && size >= 0x7ffff000 ? left : size;
        if (size > left) {
            break;
        }
        if (has_at(file, at, "fmt ")) {
            uint64_t format = number_at(file, at + 8, 2);
            if (format != PCM && format != FLOAT && format != EXTENSIBLE) {
                return lw_fail(error, LW_E_UNSUPPORTED,
                               "browsers cannot play a compressed WAV; save it as PCM");
            }
            bytes_a_second = number_at(file, at + 12, 4) * number_at(file, at + 20, 2);
        } else if (has_at(file, at, "data") && bytes_a_second) {
            *seconds = (double)size / (double)bytes_a_second;
            return LW_OK;
        }
        at += 8 + (size_t)size + size % 2;
    }
    return cut_short(error);
}

static lw_status read_ogg(lw_span file, double *seconds, lw_error *error) {
    enum { HEADER = 27, LAST_PAGE = 4 };
    size_t packet = HEADER + (size_t)number_at(file, HEADER - 1, 1);
    uint64_t rate = number_at(file, packet + 12, 4);
    if (!has_at(file, packet, "\1vorbis")) {
        return lw_fail(error, LW_E_UNSUPPORTED, "an Ogg file must hold Vorbis");
    }
    bool has_ended = false;
    for (size_t at = 0; rate && has_at(file, at, "OggS");) {
        size_t segments = (size_t)number_at(file, at + HEADER - 1, 1);
        size_t end = at + HEADER + segments;
        for (size_t i = 0; i < segments; i++) {
            end += (size_t)number_at(file, at + HEADER + i, 1);
        }
        has_ended = end <= file.size && number_at(file, at + 5, 1) & LAST_PAGE;
        *seconds += has_ended ? (double)number_at(file, at + 6, 8) / (double)rate : 0;
        at = end;
    }
    return has_ended ? LW_OK : cut_short(error);
}

/* The size of the layer III frame that starts here, or 0. Adds its length to `seconds`. */
static size_t mp3_frame(lw_span file, size_t at, double *seconds) {
    static const int kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}};
    static const int rates[4] = {44100, 48000, 32000}, divisors[4] = {4, 0, 2, 1};
    uint64_t header = number_at(file, at, 3);
    int divisor = divisors[header >> 11 & 3], rate = rates[header >> 18 & 3];
    int bits = 1000 * kilobits[divisor == 1][header >> 20];
    if ((header & 0xe6ff) != 0xe2ff || !divisor || !rate || !bits) {
        return 0;
    }
    int samples = divisor == 1 ? 1152 : 576;
    rate /= divisor;
    *seconds += (double)samples / rate;
    return (size_t)(samples / 8 * bits / rate) + (header >> 17 & 1);
}

static lw_status read_mp3(lw_span file, double *seconds, lw_error *error) {
    size_t at = 0, framed = 0, tag = 0;
    for (size_t i = 6; has_at(file, 0, "ID3") && i < 10; i++) {
        tag = tag << 7 | (size_t)(number_at(file, i, 1) & 127);
        at = 10 + tag;
    }
    size_t start = at;
    /* Players pass over tags and padding between frames, so all that they would play is counted. */
    while (at < file.size) {
        size_t size = mp3_frame(file, at, seconds);
        double ignored = 0;
        framed += size && mp3_frame(file, at + size, &ignored) ? size : 0;
        at += size ? size : 1;
    }
    return framed && framed >= (file.size - start) / 4
               ? LW_OK
               : lw_fail(error, LW_E_UNSUPPORTED, "it is not a WAV, Ogg Vorbis or MP3 sound");
}

lw_status lw_audio_read(lw_span file, lw_audio *audio, lw_error *error) {
    bool is_wav = has_at(file, 0, "RIFF") && has_at(file, 8, "WAVE");
    bool is_ogg = has_at(file, 0, "OggS");
    *audio = (lw_audio){is_wav ? "audio/wav" : is_ogg ? "audio/ogg" : "audio/mpeg", 0};
    LW_TRY((is_wav ? read_wav : is_ogg ? read_ogg : read_mp3)(file, &audio->seconds, error));
    return audio->seconds > 0 ? LW_OK : lw_fail(error, LW_E_BAD_VALUE, "the sound is empty");
}
