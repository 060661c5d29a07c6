#pragma once

#include <span>

#include "scan/syntax/tokens.h"
#include "scan/syntax/tree.h"

namespace mlassay::syntax {

/// Joins string tokens that follow each other. Reads f-strings by the rules before Python 3.12. Throws `Unsure`.
Node* read_strings(Tree& tree, std::span<const Token> tokens);

}  // namespace mlassay::syntax
