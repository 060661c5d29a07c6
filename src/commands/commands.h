#pragma once

#include <string>
#include <vector>

#include "base/cancellation.h"
#include "commands/export.h"
#include "commands/fixes.h"
#include "model/results.h"
#include "subject/settings.h"

namespace mlassay {

/// What the user asked for, as they typed it.
struct Request {
    fs::path executable;  // mlassay's own
    std::vector<std::string> targets;
    std::string project;
    CommandLineOptions options;
    std::string version;  // mlassay's own
    bool updates_baseline = false;
    std::optional<std::string> changed_since;  // a commit's name, or empty for HEAD
};

/// Takes `--changed [REF]` out of a command line, since only the project can tell a REF from a target. Throws `Error`.
void take_changed(std::vector<std::string>& words, Request& request, const Cancellation& cancellation);

struct Response {
    Settings settings;
    Results results;
};

// Each throws `Error` for bad usage, or where the tool itself can't go on.
Response run_test(const Request& request, Cancellation& cancellation);
Response run_scan(const Request& request, Cancellation& cancellation);
Response run_replay(const Request& request, const std::string& id, Cancellation& cancellation);
/// The request's targets are the shards' reports.
Response run_merge(const Request& request);
/// An empty `folder` stands for the usual one.
ExportReport run_export(const Request& request, const std::string& folder, bool with_passing,
                        Cancellation& cancellation);
/// Of one finding, or of all where the id is empty.
FixReport run_fix(const Request& request, const std::string& id, bool apply);
FixReport run_infer(const Request& request, bool apply, Cancellation& cancellation);
/// The stored answers, as JSON Lines.
std::string run_recordings(const Request& request);

/// 0: tested, with no error or warning. 1: at least one. 2: bad usage, or nothing could be tested.
int exit_status(const Results& results);

}  // namespace mlassay
