#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/place.h"

namespace mlassay {

/// A model, which is a layer or model class; or a model call, which is a line that calls a service or a library's
/// model.
struct Counted {
    std::string name;  // `model.py::Decoder`, or `chat.py:41`
    Place place;
    std::string target;   // the one whose reason tells why it did not run, if there is such a target
    std::string library;  // of a call, where mlassay has no answers for it
    bool ran = false;
    bool is_excluded = false;  // by an annotation
    bool is_presumed = false;  // it stands for calls that can't be seen, until one is
    std::string stop;          // of a call that did not run: the line at which the cases stopped, and what would help
};

/// The models and model calls of the selected files, by file and line.
struct Census {
    std::vector<Counted> models;
    std::vector<Counted> calls;
};

/// What a target's cases were seen to do.
struct Sightings {
    std::set<std::string> returned;  // the models whose call came back, and the methods: `model.py::Net.forward`
    /// Where mlassay answered a call, and then that line's callers. Without a file if no project code was running.
    std::set<std::vector<Place>> answered;
    std::set<Place> computed;            // where a library's own model did
    std::map<Place, std::string> stops;  // each line that was running when a case ended early, with what happened
};

}  // namespace mlassay
