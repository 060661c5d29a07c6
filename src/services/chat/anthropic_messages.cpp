#include "base/text.h"
#include "services/call/asked.h"
#include "services/call/drawn.h"
#include "services/chat/chat_formats.h"

namespace mlassay {
namespace {

/// From the fifth generation on, as in `claude-sonnet-5`.
bool thinks_unasked(const std::string& model) {
    const std::vector<std::string> parts = split(model, '-');
    return parts.size() > 2 && parts[0] == "claude" && parts[1] >= "a" && parts[2].size() == 1 && parts[2] >= "5" &&
           parts[2] <= "9";
}

bool has_tool_result(const Json& message) {
    return std::ranges::any_of(member(message, "content"),
                               [](const Json& block) { return member(block, "type") == "tool_result"; });
}

ChatRequest read_messages_request(const Json& request) {
    const Json& messages = member(request, "messages");
    ChatRequest asked{written_in(member(request, "system")) + written_in(messages)};
    asked.is_prefilled = messages.is_array() && !messages.empty() && member(messages.back(), "role") == "assistant";
    for (const char* pointer : {"/output_config/format/schema", "/output_format/schema"}) {
        if (member_at(request, pointer).is_null()) continue;
        asked.output = ChatRequest::Output::schema;
        asked.schema = member_at(request, pointer);
        asked.quirks.push_back(kCapitals);  // which is why its enums prove nothing
    }
    const Json& choice = member(request, "tool_choice");
    for (const Json& tool : member(request, "tools")) {
        if (tool.contains("input_schema") && member(choice, "type") != "none")
            asked.tools.push_back(
                {text_or_blank(tool, "name"), tool.at("input_schema"), member(tool, "strict") == true});
    }
    asked.calls_one = member(choice, "disable_parallel_tool_use") == true;
    if (is_one_of(text_or_blank(choice, "type"), {"any", "tool"})) asked.force(member(choice, "name"));
    const std::string thinking = text_or_blank(member(request, "thinking"), "type");
    const bool follows_result = messages.is_array() && !messages.empty() && has_tool_result(messages.back());
    asked.may_think = is_one_of(thinking, {"enabled", "adaptive"}) ||
                      (thinking.empty() && !asked.must_call && thinks_unasked(text_or_blank(request, "model")));
    asked.always_thinks = thinking == "enabled" && !follows_result;
    asked.token_limit = member(request, "max_tokens");
    if (thinking == "enabled") asked.quirks.push_back(kRedactedThought);
    if (follows_result) asked.quirks.push_back(kEmptyTurn);
    if (!asked.tools.empty()) asked.quirks.push_back(kCutCall);
    asked.has_stops = !member(request, "stop_sequences").empty();
    return asked;
}

Json blocks_of(const ChatReply& reply) {
    Json blocks = Json::array();
    if (reply.has(kRedactedThought)) {
        blocks.push_back({{"type", "redacted_thinking"}, {"data", "cmVkYWN0ZWQ="}});
    } else if (reply.thinks) {
        blocks.push_back({{"type", "thinking"}, {"thinking", kThought}, {"signature", "c2lnbmVk"}});
    }
    if (!reply.text.is_null()) blocks.push_back({{"type", "text"}, {"text", reply.text}});
    for (const ChatReply::Call& call : reply.calls) {
        blocks.push_back({{"type", "tool_use"},
                          {"name", call.name},
                          {"input", reply.kind == ChatReply::Kind::cut ? Json::object() : call.arguments},
                          {"id", reply.id("toolu_", blocks.size())}});
    }
    return blocks;
}

void add_block(Json& events, const Json& block, std::size_t index) {
    const auto add_delta = [&](const std::string& type, const std::string& field, const Json& content) {
        for (const Json& piece : pieces_of(content))
            events.push_back(
                {{"type", "content_block_delta"}, {"index", index}, {"delta", {{"type", type}, {field, piece}}}});
    };
    Json empty = block;
    for (const char* field : {"text", "thinking", "signature"}) {
        if (block.contains(field)) empty[field] = "";
    }
    if (block.contains("input")) empty["input"] = Json::object();
    events.push_back({{"type", "content_block_start"}, {"index", index}, {"content_block", std::move(empty)}});
    add_delta("text_delta", "text", member(block, "text"));
    add_delta("thinking_delta", "thinking", member(block, "thinking"));
    add_delta("signature_delta", "signature", member(block, "signature"));
    // The pieces of a call without arguments join to an empty text.
    if (const Json& input = member(block, "input"); !input.is_null())
        add_delta("input_json_delta", "partial_json", plain(input).empty() ? Json("") : as_json_text(input));
    events.push_back({{"type", "content_block_stop"}, {"index", index}});
}

Json write_messages_reply(const ChatReply& reply, const Json& request) {
    const Json ending{
        {"stop_reason", reply.ending},
        {"stop_sequence", plain(reply.ending) == "stop_sequence" ? *request.at("stop_sequences").begin() : Json()}};
    const Json blocks = blocks_of(reply);
    const bool is_stream = member(request, "stream") == true;
    Json message{{"content", is_stream ? Json::array() : blocks},
                 {"stop_reason", nullptr},
                 {"stop_sequence", nullptr},
                 {"id", reply.id("msg_")},
                 {"type", "message"},
                 {"role", "assistant"},
                 {"model", text_or_blank(request, "model")},
                 {"usage",
                  {{"input_tokens", kPromptTokens},
                   {"output_tokens", kReplyTokens},
                   {"service_tier", "standard"},
                   {"cache_creation", {{"ephemeral_5m_input_tokens", 0}, {"ephemeral_1h_input_tokens", 0}}},
                   {"cache_creation_input_tokens", 0},
                   {"cache_read_input_tokens", 0}}}};
    if (!is_stream) {
        message.update(ending);
        return message;
    }
    Json events = Json::array({{{"type", "message_start"}, {"message", std::move(message)}}});
    for (std::size_t i = 0; i < blocks.size(); ++i) add_block(events, blocks[i], i);
    events.push_back({{"type", "message_delta"}, {"delta", ending}, {"usage", {{"output_tokens", kReplyTokens}}}});
    events.push_back({{"type", "message_stop"}});
    return {{"server_events", std::move(events)}};
}

}  // namespace

const ChatFormat kAnthropicMessages{read_messages_request, write_messages_reply, check_anthropic_messages};

}  // namespace mlassay
