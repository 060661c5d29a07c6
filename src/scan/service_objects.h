#pragma once

#include <string>

#include "scan/index.h"
#include "services/catalogue.h"

namespace mlassay {

// A service may be an object that a library's function makes, and that the program then calls, as a pipeline is.

/// Whether a function of the file names the library's function `maker`.
bool uses_maker(const Index& index, const Outline& file, const std::string& maker);

/// The methods that set an attribute which the function calls, as in `self.classifier(text)`.
std::vector<const Function*> setters_of_called_attributes(const Index& index, const Symbol& caller);

/// Whether `name`, which the function calls, may be such an object of the service.
bool is_made_object(const Index& index, const Symbol& function, const std::string& name, const Service& service);

}  // namespace mlassay
