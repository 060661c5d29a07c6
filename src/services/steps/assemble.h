#pragma once

#include <string>
#include <vector>

#include "services/call/asked.h"

namespace mlassay {

/// Runs the call's steps on a drawn answer (see `services/call/drawn.h`), so that its parts agree with each other and
/// with the request. Throws `InvalidArgument`.
Json assemble_answer(Json drawn, const Asked& asked);

std::vector<std::string> step_names();

}  // namespace mlassay
