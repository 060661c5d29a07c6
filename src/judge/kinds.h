#pragma once

#include <string_view>

#include "judge/answer_conditions.h"
#include "judge/evidence.h"

namespace mlassay {

// Each kind has a row in kinds/table.h, a file beside that, and a page in docs/findings.

Finding crash_finding(const Evidence& evidence);
Finding rejected_request_finding(const Evidence& evidence, const Rejection& rejection);
Finding hang_finding(const Evidence& evidence);
Finding postcondition_finding(const Evidence& evidence);
Finding non_finite_finding(const Evidence& evidence, const NonFinite& fact);
Finding silent_broadcast_finding(const Evidence& evidence, const Broadcast& broadcast);
/// Nothing where the rest of the project excuses it. All relations share this, and have a row each in checks.h.
std::optional<Finding> violation_finding(const Evidence& evidence, const Violation& violation);
/// For a failure that takes a variation of the call. It is a note unless the project is seen to run that `way`, if any.
void name_variation(Finding& finding, std::string_view variation, std::string_view way, const Evidence& evidence);

std::optional<Finding> dead_branch_finding(const Evidence& evidence, const ClauseFacts& facts);
/// For the text in `name == "Dog" or "Cat"`.
Finding always_true_finding(const Evidence& evidence, const Clause& sibling, const Clause& slip);
std::optional<Finding> unknown_label_finding(const Evidence& evidence, const ClauseFacts& facts);

/// Of a case that passed with a reply that was cut off at `site`.
std::optional<Finding> unchecked_truncation_finding(const Evidence& evidence, const Place& site,
                                                    const Occasion& occasion);
Finding unbounded_calls_finding(const Evidence& evidence, const Place& site, std::size_t calls, bool on_final_answer);
/// The reply that the prompt offers as the verdict's opposite, and that holds it. Empty where there is none.
std::string opposite_holding(const std::string& verdict, const std::string& prompt);
Finding loose_verdict_finding(const Evidence& evidence, const Place& place, const std::string& verdict,
                              const std::string& opposite);

/// Whether the clause's constant is a label that the service is sure to spell otherwise.
bool is_misspelled_label(const ClauseFacts& facts, std::size_t constant);
/// In quotes, the nearest first.
std::vector<std::string> nearest_labels(const Vocabulary& vocabulary, const std::string& text);

}  // namespace mlassay
