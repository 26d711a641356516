/* A JSON or CSV file, parsed as its mapping needs it. */
#ifndef LW_FORMATS_GODOT_DATA_FILE_H
#define LW_FORMATS_GODOT_DATA_FILE_H

#include "formats/godot/script/gdscript.h"

lw_status lw_data_open(lw_project *project, lw_span text, const lw_variant **whole);

#endif
