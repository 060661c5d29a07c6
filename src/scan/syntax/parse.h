#pragma once

#include "base/json.h"
#include "scan/syntax/tree.h"

namespace mlassay::syntax {

/// The module, if it is sure that every Python from 3.9 on reads the bytes so. Otherwise null, and the interpreter
/// must be asked: it alone judges errors, newer syntax, other encodings, and names beyond ASCII.
const Node* parse(Tree& tree, std::string_view bytes);

/// The module as the interpreter read it, in the form of `runner/source/outline.py`. Null where it is malformed.
const Node* receive(Tree& tree, const Json& reply);

}  // namespace mlassay::syntax
