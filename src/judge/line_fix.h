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

/// A unified diff that changes one line. Lines keep their own ends, so that it applies to the file as it is.
std::string replace_line(const Evidence& evidence, const Place& place, const std::string& changed);

/// A unified diff that replaces, from the spot on in its line, the first of each pair by the second.
/// A text is matched in either kind of quotes, and keeps them. Empty unless each is there.
std::string replace_constants(const Evidence& evidence, const Spot& spot,
                              const std::vector<std::pair<Json, Json>>& changes);

/// A unified diff that puts `text` in at the spot.
std::string insert_text(const Evidence& evidence, const Spot& spot, const std::string& text);

}  // namespace mlassay
