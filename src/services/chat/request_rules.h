#pragma once

#include <optional>
#include <string>

#include "base/json.h"

namespace mlassay {

/// A documented rule that a request breaks.
struct BrokenRule {
    std::string name;  // the same for every request that breaks it
    std::string message;
    Json value;                  // the one that is wrong, where it is a single text or number
    bool is_about_call = false;  // of a tool, whose id is the value
    bool is_about_kind = false;  // of a value, such as a text where a number belongs
};
using Objection = std::optional<BrokenRule>;

Objection check_openai_chat(const Json& request);
Objection check_openai_responses(const Json& request);
Objection check_anthropic_messages(const Json& request);
Objection check_gemini_content(const Json& request);
Objection check_bedrock_converse(const Json& request);

/// Whether it goes to OpenAI itself, or to its models on Azure, and not to a server with the same paths.
bool is_for_openai(const Json& request);
bool is_for_azure(const Json& request);

}  // namespace mlassay
