#pragma once

#include <string>

#include "model/results.h"
#include "store/call_path.h"
#include "store/store.h"

namespace mlassay {

/// A known finding in one target, as the baseline's file has it: an object of texts. It has no line number, so that
/// edits of other functions leave the file as it is.
class BaselineEntry {
public:
    static bool is_one(const Json& json);

    explicit BaselineEntry(Json json) : json_(std::move(json)) {}
    /// `earlier` is the entry that it replaces, or null.
    BaselineEntry(const Finding& finding, const Results& results, const LinesOf& lines_of,
                  const BaselineEntry* earlier);

    [[nodiscard]] const Json& json() const { return json_; }
    [[nodiscard]] std::string id() const { return text_member(json_, "id"); }
    [[nodiscard]] std::string target() const { return text_member(json_, "target"); }
    [[nodiscard]] std::string file() const { return text_member(json_, "file"); }

    /// The first baselines had one entry for all the targets that met a finding, and named only one of them.
    [[nodiscard]] bool stands_for_all_targets() const { return !json_.contains("cases"); }

    /// Whether its line is outside its target's own function.
    [[nodiscard]] bool is_in_helper() const;

    /// Whether a finding with its id is what was accepted, and no new fault at the same line.
    [[nodiscard]] bool covers(const Finding& finding, const LinesOf& lines_of) const;

    /// Whether the run tested its target, with the kind of answers that it needs.
    [[nodiscard]] bool was_sought(const Results& results) const;

    /// For one that was sought and not found: whether the run's search alone shows that it is gone.
    [[nodiscard]] bool is_ruled_out(const Results& results, const LinesOf& lines_of) const;

    /// For `replay_finding`. Nothing where it has no case.
    [[nodiscard]] std::optional<StoredFinding> as_stored() const;

private:
    [[nodiscard]] CallPath path() const;
    [[nodiscard]] std::size_t count(const std::string& key, std::size_t fallback) const;

    Json json_;
};

}  // namespace mlassay
