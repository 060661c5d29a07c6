#pragma once

#include <set>
#include <string>
#include <vector>

#include "inputs/example.h"
#include "model/place.h"

namespace mlassay {

struct ClassClue;

/// What the source says about a parameter, or about a part of one. `runner/networks/clues.py` reads it.
struct Clue {
    std::vector<std::string> names{""};  // its own, then those of the variables and parameters that it goes to
    bool is_required = true;
    int stars = 0;
    std::optional<Json> default_value;  // where it has one that can be sketched
    std::vector<std::string> types;     // by its hint, as `runner/networks/hints.py` names them
    std::vector<Json> choices;          // that its hint allows
    std::set<std::string> traits;       // by its use, as `runner/networks/use.py` names them, and `clues.py`
    std::vector<Json> literals;         // that it is compared with
    std::vector<Json> passed_defaults;  // of the parameters that it goes to
    std::vector<Json> examples;         // that the project gives to this name
    std::vector<Json> makers;           // classes that can be called as it is
    Shape divisors;
    std::vector<std::string> axes;  // as the code or its documentation names them
    std::string dtype;
    std::size_t length = 0;  // the least
    std::size_t call_arguments = 0;
    std::vector<Place> lines;  // that use it
    std::vector<Clue> attributes;
    std::vector<Clue> keys;
    std::vector<Clue> parts;
    std::vector<Clue> element;  // at most one
    std::vector<ClassClue> classes;

    [[nodiscard]] const std::string& name() const { return names.front(); }
    [[nodiscard]] bool is(const std::string& trait) const { return traits.contains(trait); }
    [[nodiscard]] bool is_hinted(std::string_view type) const;
};

/// A class of which a value may be an instance.
struct ClassClue {
    std::string name;
    bool is_layer = false;
    std::vector<Clue> parameters;
};

struct Clues {
    std::string name;       // `Class.method`, or the function's
    std::string framework;  // of its tensors, if any is loaded
    std::string family;     // of its class, if that is a layer
    std::vector<Clue> constructor;
    std::vector<Clue> call;
    std::vector<Shape> shapes;       // of tensors that its file makes
    std::set<std::string> assigned;  // the attributes that some code of its class's files sets
    Json input_of_model;             // the first tensor that its class is called on, where it is another method

    /// Whether the code calls the first axis of its first parameter a batch.
    [[nodiscard]] bool names_its_batch() const;
};

/// At any depth.
void for_each_clue(std::vector<Clue>& clues, const std::function<void(Clue&)>& visit);

Clues read_clues(const Json& reply);

}  // namespace mlassay
