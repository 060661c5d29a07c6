#pragma once

#include <map>
#include <string>
#include <vector>

#include "scan/outline.h"
#include "source/source.h"

namespace mlassay {

/// The lines to put in before a line of a file, without their indentation.
using Insertions = std::map<int, std::vector<std::string>>;

/// The edits that put in the annotations, and the imports that they need. Throws `Error` where the file can't take
/// them.
std::vector<Edit> annotating_edits(const Outline& outline, const Source& source, Insertions annotations);

}  // namespace mlassay
