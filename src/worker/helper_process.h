#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "base/cancellation.h"
#include "base/files.h"
#include "worker/channel.h"
#include "worker/secrets.h"

namespace mlassay {

/// One of mlassay's own Python packages, outside the sandbox, answering JSON lines. It starts when it is first needed.
class HelperProcess {
public:
    /// `scratch` holds the package, under `python/`.
    HelperProcess(fs::path python, std::string package, fs::path scratch, const Cancellation& cancellation);
    HelperProcess(const HelperProcess&) = delete;
    HelperProcess& operator=(const HelperProcess&) = delete;
    ~HelperProcess() { stop(); }

    /// Where the process dies, the reply is `{"error": ..., "fatal": true}`.
    /// With `is_paid`, Ctrl-C waits a while for the reply, which would otherwise have to be bought again.
    Json exchange(const Json& request, bool is_paid = false);

private:
    void stop();

    fs::path python_;
    std::string package_;
    fs::path scratch_;
    const Cancellation& cancellation_;
    Secrets secrets_{environment_variables(), scratch_};  // it holds the real ones, and its errors may quote them
    pid_t process_ = 0;
    std::optional<Channel> channel_;
};

}  // namespace mlassay
