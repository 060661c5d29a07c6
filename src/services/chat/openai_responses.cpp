#include "base/text.h"
#include "services/call/asked.h"
#include "services/chat/chat_formats.h"

namespace mlassay {
namespace {

using Kind = ChatReply::Kind;

ChatRequest read_response_request(const Json& request) {
    ChatRequest asked{written_in(member(request, "instructions")) + written_in(member(request, "input"))};
    const Json& format = member_at(request, "/text/format");
    if (member(format, "type") == "json_object") asked.output = ChatRequest::Output::json;
    if (member(format, "type") == "json_schema") {
        asked.output = ChatRequest::Output::schema;
        asked.schema = member(format, "schema");
        asked.is_strict = member(format, "strict") == true;
        asked.may_refuse = true;
    }
    const Json& choice = member(request, "tool_choice");
    for (const Json& tool : member(request, "tools")) {
        if (member(tool, "type") == "function" && choice != "none")
            asked.tools.push_back({text_or_blank(tool, "name"), member(tool, "parameters"),
                                   member(tool, "strict") == true, member(tool, "strict") != false});
    }
    asked.calls_one = member(request, "parallel_tool_calls") == false;
    if (choice == "required" || member(choice, "type") == "function") asked.force(member(choice, "name"));
    if (member(choice, "type") == "allowed_tools") asked.allow_only(choice);
    asked.token_limit = member(request, "max_output_tokens");
    if (!asked.tools.empty()) asked.quirks.push_back(kCutCall);
    asked.may_think = member(request, "reasoning").is_object() || is_reasoning_model(text_or_blank(request, "model"));
    return asked;
}

bool is_incomplete(const ChatReply& reply) { return reply.kind == Kind::cut || reply.kind == Kind::blocked; }

Json output_of(const ChatReply& reply) {
    const std::string status = is_incomplete(reply) ? "incomplete" : "completed";
    Json output = Json::array();
    if (reply.thinks) output.push_back({{"type", "reasoning"}, {"id", reply.id("rs_")}, {"summary", Json::array()}});
    if (reply.kind == Kind::refused || !reply.text.is_null()) {
        const Json part = reply.kind == Kind::refused ? Json{{"type", "refusal"}, {"refusal", kRefusal}}
                                                      : Json{{"type", "output_text"},
                                                             {"text", reply.text},
                                                             {"annotations", Json::array()},
                                                             {"logprobs", Json::array()}};
        output.push_back({{"type", "message"},
                          {"content", Json::array({part})},
                          {"id", reply.id("msg_")},
                          {"role", "assistant"},
                          {"status", status}});
    }
    for (const ChatReply::Call& call : reply.calls) {
        output.push_back({{"type", "function_call"},
                          {"name", call.name},
                          {"arguments", reply.arguments_text(call)},
                          {"id", reply.id("fc_", output.size())},
                          {"call_id", reply.id("call_", output.size())},
                          {"status", status}});
    }
    return output;
}

class Stream {
public:
    explicit Stream(const Json& response) {
        Json started = response;
        started.update({{"status", "in_progress"},
                        {"output", Json::array()},
                        {"usage", nullptr},
                        {"incomplete_details", nullptr}});
        add("created", {{"response", started}});
        add("in_progress", {{"response", started}});
        for (std::size_t i = 0; i < response.at("output").size(); ++i) add_item(response.at("output")[i], i);
        add(response.at("status"), {{"response", response}});
    }

    Json take() { return {{"server_events", std::move(events_)}}; }

private:
    void add(const std::string& type, const Json& fields, const Json& place = Json::object()) {
        Json event{{"type", "response." + type}, {"sequence_number", events_.size()}};
        event.update(place);
        event.update(fields);
        events_.push_back(std::move(event));
    }

    /// The pieces of the holder's field, and then the whole.
    void add_text(const std::string& type, const Json& holder, const std::string& field, const Json& place) {
        for (const Json& piece : pieces_of(holder.at(field))) add(type + ".delta", {{"delta", piece}}, place);
        add(type + ".done", {{field, holder.at(field)}}, place);
    }

    void add_item(const Json& item, std::size_t index) {
        Json started = item;
        if (item.contains("content")) started.update({{"content", Json::array()}, {"status", "in_progress"}});
        if (item.contains("arguments")) started.update({{"arguments", ""}, {"status", "in_progress"}});
        add("output_item.added", {{"output_index", index}, {"item", started}});
        Json place{{"item_id", item.at("id")}, {"output_index", index}};
        if (item.contains("arguments")) add_text("function_call_arguments", item, "arguments", place);
        place["content_index"] = 0;
        for (const Json& part : member(item, "content")) {
            const std::string field = part.contains("text") ? "text" : "refusal";
            Json empty = part;
            empty[field] = "";
            add("content_part.added", {{"part", empty}}, place);
            Json of_text = place;
            if (field == "text") of_text["logprobs"] = Json::array();
            add_text(part.at("type"), part, field, of_text);
            add("content_part.done", {{"part", part}}, place);
        }
        add("output_item.done", {{"output_index", index}, {"item", item}});
    }

    Json events_ = Json::array();
};

Json write_response_reply(const ChatReply& reply, const Json& request) {
    Json response{{"output", output_of(reply)},
                  {"status", is_incomplete(reply) ? "incomplete" : "completed"},
                  {"incomplete_details", is_incomplete(reply) ? Json{{"reason", reply.ending}} : Json()},
                  {"id", reply.id("resp_")},
                  {"error", nullptr},
                  {"instructions", member(request, "instructions")},
                  {"metadata", member_or(request, "metadata", Json::object())},
                  {"temperature", member_or(request, "temperature", Json(1.0))},
                  {"top_p", member_or(request, "top_p", Json(1.0))},
                  {"max_output_tokens", member(request, "max_output_tokens")},
                  {"previous_response_id", member(request, "previous_response_id")},
                  {"background", false},
                  {"service_tier", "default"},
                  {"completed_at", is_incomplete(reply) ? Json() : Json(kCreationTime)},
                  {"object", "response"},
                  {"created_at", kCreationTime},
                  {"model", text_or_blank(request, "model")},
                  {"parallel_tool_calls", member(request, "parallel_tool_calls") != false},
                  {"tool_choice", member_or(request, "tool_choice", Json("auto"))},
                  {"tools", member_or(request, "tools", Json::array())},
                  {"usage",
                   {{"input_tokens", kPromptTokens},
                    {"input_tokens_details", {{"cached_tokens", 0}, {"cache_write_tokens", 0}}},
                    {"output_tokens", kReplyTokens},
                    {"output_tokens_details", {{"reasoning_tokens", 0}}},
                    {"total_tokens", kPromptTokens + kReplyTokens}}}};
    return member(request, "stream") == true ? Stream(response).take() : response;
}

}  // namespace

const ChatFormat kOpenAiResponses{read_response_request, write_response_reply, check_openai_responses};

}  // namespace mlassay
