#pragma once

#include "scan/outline.h"
#include "scan/syntax/tree.h"

namespace mlassay {

// What a body mentions, and how it uses its parameters. Each takes all the nodes of the body.

/// The literals in tests come first.
Mentions mentions_in(const syntax::Nodes& nodes, NamePool& names);

/// The globals and `self` attributes that are set or filled.
std::vector<Name> changes_in(const syntax::Nodes& nodes, NamePool& names);

/// What is done with each parameter and `self` attribute, and with the variables that they flow into.
std::vector<Use> uses_in(const syntax::Nodes& nodes, const std::vector<Parameter>& parameters, NamePool& names);

}  // namespace mlassay
