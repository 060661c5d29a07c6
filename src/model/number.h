#pragma once

#include "model/value.h"

namespace mlassay {

/// For an atom that is an integer or a float.
inline double as_real(const Atom& number) {
    const auto* integer = std::get_if<std::int64_t>(&number);
    return integer != nullptr ? static_cast<double>(*integer) : std::get<double>(number);
}

}  // namespace mlassay
