#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/json.h"
#include "model/place.h"

namespace mlassay::lsp {

/// Adds up the runs that one request took, into what the user is told at its end.
struct Summary {
    struct Share {
        std::size_t ran = 0;
        std::size_t total = 0;
    };

    Share models;
    Share calls;
    std::size_t tested = 0;
    std::size_t cases = 0;
    std::size_t findings = 0;
    std::size_t accepted = 0;  // by a comment or the baseline
    std::size_t unplaced = 0;
    std::size_t in_notebooks = 0;  // findings
    std::size_t out_of_time = 0;   // targets that `time` left out
    bool interrupted = false;
    std::vector<std::string> failures;  // of whole runs
    std::vector<std::string> gaps;      // what was not tested or measured, and why
    std::vector<std::string> not_run;   // the names of models and model calls
    std::vector<std::string> notes;

    /// `was_named`: the user chose this very function, so that skipping it is news.
    void add(const Json& report, bool was_named);

    [[nodiscard]] Severity severity() const;
    [[nodiscard]] std::string text() const;
};

}  // namespace mlassay::lsp
