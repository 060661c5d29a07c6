#pragma once

#include <string_view>

#include "base/json.h"

namespace mlassay {

/// Whether it is nested over 200 deep. Copying a value recurses, so a much deeper one would exhaust the stack.
bool is_too_deep(std::string_view json_text);

/// Discarded where the text is no JSON, or is too deep.
Json parse_shallow_json(std::string_view text);

}  // namespace mlassay
