#pragma once

#include "model/signature.h"

namespace mlassay {

/// A script under `module_test`, with the options that the runner found in its parser as its parameters.
Signature script_signature(const Target& target, const Json& options);

}  // namespace mlassay
