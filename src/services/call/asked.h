#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

#include "base/json.h"
#include "model/occasion.h"
#include "services/call/service.h"

namespace mlassay {

/// What the making of a language model's reply tells, beside the reply.
struct ReplyRemarks {
    Occasion occasion;
    std::string prompt;
    bool goes_on = false;  // a program may well ask again because of it
};

/// What the program asked for.
struct Asked {
    const ServiceCall& call;
    const Json& request;    // for one input
    std::size_t limit = 0;  // the most results wanted, or 0
    bool is_one_of_several = false;
    ReplyRemarks* remarks = nullptr;  // to be filled, if anyone wants them
    std::size_t number = 1;           // of the request, within its case

    /// The request's member at a JSON pointer, or null.
    [[nodiscard]] const Json& at(const std::string& pointer) const;
};

/// The service turns this input down, with gRPC's INVALID_ARGUMENT.
class InvalidArgument : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Changes a part of a drawn answer. `step` is its entry in the catalogue.
using AssemblyStep = void(Json& node, const Json& step, const Asked& asked);

/// The member at a JSON pointer through objects, or null.
const Json& member_at(const Json& json, const std::string& pointer);

}  // namespace mlassay
