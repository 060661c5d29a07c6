#pragma once

#include <string>
#include <vector>

#include "subject/workspace.h"

namespace mlassay {

constexpr int kCaseFormat = 2;
/// How long an exported test may run, unless it names a longer time.
constexpr double kExportedTestSeconds = 120;
constexpr std::string_view kExportAnew = "delete this test, and run `mlassay test` and `mlassay export` again";

// Runs what `mlassay export` wrote, both for pytest and when it is rehearsed. An *outcome* is what `mlassay.testing`
// gets of one run: the `fault` that fails the test, or the `misfit` for which it could not run, or neither; its
// `warnings`; and what the program did: its `result`, `lines`, `printed`, `requests` and the `variables` that it read.

/// The parts of the runner's load request that a case file holds. No others are taken from one.
Json stored_part_of_load(const Json& request);

/// The project's files that a case file's target needs in the workspace's index.
std::vector<std::string> files_of_case(const Json& case_file);

/// The outcome of each of a case file's runs, up to the first misfit. `edit` is as `Subject::edit` takes it.
Json replay_case_file(const Workspace& workspace, Worker& worker, const Json& case_file, const Json& edit = {});

/// A function without parameters, in a file of tests.
struct PlainTest {
    std::string file;  // within the project, or else absolute
    std::string name;
    std::vector<std::string> search_path;
    std::string folder;
    Prelude prelude;
    /// For a rehearsal: the file's `source`, and the outcomes of the cases that it has `replayed`, by their names.
    Json rehearsed = Json::object();
};

struct PlainRun {
    Trace trace;
    Json outcome;  // also with the `line` of the test at which it failed
};

PlainRun run_plain_test(const Workspace& workspace, Worker& worker, const PlainTest& test);

}  // namespace mlassay
