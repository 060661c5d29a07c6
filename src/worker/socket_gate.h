#pragma once

#include <sys/types.h>

#include <set>
#include <string>
#include <vector>

#include "base/descriptor.h"

namespace mlassay {

/// Lets the sandbox's processes connect to its own Unix sockets, and not to those of Docker or a database.
/// It must live in an ancestor of theirs, outside the sandbox, since it reads the address from their memory.
class SocketGate {
public:
    explicit SocketGate(std::vector<std::string> writable);

    /// Takes what `confine` gave.
    void attach(Descriptor listener) { listener_ = std::move(listener); }
    [[nodiscard]] int descriptor() const { return listener_.get(); }

    /// Rules on each `connect` that is waiting. Never waits.
    void serve();

private:
    [[nodiscard]] bool is_own(pid_t caller, const std::string& name) const;

    std::vector<std::string> writable_;
    std::set<std::string> older_names_;  // of the sockets without a path that were there before the sandbox
    Descriptor listener_;
};

}  // namespace mlassay
