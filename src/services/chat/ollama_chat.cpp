#include "base/text.h"
#include "services/call/asked.h"
#include "services/call/drawn.h"
#include "services/chat/chat_formats.h"

namespace mlassay {
namespace {

// `/api/chat` takes messages and `/api/generate` a prompt. Their replies differ only in where the text stands.

ChatRequest read_ollama_request(const Json& request) {
    ChatRequest asked;
    for (const char* key : {"system", "prompt", "messages"}) asked.prompt += written_in(member(request, key));
    const Json& format = member(request, "format");
    if (format == "json") asked.output = ChatRequest::Output::json;
    if (format.is_object()) {
        asked.output = ChatRequest::Output::schema;
        asked.schema = format;
    }
    for (const Json& tool : member(request, "tools")) {
        const Json& function = member(tool, "function");
        if (member(function, "name").is_string())
            asked.tools.push_back({function.at("name"), member(function, "parameters")});
    }
    asked.may_think = member(request, "think") == true || member(request, "think").is_string();
    return asked;
}

Json write_ollama_reply(const ChatReply& reply, const Json& request) {
    const bool is_chat = !text_or_blank(member(request, "http"), "url").ends_with("/generate");
    // The text is never null, and never left out.
    const auto line = [&](const Json& text, const Json& others) {
        Json made{{"model", text_or_blank(request, "model")}, {"created_at", "2023-11-14T22:13:20Z"}, {"done", false}};
        Json& holder = is_chat ? made["message"] = {{"role", "assistant"}} : made;
        holder[is_chat ? "content" : "response"] = text.is_null() ? Json("") : text;
        holder.update(others);
        return made;
    };
    const auto last = [&](Json made) {
        made.update({{"done", true},
                     {"done_reason", reply.ending},
                     {"total_duration", 5'000'000},
                     {"load_duration", 1'000'000},
                     {"prompt_eval_count", kPromptTokens},
                     {"prompt_eval_duration", 1'000'000},
                     {"eval_count", kReplyTokens},
                     {"eval_duration", 3'000'000}});
        if (!is_chat) made["context"] = {1, 2, 3};
        return made;
    };
    const Json none = Json::object();
    Json thought = reply.thinks ? Json{{"thinking", kThought}} : none;
    Json calls = none;
    for (const ChatReply::Call& call : reply.calls)
        calls["tool_calls"].push_back({{"function", {{"name", call.name}, {"arguments", call.arguments}}}});
    // It streams unless it is told not to.
    if (member(request, "stream") == false) {
        thought.update(calls);
        return last(line(reply.text, thought));
    }
    Json events = Json::array();
    if (reply.thinks) events.push_back(line({}, thought));
    for (const Json& piece : pieces_of(reply.text)) events.push_back(line(piece, none));
    if (!calls.empty()) events.push_back(line({}, calls));
    events.push_back(last(line({}, none)));
    return {{"server_events", std::move(events)}};
}

}  // namespace

const ChatFormat kOllamaChat{read_ollama_request, write_ollama_reply};

}  // namespace mlassay
