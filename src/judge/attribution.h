#pragma once

#include <vector>

#include "model/finding.h"
#include "search/relevance.h"

namespace mlassay {

/// What a case had from stubs or a made-up user.
enum class MadeUp : std::uint8_t {
    nothing,
    choices,  // truth values and counts, each of which can be tried the other way
    data,     // texts and numbers too
};

/// No shape of a network's input would have avoided it.
bool is_undefined_name(const Finding& finding);

/// Sets a failure's severity and what it depends on, by where the parts that matter to it come from.
/// False where a stub's value caused it, so that it is no finding.
/// `is_only_guessed`: no guessed argument ever passed.
bool attribute(Finding& finding, std::vector<RelevantPart> relevant, MadeUp made_up, bool is_only_guessed);

}  // namespace mlassay
