#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/trial.h"

namespace mlassay {

/// An argument, axis or answer with another value of which the failure goes away.
struct RelevantPart {
    std::string name;
    Field::Source source = Field::Source::declared;
    bool is_argument = true;
    bool is_cause = false;  // with another value, the failing line ran well
};

/// Varies each part of the failing case alone, with the values that it has in passing cases and with new ones.
/// A part that the preconditions let take no other value counts as relevant. Nothing if the budget ran out.
std::optional<std::vector<RelevantPart>> relevant_parts(const Case& failing, const std::vector<Case>& passing,
                                                        const Trial& trial);

}  // namespace mlassay
