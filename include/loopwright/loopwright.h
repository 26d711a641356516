/* All of Loopwright's public API. */
#ifndef LOOPWRIGHT_H
#define LOOPWRIGHT_H

#include "base.h"
#include "design.h"
#include "draft.h"
#include "edit.h"
#include "event.h"
#include "explain.h"
#include "export.h"
#include "generate.h"
#include "hint.h"
#include "intend.h"
#include "json.h"
#include "kind.h"
#include "level.h"
#include "model.h"
#include "pack.h"
#include "path.h"
#include "play.h"
#include "playtest.h"
#include "quiet_path.h"
#include "ruleset.h"
#include "save.h"
#include "service.h"
#include "share.h"
#include "solve.h"
#include "suggest.h"
#include "tick.h"
#include "ways.h"
#include "world.h"

#endif
