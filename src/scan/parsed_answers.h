#pragma once

#include <map>
#include <string>

#include "scan/outline.h"
#include "services/catalogue.h"

namespace mlassay {

/// The parameters that a function reads as it would a service's answer, going by the catalogue's `parsed`.
/// Where it reads some other object in that way, such as what a model that it is handed gives, the key is that
/// variable's telling attribute: `result.boxes`.
std::map<std::string, ParsedAnswer> parsed_answers(const Catalogue& catalogue, const Function& function);

/// Those of them that a local model gives, such as YOLO. A service's client that is handed in is replaced as a whole.
std::map<std::string, ParsedAnswer> results_of_handed_models(const Catalogue& catalogue, const Function& function);

}  // namespace mlassay
