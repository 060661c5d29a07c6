#pragma once

#include <optional>
#include <string>

#include "base/json.h"

namespace mlassay {

/// The fields of a call's answers, and the kind of value in each, as legal answers show them.
class AnswerForm {
public:
    explicit AnswerForm(bool is_protobuf = false) : is_protobuf_(is_protobuf) {}

    void learn(const Json& legal);

    /// Spells a recorded answer as the service would. The JSON mapping of protocol buffers also allows numbers in
    /// quotes, a field's name with underscores, and null for a field that is left out.
    /// Gives the name of a field that the service can't have given, or nothing.
    [[nodiscard]] std::string conform(Json& answer) const;

private:
    /// Nothing if it fits, and otherwise the way to the part that doesn't.
    std::optional<std::string> conform(Json& value, const Json& example) const;
    bool conform_scalar(Json& value, const Json& example) const;

    bool is_protobuf_;
    Json example_;  // with every field that was seen, and one item in each list
};

}  // namespace mlassay
