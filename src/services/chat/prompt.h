#pragma once

#include <string>
#include <vector>

#include "base/json.h"

namespace mlassay {

// What a prompt asks a model for, as far as its wording tells. These only suggest replies, and prove nothing.

/// A JSON schema for the example in the prompt, or for the keys that it names. Null if it doesn't mention JSON.
Json schema_in_prompt(const std::string& prompt);

/// The words of choices such as `yes or no` and `'spam', 'ham' or 'unsure'`.
std::vector<std::string> verdicts_in_prompt(const std::string& prompt);

}  // namespace mlassay
