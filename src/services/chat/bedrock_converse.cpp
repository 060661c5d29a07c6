#include "base/text.h"
#include "services/call/asked.h"
#include "services/call/drawn.h"
#include "services/chat/chat_formats.h"

namespace mlassay {
namespace {

ChatRequest read_converse_request(const Json& request) {
    const Json& messages = member(request, "messages");
    ChatRequest asked{written_in(member(request, "system")) + written_in(messages)};
    asked.is_prefilled = messages.is_array() && !messages.empty() && member(messages.back(), "role") == "assistant";
    if (const Json& schema = member_at(request, "/outputConfig/textFormat/structure/jsonSchema/schema");
        schema.is_string()) {
        asked.schema = Json::parse(schema.get<std::string>(), nullptr, false);
        if (asked.schema.is_discarded()) throw InvalidArgument("the schema of `outputConfig` is no JSON");
        asked.output = ChatRequest::Output::schema;
        asked.is_strict = true;
    }
    for (const Json& tool : member_at(request, "/toolConfig/tools")) {
        const Json& spec = member(tool, "toolSpec");
        if (member(spec, "name").is_string())
            asked.tools.push_back(
                {spec.at("name"), member_at(spec, "/inputSchema/json"), member(spec, "strict") == true});
    }
    const Json& choice = member_at(request, "/toolConfig/toolChoice");
    if (choice.contains("any") || choice.contains("tool")) asked.force(member_at(choice, "/tool/name"));
    // Each maker has its own name for the switch.
    for (const auto& [name, setting] : member(request, "additionalModelRequestFields").items()) {
        asked.may_think |= contains_any(name, {"thinking", "reasoning"}) && member(setting, "type") != "disabled";
    }
    asked.token_limit = member_at(request, "/inferenceConfig/maxTokens");
    // Whether a model reasons unasked is up to its maker. Only the usual ones are known not to.
    const std::string address = text_or_blank(member(request, "http"), "url");
    if (!asked.may_think && !contains_any(address, {"anthropic.", "amazon.", "meta.", "mistral.", "cohere."}))
        asked.quirks.push_back(kUnaskedThought);
    asked.has_stops = !member_at(request, "/inferenceConfig/stopSequences").empty();
    return asked;
}

Json converse_blocks_of(const ChatReply& reply) {
    Json blocks = Json::array();
    if (reply.thinks)
        blocks.push_back({{"reasoningContent", {{"reasoningText", {{"text", kThought}, {"signature", "c2lnbmVk"}}}}}});
    if (!reply.text.is_null()) blocks.push_back({{"text", reply.text}});
    for (const ChatReply::Call& call : reply.calls) {
        const Json input = reply.kind == ChatReply::Kind::cut ? Json::object() : call.arguments;
        blocks.push_back(
            {{"toolUse", {{"toolUseId", reply.id("tooluse_", blocks.size())}, {"name", call.name}, {"input", input}}}});
    }
    return blocks;
}

/// Only a tool's block has an event for its start.
void add_converse_block(Json& events, const Json& block, std::size_t index) {
    const auto add = [&](const char* event, Json fields) {
        fields["contentBlockIndex"] = index;
        events.push_back({{event, std::move(fields)}});
    };
    const auto add_delta = [&](Json delta) { add("contentBlockDelta", {{"delta", std::move(delta)}}); };
    for (const Json& piece : pieces_of(member(block, "text"))) add_delta({{"text", piece}});
    for (const auto& [name, part] : member_at(block, "/reasoningContent/reasoningText").items())
        add_delta({{"reasoningContent", {{name, part}}}});
    if (const Json& use = member(block, "toolUse"); !use.is_null()) {
        add("contentBlockStart",
            {{"start", {{"toolUse", {{"toolUseId", use.at("toolUseId")}, {"name", use.at("name")}}}}}});
        for (const Json& piece : pieces_of(as_json_text(use.at("input")))) add_delta({{"toolUse", {{"input", piece}}}});
    }
    add("contentBlockStop", Json::object());
}

Json write_converse_reply(const ChatReply& reply, const Json& request) {
    const Json blocks = converse_blocks_of(reply);
    Json measures{{"usage",
                   {{"inputTokens", kPromptTokens},
                    {"outputTokens", kReplyTokens},
                    {"totalTokens", kPromptTokens + kReplyTokens}}},
                  {"metrics", {{"latencyMs", 400}}}};
    if (member(request, "stream") != true) {
        Json response{{"output", {{"message", {{"role", "assistant"}, {"content", blocks}}}}},
                      {"stopReason", reply.ending}};
        response.update(measures);
        return response;
    }
    Json events = Json::array({{{"messageStart", {{"role", "assistant"}}}}});
    for (std::size_t i = 0; i < blocks.size(); ++i) add_converse_block(events, blocks[i], i);
    events.push_back({{"messageStop", {{"stopReason", reply.ending}}}});
    events.push_back({{"metadata", std::move(measures)}});
    return {{"server_events", std::move(events)}};
}

}  // namespace

const ChatFormat kBedrockConverse{read_converse_request, write_converse_reply, check_bedrock_converse};

}  // namespace mlassay
