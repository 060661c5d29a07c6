#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/assess.h"
#include "judge/evidence.h"
#include "search/relevance.h"

namespace mlassay {

/// What a case had from stubs or a made-up user.
enum class MadeUp : std::uint8_t {
    nothing,
    choices,  // truth values and counts, each of which can be tried the other way
    data,     // texts and numbers too
};

/// What varying the parts of a failing case has shown, and the circumstances to read that in.
struct Dependence {
    std::vector<RelevantPart> parts;
    MadeUp made_up = MadeUp::nothing;
    bool no_guess_passed = false;
    std::size_t changed_options = 0;              // of a network, from what it is known to work with
    bool is_as_seen = false;                      // the project itself makes this very call
    bool has_guessed_values = false;              // its first argument may have rules that the drawn values break
    bool took_detour = false;                     // an earlier failure was passed over, with a stub for its result
    std::set<std::string> options_before_stream;  // any of them may have turned it on
    bool sends_made_up_number = false;            // the value for which its request is refused
};

struct Attribution {
    bool is_a_stubs = false;           // a stub's value caused it, so it is no finding
    std::vector<std::string> matters;  // the names of what it depends on
    std::vector<Doubt> doubts;
};

/// No shape of a network's input would have avoided it.
bool is_undefined_name(const Trace& trace);

/// After an answer, it asks an object of a client's for an attribute that its class doesn't have.
bool misreads_answer(const Evidence& evidence);

/// Says what a failure comes of, by where the parts that matter to it come from.
Attribution attribute(const Evidence& evidence, Dependence dependence);

}  // namespace mlassay
