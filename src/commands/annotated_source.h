#pragma once

#include <map>
#include <string>
#include <vector>

#include "scan/outline.h"

namespace mlassay {

/// The lines to put in before a line of a file, without their indentation.
using Insertions = std::map<int, std::vector<std::string>>;

struct AnnotatedSource {
    std::string content;
    std::string diff;
    std::size_t added = 0;  // lines
};

/// The file with the annotations, and with the imports that they need. Throws `Error` where it can't take them.
AnnotatedSource annotate(const Outline& outline, std::string_view content, Insertions annotations);

}  // namespace mlassay
