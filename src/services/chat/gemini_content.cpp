#include "base/text.h"
#include "services/call/asked.h"
#include "services/call/drawn.h"
#include "services/chat/chat_formats.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostCandidates = 8;

/// The service takes names in camel case and in snake case, and its client mixes them.
const Json& field(const Json& message, const std::string& snake_path) {
    const Json* found = &message;
    for (const std::string& snake : split(snake_path, '/')) {
        std::string camel;
        for (const std::string& word : split(snake, '_'))
            camel += camel.empty() ? word : ascii_upper(word.substr(0, 1)) + word.substr(1);
        found = &member(*found, found->contains(camel) ? camel : snake);
    }
    return *found;
}

const Json& schema_in(const Json& message, const std::string& openapi, const std::string& json_schema) {
    return field(message, field(message, openapi).is_null() ? json_schema : openapi);
}

ChatRequest read_content_request(const Json& request) {
    ChatRequest asked{written_in(field(request, "system_instruction")) + written_in(member(request, "contents"))};
    const Json& config = field(request, "generation_config");
    if (field(config, "response_mime_type") == "application/json") asked.output = ChatRequest::Output::json;
    asked.schema = schema_in(config, "response_schema", "response_json_schema");
    asked.is_strict = !asked.schema.is_null();
    if (asked.is_strict) asked.output = ChatRequest::Output::schema;
    const Json& calling = field(request, "tool_config/function_calling_config");
    const Json& allowed = field(calling, "allowed_function_names");
    const std::string mode = ascii_upper(text_or_blank(calling, "mode"));
    for (const Json& tool : member(request, "tools")) {
        for (const Json& function : field(tool, "function_declarations")) {
            const std::string name = text_or_blank(function, "name");
            if (mode != "NONE" && (allowed.empty() || has(allowed, name)))
                asked.tools.push_back({name, schema_in(function, "parameters", "parameters_json_schema")});
        }
    }
    asked.must_call = mode == "ANY";
    asked.token_limit = field(config, "max_output_tokens");
    if (!asked.tools.empty()) asked.quirks = {kMalformedCall, kEmptyTurn};
    // Thoughts count toward the limit, whether or not they are shown.
    asked.may_think =
        field(config, "thinking_config/include_thoughts") == true ||
        (!field(config, "max_output_tokens").is_null() && field(config, "thinking_config/thinking_budget") != 0);
    return asked;
}

/// Null unless the request asks for speech or a picture.
Json media_part(const Json& config) {
    constexpr std::string_view kSilence = "AAAAAAAAAAAAAAAAAAAAAA==";
    constexpr std::string_view kOnePixel =
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR42mP4//8/AAX+Av4zEpUUAAAAAElFTkSuQmCC";
    const std::string wanted = ascii_upper(to_text(field(config, "response_modalities")));
    if (contains(wanted, "AUDIO"))
        return {{"inlineData", {{"mimeType", "audio/L16;codec=pcm;rate=24000"}, {"data", kSilence}}}};
    return contains(wanted, "IMAGE") ? Json{{"inlineData", {{"mimeType", "image/png"}, {"data", kOnePixel}}}} : Json();
}

Json safety_ratings() {
    Json ratings = Json::array();
    for (const std::string harm : {"HATE_SPEECH", "HARASSMENT", "SEXUALLY_EXPLICIT", "DANGEROUS_CONTENT"})
        ratings.push_back({{"category", "HARM_CATEGORY_" + harm}, {"probability", "NEGLIGIBLE"}});
    ratings.back().update({{"probability", "HIGH"}, {"blocked", true}});
    return ratings;
}

Json parts_of(const ChatReply& reply, const Json& config, bool is_stream) {
    Json parts = Json::array();
    if (reply.thinks && field(config, "thinking_config/include_thoughts") == true)
        parts.push_back({{"text", kThought}, {"thought", true}});
    if (const Json media = media_part(config); !media.is_null() && !reply.text.is_null()) {
        if (has(field(config, "response_modalities"), "TEXT")) parts.push_back({{"text", reply.text}});
        parts.push_back(media);
    } else if (field(config, "response_mime_type") == "text/x.enum" && reply.text.contains("json")) {
        parts.push_back({{"text", reply.text.at("json")}});
    } else if (is_stream) {
        for (const Json& piece : pieces_of(reply.text)) parts.push_back({{"text", piece}});
    } else if (!reply.text.is_null()) {
        parts.push_back({{"text", reply.text}});
    }
    for (const ChatReply::Call& call : reply.calls) {
        if (reply.kind == ChatReply::Kind::called)
            parts.push_back({{"functionCall", {{"name", call.name}, {"args", call.arguments}}}});
    }
    return parts;
}

Json write_content_reply(const ChatReply& reply, const Json& request) {
    const bool is_stream = member(request, "stream") != false &&
                           contains(text_or_blank(member(request, "http"), "url"), ":streamGenerateContent");
    const Json& config = field(request, "generation_config");
    const Json& wanted = field(config, "candidate_count");
    const std::size_t count = wanted.is_number_unsigned() ? std::min(wanted.get<std::size_t>(), kMostCandidates) : 1;
    const std::string model = split(split(text_or_blank(member(request, "http"), "url"), '/').back(), ':').front();
    const bool thinks = read_content_request(request).may_think;
    const auto response = [&](const Json& parts, bool is_last) {
        Json made = Json::object();
        if (plain(reply.ending) == "PROMPT_BLOCKED") made["promptFeedback"]["blockReason"] = "PROHIBITED_CONTENT";
        for (std::size_t i = 0; i < count && !made.contains("promptFeedback"); ++i) {
            Json& candidate = made["candidates"].emplace_back(Json::object());
            if (!parts.empty()) candidate["content"]["parts"] = parts;
            if (reply.kind != ChatReply::Kind::blocked) candidate["content"]["role"] = "model";
            if (is_last) candidate["finishReason"] = reply.ending;
            if (plain(reply.ending) == "SAFETY") candidate["safetyRatings"] = safety_ratings();
            candidate["index"] = i;
        }
        made["usageMetadata"] = {{"promptTokenCount", kPromptTokens},
                                 {"totalTokenCount", kPromptTokens + kReplyTokens}};
        if (!parts.empty()) made["usageMetadata"]["candidatesTokenCount"] = kReplyTokens;
        if (thinks) made["usageMetadata"]["thoughtsTokenCount"] = kReplyTokens;
        made["usageMetadata"]["promptTokensDetails"].push_back({{"modality", "TEXT"}, {"tokenCount", kPromptTokens}});
        made.update({{"modelVersion", model}, {"responseId", reply.id("response-")}});
        return made;
    };
    const Json parts = parts_of(reply, config, is_stream);
    if (!is_stream) return response(parts, true);
    Json events = Json::array();
    for (std::size_t i = 0; i < parts.size(); ++i)
        events.push_back(response(Json::array({parts[i]}), i + 1 == parts.size()));
    if (parts.empty()) events.push_back(response(parts, true));
    return {{"server_events", std::move(events)}};
}

}  // namespace

const ChatFormat kGeminiContent{read_content_request, write_content_reply, check_gemini_content};

}  // namespace mlassay
