#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "model/trace.h"

namespace mlassay {

/// The failures that a lack is taken to explain where no experiment can tell. Each includes those before it.
enum class Suspicion : std::uint8_t {
    refusals,        // the program's own `raise` or exit
    missing_values,  // a None, an unbound name, or an empty collection
    all_but_slips,   // anything but an undefined name
};

/// How to judge one kind of thing that a program may lack.
struct Lack {
    Obstacle::Kind kind;
    bool can_be_supplied;
    /// Whether a failure that stays with the placeholder is cleared. A program may filter a listing's files out.
    bool is_placeholder_enough;
    Suspicion suspicion;
    std::string_view reason;  // for the report, with the `failure` and the obstacle's `subject`
};

inline constexpr std::array kLacks{
    Lack{Obstacle::Kind::variable, true, true, Suspicion::missing_values,
         "it fails ({failure}) and needs the environment variable {subject}, which is not set: set it"},
    Lack{Obstacle::Kind::file, true, true, Suspicion::missing_values,
         "it fails ({failure}) and needs a file that is missing ({subject}): put the file there"},
    Lack{Obstacle::Kind::listing, true, false, Suspicion::all_but_slips,
         "it fails ({failure}) and needs files that match {subject}, of which there are none: put them there"},
    Lack{Obstacle::Kind::package, true, true, Suspicion::missing_values,
         "it fails ({failure}) and needs the package `{subject}`: install it, or name an interpreter that has it with "
         "--python"},
    Lack{Obstacle::Kind::arguments, true, true, Suspicion::missing_values,
         "it needs command-line arguments: give them defaults, or annotate the function that takes them"},
    Lack{Obstacle::Kind::input, true, false, Suspicion::all_but_slips,
         "it reads standard input: move the code after `input()` into a function, and annotate that"},
    Lack{Obstacle::Kind::gpu, true, true, Suspicion::refusals,
         "it needs a GPU ({failure}): run mlassay on a machine with one"},
    Lack{Obstacle::Kind::network, false, false, Suspicion::all_but_slips,
         "it needs the network ({subject}), which the sandbox closes: fetch that first, or pass it in with a "
         "generator"},
    Lack{Obstacle::Kind::service, false, false, Suspicion::all_but_slips,
         "it calls {subject}, for which mlassay has no answers: test the code around that call on its own"},
    Lack{Obstacle::Kind::mode, false, false, Suspicion::missing_values,
         "it fails ({failure}) after {subject}, which does nothing in the sandbox"},
    Lack{Obstacle::Kind::program, false, false, Suspicion::missing_values,
         "it fails ({failure}) after `{subject}` has failed, perhaps because of the sandbox"},
};

constexpr const Lack& lack_of(Obstacle::Kind kind) { return *std::ranges::find(kLacks, kind, &Lack::kind); }

}  // namespace mlassay
