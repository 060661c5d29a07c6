#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/json.h"
#include "model/place.h"

namespace mlassay {

/// One line that may mend a fault. It becomes a fix only once the patched code has run.
struct Repair {
    Place place;
    std::string text;
    bool is_new = false;  // it goes in after that line, and not in its place
};

/// A relation that did not hold. `runner/relations/violation.py` writes it.
struct Violation {
    std::string check;
    Place place;
    std::string function;
    std::string message;
    std::string subject;                                    // the weight or argument, where one line has several
    std::string owner;                                      // the class of which that is an attribute
    std::vector<std::pair<std::string, std::string>> runs;  // a label and some values for each
    std::optional<double> difference;                       // the largest between them
    double scale = 0;                                       // the largest value
    Json influence;                                         // as in `Finding`
    std::optional<Repair> repair;
    std::string variation;  // such as "in float16", where the call fails only then
    std::string way;        // of running, which that stands for: see `judge/checks.h`
    std::string exception;  // with which it then fails; without one, it makes a NaN
};

Violation read_violation(const Json& fact);

}  // namespace mlassay
