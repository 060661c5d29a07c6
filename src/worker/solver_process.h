#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "base/cancellation.h"
#include "base/descriptor.h"
#include "base/files.h"

namespace mlassay {

/// Z3, in a process of its own so that it can be killed. It starts when it is first needed.
class SolverProcess {
public:
    SolverProcess(fs::path program, const Cancellation& cancellation)
        : program_(std::move(program)), cancellation_(cancellation) {}
    SolverProcess(const SolverProcess&) = delete;
    SolverProcess& operator=(const SolverProcess&) = delete;
    ~SolverProcess() { stop(); }

    /// What it prints for these SMT-LIB commands. Nothing if it hangs or dies; the next call then starts a new one.
    std::optional<std::string> exchange(const std::string& commands);

private:
    bool start();
    void stop();

    fs::path program_;
    const Cancellation& cancellation_;
    pid_t process_ = 0;
    Descriptor socket_;
};

/// `MLASSAY_Z3`, or the one that the `z3-solver` package put beside mlassay, or one on the path.
std::optional<fs::path> find_solver(const fs::path& installed_as);

}  // namespace mlassay
