#include "lsp/message.h"

#include "base/json_text.h"
#include "base/text.h"

namespace mlassay::lsp {
namespace {

constexpr std::size_t kEscapeLength = 6;

/// Whether `\uD` and one of these digits stand there.
bool is_surrogate_at(const std::string& body, std::size_t at, std::string_view digits) {
    return at + kEscapeLength <= body.size() && body.compare(at, 2, "\\u") == 0 &&
           (body[at + 2] == 'd' || body[at + 2] == 'D') && digits.find(body[at + 3]) != std::string_view::npos;
}

std::string as_unicode(std::string_view bytes) {
    constexpr std::string_view kHigh = "89abAB";
    constexpr std::string_view kLow = "cdefCDEF";
    std::string body = encode_utf8(decode_utf8(bytes));
    for (std::size_t at = body.find('\\'); at != std::string::npos; at = body.find('\\', at + 2)) {
        if (is_surrogate_at(body, at, kHigh) && is_surrogate_at(body, at + kEscapeLength, kLow)) {
            at += kEscapeLength;
        } else if (is_surrogate_at(body, at, kHigh) || is_surrogate_at(body, at, kLow)) {
            body.replace(at, kEscapeLength, "\\ufffd");
        }
    }
    return body;
}

}  // namespace

Message parse_message(std::string_view body) {
    using enum Message::Kind;
    if (is_too_deep(body)) return {.kind = unparsable, .fault = "the message is nested too deeply"};
    Json json = Json::parse(body, nullptr, false);
    if (json.is_discarded()) json = Json::parse(as_unicode(body), nullptr, false);
    if (json.is_discarded()) return {.kind = unparsable, .fault = "the message is not JSON"};
    if (!json.is_object()) return {.fault = "a message must be a JSON object"};

    Message message;
    if (const Json& id = member(json, "id"); id.is_string() || id.is_number_integer()) message.id = id;
    if (!json.contains("method") && (json.contains("result") || json.contains("error"))) {
        message.kind = member(json, "error").is_null() ? result : error;
        message.content = std::move(json["result"]);
    } else if (member(json, "jsonrpc") != "2.0") {
        message.fault = R"(a message must have "jsonrpc": "2.0")";
    } else if (!member(json, "method").is_string()) {
        message.fault = "a message must have a method's name";
    } else if (json.contains("id") && message.id.is_null()) {
        message.fault = "a request's id must be an integer or a string";
    } else {
        message.kind = message.id.is_null() ? notification : request;
        message.method = json["method"];
        message.content = std::move(json["params"]);
    }
    return message;
}

}  // namespace mlassay::lsp
