#pragma once

#include <string>
#include <vector>

#include "scan/reach.h"
#include "services/catalogue.h"

namespace mlassay {

/// The names of the calls that this code can make, of the services whose client the project imports.
std::vector<std::string> service_calls_in(const Index& index, const Catalogue& catalogue, const Reach& reach);

/// Whether the service's client has a method of this name that the catalogue answers.
bool has_method(const Service& service, const std::string& method);

}  // namespace mlassay
