#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/json.h"
#include "services/chat/quirks.h"
#include "services/chat/request_rules.h"

namespace mlassay {

/// What a request lets a language model do, whoever serves it.
struct ChatRequest {
    enum class Output : std::uint8_t { text, json, schema };
    struct Tool {
        std::string name;
        Json schema;
        bool is_strict = false;
        bool keeps_its_keys = is_strict;  // some services see to that unasked
    };

    std::string prompt;  // all that the program wrote
    Output output = Output::text;
    Json schema;
    bool is_strict = false;
    std::vector<Tool> tools;  // that it may call
    bool must_call = false;
    bool calls_one = false;  // at most
    bool may_think = false;
    bool always_thinks = false;
    bool may_refuse = false;  // in a field of its own
    bool has_stops = false;
    bool is_prefilled = false;   // it goes on from a reply that the program began
    bool is_compatible = false;  // another maker's server, which may have endings of its own
    Json token_limit;
    std::vector<Quirk> quirks;  // of this format; those of every format are added to them

    /// Leaves only the tool of this name, if there is one.
    void force(const Json& name);
    /// Takes OpenAI's `tool_choice` of the type `allowed_tools`, with its `mode` and its `tools`.
    void allow_only(const Json& allowed);
};

/// What the model did. Its JSON is marked, as `services/call/drawn.h` describes.
struct ChatReply {
    enum class Kind : std::uint8_t { finished, called, refused, cut, blocked };
    struct Call {
        std::string name;
        Json arguments;
    };

    Kind kind = Kind::finished;
    Json ending;  // the service's word for it
    Json text;    // null where there is none
    std::vector<Call> calls;
    bool thinks = false;
    std::string quirk;
    std::size_t turn = 1;

    /// No other reply has it: frameworks take two messages or calls with one id for the same.
    [[nodiscard]] std::string id(std::string_view prefix, std::size_t part = 0) const;
    [[nodiscard]] bool has(const Quirk& one) const { return quirk == one.name; }
    /// The arguments as a text, which a cut leaves unfinished.
    [[nodiscard]] Json arguments_text(const Call& call) const;
};

struct ChatFormat {
    ChatRequest (*read)(const Json& request);
    /// The response, or for a stream `{"server_events": [...]}`.
    Json (*write)(const ChatReply& reply, const Json& request);
    /// Null where no rule is known.
    Objection (*check)(const Json& request) = nullptr;
};

extern const ChatFormat kOpenAiChat;
extern const ChatFormat kOpenAiResponses;
extern const ChatFormat kAnthropicMessages;
extern const ChatFormat kGeminiContent;
extern const ChatFormat kOllamaChat;
extern const ChatFormat kBedrockConverse;

// Any fixed numbers will do.
constexpr int kPromptTokens = 24;
constexpr int kReplyTokens = 12;
constexpr int kCreationTime = 1'700'000'000;
constexpr std::string_view kRefusal = "I'm sorry, I can't help with that.";
constexpr std::string_view kThought = "Let me work out what is asked.";

/// The texts within messages, blocks or parts, a line each. The model's own turns and tools' results are left out.
std::string written_in(const Json& messages);

/// Of OpenAI's: the `o` series, and GPT-5 and later.
bool is_reasoning_model(const std::string& model);

/// The pieces in which a text is streamed.
std::vector<Json> pieces_of(const Json& text);

/// The member if it is a text. A program may put anything into a request.
std::string text_or_blank(const Json& json, const std::string& key);

}  // namespace mlassay
