#include <fmt/format.h>

#include "base/text.h"
#include "services/call/asked.h"
#include "services/call/drawn.h"
#include "services/chat/chat_formats.h"

namespace mlassay {
namespace {

using Kind = ChatReply::Kind;

constexpr std::size_t kMostChoices = 16;

std::string address_of(const Json& request) { return text_or_blank(member(request, "http"), "url"); }
bool is_azure(const Json& request) { return contains_any(address_of(request), {"/openai/deployments/", ".azure.com"}); }
bool has_old_functions(const Json& request) { return request.contains("functions") && !request.contains("tools"); }

const Json& tool_choice(const Json& request) {
    return member(request, has_old_functions(request) ? "function_call" : "tool_choice");
}

const Json& forced_name(const Json& request) {
    return member_at(tool_choice(request), has_old_functions(request) ? "/name" : "/function/name");
}

ChatRequest read_completion_request(const Json& request) {
    ChatRequest asked{written_in(member(request, "messages"))};
    const Json& format = member(request, "response_format");
    if (member(format, "type") == "json_object") asked.output = ChatRequest::Output::json;
    if (member(format, "type") == "json_schema") {
        asked.output = ChatRequest::Output::schema;
        asked.schema = member_at(format, "/json_schema/schema");
        asked.is_strict = member_at(format, "/json_schema/strict") == true;
        asked.may_refuse = true;
    }
    const bool is_old = has_old_functions(request);
    for (const Json& tool : member(request, is_old ? "functions" : "tools")) {
        const Json& function = is_old ? tool : member(tool, "function");
        if (member(function, "name").is_string() && tool_choice(request) != "none")
            asked.tools.push_back(
                {function.at("name"), member(function, "parameters"), member(function, "strict") == true});
    }
    asked.calls_one = is_old || member(request, "parallel_tool_calls") == false;
    if (tool_choice(request) == "required" || forced_name(request).is_string()) asked.force(forced_name(request));
    asked.is_compatible = !is_azure(request) && !contains(address_of(request), "//api.openai.com");
    return asked;
}

Json ending_of(const ChatReply& reply, const Json& request) {
    if (reply.kind != Kind::called) return reply.ending;
    if (forced_name(request).is_string()) return "stop";
    return has_old_functions(request) ? Json("function_call") : reply.ending;
}

Json tool_call(const ChatReply::Call& call, std::size_t number, const Json& arguments) {
    return {{"id", fmt::format("call_{}", number + 1)},
            {"type", "function"},
            {"function", {{"name", call.name}, {"arguments", arguments}}}};
}

Json message_of(const ChatReply& reply, const Json& request) {
    Json message{{"content", reply.text}, {"role", "assistant"}};
    if (reply.kind == Kind::refused) message["refusal"] = kRefusal;
    for (std::size_t i = 0; i < reply.calls.size(); ++i) {
        Json call = tool_call(reply.calls[i], i, reply.arguments_text(reply.calls[i]));
        if (has_old_functions(request)) {
            message["function_call"] = call.at("function");
        } else {
            message["tool_calls"].push_back(std::move(call));
        }
    }
    return message;
}

std::vector<Json> deltas_of(const ChatReply& reply, const Json& request) {
    std::vector<Json> deltas;
    deltas.push_back({{"role", "assistant"}, {"content", reply.text.is_null() ? Json() : Json("")}});
    for (const Json& piece : pieces_of(reply.text)) deltas.push_back({{"content", piece}});
    if (reply.kind == Kind::refused) deltas.push_back({{"refusal", kRefusal}});
    for (std::size_t i = 0; i < reply.calls.size(); ++i) {
        const auto add = [&](Json call) {
            call["index"] = i;
            deltas.push_back(has_old_functions(request) ? Json{{"function_call", call.at("function")}}
                                                        : Json{{"tool_calls", Json::array({call})}});
        };
        add(tool_call(reply.calls[i], i, ""));
        for (const Json& piece : pieces_of(reply.arguments_text(reply.calls[i])))
            add({{"function", {{"arguments", piece}}}});
    }
    return deltas;
}

Json write_completion_reply(const ChatReply& reply, const Json& request) {
    const bool is_stream = member(request, "stream") == true;
    const Json& wanted = member(request, "n");
    const std::size_t count = wanted.is_number_unsigned() ? std::min(wanted.get<std::size_t>(), kMostChoices) : 1;
    const Json usage{{"prompt_tokens", kPromptTokens},
                     {"completion_tokens", kReplyTokens},
                     {"total_tokens", kPromptTokens + kReplyTokens}};
    const auto completion = [&](Json choices) {
        return Json{{"choices", std::move(choices)},
                    {"id", "chatcmpl-1"},
                    {"object", is_stream ? "chat.completion.chunk" : "chat.completion"},
                    {"created", kCreationTime},
                    {"model", text_or_blank(request, "model")}};
    };
    if (!is_stream) {
        Json choices = Json::array();
        for (std::size_t i = 0; i < count; ++i) {
            Json& choice = choices.emplace_back(Json{
                {"message", message_of(reply, request)}, {"finish_reason", ending_of(reply, request)}, {"index", i}});
            if (member(request, "logprobs") != true) continue;
            Json token{{"token", reply.text.is_null() ? "" : text_in(reply.text)}, {"logprob", -0.25}};
            token["top_logprobs"] = Json::array({token});
            choice["logprobs"]["content"] = reply.text.is_null() ? Json() : Json::array({token});
        }
        Json response = completion(std::move(choices));
        response["usage"] = usage;
        return response;
    }
    Json events = Json::array();
    // Azure first reports on its filter, in a chunk of its own.
    if (is_azure(request)) {
        events.push_back({{"choices", Json::array()}, {"id", ""}, {"object", ""}, {"created", 0}, {"model", ""}});
        events.back()["prompt_filter_results"].push_back(
            {{"prompt_index", 0}, {"content_filter_results", Json::object()}});
    }
    for (std::size_t i = 0; i < count; ++i) {
        const auto add = [&](const Json& delta, const Json& ending) {
            events.push_back(completion(Json::array({{{"delta", delta}, {"finish_reason", ending}, {"index", i}}})));
        };
        for (const Json& delta : deltas_of(reply, request)) add(delta, nullptr);
        add(Json::object(), ending_of(reply, request));
    }
    if (member_at(request, "/stream_options/include_usage") == true)
        events.emplace_back(completion(Json::array()))["usage"] = usage;
    events.push_back("[DONE]");
    return {{"server_events", std::move(events)}};
}

}  // namespace

const ChatFormat kOpenAiChat{read_completion_request, write_completion_reply};

}  // namespace mlassay
