#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "base/json.h"
#include "base/size_limits.h"
#include "model/domain.h"
#include "model/place.h"
#include "model/target.h"

namespace mlassay {

/// Every way in which a target may be called.
struct Signature {
    DomainPtr domain;
    std::optional<double> timeout;
    bool has_guesses = false;  // the type of some parameter was guessed
    bool runs_code = false;    // building a case calls a constructor or a generator
    std::vector<Problem> warnings;
};

/// The target has nothing wrong, but mlassay doesn't know enough to call it. The message has the remedy.
struct Untestable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Reads the runner's description of the target, which comes first, and of the callees that its cases need.
/// Throws `AnnotationError` or `Untestable`.
Signature read_signature(const Json& callees, const Target& target, const SizeLimits& limits);

/// A module under test is imported, and run as `__main__` where it has such a block. A script is only run.
Signature module_signature(const Target& target);

std::string missing_annotation_advice(const std::string& parameter, const std::string& constructor_of = "");

}  // namespace mlassay
