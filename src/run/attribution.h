#pragma once

#include <vector>

#include "model/finding.h"
#include "search/relevance.h"

namespace mlassay {

/// Sets a failure's severity and what it depends on, by where the parts that matter to it come from.
/// False where a stub's value caused it, so that it is no finding.
/// `is_made_up`: its case had values from stubs or a made-up user. `is_only_guessed`: no guessed argument ever passed.
bool attribute(Finding& finding, std::vector<RelevantPart> relevant, bool is_made_up, bool is_only_guessed);

}  // namespace mlassay
