#pragma once

#include "services/chat/chat_formats.h"

namespace mlassay {

/// The names of the quirks that a reply to this request may have.
std::vector<std::string_view> quirks_for(const ChatRequest& asked, bool is_free_text);

/// Null for `kNoQuirk`.
const Quirk* quirk_named(const std::string& name);

/// Changes the text or the arguments. What only one format has is left to its `write`.
void apply_quirk(ChatReply& reply, const Json& tools);

/// `field` is the one that has the reply's ending.
Occasion occasion_of(const ChatReply& reply, const std::string& field, const Json& drawn_text);

}  // namespace mlassay
