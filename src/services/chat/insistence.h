#pragma once

#include <cstddef>

#include "services/call/service.h"
#include "services/chat/quirks.h"

namespace mlassay {

/// What a model is made to do on every turn.
struct Insistence {
    std::size_t calls = 0;         // of tools at once; with none it gives its final answer
    bool has_empty_calls = false;  // beside that answer
};

bool may_call_tools(const ServiceCall& call);

/// Changes a language model's drawn reply, as far as its request allows.
Value insist(const ServiceCall& call, Value reply, const Insistence& insistence);

/// Gives a reply the ending that its quirk brings, so that it ends the same once a shrinker takes the quirk away.
Value with_ending_of_quirk(const ServiceCall& call, Value reply);

struct AwkwardReply {
    Value reply;
    const Quirk* quirk;  // null where it only ends otherwise
};

/// The plain reply with each other ending, and with each quirk.
std::vector<AwkwardReply> awkward_forms_of(const ServiceCall& call, const Value& reply);

}  // namespace mlassay
