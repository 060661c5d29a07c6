#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/catalogue.h"

namespace mlassay {

/// Why a target that reaches these calls can't be tested, where a stub stands in for the client itself and would
/// allow any answer. `substitutes` are the runner's, each with its reason.
std::optional<std::string> unusable_client(const Catalogue& catalogue, const std::vector<std::string>& calls,
                                           const Json& substitutes);

}  // namespace mlassay
