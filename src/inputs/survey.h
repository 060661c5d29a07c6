#pragma once

#include <string>
#include <vector>

#include "inputs/clue.h"
#include "subject/subject.h"

namespace mlassay {

/// Where the project may show how a target is used. Each list has the likeliest first.
struct Leads {
    std::vector<Root> roots;
    std::vector<Target> users;        // the calls of the classes that mention it
    std::vector<Json> constructions;  // from configuration files: a `constructor` and a `file` each
};

/// Reads the files that mention the loaded target's class or function. Adds the values that the project's options and
/// configuration files have for a name to the `examples` of the clues.
Leads survey(Subject& subject, Clues& clues);

/// The target that calls an instance of a class, in the worker of the `inner` one.
Target call_of(const Module& module, const std::string& class_name, int line, const Target& inner);

}  // namespace mlassay
