#pragma once

#include <string>

#include "base/text.h"

namespace mlassay {

/// Whether a parameter without a hint is likely a tensor, going by its name.
inline bool is_tensor_name(const std::string& name) {
    std::string stem = ascii_lower(split(name, '_').back());
    while (stem.size() > 1 && std::isdigit(static_cast<unsigned char>(stem.back())) != 0) stem.pop_back();
    if (stem.size() > 2 && stem.ends_with('s') && stem != "ids") stem.pop_back();
    return is_one_of(name, {"y_true", "y_hat", "mu", "logvar", "log_var"}) ||
           is_one_of(stem, {"x",      "y",     "z",       "q",     "k",      "v",          "input",
                            "output", "image", "img",     "logit", "pred",   "prediction", "target",
                            "label",  "mask",  "feature", "feat",  "tensor", "embedding",  "prob",
                            "score",  "state", "query",   "key",   "value",  "ids",        "token"});
}

inline bool is_tensor_hint(const std::string& hint) { return contains_any(hint, {"Tensor", "Array"}); }

}  // namespace mlassay
