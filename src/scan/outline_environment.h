#pragma once

#include "scan/outline.h"
#include "scan/syntax/tree.h"

namespace mlassay {

// What a module imports, and what it has to do with its environment.

/// Empty for anything but an import statement.
std::vector<Import> bindings_of(const syntax::Node& statement, NamePool& names);

/// The unconditional imports and environment settings, in order.
std::vector<LoadStep> load_steps(const syntax::Node& module, NamePool& names);

/// Those of the statements that test the machine, such as `assert os.path.exists(path)`, or run under such a test.
syntax::Nodes environment_checks(const syntax::Nodes& statements);

}  // namespace mlassay
