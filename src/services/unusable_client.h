#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/catalogue.h"

namespace mlassay {

/// A stub in place of a service's client would allow any answer, so a target that needs that client can't be tested.
/// Returns why, if that is so for one of `calls`. `substitutes` is the runner's: subject -> {"cause", "reason"}.
std::optional<std::string> unusable_client(const Catalogue& catalogue, const std::vector<std::string>& calls,
                                           const Json& substitutes);

}  // namespace mlassay
