#pragma once

#include <string>
#include <utility>
#include <vector>

#include "judge/evidence.h"
#include "model/condition.h"

namespace mlassay {

/// Starts a finding about the clause at this spot. Its place is the clause's first line.
Finding start_clause_finding(const Evidence& evidence, const FindingKind& kind, const Spot& spot,
                             const std::string& cause);

/// The fix that consists of this edit. Empty where the file has no such line.
Fix fix_with(const Evidence& evidence, const Edit& edit);

/// Replaces, from the spot on in its line, the first of each pair by the second.
/// A text is matched in either kind of quotes, and keeps them. Empty unless each is there.
Fix replace_constants(const Evidence& evidence, const Spot& spot, const std::vector<std::pair<Json, Json>>& changes);

/// Puts `text` in at the spot.
Fix insert_text(const Evidence& evidence, const Spot& spot, const std::string& text);

}  // namespace mlassay
