#include "base/text.h"
#include "services/call/asked.h"
#include "services/call/drawn.h"
#include "services/chat/chat_formats.h"

namespace mlassay {
namespace {

using Kind = ChatReply::Kind;

constexpr std::size_t kMostChoices = 16;

bool has_old_functions(const Json& request) { return request.contains("functions") && !request.contains("tools"); }

const Json& tool_choice(const Json& request) {
    return member(request, has_old_functions(request) ? "function_call" : "tool_choice");
}

const Json& forced_name(const Json& request) {
    return member_at(tool_choice(request), has_old_functions(request) ? "/name" : "/function/name");
}

/// Azure has them from its API's version of October 2024 on.
bool has_usage_details(const Json& request) {
    const Json& version = member_at(request, "/http/query/api-version/0");
    return version.is_null() || (version >= "2024-10" && version < "3");
}

void add_quirks(const Json& request, ChatRequest& asked) {
    const bool is_stream = member(request, "stream") == true;
    const bool has_tools = !asked.tools.empty();
    if (has_tools) asked.quirks.push_back(kCutCall);
    if (asked.output == ChatRequest::Output::schema && !asked.is_strict) asked.quirks.push_back(kNoKeys);
    if (asked.is_compatible || (is_for_azure(request) && !has_usage_details(request)))
        asked.quirks.push_back(kBareUsage);
    if (!asked.is_compatible) return;
    if (is_stream) asked.quirks.insert(asked.quirks.end(), {kEmptyChunk, kBareRole});
    if (!is_stream) asked.quirks.push_back(kEmptyCalls);
    if (is_stream && has_tools && !has_old_functions(request)) asked.quirks.push_back(kWholeCalls);
}

/// Other makers' reasoning models give their thoughts beside the text.
Json reasoning_of(const Json& request) {
    const bool reasons = contains_any(ascii_lower(text_or_blank(request, "model")), {"reason", "think", "r1", "qwq"});
    return reasons ? Json(kThought) : Json();
}

/// Thinking may use up every token, which leaves an empty text and not null.
Json content_of(const ChatReply& reply) {
    return reply.text.is_null() && reply.kind == Kind::cut && reply.thinks && reply.calls.empty() ? Json("")
                                                                                                  : reply.text;
}

Json usage_of(const ChatReply& reply) {
    Json usage{{"prompt_tokens", kPromptTokens},
               {"completion_tokens", kReplyTokens},
               {"total_tokens", kPromptTokens + kReplyTokens},
               {"prompt_tokens_details", {{"cached_tokens", 0}, {"audio_tokens", 0}}},
               {"completion_tokens_details",
                {{"reasoning_tokens", 0},
                 {"audio_tokens", 0},
                 {"accepted_prediction_tokens", 0},
                 {"rejected_prediction_tokens", 0}}}};
    if (reply.has(kBareUsage)) usage["prompt_tokens_details"] = usage["completion_tokens_details"] = nullptr;
    return usage;
}

Json filter_results_of(const ChatReply& reply) {
    Json results;
    for (const std::string category : {"hate", "self_harm", "sexual", "violence"}) {
        const bool is_filtered = reply.kind == Kind::blocked && category == "violence";
        results[category] = {{"filtered", is_filtered}, {"severity", is_filtered ? "medium" : "safe"}};
    }
    return results;
}

Json logprobs_of(const ChatReply& reply, const Json& request) {
    constexpr std::size_t kMostAlternatives = 20;
    if (member(request, "logprobs") != true) return {};
    if (reply.text.is_null()) return {{"content", nullptr}, {"refusal", nullptr}};
    const auto token = [](const std::string& text, std::size_t rank) {
        return Json{{"token", text},
                    {"logprob", -0.25 - (2.0 * static_cast<double>(rank))},
                    {"bytes", std::vector<unsigned char>(text.begin(), text.end())}};
    };
    const Json& wanted = member(request, "top_logprobs");
    Json chosen = token(text_in(reply.text), 0);
    Json others = Json::array();
    for (std::size_t i = 0; wanted.is_number_unsigned() && i < std::min(wanted.get<std::size_t>(), kMostAlternatives);
         ++i)
        others.push_back(i == 0 ? chosen : token(std::string(1, static_cast<char>('A' + i)), i));
    chosen["top_logprobs"] = std::move(others);
    return {{"content", Json::array({std::move(chosen)})}, {"refusal", nullptr}};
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
    asked.allow_only(member(tool_choice(request), "allowed_tools"));
    asked.is_compatible = !is_for_openai(request);
    asked.token_limit = member(request, request.contains("max_tokens") ? "max_tokens" : "max_completion_tokens");
    asked.may_think = is_reasoning_model(text_or_blank(request, "model"));
    add_quirks(request, asked);
    return asked;
}

/// A program that asks for another maker's model may leave that server's address to `OPENAI_BASE_URL`.
bool may_show_reasoning(const Json& request) {
    const std::string model = text_or_blank(request, "model");
    return !is_for_openai(request) || !(contains(model, "gpt") || is_reasoning_model(model));
}

Json ending_of(const ChatReply& reply, const Json& request) {
    if (reply.kind != Kind::called) return reply.ending;
    if (forced_name(request).is_string()) return "stop";
    return has_old_functions(request) ? Json("function_call") : reply.ending;
}

Json tool_call(const ChatReply& reply, std::size_t number, const Json& arguments) {
    return {{"id", reply.id("call_", number)},
            {"type", "function"},
            {"function", {{"name", reply.calls[number].name}, {"arguments", arguments}}}};
}

Json message_of(const ChatReply& reply, const Json& request) {
    Json message{
        {"content", content_of(reply)}, {"role", "assistant"}, {"refusal", nullptr}, {"annotations", Json::array()}};
    if (may_show_reasoning(request)) message["reasoning_content"] = reasoning_of(request);
    if (reply.has(kEmptyCalls)) message["tool_calls"] = Json::array();
    if (reply.kind == Kind::refused) message["refusal"] = kRefusal;
    for (std::size_t i = 0; i < reply.calls.size(); ++i) {
        Json call = tool_call(reply, i, reply.arguments_text(reply.calls[i]));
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
    deltas.push_back(
        {{"role", "assistant"}, {"content", reply.text.is_null() || reply.has(kBareRole) ? Json() : Json("")}});
    for (const Json& piece : pieces_of(reply.text)) deltas.push_back({{"content", piece}});
    if (reply.kind == Kind::refused) deltas.push_back({{"refusal", kRefusal}});
    for (std::size_t i = 0; i < reply.calls.size(); ++i) {
        const auto add = [&](Json call) {
            call["index"] = i;
            deltas.push_back(has_old_functions(request) ? Json{{"function_call", call.at("function")}}
                                                        : Json{{"tool_calls", Json::array({call})}});
        };
        const Json arguments = reply.arguments_text(reply.calls[i]);
        add(tool_call(reply, i, reply.has(kWholeCalls) ? arguments : Json("")));
        for (const Json& piece : pieces_of(reply.has(kWholeCalls) ? Json() : arguments))
            add({{"function", {{"arguments", piece}}}});
    }
    if (!may_show_reasoning(request)) return deltas;
    for (Json& delta : deltas) delta["reasoning_content"] = &delta == deltas.data() ? reasoning_of(request) : Json();
    return deltas;
}

Json write_completion_reply(const ChatReply& reply, const Json& request) {
    const bool is_stream = member(request, "stream") == true;
    const Json& wanted = member(request, "n");
    const std::size_t count = wanted.is_number_unsigned() ? std::min(wanted.get<std::size_t>(), kMostChoices) : 1;
    const Json usage = usage_of(reply);
    const auto completion = [&](Json choices) {
        return Json{{"choices", std::move(choices)},
                    {"id", reply.id("chatcmpl-")},
                    {"object", is_stream ? "chat.completion.chunk" : "chat.completion"},
                    {"created", kCreationTime},
                    {"service_tier", "default"},
                    {"system_fingerprint", "fp_1"},
                    {"model", text_or_blank(request, "model")}};
    };
    if (!is_stream) {
        Json choices = Json::array();
        for (std::size_t i = 0; i < count; ++i) {
            Json& choice = choices.emplace_back(Json{
                {"message", message_of(reply, request)}, {"finish_reason", ending_of(reply, request)}, {"index", i}});
            choice["logprobs"] = logprobs_of(reply, request);
            if (is_for_azure(request)) choice["content_filter_results"] = filter_results_of(reply);
        }
        Json response = completion(std::move(choices));
        response["usage"] = usage;
        return response;
    }
    Json events = Json::array();
    // Azure first reports on its filter, in a chunk of its own.
    if (is_for_azure(request)) {
        events.push_back({{"choices", Json::array()}, {"id", ""}, {"object", ""}, {"created", 0}, {"model", ""}});
        events.back()["prompt_filter_results"].push_back(
            {{"prompt_index", 0}, {"content_filter_results", Json::object()}});
    }
    if (reply.has(kEmptyChunk)) events.push_back(completion(Json::array()));
    for (std::size_t i = 0; i < count; ++i) {
        const auto add = [&](const Json& delta, const Json& ending) {
            events.push_back(completion(Json::array({{{"delta", delta}, {"finish_reason", ending}, {"index", i}}})));
        };
        for (const Json& delta : deltas_of(reply, request)) add(delta, nullptr);
        add(may_show_reasoning(request) ? Json{{"reasoning_content", nullptr}} : Json::object(),
            ending_of(reply, request));
    }
    if (member_at(request, "/stream_options/include_usage") == true)
        events.emplace_back(completion(Json::array()))["usage"] = usage;
    events.push_back("[DONE]");
    return {{"server_events", std::move(events)}};
}

}  // namespace

const ChatFormat kOpenAiChat{read_completion_request, write_completion_reply, check_openai_chat};

}  // namespace mlassay
