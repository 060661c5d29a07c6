#pragma once

#include <span>
#include <string_view>

#include "judge/answer_conditions.h"
#include "judge/evidence.h"

namespace mlassay {

struct Kind {
    std::string_view name;
    std::string_view manual;
};

// Each kind has a file of its own, with its manual page.
extern const Kind kCrash;
extern const Kind kHang;
extern const Kind kPostcondition;
extern const Kind kDeadBranch;
extern const Kind kUnknownLabel;
extern const Kind kWastefulCall;

Finding crash_finding(const Evidence& evidence);
Finding hang_finding(const Evidence& evidence);
Finding postcondition_finding(const Evidence& evidence);

std::optional<Finding> dead_branch_finding(const Evidence& evidence, const ClauseFacts& facts);
/// For the text in `name == "Dog" or "Cat"`.
Finding always_true_finding(const Evidence& evidence, const Clause& sibling, const Clause& slip);
std::optional<Finding> unknown_label_finding(const Evidence& evidence, const ClauseFacts& facts);

/// Whether the clause's constant is a label that the service is sure to spell otherwise.
bool is_misspelled_label(const ClauseFacts& facts, std::size_t constant);
/// In quotes, the nearest first.
std::vector<std::string> nearest_labels(const Vocabulary& vocabulary, const std::string& text);

/// Throws `Error` for a kind that there is not.
std::string_view manual_page(std::string_view kind);

}  // namespace mlassay
