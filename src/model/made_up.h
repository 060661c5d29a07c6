#pragma once

#include <string>
#include <string_view>

#include "model/case.h"

namespace mlassay {

// A program that calls a service also asks for values that nobody is there to give: a line of input, or whether a
// stub is true. Such a question is named by who gives the value, its kind and what it is for: `stub.flag GPIO.input()`.

// A case on a realistic input holds that input, and the real answers that it got, as texts: `real.file`, `real.text`
// and `real.answer google.vision.label_detection`.

/// Stands, within a text that the program is given, for the case's `real.text`.
constexpr std::string_view kSampleMark = "<sample>";

Input real_input(const std::string& question, const std::string& text);
inline std::string real_question(const std::string& call) { return "real.answer " + call; }
inline bool is_sample(const Input& input) { return input.call == "real.file" || input.call == "real.text"; }

/// Whether to go on past a library's failure, with a stub for the result. It is no cause of that failure.
inline bool is_detour(std::string_view question) { return question.starts_with("detour."); }

/// Whether a service fails a request for which the program has a handler. That counts as its answer.
inline bool is_outage(std::string_view question) { return question.starts_with("outage."); }

/// Null for the name of a service's call.
DomainPtr made_up_domain(std::string_view question);

/// `stubbed` for a stub's value, `guessed` for what a user would type, and `declared` for a service's answer.
Field::Source source_of_answer(std::string_view question);

/// What the value is for.
std::string subject_of(std::string_view question);

/// The value, as the program sees it.
std::string describe_made_up(const Input& input);

}  // namespace mlassay
