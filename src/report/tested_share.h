#pragma once

#include <string>
#include <vector>

#include "model/results.h"

namespace mlassay {

/// "5 of 7 models and 3 of 4 model calls". Empty where there are neither.
std::string share_that_ran(const Results& results);

/// `{"models": {"ran": 5, "total": 7}, "calls": {...}}`, or null without a census.
Json reach_of(const Results& results);

/// A model, a model call or a required target that did not run.
struct Omission {
    std::string name;
    Place place;
    std::string reason;
};
std::vector<Omission> omissions_of(const Results& results);

/// "not run: model.py::Decoder, chat.py:41 and 3 more". Empty where all ran.
std::string omitted_names(const Results& results);

/// A sentence on what `--time` left out. It is empty where there is nothing to say.
std::string time_remark(const Results& results);

}  // namespace mlassay
