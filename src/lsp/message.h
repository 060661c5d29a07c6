#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/json.h"

namespace mlassay::lsp {

enum class ErrorCode : std::int32_t {
    parse_error = -32700,
    invalid_request = -32600,
    method_not_found = -32601,
    invalid_params = -32602,
    internal_error = -32603,
    not_initialized = -32002,
    request_cancelled = -32800,
    request_failed = -32803,
};

/// What a request is answered with in place of a result.
class Refusal : public std::runtime_error {
public:
    Refusal(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    [[nodiscard]] ErrorCode code() const { return code_; }

private:
    ErrorCode code_;
};

/// One message of JSON-RPC.
struct Message {
    enum class Kind : std::uint8_t { request, notification, result, error, unparsable, invalid };

    Kind kind = Kind::invalid;
    Json id;  // null where there is none, or none that can be read
    std::string method;
    Json content;       // the parameters, or the result
    std::string fault;  // of one that is unparsable or invalid
};

/// Accepts any bytes. Editors hold texts that are not Unicode, so half a surrogate pair or a byte that is not UTF-8
/// becomes one other character.
Message parse_message(std::string_view body);

}  // namespace mlassay::lsp
