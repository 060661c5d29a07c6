#pragma once

#include "scan/outline.h"
#include "scan/syntax/tree.h"

namespace mlassay {

/// Fills the outline's `calls` and `bindings`.
void add_calls_and_bindings(const syntax::Node& module, Outline& outline);

}  // namespace mlassay
