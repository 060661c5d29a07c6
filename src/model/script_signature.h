#pragma once

#include "model/signature.h"

namespace mlassay {

/// The values that are worth trying for one of a script's options, or none if it is to be left alone. Unless the option
/// is required, the first is its default.
///
/// The runner describes an option by its `name`, its `default` (null if it is no plain value), `is_required`, and its
/// `kind`: a "choice" among `values`, a "flag" that stores its one of `values`, or an "integer".
std::vector<Json> values_to_try(const Json& option);

/// A script under `module_test`, with the options that are worth varying as its parameters.
Signature script_signature(const Target& target, const Json& options);

}  // namespace mlassay
