#pragma once

#include <optional>
#include <string>

#include "scan/index.h"
#include "services/catalogue.h"

namespace mlassay {

/// What to pass for a parameter of a function that reaches a service, judged by where the value goes
/// (into a request, by way of callees and attributes, or into a comparison with the answer) or else by its hint,
/// or by what its callers pass. `calls` are those that the target reaches.
std::optional<Inference> infer_service_input(const Index& index, const Catalogue& catalogue, const Symbol& function,
                                             const Parameter& parameter, const std::vector<std::string>& calls);

}  // namespace mlassay
