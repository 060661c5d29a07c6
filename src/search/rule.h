#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/case.h"
#include "search/trial.h"

namespace mlassay {

/// When a failure happens. The expressions are Python, over the names.
struct FailureRule {
    std::string expression;
    std::string negation;
    std::vector<std::string> names;
    std::size_t trials = 0;  // the new cases, on both its sides, of which it foretold every one
    Json cases;              // as `Finding::rule_cases`
};

/// Nothing where no short rule over the integers, lengths and choices of the call holds.
/// The trial gives `something_else` only for a case that passes.
std::optional<FailureRule> find_rule(const Case& failing, const Trial& trial, std::uint64_t seed);

}  // namespace mlassay
