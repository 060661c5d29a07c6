#pragma once

#include <string>

#include "scan/reach.h"
#include "services/catalogue.h"

namespace mlassay {

// A service may be an object that a library's function makes, and that the program then calls, as a pipeline is.

/// Whether the function names the library's function `maker`.
bool mentions_maker(const Index& index, const Symbol& function, const std::string& maker);

/// Adds the methods that set an attribute which the reached code calls, as in `self.classifier(text)`.
Reach with_makers_of_objects(const Index& index, Reach reach);

/// Whether `name`, which the function calls, may be such an object of the service.
bool is_made_object(const Index& index, const Symbol& function, const std::string& name, const Service& service);

}  // namespace mlassay
