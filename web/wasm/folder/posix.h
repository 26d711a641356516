/* Included before each of the program's files: WASI's libc does not declare this. */
#ifndef WEB_FOLDER_POSIX_H
#define WEB_FOLDER_POSIX_H

char *realpath(const char *path, char *real);

#endif
