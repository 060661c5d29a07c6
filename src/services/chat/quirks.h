#pragma once

#include <array>
#include <string_view>

#include "model/occasion.h"

namespace mlassay {

/// An awkward reply that really occurs. A format lists those that a request makes possible.
struct Quirk {
    std::string_view name;    // as a case stores it
    std::string_view ending;  // the key of the catalogue's word for it, or nothing where any ending goes with it
    Rarity rarity;
    std::string_view occasion;
    bool is_habit = false;  // a server that does it once does it always
};

constexpr Quirk kLongText{"long text", "finished", Rarity::everyday, "the reply has over 4,096 characters"};
constexpr Quirk kMarkup{"markup", "finished", Rarity::everyday, "the reply holds what looks like markup"};
constexpr Quirk kEmptyTurn{"empty turn", "finished", Rarity::now_and_then, "the model ends its turn with no content"};
constexpr Quirk kNoKeys{"no keys", "finished", Rarity::rare,
                        "the reply leaves keys out, as its schema is not `strict`"};
constexpr Quirk kCapitals{"capitals", "finished", Rarity::rare, "an enum's value comes in other capitals"};
constexpr Quirk kUnaskedThought{"unasked thought", "finished", Rarity::now_and_then,
                                "the model is one that reasons before it answers"};
constexpr Quirk kRedactedThought{"redacted thought", "finished", Rarity::rare,
                                 "the model's thinking comes as a `redacted_thinking` block"};
constexpr Quirk kEscapes{"escapes", "called", Rarity::everyday, "a tool's argument holds quotes and backslashes"};
constexpr Quirk kCutCall{"cut call", "cut", Rarity::now_and_then, "the token limit cuts a tool's arguments off"};
constexpr Quirk kNoArguments{"no arguments", "called", Rarity::rare,
                             "the model leaves a required argument out, as the tool is not `strict`"};
constexpr Quirk kInventedArgument{"invented argument", "called", Rarity::rare,
                                  "the model adds an argument of its own, as the tool is not `strict`"};
constexpr Quirk kMalformedCall{"malformed call", "malformed", Rarity::now_and_then,
                               "the model's call of a function is malformed, and the candidate has no content"};
constexpr Quirk kWholeCalls{"whole calls", "called", Rarity::everyday,
                            "a compatible server sends a tool's arguments in the chunk that names it", true};
constexpr Quirk kEmptyCalls{"empty calls", "finished", Rarity::now_and_then,
                            "a compatible server sends an empty `tool_calls` with its final answer", true};
constexpr Quirk kEmptyChunk{"empty chunk", "finished", Rarity::now_and_then,
                            "a compatible server sends a chunk without `choices`", true};
constexpr Quirk kBareRole{"bare role", "finished", Rarity::now_and_then,
                          "a compatible server's first chunk has the role and no content", true};
constexpr Quirk kBareUsage{"bare usage", "finished", Rarity::now_and_then,
                           "a compatible server, or an older API of Azure's, gives no details of `usage`", true};

inline constexpr std::array kQuirks{kLongText,       kMarkup,         kEmptyTurn,  kNoKeys,      kCapitals,
                                    kUnaskedThought, kEscapes,        kCutCall,    kNoArguments, kInventedArgument,
                                    kMalformedCall,  kWholeCalls,     kEmptyCalls, kEmptyChunk,  kBareUsage,
                                    kBareRole,       kRedactedThought};

constexpr std::string_view kNoQuirk = "none";

}  // namespace mlassay
