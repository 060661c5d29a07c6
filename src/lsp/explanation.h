#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/json.h"

namespace mlassay::lsp {

/// A realistic input that a finding rests on.
struct Trigger {
    std::string name;
    std::string file;     // of a picture or a sound
    std::string preview;  // a `data:` address, for a file that was made for the run and went with it
    std::string text;
    std::string verdict;  // what went wrong with it
    std::string answer;   // the gist of the service's
    std::string credit;
};

/// What is said of a finding, in a hover and in the side bar alike.
struct Explanation {
    struct Detail {
        std::string label;
        std::string text;
        bool is_code = false;
    };

    std::string kind;
    std::string title;
    std::string message;
    std::vector<Detail> details;
    std::vector<Trigger> triggers;
    std::string diff;    // the fix's changed lines
    std::string advice;  // from the kind's manual page, where there is no fix
};

/// Of one finding in a JSON report.
Explanation explain(const Json& finding, const Json& report);

}  // namespace mlassay::lsp
