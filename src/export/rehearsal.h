#pragma once

#include <stdexcept>

#include "export/test_file.h"
#include "subject/subject.h"

namespace mlassay {

/// No test can be written for something, for the reason given.
struct LeftOut : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// None is needed.
struct Moot : LeftOut {
    using LeftOut::LeftOut;
};

/// Tries exported tests before they are written, as they will run under pytest.
/// An `edit` is a `text` in place of a `line` of a `file`, or null. Each method throws `LeftOut` if a test can't run.
class Rehearsal {
public:
    Rehearsal(const Workspace& workspace, Worker& worker, const Target& target);

    /// What `mlassay.testing` replays, from a subject's tape. It has the first import, and every case.
    [[nodiscard]] Json case_file(const Json& tape, std::optional<double> timeout) const;

    /// Has the test's cases run without the environment variables that the program reads, wherever that changes
    /// nothing, so that they go the same way on every machine. A comment names the variables that do matter.
    void detach_from_environment(TestFunction& test);

    /// How the file's first test went. The frames are those of the program alone.
    Trace run(const TestFile& file, const Json& edit = {});

    /// The outcome of each of a case file's runs, as `export/exported_run.h` describes one.
    Json observe(const Json& case_file, const Json& edit = {});

private:
    const Workspace& workspace_;
    Worker& worker_;
    const Target& target_;
};

/// How the target's tests are to run: as its search did.
Confinement confinement_of(const Workspace& workspace, const Target& target);

/// The requests to run a case, each with what was `asked` during it.
Json runs_in(const Json& tape);

}  // namespace mlassay
