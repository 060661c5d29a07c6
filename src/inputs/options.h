#pragma once

#include <map>
#include <string>
#include <vector>

#include "inputs/axes.h"

namespace mlassay {

/// One value of an example that may be another: a flag, a choice, a rate, a size, or an optional argument.
struct NetworkOption {
    Path path;
    std::vector<Json> others;  // sketches, whose shapes may name axes
};

/// A new value for each of some options.
using Changes = std::map<Path, Json>;

struct Options {
    std::vector<NetworkOption> searched;
    std::vector<std::string> left_out;  // as `name=value`: they fail, and may only need other inputs
    std::vector<Changes> misfits;       // pairs of which each passes alone, and with which two layers don't fit
};

/// Changes one value of a passing example at a time. A change is searched if it passes, or if it fails in a way that no
/// input would have avoided.
Options find_options(const Example& example, const Clues& clues, const std::vector<Axis>& axes, const Attempt& attempt);

/// The sketches that an optional argument of the call may take, beside the example's other arguments.
std::vector<Json> values_for(const std::string& parameter, const Example& example, const Clues& clues);

}  // namespace mlassay
