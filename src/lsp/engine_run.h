#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "base/clock.h"
#include "base/descriptor.h"
#include "base/files.h"
#include "base/json.h"

namespace mlassay::lsp {

/// `mlassay scan` or `mlassay test`, in a process of its own, so that nothing that befalls it can end the server.
class EngineRun {
public:
    /// `words` start with the executable. Throws `Error`.
    EngineRun(std::vector<std::string> words, const fs::path& folder);
    EngineRun(const EngineRun&) = delete;
    EngineRun& operator=(const EngineRun&) = delete;
    ~EngineRun();

    /// Those to wait on. One that has closed is negative.
    [[nodiscard]] std::vector<int> descriptors() const { return {output_.get(), errors_.get()}; }
    /// Takes what has arrived, and gives the new lines of standard error. Never waits.
    std::vector<std::string> read();
    [[nodiscard]] bool is_over() const { return !output_ && !errors_; }

    /// As Ctrl-C does: it reports what it has found. It is killed if it takes too long, or if this is called again.
    void interrupt();

    /// The JSON report, once it is over. Throws `Error`, with its last words, where it gave none.
    Json report();

private:
    pid_t process_ = 0;
    Descriptor output_;
    Descriptor errors_;
    std::string report_;
    std::string partial_line_;
    std::string complaint_;
    Moment end_of_grace_ = kNever;
};

}  // namespace mlassay::lsp
