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
    bool is_array = false;  // so that only its elements were varied
    bool is_size = false;   // an axis other than the batch
};

/// An argument or axis of the call or of its object's constructor, or one answer.
struct CasePart {
    Site site;
    const Field* field = nullptr;  // null for an answer
    RelevantPart label;
};

/// The constructor's arguments, then the call's, then the answers.
std::vector<CasePart> variable_parts_of(const Case& whole);

/// Varies each part of the failing case's first `inputs` alone, with its values in passing cases and with new ones.
/// A part that the preconditions let take no other value counts as relevant. Nothing if the budget ran out.
std::optional<std::vector<RelevantPart>> relevant_parts(const Case& failing, const std::vector<Case>& passing,
                                                        const Trial& trial, std::size_t inputs);

}  // namespace mlassay
