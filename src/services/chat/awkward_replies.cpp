#include "services/chat/awkward_replies.h"

#include <fmt/format.h>

#include "base/text.h"
#include "services/call/drawn.h"

namespace mlassay {
namespace {

// Past the limits of Discord's and Telegram's messages.
constexpr std::size_t kLongTextSize = 4200;
constexpr int kTokensOfLongText = 1000;
constexpr std::string_view kMarkupText = "Put **this** in <b>tags</b>: `[/usr/bin]`, {name}, 5 < 6 and one_word.";
constexpr std::string_view kEscapedText = R"(She said "it's C:\new", and left.)";

std::string long_text() {
    std::string text;
    while (text.size() < kLongTextSize) text += "There is a good deal more to say about this.\n";
    return text;
}

/// Each text in it, where the schema allows any.
void put_escapes(Json& arguments, const Json& schema) {
    for (const auto& [name, property] : member(schema, "properties").items()) {
        const bool is_free = std::ranges::none_of(std::array{"enum", "const", "format", "pattern", "maxLength"},
                                                  [&, &one = property](const char* key) { return one.contains(key); });
        if (is_free && member(property, "type") == "string" && plain(member(arguments, name)).is_string())
            arguments[name] = kEscapedText;
    }
}

void capitalise_options(Json& content) {
    if (!content.is_object()) return;
    for (Json& value : content) {
        if (plain(value).is_string()) {
            const std::string text = text_in(value);
            value = ascii_upper(text.substr(0, 1)) + text.substr(std::min<std::size_t>(1, text.size()));
        }
    }
}

}  // namespace

std::vector<std::string_view> quirks_for(const ChatRequest& asked, bool is_free_text) {
    std::vector<Quirk> quirks = asked.quirks;
    if (is_free_text) quirks.push_back(kMarkup);
    if (is_free_text && (!asked.token_limit.is_number() || asked.token_limit >= kTokensOfLongText))
        quirks.push_back(kLongText);
    const auto has_properties = [](const ChatRequest::Tool& tool) {
        return !member(tool.schema, "properties").empty();
    };
    if (std::ranges::any_of(asked.tools, has_properties)) quirks.push_back(kEscapes);
    if (!std::ranges::all_of(asked.tools, &ChatRequest::Tool::keeps_its_keys))
        quirks.insert(quirks.end(), {kNoArguments, kInventedArgument});
    std::vector<std::string_view> names;
    for (const Quirk& quirk : quirks) {
        if (!asked.must_call || asked.tools.empty() || quirk.ending != "finished") names.push_back(quirk.name);
    }
    return names;
}

const Quirk* quirk_named(const std::string& name) {
    const auto* found = std::ranges::find(kQuirks, name, &Quirk::name);
    return found == kQuirks.end() ? nullptr : found;
}

void apply_quirk(ChatReply& reply, const Json& tools) {
    if (reply.has(kLongText)) reply.text = long_text();
    if (reply.has(kMarkup)) reply.text = kMarkupText;
    if (reply.has(kEmptyTurn)) reply.text = nullptr;
    if (reply.has(kNoKeys)) reply.text = "{}";
    if (reply.has(kUnaskedThought)) reply.thinks = true;
    if (reply.has(kCapitals) && reply.text.contains("json")) {
        Json content = reply.text.at("json");
        capitalise_options(content);
        reply.text = as_json_text(content);
    }
    for (ChatReply::Call& call : reply.calls) {
        const Json& tool = *std::ranges::find(tools, Json(call.name), [](const Json& one) { return one.at(0); });
        if (reply.has(kEscapes)) put_escapes(call.arguments, tool.at(1));
        if (tool.at(2) == true || !call.arguments.is_object()) continue;
        if (reply.has(kNoArguments)) call.arguments = Json::object();
        if (reply.has(kInventedArgument)) call.arguments["explanation"] = "The user asked for it.";
    }
}

Occasion occasion_of(const ChatReply& reply, const std::string& field, const Json& drawn_text) {
    using Kind = ChatReply::Kind;
    const std::string ending = fmt::format("`{}` is {}", field, to_text(plain(reply.ending)));
    if (const Quirk* quirk = quirk_named(reply.quirk)) return {std::string(quirk->occasion), quirk->rarity, ""};
    if (reply.kind == Kind::cut)
        return {"the reply is cut off at the token limit: " + ending, Rarity::now_and_then, ""};
    if (reply.kind == Kind::blocked) return {"the service withholds the reply: " + ending, Rarity::rare, ""};
    if (reply.kind == Kind::refused) return {"the model gives a `refusal`", Rarity::rare, ""};
    if (reply.kind == Kind::called)
        return {reply.calls.size() > 1 ? "the model calls several tools at once" : "the model calls a tool", {}, ""};
    if (drawn_text.contains("fenced")) return {"the model puts its JSON in a code fence", {}, ""};
    return {reply.thinks ? "the model thinks before it answers" : "", {}, ""};
}

}  // namespace mlassay
