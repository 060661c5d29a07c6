#pragma once

#include <map>
#include <string>
#include <vector>

#include "inputs/layouts.h"

namespace mlassay {

/// A value that is still to be chosen: a parameter's, or a part's of one.
struct Slot {
    std::string parameter;  // that it is, or is a part of
    bool is_constructors = false;
    bool is_optional = false;  // its first candidate leaves it out
    bool is_seen = false;      // its one candidate is what the project passed
    std::vector<Place> lines;  // that use it
    /// Sketches, which may hold layouts, a `size` of `Sizes` by its `role`, and other slots.
    std::vector<Json> candidates;
};

/// A candidate for each slot, and the sizes.
struct Guess {
    std::vector<std::size_t> choices;
    Sizes sizes;
    std::map<std::size_t, Sizes> own_sizes;  // of the slots whose tensor differs from the others
    std::map<std::size_t, Shape> shapes;     // of those whose tensor has left its layout
};

/// All that may be chosen for one target.
class Slots {
public:
    /// What is `seen` has sketches by parameter under "constructor" and "call", as far as any are known.
    Slots(const Clues& clues, const Json& seen);

    [[nodiscard]] const std::vector<Slot>& all() const { return slots_; }
    [[nodiscard]] const Clues& clues() const { return clues_; }
    [[nodiscard]] Example example_of(const Guess& guess) const;
    /// Of the call's tensor in this slot. Empty where the guess doesn't use the slot.
    [[nodiscard]] Shape shape_of(std::size_t slot, const Guess& guess) const;

    /// For a source of arguments: a slot for a part of the value that it is proposing, as a sketch.
    Json part(const Clue& clue);
    [[nodiscard]] bool is_constructors() const { return current_.is_constructors; }
    /// Whether no tensor of the call comes before the value that is being proposed.
    [[nodiscard]] bool is_first_tensor() const { return !has_tensor_; }

private:
    Json add_parameters(const std::vector<Clue>& clues, const Json& seen);
    Json add(const Clue& clue, std::vector<Json> candidates);
    Json filled(const Json& sketch, const Guess& guess, const Sizes& sizes, std::vector<std::string>& first) const;

    const Clues& clues_;
    std::vector<Slot> slots_;
    Slot current_;
    bool has_tensor_ = false;
    Json whole_;
};

Json size_in_role(const std::string& role);

}  // namespace mlassay
