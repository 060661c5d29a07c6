#include "services/chat/chat_formats.h"

#include <fmt/format.h>

#include "base/text.h"
#include "services/call/drawn.h"

namespace mlassay {

void ChatRequest::force(const Json& name) {
    must_call = true;
    if (!name.is_string()) return;
    calls_one = true;
    std::erase_if(tools, [&](const Tool& tool) { return name != tool.name; });
}

void ChatRequest::allow_only(const Json& allowed) {
    if (!member(allowed, "tools").is_array()) return;
    must_call = member(allowed, "mode") == "required";
    std::erase_if(tools, [&](const Tool& tool) {
        return std::ranges::none_of(allowed.at("tools"), [&](const Json& one) {
            return member(one, "name") == tool.name || member(member(one, "function"), "name") == tool.name;
        });
    });
}

bool is_reasoning_model(const std::string& model) {
    const auto has_digit_at = [&](std::size_t at, char least) {
        return at < model.size() && model[at] >= least && model[at] <= '9';
    };
    return (model.starts_with('o') && has_digit_at(1, '1')) ||
           (model.starts_with("gpt-") && has_digit_at(4, '5') && !contains(model, "chat"));
}

std::string ChatReply::id(std::string_view prefix, std::size_t part) const {
    return fmt::format("{}{}{}", prefix, turn, static_cast<char>('a' + part));
}

Json ChatReply::arguments_text(const Call& call) const {
    Json whole = as_json_text(call.arguments);
    return kind == Kind::cut ? pieces_of(whole).at(0) : whole;
}

std::string written_in(const Json& messages) {
    if (messages.is_string()) return messages.get<std::string>() + "\n";
    std::string text;
    if (messages.is_array()) {
        for (const Json& one : messages) text += written_in(one);
    } else if (messages.is_object() && !is_one_of(text_or_blank(messages, "role"), {"assistant", "model", "tool"}) &&
               member(messages, "type") != "tool_result") {
        for (const char* key : {"content", "parts", "text"}) text += written_in(member(messages, key));
    }
    return text;
}

std::vector<Json> pieces_of(const Json& text) {
    if (text.is_null()) return {};
    const std::u32string letters = decode_utf8(text_in(text));
    // A drawn text stays whole, so that it can be followed.
    if (text.contains("path") || letters.size() < 2) return {text};
    const std::size_t half = letters.size() / 2;
    return {Json(encode_utf8(letters.substr(0, half))), Json(encode_utf8(letters.substr(half)))};
}

std::string text_or_blank(const Json& json, const std::string& key) {
    return member(json, key).is_string() ? text_member(json, key) : "";
}

}  // namespace mlassay
