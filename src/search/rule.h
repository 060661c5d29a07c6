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
    std::vector<std::string>
        parts;               // the same as `Finding::matters` spells them: `Net.width` for a constructor's `width`
    std::size_t trials = 0;  // the new cases, failing and passing, on which it was checked
    Json cases;              // as `Finding::rule_cases`
};

/// Nothing where no short rule over the integers, lengths and choices of the call holds.
/// The trial gives `something_else` only for a case that passes.
std::optional<FailureRule> find_rule(const Case& failing, const Trial& trial, std::uint64_t seed);

/// Makes what a failure depends on, where that was worked out, the variables of its rule. The rule held on many cases
/// with all else drawn anew, so it is better evidence than varying each part of one failing case alone. That misses `h`
/// in `h % 2 != 0 or w % 2 != 0` if the case has an odd `w`, and counts a part that only leads to another failure.
void agree_with_rule(std::optional<std::vector<std::string>>& matters, const FailureRule& rule);

}  // namespace mlassay
