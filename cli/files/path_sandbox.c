#include "files/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Follows every link on the way to a file, the end of which need not exist yet. Returns NULL for a
 * link that leads nowhere, since writing through it could land anywhere. */
static char *follow_links(char *path) {
    char *real = realpath(path, NULL);
    struct stat link;
    char *slash = strrchr(path, '/');
    if (real || errno != ENOENT || lstat(path, &link) == 0 || !slash || strcmp(slash, "/..") == 0) {
        return real;
    }
    *slash = '\0';
    char *parent = follow_links(path);
    *slash = '/';
    lw_buffer joined = {.failed = !parent};
    lw_buffer_format(&joined, "%s%s", parent ? parent : "", slash);
    free(parent);
    return lw_buffer_take(&joined);
}

char *cli_real_path_inside(const char *folder, const char *path) {
    char *copy = strdup(path);
    char *real = copy ? follow_links(copy) : NULL;
    free(copy);
    if (real && strncmp(real, folder, strlen(folder)) != 0) {
        free(real);
        return NULL;
    }
    return real;
}

bool cli_is_inside(const char *folder, const char *path) {
    char *real = cli_real_path_inside(folder, path);
    bool inside = real != NULL;
    free(real);
    return inside;
}
