#pragma once

#include <stdexcept>

#include "run/subject.h"
#include "run/test_file.h"

namespace mlassay {

/// No test can be written for something, for the reason given.
struct LeftOut : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// None is needed.
struct Moot : LeftOut {
    using LeftOut::LeftOut;
};

/// Tries exported tests in the sandbox before they are written, as they will run without the engine.
/// An `edit` is a `text` in place of a `line` of a `file`, or null. Each method throws `LeftOut` if the process dies.
class Rehearsal {
public:
    Rehearsal(const Workspace& workspace, Worker& worker, const Target& target);

    /// What `mlassay.testing` replays, from a subject's tape. It has the first import, and every case.
    [[nodiscard]] Json case_file(const Json& tape, std::optional<double> timeout) const;

    /// How the file's first test went: its `failure`, as the runner describes one, and whether it `touched_files`.
    Json run(const TestFile& file, const Json& edit = {});

    /// The outcome of each of a case file's runs.
    Json observe(const Json& case_file, const Json& edit = {});

    /// Whether the program's own `raise` is a proper answer to the target's inputs.
    [[nodiscard]] bool may_refuse(bool was_answered) const;

private:
    Json ask(const TestFile& file, Json request);

    const Workspace& workspace_;
    Worker& worker_;
    const Target& target_;
};

/// The requests to run a case, each with what was `asked` during it.
Json runs_in(const Json& tape);

}  // namespace mlassay
