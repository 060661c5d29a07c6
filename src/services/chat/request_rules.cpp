#include "services/chat/request_rules.h"

#include <fmt/format.h>

#include <set>

#include "base/text.h"
#include "services/call/asked.h"
#include "services/chat/chat_formats.h"
#include "services/chat/request_shapes.h"

namespace mlassay {
namespace {

// The least that Anthropic's `thinking` may be given.
constexpr int kLeastThinkingBudget = 1024;

/// The calls of tools that one message makes, and those that it gives the results of.
struct ToolTurn {
    std::vector<Json> calls;
    std::vector<Json> results;
    bool may_have_more_results = false;  // the next message may hold those that this one lacks
};

/// Each call's result must come straight after it, and nowhere else.
Objection check_pairs(const std::vector<ToolTurn>& turns) {
    std::set<Json> open;
    std::set<Json> made;
    const auto unanswered = [&](std::size_t at) {
        return BrokenRule{
            "call without result",
            fmt::format("a call of a tool has no result after it, before message {} of {}", at + 1, turns.size()),
            *open.begin(), true};
    };
    for (std::size_t at = 0; at < turns.size(); ++at) {
        for (const Json& id : turns[at].results) {
            if (!made.contains(id)) {
                return BrokenRule{"result without call",
                                  fmt::format("message {} is a tool's result, and its call is not before it", at + 1),
                                  id, true};
            }
            open.erase(id);
        }
        if (turns[at].may_have_more_results) continue;
        if (!open.empty()) return unanswered(at);
        made = open = {turns[at].calls.begin(), turns[at].calls.end()};
    }
    if (open.empty()) return std::nullopt;
    return BrokenRule{"call without result", "the messages end with a call of a tool that has no result", *open.begin(),
                      true};
}

std::vector<Json> members_in(const Json& list, const std::string& pointer) {
    std::vector<Json> found;
    for (const Json& item : list.is_array() ? list : Json::array()) {
        if (!member_at(item, pointer).is_null()) found.push_back(member_at(item, pointer));
    }
    return found;
}

Objection check_roles(const Json& messages, std::initializer_list<std::string_view> roles) {
    for (const Json& role : members_in(messages, "/role")) {
        if (!role.is_string() || !is_one_of(role.get<std::string>(), roles))
            return BrokenRule{"role", fmt::format("a message can't have the role {}", to_text(role)), role};
    }
    return std::nullopt;
}

Objection check_range(const Json& request, const std::string& key, double most) {
    const Json& value = member(request, key);
    if (!value.is_number() || (value >= 0 && value <= most)) return std::nullopt;
    return BrokenRule{key, fmt::format("`{}` is {}, and must lie between 0 and {:g}", key, to_text(value), most),
                      value};
}

/// In a strict schema, every object requires all its properties and allows no others.
bool is_loose(const Json& schema) {
    const Json& properties = member(schema, "properties");
    if (properties.is_object() &&
        (member(schema, "additionalProperties") != false || member(schema, "required").size() < properties.size()))
        return true;
    for (const char* key : {"properties", "$defs", "anyOf"}) {
        if (std::ranges::any_of(member(schema, key), is_loose)) return true;
    }
    return schema.contains("items") && is_loose(schema.at("items"));
}

Objection check_strict(const Json& holder, const std::string& key) {
    if (member(holder, "strict") != true || !is_loose(member(holder, key))) return std::nullopt;
    return BrokenRule{"strict schema",
                      "each object of a `strict` schema must have `additionalProperties: false`, and require every "
                      "property",
                      member(holder, "name")};
}

Objection check_json_mode(const Json& format, const Json& messages) {
    if (member(format, "type") != "json_object" || contains(ascii_lower(to_text(messages)), "json"))
        return std::nullopt;
    return BrokenRule{"json mode", R"(JSON mode needs the word "JSON" in the messages)", {}};
}

Objection first_of(std::initializer_list<Objection> objections) {
    const auto* found = std::ranges::find_if(objections, &Objection::has_value);
    return found == objections.end() ? std::nullopt : *found;
}

Objection check_openai_options(const Json& request) {
    const Json& messages = member(request, "messages");
    for (const Json& message : messages) {
        const bool has_call = !member(message, "tool_calls").is_null() || !member(message, "function_call").is_null();
        const bool has_other = !member(message, "refusal").is_null() || !member(message, "audio").is_null();
        if (message.is_object() && member(message, "content").is_null() && !has_call && !has_other &&
            member(message, "role") != "function")
            return BrokenRule{"null content", "a message that calls no tool has null for its `content`", {}};
    }
    for (const Json& function : members_in(member(request, "tools"), "/function")) {
        if (Objection found = check_strict(function, "parameters")) return found;
    }
    if (member(request, "tools").is_null() && !member(request, "tool_choice").is_null())
        return BrokenRule{"choice without tools", "`tool_choice` needs `tools`", {}};
    if (!member(request, "stream_options").is_null() && member(request, "stream") != true)
        return BrokenRule{"stream options", "`stream_options` needs `stream`", {}};
    // On Azure the model's name is the user's own.
    if (const std::string model = text_or_blank(request, "model");
        is_reasoning_model(model) && member(request, "max_tokens").is_number() && !is_for_azure(request))
        return BrokenRule{"max_tokens", model + " takes `max_completion_tokens`, and no `max_tokens`", model};
    return first_of({check_roles(messages, {"developer", "system", "user", "assistant", "tool", "function"}),
                     check_range(request, "temperature", 2), check_range(request, "top_p", 1),
                     check_json_mode(member(request, "response_format"), messages),
                     check_strict(member_at(request, "/response_format/json_schema"), "schema"),
                     check_shape("openai_chat", request)});
}

/// A reply with no content, sent back as a turn of the conversation. Only the last turn may be empty.
Objection check_empty_turns(const Json& turns, std::string_view role, const std::string& key) {
    for (std::size_t at = 0; turns.is_array() && at + 1 < turns.size(); ++at) {
        if (member(turns[at], "role") == role && member(turns[at], key) == Json::array()) {
            return BrokenRule{"empty turn",
                              fmt::format("message {} is the model's, and has an empty list for `{}`", at + 1, key),
                              {}};
        }
    }
    return std::nullopt;
}

std::string address_in(const Json& request) { return text_or_blank(member(request, "http"), "url"); }

}  // namespace

bool is_for_azure(const Json& request) {
    return contains_any(address_in(request), {"/openai/deployments/", ".azure.com"});
}

bool is_for_openai(const Json& request) {
    return is_for_azure(request) || contains(address_in(request), "//api.openai.com");
}

Objection check_openai_chat(const Json& request) {
    std::vector<ToolTurn> turns;
    for (const Json& message : member(request, "messages")) {
        ToolTurn& turn = turns.emplace_back(ToolTurn{members_in(member(message, "tool_calls"), "/id"), {}});
        turn.may_have_more_results = member(message, "role") == "tool";
        if (turn.may_have_more_results) turn.results.push_back(member(message, "tool_call_id"));
    }
    // A conversation's shape belongs to the format. What else another server refuses is its own affair.
    return first_of({check_pairs(turns), is_for_openai(request) ? check_openai_options(request) : std::nullopt});
}

Objection check_openai_responses(const Json& request) {
    const Json& input = member(request, "input");
    // The service then holds the earlier turns.
    if (request.contains("previous_response_id") || request.contains("conversation") || request.contains("prompt"))
        return std::nullopt;
    std::set<Json> calls;
    std::set<Json> results;
    for (const Json& item : input) {
        if (member(item, "type") == "function_call") calls.insert(member(item, "call_id"));
        if (member(item, "type") == "function_call_output") results.insert(member(item, "call_id"));
    }
    if (!std::ranges::includes(calls, results))
        return BrokenRule{"result without call", "a `function_call_output` has no `function_call` in the input", {}};
    if (calls != results)
        return BrokenRule{"call without result", "a `function_call` has no `function_call_output` in the input", {}};
    if (!is_for_openai(request)) return std::nullopt;
    for (const Json& tool : member(request, "tools")) {
        if (Objection found = check_strict(tool, "parameters")) return found;
    }
    const Json& format = member_at(request, "/text/format");
    return first_of({check_range(request, "temperature", 2), check_strict(format, "schema"),
                     check_json_mode(format, Json::array({input, member(request, "instructions")})),
                     check_shape("openai_responses", request)});
}

Objection check_anthropic_messages(const Json& request) {
    const Json& budget = member_at(request, "/thinking/budget_tokens");
    if (budget.is_number() && budget < kLeastThinkingBudget)
        return BrokenRule{"budget", fmt::format("`budget_tokens` must be at least {}", kLeastThinkingBudget), budget};
    std::vector<ToolTurn> turns;
    const Json& messages = member(request, "messages");
    Json role;
    for (const Json& message : messages) {
        // Turns of one role in a row count as one.
        const bool goes_on = std::exchange(role, member(message, "role")) == member(message, "role") && !turns.empty();
        ToolTurn& turn = goes_on ? turns.back() : turns.emplace_back();
        for (const Json& block : member(message, "content")) {
            if (member(block, "type") == "tool_use") turn.calls.push_back(member(block, "id"));
            if (member(block, "type") == "tool_result") turn.results.push_back(member(block, "tool_use_id"));
        }
    }
    // The service holds the earlier turns of a thread.
    return first_of({request.contains("thread") ? std::nullopt : check_pairs(turns),
                     check_empty_turns(messages, "assistant", "content"), check_range(request, "temperature", 1),
                     check_shape("anthropic_messages", request)});
}

Objection check_gemini_content(const Json& request) {
    return check_empty_turns(member(request, "contents"), "model", "parts");
}

Objection check_bedrock_converse(const Json& request) {
    std::vector<ToolTurn> turns;
    for (const Json& message : member(request, "messages")) {
        const Json& blocks = member(message, "content");
        turns.push_back({members_in(blocks, "/toolUse/toolUseId"), members_in(blocks, "/toolResult/toolUseId")});
    }
    return check_pairs(turns);
}

}  // namespace mlassay
