#pragma once

#include "commands/fixes.h"
#include "subject/workspace.h"

namespace mlassay {

/// Learns the inputs of each selected network, and writes them down as annotations: in a diff, or in the files.
FixReport infer_annotations(Workspace& workspace, bool apply);

}  // namespace mlassay
