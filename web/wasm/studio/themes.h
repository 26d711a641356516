#ifndef WEB_STUDIO_THEMES_H
#define WEB_STUDIO_THEMES_H

#include "call.h"

/* The arguments from `first` on are each a file's name and then its bytes. */
lw_status web_add_assets(const web_call *call, int first, lw_pack *pack);

#endif
