#pragma once

#include "model/case.h"
#include "search/draw.h"

namespace mlassay {

/// A valid case that differs from the parent in a part or two, or in its seed alone if nothing else can change.
Case mutate(const Case& parent, Drawer& drawer);

}  // namespace mlassay
